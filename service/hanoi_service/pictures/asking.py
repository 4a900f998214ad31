"""What may be drawn, for /position, /moves and the library."""

from typing import NamedTuple

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solution import RawSolution
from hanoi_service.errors import InputError
from hanoi_service.pictures.board import MAX_NUMBERED
from hanoi_service.pictures.picture import MEDIA_TYPES, Drawable, Frames, Picture
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import peg_names_of

MAX_DRAWN_MOVES = 256


class PictureFile(NamedTuple):
    """A picture in the format that was asked for."""

    picture: Drawable
    format: str
    stem: str  # of its name

    def to_bytes(self) -> bytes:
        return self.picture.to_bytes(self.format)


def wants_picture(arguments: Arguments) -> bool:
    return arguments.get("format") in MEDIA_TYPES


def picture_of(position: Position, pegs: int, arguments: Arguments) -> Picture:
    _check_disks(len(position), arguments)
    return Picture(position, pegs, peg_names_of(arguments, pegs))


def frames_for(solution: RawSolution, indexes: range, arguments: Arguments, cure: str) -> Frames:
    """`cure` says how to ask for fewer moves."""
    _check_disks(solution.puzzle.disks, arguments)
    if indexes[MAX_DRAWN_MOVES:]:
        detail = f"A handout or an animation has at most {MAX_DRAWN_MOVES} moves. {cure}"
        raise InputError(detail, "per_page" if "per_page" in arguments else "limit")
    return Frames(solution, indexes, peg_names_of(arguments, solution.puzzle.pegs))


def _check_disks(disks: int, arguments: Arguments) -> None:
    if disks > MAX_NUMBERED:
        fields = [name for name in ("disks", "pos", "goal") if name in arguments]
        detail = f"A picture has at most {MAX_NUMBERED} disks, and this puzzle has {disks:,}."
        raise InputError(f"{detail} Use fewer.", *fields)
