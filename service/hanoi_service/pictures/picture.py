"""Pictures as the library hands them out, and as files. Pillow is loaded only for pixels."""

from abc import ABC, abstractmethod
from os import PathLike
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solution import RawSolution
from hanoi_service.errors import InputError
from hanoi_service.pictures import svg
from hanoi_service.pictures.board import BoardLayout, board_for
from hanoi_service.pictures.frames import frames_of, title_of
from hanoi_service.pictures.handout import handout
from hanoi_service.yielding import give_way, reserve

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}

_SCALE = 2  # pixels of a PNG or a GIF for each of an SVG's
_MOST_PIXELS = 1280 * 720
# What is held while drawing gives way.
_PIXEL_BYTES = 8  # four in Pillow's RGB, and the rest for a GIF's indexed images
_FRAME_BYTES, _SHAPE_BYTES = 12 * 1024, 300  # of the file: for a frame, and each peg or disk in it


class Drawable(ABC):
    formats: ClassVar[tuple[str, ...]]
    _board: BoardLayout

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file, in the format that its name ends in."""
        file = Path(path)
        file.write_bytes(self.to_bytes(file.suffix.removeprefix(".")))

    def to_bytes(self, format: str) -> bytes:
        """What a file in that format holds."""
        if format.lower() not in self.formats:
            choices = " or ".join(self.formats)
            raise InputError(f"This is saved as {choices}, not as '{format}'.", "format")
        if format.lower() == "svg":
            return self._repr_svg_().encode()
        from hanoi_service.pictures import raster

        raster.check_font(self._board.names)
        reserve(int(self._board.width * self._board.height * self._scale**2 * _PIXEL_BYTES))
        return self._in_pixels()

    @property
    def _scale(self) -> float:
        return min(_SCALE, float(_MOST_PIXELS / self._board.width / self._board.height) ** 0.5)

    @abstractmethod
    def _repr_svg_(self) -> str: ...

    @abstractmethod
    def _in_pixels(self) -> bytes: ...


class Picture(Drawable):
    """A position. It shows in a notebook, and is saved as SVG or PNG."""

    formats = ("svg", "png")

    def __init__(self, position: Position, pegs: int, names: tuple[str, ...] | None = None) -> None:
        self._board = board_for(len(position), pegs, names)
        self._drawing = self._board.position(position)

    def pixels(self) -> NDArray[np.uint8]:
        """The PNG as an array of rows, columns and the three colours."""
        from hanoi_service.pictures import raster

        raster.check_font(self._board.names)
        return np.array(raster.painted(self._drawing, self._scale))

    def _repr_svg_(self) -> str:
        return svg.image(self._drawing)

    def _in_pixels(self) -> bytes:
        from hanoi_service.pictures import raster

        return raster.png(self._drawing, self._scale)

    def __repr__(self) -> str:
        return f"<Picture of {self._drawing.description}>"


class Frames(Drawable):
    """Moves, a frame for each. They are saved as a handout in SVG, or as an animated GIF."""

    formats = ("svg", "gif")

    def __init__(
        self, solution: RawSolution, indexes: range, names: tuple[str, ...] | None = None
    ) -> None:
        disks, pegs = solution.puzzle.disks, solution.puzzle.pegs
        reserve(len(indexes) * (_FRAME_BYTES + (disks + pegs) * _SHAPE_BYTES))
        give_way()
        self._board = board_for(disks, pegs, names, for_frames=True)
        self._frames = list(frames_of(solution, indexes, self._board.names))
        self._title = title_of(solution, self._board.names)

    def _repr_svg_(self) -> str:
        return handout(self._board, self._frames, f"Tower of Hanoi: {self._title}")

    def _in_pixels(self) -> bytes:
        from hanoi_service.pictures import gif

        return gif.animation(self._board, self._frames, self._scale)

    def __repr__(self) -> str:
        return f"<{len(self._frames)} frames of {self._title}>"
