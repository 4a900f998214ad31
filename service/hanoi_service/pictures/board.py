"""The layout: where the pegs, the disks and the words stand, in an SVG's pixels."""

from functools import lru_cache
from math import ceil, hypot

from hanoi_service.core.puzzle import Position, RawMove, stacks
from hanoi_service.pictures.shapes import (
    ACCENT,
    DISKS,
    EDGE,
    INK,
    Box,
    Drawing,
    Point,
    Polygon,
    Shape,
    centred,
    fitting_size,
    paragraph,
    visible,
    width_of,
)
from hanoi_service.writing.names import PEGS

MAX_NUMBERED = 32  # disks

_MARGIN = 12
_GAP = 8  # between the bases of two pegs
_ROD = 6  # the thickness of a peg and of its base
_OUTLINE = 2.5  # of the disk that moved
_CELL, _NARROWEST_CELL, _PEGS_AT_FULL_WIDTH = 120, 64, 7
_NARROWEST_DISK, _DISK_STEP = 30, 6
_ROUNDNESS = 0.4  # a corner's radius, of the disk's height
_THICKEST, _THINNEST, _TALLEST_TOWER = 24, 16, 320
_NUMBER_SIZE = 0.75  # of a disk's thickness
# Past MAX_NUMBERED the smallest disks, which make nearly all the moves, stay easy to see. The
# others share what a tower may take.
_SMALL_DISKS, _SMALL_THICKNESS, _LARGE_DISKS_HEIGHT = 8, 10, 120
_LETTER_SIZE, _SMALL_LETTERS = 18, 12
_LINE_BAND, _WRAPPED_BAND = 26, 50  # the height for one line of words, and for several
_ARROW_BAND = 30
_SHAFT, _HEAD_WIDTH, _HEAD_LENGTH, _ARROW_STEPS = 2.5, 11, 12, 16


class BoardLayout:
    """What all pictures of one puzzle share. One for frames has room for a caption and an arrow."""

    def __init__(
        self, disks: int, pegs: int, names: tuple[str, ...] = (), *, for_frames: bool = False
    ) -> None:
        self.disks, self.names = disks, tuple(map(visible, names or PEGS[:pegs]))
        self._cell = _cell_width(disks, pegs)
        self.width = self._cell * pegs + 2 * _MARGIN
        self._thicknesses = _thicknesses(disks)
        self.number_size = self._thicknesses[0] * _NUMBER_SIZE if disks else _LETTER_SIZE

        must_wrap = max(map(width_of, self.names)) * _SMALL_LETTERS > self._cell - _GAP
        self._band = _WRAPPED_BAND if must_wrap else _LINE_BAND
        self._name_size = _SMALL_LETTERS if must_wrap else _LETTER_SIZE
        self._tip = _MARGIN + (self._band + _ARROW_BAND if for_frames else _ROD)
        self._foot = self._tip + _even(max(sum(self._thicknesses), 2 * _THICKEST)) + _MARGIN
        self.height = self._foot + _ROD + self._band + _MARGIN
        self._pegs = self._empty_pegs()

    def position(self, position: Position) -> Drawing:
        shapes = [*self._pegs, *self._disks(position, moved=0)]
        return Drawing(self.width, self.height, shapes, self.describe(position))

    def frame(self, position: Position, caption: str, move: RawMove | None = None) -> Drawing:
        """A position in a series, and the move that led to it."""
        room = self.width - 2 * _MARGIN
        size = fitting_size([caption], room, self._band, _LETTER_SIZE)
        shapes = [
            *paragraph(caption, self.width / 2, _MARGIN + self._band / 2, room, size),
            *self._pegs,
            *self._disks(position, move.disk if move else 0),
        ]
        if move:
            shapes.append(_arrow(self._x(move.source), self._x(move.target), self._tip - _ROD))
        return Drawing(self.width, self.height, shapes, f"{caption}. {self.describe(position)}")

    def _x(self, peg: int) -> float:
        return _MARGIN + (peg + 0.5) * self._cell

    def _empty_pegs(self) -> list[Shape]:
        tip, foot, base = self._tip, self._foot, self._cell - _GAP
        size = fitting_size(self.names, base, self._band, self._name_size)
        shapes: list[Shape] = []
        for peg, name in enumerate(self.names):
            x = self._x(peg)
            shapes.append(Box(x - _ROD / 2, tip, _ROD, foot + _ROD - tip, _ROD / 2, EDGE))
            shapes.append(Box(x - base / 2, foot, base, _ROD, _ROD / 2, EDGE))
            shapes += paragraph(name, x, foot + _ROD + (self._band + _GAP) / 2, base, size)
        return shapes

    def _disks(self, position: Position, moved: int) -> list[Shape]:
        shapes: list[Shape] = []
        piled = [0.0] * len(self.names)
        for disk in range(self.disks, 0, -1):
            peg = position[disk - 1]
            below = ceil(piled[peg])
            piled[peg] += self._thicknesses[disk - 1]
            thickness = ceil(piled[peg]) - below
            # Of disks that share one row of pixels, only the lowest and the moved one are drawn.
            if thickness or disk == moved:
                x, bottom = self._x(peg), self._foot - below
                shapes += _disk(disk, self.disks, self._cell, x, bottom, thickness, disk == moved)
        return shapes

    def describe(self, position: Position) -> str:
        if self.disks > MAX_NUMBERED:
            return f"{self.disks} disks"
        piles = zip(self.names, stacks(position, len(self.names)), strict=True)
        return ", ".join([f"{name}: {pile}" for name, pile in piles])


board_for = lru_cache(maxsize=64)(BoardLayout)


def _cell_width(disks: int, pegs: int) -> int:
    """A peg's share of the width: more for many disks, so that they differ, less for many pegs."""
    wanted = max(_CELL, _NARROWEST_DISK + _DISK_STEP * disks) if disks <= MAX_NUMBERED else _CELL
    shared = wanted * min(pegs, _PEGS_AT_FULL_WIDTH) / pegs
    return _even(max(shared, _NARROWEST_CELL))


def _even(length: float) -> int:
    """So that a middle falls on a whole pixel."""
    return 2 * ceil(length / 2)


def _thicknesses(disks: int) -> list[float]:
    """Smallest disk first."""
    if disks <= MAX_NUMBERED:
        return [max(min(_THICKEST, _TALLEST_TOWER // max(disks, 1)), _THINNEST)] * disks
    large = disks - _SMALL_DISKS
    return [_SMALL_THICKNESS] * _SMALL_DISKS + [_LARGE_DISKS_HEIGHT / large] * large


@lru_cache(maxsize=4096)
def _disk(
    disk: int, disks: int, cell: int, x: float, bottom: int, thickness: int, has_moved: bool
) -> tuple[Shape, ...]:
    depth = _depth(disk, disks)
    width = _NARROWEST_DISK + (cell - 2 * _GAP - _NARROWEST_DISK) * depth
    colour = DISKS[round(depth * (len(DISKS) - 1))]
    height = thickness - (thickness >= _SMALL_THICKNESS)  # a line of paper parts the disks
    box = Box(x - width / 2, bottom - thickness, width, height, height * _ROUNDNESS, colour)
    shapes: list[Shape] = [box]
    if has_moved:
        shapes = [_grown(box, _OUTLINE / 2)._replace(colour=INK), _grown(box, -_OUTLINE / 2)]
    if disks <= MAX_NUMBERED:
        y = box.top + height / 2
        shapes.append(centred(str(disk), x, y, thickness * _NUMBER_SIZE, bold=True))
    return tuple(shapes)


def _depth(disk: int, disks: int) -> float:
    """How far down a full tower the disk lies, from 0 to 1."""
    if disks == 1:
        return 0.5
    thicknesses = _thicknesses(disks)
    return sum(thicknesses[: disk - 1]) / sum(thicknesses[:-1])


def _grown(box: Box, by: float) -> Box:
    left, top, width, height, radius, colour = box
    return Box(left - by, top - by, width + 2 * by, max(height + 2 * by, 0), radius + by, colour)


@lru_cache(maxsize=256)
def _arrow(source: float, target: float, y: float) -> Polygon:
    """A parabola from above one peg to above another, with a head."""
    rise = _ARROW_BAND - 2 * _ROD

    def beside(part: float, distance: float) -> Point:
        """The point at that distance from the curve, that part of the way along it."""
        dx, dy = target - source, rise * (8 * part - 4)
        across = distance / hypot(dx, dy)
        return source + dx * part - dy * across, y - 4 * rise * part * (1 - part) + dx * across

    neck = 1 - _HEAD_LENGTH / abs(target - source)
    parts = [neck * step / _ARROW_STEPS for step in range(_ARROW_STEPS + 1)]
    head = [beside(neck, _HEAD_WIDTH / 2), beside(1, 0), beside(neck, -_HEAD_WIDTH / 2)]
    there = [beside(part, _SHAFT / 2) for part in parts]
    back = [beside(part, -_SHAFT / 2) for part in reversed(parts)]
    return Polygon((*there, *head, *back), ACCENT)
