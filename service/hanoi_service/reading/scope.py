"""Which part of a text is the answer. What is dropped leaves its line ends, so lines keep count."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any, TextIO, cast

from hanoi_service.yielding import give_way

MAX_TEXT = 64 * 2**20

_WINDOW = 2**15
_THINKING = re.compile(r"<(/?)(?i:think(?:ing)?)>")
_ANSWER = re.compile(r"<(/?)(?i:answer)>")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def decoded(file: IO[bytes]) -> TextIO:
    """UTF-8, or what the byte order mark says."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(Any, file))
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "replace")


def plain(text: str) -> str:
    """With one kind of line end, and without a terminal's colours."""
    if "\r" in text or "\x1b" in text:
        pieces = (piece.replace("\r\n", "\n").replace("\r", "\n") for piece in pieces_of(text))
        text = "".join(_COLOURS.sub("", piece) for piece in pieces)
    return text.removeprefix("\ufeff")


def folded(text: str) -> str:
    """With full-width and other variant forms as the characters that they stand for."""
    if text.isascii() or all(unicodedata.is_normalized("NFKC", piece) for piece in pieces_of(text)):
        return text
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces_of(text))


def pieces_of(text: str) -> Iterator[str]:
    """Whole lines where they fit, giving way between the pieces."""
    at = 0
    while at < len(text):
        stop = text.rfind("\n", at, at + _WINDOW) + 1 or at + _WINDOW
        yield text[at : (at := stop if at + _WINDOW < len(text) else len(text))]
        give_way()


def search(pattern: re.Pattern[str], text: str, start: int = 0) -> re.Match[str] | None:
    """As `pattern.search`, for short matches, giving way as it goes."""
    for at in range(start, len(text), _WINDOW):
        give_way()
        if (found := pattern.search(text, at, at + _WINDOW + 999)) and found.start() < at + _WINDOW:
            return found
    return None


def only(text: str, start: int, stop: int | None = None) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:stop]


def without_thinking(text: str) -> str:
    """Drops what is in <think>, closed or not, and all before a lone </think>."""
    kept, at, is_thinking, dropped = list[str](), 0, False, 0
    while tag := search(_THINKING, text, at):
        before = text[at : tag.start()]
        if tag[1] and not is_thinking:
            kept, dropped = [], dropped + "".join(kept).count("\n")
        kept.append("\n" * before.count("\n") if is_thinking or tag[1] else before)
        at, is_thinking = tag.end(), not tag[1]
    return "\n" * dropped + "".join(kept) + ("" if is_thinking else text[at:])


def answers(text: str) -> list[str]:
    """The texts to try: the last closed <answer>, or else an open one and then the whole."""
    at, opened, closed = 0, 0, None
    while tag := search(_ANSWER, text, at):
        closed = (opened, tag.start()) if tag[1] and opened else closed
        at, opened = tag.end(), 0 if tag[1] else tag.end()
    return [only(text, *closed)] if closed else [only(text, opened), text] if opened else [text]


def lines_of(text: str, first: int, last: int) -> str:
    kept, number = [], 1
    for lines in (piece.split("\n") for piece in pieces_of(text)):
        kept.append("\n".join(lines[max(first - number, 0) : max(last - number + 1, 0)]))
        number += len(lines) - 1
    return "\n" * (min(first, number) - 1) + "".join(kept)
