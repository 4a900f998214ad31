"""Which part of a text is the answer. What is dropped leaves its line ends, so lines keep count."""

import io
import json
import re
from collections.abc import Iterable
from typing import IO, Any, TextIO, cast

from hanoi_service.reading.words import verbose
from hanoi_service.writing.notation import THOUGHT

MAX_TEXT = 64 * 2**20
MAX_LINE = 2**13  # longer than any that we write
# Whole lines, some hundreds at a time. All at once, they would take far more memory.
BLOCK = re.compile(r"(?s:.{1,16384}).*\n?")

_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# The marks of thinking, by how they begin: a fixed start is sought ten times as fast.
_MARKS = {
    "<": verbose(
        rf"""< (?: (?! [ -] | /?answer> ) [\w:|｜/▁ -]{{0,30}}?
            {THOUGHT} [^<>\n]{{0,99}} (?<!/) >
        | \|channel\|?> (?: analysis | thought | final (?: <\|message\|> )? )
        | channel\|> | \|content_text\|> )"""
    ),
    # In small letters, one that would open thinking is more often a heading.
    "[": verbose(
        rf"\[ (?= / | [A-Z_]+ \] ) [\w/]{{0,30}}? (?: {THOUGHT} | \b INST \b ) \w{{0,30}} \]"
    ),
    "◁": verbose(rf"◁ /? {THOUGHT} ▷"),
    "assistantfinal": verbose("assistantfinal"),
}
_CLOSES = verbose(
    r"""(?i) ^ .\|? / | (?<![a-z]) (?: end | stop ) (?![a-z])   # </think>, <|END_THINKING|>
    | ^ < \w+ \|> | final \b | content_text                     # or what follows it begins"""
)
_FENCES = {
    sign: verbose(
        rf"""(?s) {sign * 3} (?<! {sign * 4} ) ( {sign}*+ ) [ ]? [\w-]{{0,30}}? {THOUGHT}
        (?P<thinking> .*? )
        (?: (?P<closed> {sign * 3} (?<! {sign * 4} ) \1 {sign}*+ (?!\w) ) | \Z )"""
    )
    for sign in "`~"
}

# The marks of a final answer: words, or an <answer> block.
AFRESH = verbose(
    r"""(?im) ^ \W{0,9} (?: solution \W{0,9} $ | answer \W{0,3} : )
    | (?= [cfmst"] ) (?:
        final \s (?: answer | solution | sequence | list | moves | move \s (?: list | sequence ) )
      | start \s (?: over | again ) | try \s again | corrected \s (?: solution | sequence | list )
      | (?: \b moves \W{0,3} = | "moves" \s? : ) \s{0,9} (?= \[ ) )"""
)
_ANSWER = re.compile(r"<(/?)(?i:answer)>")
# What stands between two tags that a sentence only speaks of.
_MENTION = verbose(
    r"""[\s`'".…]* (?: (?: and | or | then ) [\s`'".…]* ){1,9}  # <answer> and </answer>
    | [`'"]? \s tags? \b .{0,999}                            # the <answer> tag, up to </answer>
    | [ ]? [`'".…,]+ [ ]?                                    # <answer>...</answer>
    | (?<= `<answer> )                                       # `<answer></answer>`"""
)


def decoded(file: IO[bytes]) -> TextIO:
    """UTF-8, or what the byte order mark says."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(Any, file))
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "replace")


def plain(text: str) -> str:
    """With one kind of line end, and without a terminal's colours."""
    if "\r" in text or "\x1b" in text:
        text = _COLOURS.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return text.removeprefix("\ufeff")


def only(text: str, start: int, stop: int | None = None) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:stop]


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    kept, at = [], 0
    for start, stop in spans:
        kept += [text[at:start], "\n" * text.count("\n", start, stop) or " "]
        at = stop
    return "".join([*kept, text[at:]])


def split_thinking(text: str) -> tuple[str, bool]:
    """The text without its thinking, and whether that was never closed.

    A closing tag that nothing opened ends thinking that began with the text.
    """
    for sign, fence in _FENCES.items():
        if sign in text:
            text = fence.sub(_in_tags, text)
    tags = [tag for start, mark in _MARKS.items() if start in text for tag in mark.finditer(text)]
    if not tags:
        return text, False
    spans: list[tuple[int, int]] = []
    opened = None
    for tag in sorted(tags, key=re.Match.start):
        if not _CLOSES.search(tag[0]):
            opened = tag.start() if opened is None else opened
        elif opened is None:
            spans = [(0, tag.end())]
        else:
            spans.append((opened, tag.end()))
            opened = None
    return without(text[:opened], spans), opened is not None


def _in_tags(fence: re.Match[str]) -> str:
    return "<think>" + fence["thinking"] + ("</think>" if fence["closed"] else "")


def lines_of(text: str, first: int, last: int) -> str:
    lines = text.split("\n")[:last]
    return "\n" * (min(first, len(lines)) - 1) + "\n".join(lines[first - 1 :])


def answer_in(text: str) -> str:
    """What the last closed <answer> holds, or else an open one, or else the whole."""
    closed, opened = answer_tags(text)
    return text[slice(*closed or (opened, None))]


def answer_tags(text: str) -> tuple[tuple[int, int] | None, int]:
    """The span of the last closed block, and the start of one that is still open."""
    closed, opened = None, 0
    for tag in _ANSWER.finditer(text):
        if tag[1] and opened and not _MENTION.fullmatch(text, opened, tag.start()):
            closed = opened, tag.start()
        opened = 0 if tag[1] else tag.end()
    return closed, opened
