"""Taking a text in slices, so that time and memory stay in proportion to it."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, TextIO

from hanoi_service.reading.entries import LONG_NUMBER

SLICE = 64 * 1024
MAX_LINE = 6000  # above the longest that /moves writes

# Ends a piece of a longer line. No text holds one: all its line ends are read as \n.
CONTINUED = "\r"

_ABOVE_1000 = re.compile(r"[1-9](?<![0-9].)(?!000\b)[0-9]{3,}+")
# Where a long line may be divided between two moves, best first.
_BREAKS = [
    re.compile(f".*{gap}")
    for gap in (r"[\])};]", r"(?:>|→|\bto) ?(?:[A-Za-z]{3,6} )?\w+(?=\W)", ", ", r"\s", ",")
]


def decoded(file: IO[bytes]) -> TextIO:
    """UTF-8, or what the byte order mark says. Moves are ASCII, so other code pages do no harm."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace")


def line_slices(text: TextIO) -> Iterator[list[str]]:
    """The lines of the text, with long ones in pieces."""
    rest = ""
    while more := text.read(SLICE):
        window = fold_numbers(rest + more)
        lines = window.split("\n")
        if max(map(len, lines)) > MAX_LINE:
            lines = [piece for line in lines for piece in _pieces(line)]
        rest = lines.pop()
        yield lines
    if rest:
        yield [rest]


def fold_numbers(text: str) -> str:
    """Make long move numbers alike, so that numbered lines repeat as plain ones do."""
    return _ABOVE_1000.sub(LONG_NUMBER, text) if _ABOVE_1000.search(text, len(text) - 500) else text


def _pieces(line: str) -> Iterator[str]:
    at = 0
    while len(line) - at > MAX_LINE:
        breaks = (gap.match(line, at + MAX_LINE // 2, at + MAX_LINE - 1) for gap in _BREAKS)
        end = next((found.end() for found in breaks if found), at + MAX_LINE - 1)
        yield line[at:end] + CONTINUED
        at = end
    yield line[at:]
