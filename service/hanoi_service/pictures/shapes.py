"""The plain shapes that every picture is made of. The origin is at the top left."""

from typing import NamedTuple, TypeAlias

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
    colour: str
    bold: bool = False


Shape: TypeAlias = Box | Polygon | Text


class Drawing(NamedTuple):
    """Shapes on white paper, back to front."""

    width: int
    height: int
    shapes: list[Shape]
    description: str  # for those who cannot see it
