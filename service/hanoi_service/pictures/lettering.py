"""Fitting text into a space, without knowing the font that an SVG's viewer will choose."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from hanoi_service.pictures.colours import INK
from hanoi_service.pictures.shapes import Text
from hanoi_service.yielding import give_way

LINE_HEIGHT = 1.2
_HALF_CAPITAL = 0.36  # from the middle of a line down to its baseline
_SHRINK = 0.93

# Controls, what XML cannot hold, and what would turn the text around them backwards.
_UNSHOWABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    r"""The text, with an escape such as `\x1b` for each character that cannot be shown."""
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def centred(text: str, x: float, y: float, size: float, *, bold: bool = False) -> Text:
    return Text(text, x, y + size * _HALF_CAPITAL, size, INK, bold)


def width_of(text: str) -> float:
    """In ems, and generous: these are the widths of DejaVu Sans, the widest of the usual fonts."""
    return sum(map(_width_of_character, text))


def fitting_size(texts: Sequence[str], width: float, height: float, size: float) -> float:
    """The size, or a smaller one at which each text fits the space once it is wrapped."""
    while max(len(_wrapped(text, width / size)) for text in texts) * size * LINE_HEIGHT > height:
        size *= _SHRINK
    return size


def paragraph(text: str, x: float, y: float, width: float, size: float) -> list[Text]:
    """The text in lines of that width, centred on the point."""
    lines = _wrapped(text, width / size)
    first = y - (len(lines) - 1) / 2 * size * LINE_HEIGHT
    return [centred(line, x, first + n * size * LINE_HEIGHT, size) for n, line in enumerate(lines)]


@lru_cache(maxsize=256)
def _wrapped(text: str, ems: float) -> list[str]:
    if (width := width_of(text)) <= ems:
        return [text]
    for characters in range(int(len(text) * ems / width), 1, -1):
        give_way()
        lines = textwrap.wrap(text, characters)
        if all(width_of(line) <= ems for line in lines):
            return lines
    return list(text)


@lru_cache(maxsize=1024)
def _width_of_character(character: str) -> float:
    if character in " ',.:;Ifijlrt":
        return 0.4
    if character in "%@MWmw" or unicodedata.east_asian_width(character) in "WF":
        return 1.25 if unicodedata.category(character) == "So" else 1.0
    if character.isascii():
        return 0.64 if character.islower() or character.isdigit() else 0.8
    return 0.8 if character.islower() else 1.1
