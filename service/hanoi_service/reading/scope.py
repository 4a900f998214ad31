"""Which part of a text is the answer. What is dropped leaves its line ends, so lines keep count."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, TextIO

import msgspec

from hanoi_service.reading.rows import Span
from hanoi_service.turns import give_way

_WINDOW = 2**15
_MAX_JSON = 2**20
_THINKING = re.compile(r"<(/?)(?i:think(?:ing)?)>")
_ANSWER = re.compile(r"<(/?)(?i:answer)>")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def decoded(file: IO[bytes]) -> TextIO:
    """UTF-8, or what the byte order mark says."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace")


def plain(text: str) -> str:
    """With one kind of line end, and without a terminal's colours."""
    if "\r" in text:
        text = "".join(piece.replace("\r\n", "\n").replace("\r", "\n") for piece in _pieces(text))
    if "\x1b" in text:
        text = "".join(_COLOURS.sub("", piece) for piece in _pieces(text))
    return text.removeprefix("\ufeff")


def folded(text: str) -> str:
    """With full-width and other variant forms as the characters that they stand for."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFKC", piece) for piece in _pieces(text))


def _pieces(text: str) -> Iterator[str]:
    at = 0
    while at < len(text):
        give_way()
        stop = text.find("\n", at + _WINDOW, at + 2 * _WINDOW) + 1 or at + 2 * _WINDOW
        yield text[at:stop]
        at = stop


def search(pattern: re.Pattern[str], text: str, start: int = 0) -> re.Match[str] | None:
    """As `pattern.search`, for short matches, giving way as it goes."""
    for at in range(start, len(text), _WINDOW):
        if (found := pattern.search(text, at, at + _WINDOW + 999)) and found.start() < at + _WINDOW:
            return found
        give_way()
    return None


def _tags(tag: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    at = 0
    while found := search(tag, text, at):
        give_way()
        yield found
        at = found.end()


def only(text: str, start: int, stop: int | None = None) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:stop]


def without_thinking(text: str) -> str:
    """Drops what is in <think>, closed or not, and all before a lone </think>."""
    if "<" not in text:
        return text
    kept: list[Span] = []
    start: int | None = 0  # None inside thinking
    for tag in _tags(_THINKING, text):
        if tag[1]:
            kept, start = kept if start is None else [], tag.end()
        elif start is not None:
            kept += [(start, tag.start())] * (start < tag.start())
            start = None
    kept += [] if start is None else [(start, len(text))]
    result, at = io.StringIO(), 0
    for start, stop in kept:
        give_way()
        result.write("\n" * text.count("\n", at, start) + text[start:stop])
        at = stop
    return text if kept == [(0, len(text))] else result.getvalue()


def answers(text: str) -> list[str]:
    """The texts to try: the last closed <answer>, or else an open one and then the whole."""
    opened: int | None = None
    closed: Span | None = None
    for tag in _tags(_ANSWER, text) if "<" in text else ():
        if not tag[1]:
            opened = tag.end()
        elif opened is not None:
            closed, opened = (opened, tag.start()), None
    if closed:
        return [only(text, *closed)]
    return [text] if opened is None else [only(text, opened), text]


def lines_of(text: str, first: int, last: int) -> str:
    kept, number = [], 1
    for piece in _pieces(text):
        lines = piece.split("\n")
        if first < number + len(lines) and number <= last:
            kept.append("\n".join(lines[max(first - number, 0) : last - number + 1]))
        number += len(lines) - 1
    return "\n" * (min(first, number) - 1) + "".join(kept)


def moves_member(text: str) -> Any:
    """The `moves` of a reply that is one JSON object. Its other members are never read."""
    if len(text) <= _MAX_JSON and text.lstrip().startswith("{"):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            members = {name.lower(): value for name, value in msgspec.json.decode(text).items()}
            return members.get("moves") if isinstance(members.get("moves"), str | list) else None
    return None
