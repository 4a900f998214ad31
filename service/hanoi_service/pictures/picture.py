"""Pictures for /position, /moves and the library. Pillow is loaded only for pixels.

`given` is what the question gave, of which a refusal names the parameters at fault.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.puzzle import Position, after_move
from hanoi_service.core.solution import RawSolution
from hanoi_service.errors import InputError
from hanoi_service.pictures import svg
from hanoi_service.pictures.board import MAX_NUMBERED, BoardLayout, board_for
from hanoi_service.pictures.handout import handout, notes_on, title_of
from hanoi_service.pictures.shapes import Drawing
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import names_for
from hanoi_service.yielding import give_way

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}
MAX_DRAWN_MOVES = 256

_LONGEST_NUMBER = 27  # characters: 2^64 fits


class Drawable(ABC):
    formats: ClassVar[tuple[str, ...]]
    _board: BoardLayout
    _drawings: list[Drawing]

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file, in the format that its name ends in."""
        file = Path(path)
        file.write_bytes(self.to_bytes(file.suffix.removeprefix(".")))

    def to_bytes(self, format: str) -> bytes:
        """What a file in that format holds."""
        if (kind := format.lower()) not in self.formats:
            choices = " or ".join(self.formats)
            raise InputError(f"This is saved as {choices}, not as '{format}'.", "format")
        if kind == "svg":
            return self._repr_svg_().encode()
        from hanoi_service.pictures import raster

        raster.check_font(self._board.names)
        return raster.png(self._drawings[0]) if kind == "png" else raster.gif(self._drawings)

    @abstractmethod
    def _repr_svg_(self) -> str: ...


class Picture(Drawable):
    """A position. It shows in a notebook, and is saved as SVG or PNG."""

    formats = ("svg", "png")

    def __init__(self, position: Position, pegs: int, names: tuple[str, ...] = ()) -> None:
        self._board = board_for(len(position), pegs, names)
        self._drawings = [self._board.position(position)]

    def pixels(self) -> NDArray[np.uint8]:
        """The PNG as an array of rows, columns and the three colours."""
        from hanoi_service.pictures import raster

        raster.check_font(self._board.names)
        return np.array(raster.painted(self._drawings[0]))

    def _repr_svg_(self) -> str:
        return svg.image(self._drawings[0])

    def __repr__(self) -> str:
        return f"<Picture of {self._drawings[0].description}>"


class Frames(Drawable):
    """Moves, a frame for each. They are saved as a handout in SVG, or as an animated GIF."""

    formats = ("svg", "gif")

    def __init__(self, solution: RawSolution, indexes: range, names: tuple[str, ...]) -> None:
        self._board = board = board_for(
            solution.puzzle.disks, solution.puzzle.pegs, names, for_frames=True
        )
        self._drawings = list(frames_of(solution, indexes, board))
        self._title = title_of(solution, board)
        self._notes = notes_on(solution, len(indexes), board)

    def _repr_svg_(self) -> str:
        return handout(self._board, self._drawings, f"Tower of Hanoi: {self._title}", self._notes)

    def __repr__(self) -> str:
        return f"<{len(self._drawings)} frames of {self._title}>"


def picture_of(position: Position, pegs: int, given: Arguments) -> Picture:
    _check_disks(len(position), given)
    return Picture(position, pegs, names_for(given, "peg", pegs))


def frames_for(solution: RawSolution, indexes: range, given: Arguments, cure: str) -> Frames:
    """`cure` says how to ask for fewer moves."""
    _check_disks(solution.puzzle.disks, given)
    if indexes[MAX_DRAWN_MOVES:]:
        detail = f"A handout or an animation has at most {MAX_DRAWN_MOVES} moves. {cure}"
        raise InputError(detail, "per_page" if "per_page" in given else "limit")
    return Frames(solution, indexes, names_for(given, "peg", solution.puzzle.pegs))


def _check_disks(disks: int, given: Arguments) -> None:
    if disks > MAX_NUMBERED:
        fields = [name for name in ("disks", "pos", "goal") if name in given]
        detail = f"A picture has at most {MAX_NUMBERED} disks, and this puzzle has {disks:,}."
        raise InputError(f"{detail} Use fewer.", *fields)


def frames_of(solution: RawSolution, indexes: range, board: BoardLayout) -> Iterator[Drawing]:
    """The position after each of these moves. If they are consecutive, also the one before."""
    before = min(max(indexes.start, 0), solution.count)  # an empty range can lie anywhere
    position = solution.position(before)
    if is_run := indexes.step == 1 or not indexes:
        yield board.frame(position, f"After move {_number(before)}" if before else "Start")
    for index in indexes:
        give_way()
        move = solution.move(index + 1)
        assert move, "the indexes lie within the solution"
        position = after_move(position if is_run else solution.position(index), move)
        way = f"from {board.names[move.source]} to {board.names[move.target]}"
        yield board.frame(position, f"{_number(index + 1)}. Move disk {move.disk} {way}", move)


def _number(number: int) -> str:
    """Of a very long number, the end, which is what differs from frame to frame."""
    text = f"{number:,}"
    return text if len(text) <= _LONGEST_NUMBER else f"…{text[-_LONGEST_NUMBER:]}"
