"""What every picture is made of: colours, plain shapes, and text that is fitted into a space.

The origin is at the top left. Text is fitted without knowing the font that an SVG's viewer chooses.
"""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from hanoi_service.yielding import give_way

# The colours of the player's light theme.
PAPER = "#ffffff"
INK = "#1b2130"
EDGE = "#c3c5c9"
ACCENT = "#3451c7"
# From coral for the smallest disk to blue for the largest: oklch(0.78 0.115 hue), for even steps of
# the hue from 32 to 275. All are equally light, so their numbers read equally well, in grey too.
DISKS = (
    "#f89b89", "#f69d7f", "#f4a075", "#f0a36d", "#eba766", "#e5ab60", "#dfae5c", "#d7b25b",
    "#cfb65b", "#c5ba5e", "#bbbe63", "#b0c26a", "#a5c572", "#99c87b", "#8dca85", "#80cc8f",
    "#73ce9a", "#67cfa5", "#5bcfb0", "#51cfbb", "#49cfc6", "#45ced0", "#46ccda", "#4acbe2",
    "#52c8ea", "#5cc6f1", "#67c3f7", "#73bffb", "#7fbcff", "#8bb9ff", "#97b5ff", "#a2b1ff",
)  # fmt: skip

_LINE_HEIGHT = 1.2
_HALF_CAPITAL = 0.36  # from the middle of a line down to its baseline
_SHRINK = 0.93

# Controls, what XML cannot hold, and what would turn the text around them backwards.
_UNSHOWABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

Point: TypeAlias = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    radius: float
    colour: str


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Text(NamedTuple):
    """One line, centred on `x`."""

    text: str
    x: float
    baseline: float
    size: float
    bold: bool = False
    colour: str = INK


Shape: TypeAlias = Box | Polygon | Text


class Drawing(NamedTuple):
    """Shapes on white paper, back to front."""

    width: int
    height: int
    shapes: list[Shape]
    description: str  # for those who cannot see it


def visible(text: str) -> str:
    r"""The text, with an escape such as `\x1b` for each character that cannot be shown."""
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def centred(text: str, x: float, y: float, size: float, *, bold: bool = False) -> Text:
    return Text(text, x, y + size * _HALF_CAPITAL, size, bold)


def width_of(text: str) -> float:
    """In ems, and generous: these are the widths of DejaVu Sans, the widest of the usual fonts."""
    return sum(map(_width_of_character, text))


def height_of(text: str, width: float, size: float) -> float:
    """Once it is wrapped to that width."""
    return len(_wrapped(text, width / size)) * size * _LINE_HEIGHT


def fitting_size(texts: Sequence[str], width: float, height: float, size: float) -> float:
    """The size, or a smaller one at which each text fits the space once it is wrapped."""
    while any(height_of(text, width, size) > height for text in texts):
        size *= _SHRINK
    return size


def paragraph(text: str, x: float, y: float, width: float, size: float) -> list[Text]:
    """The text in lines of that width, centred on the point."""
    lines = _wrapped(text, width / size)
    first = y - (len(lines) - 1) / 2 * size * _LINE_HEIGHT
    return [centred(line, x, first + n * size * _LINE_HEIGHT, size) for n, line in enumerate(lines)]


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
