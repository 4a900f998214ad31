"""What may be drawn, for /position, /moves and the library.

`given` is what the question gave, of which a refusal names the parameters at fault.
"""

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solution import RawSolution
from hanoi_service.errors import InputError
from hanoi_service.pictures.board import MAX_NUMBERED
from hanoi_service.pictures.picture import Frames, Picture
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import names_for

MAX_DRAWN_MOVES = 256


def picture_of(position: Position, pegs: int, given: Arguments) -> Picture:
    _check_disks(len(position), given)
    return Picture(position, pegs, names_for(given, "peg", pegs) or None)


def frames_for(solution: RawSolution, indexes: range, given: Arguments, cure: str) -> Frames:
    """`cure` says how to ask for fewer moves."""
    _check_disks(solution.puzzle.disks, given)
    if indexes[MAX_DRAWN_MOVES:]:
        detail = f"A handout or an animation has at most {MAX_DRAWN_MOVES} moves. {cure}"
        raise InputError(detail, "per_page" if "per_page" in given else "limit")
    return Frames(solution, indexes, names_for(given, "peg", solution.puzzle.pegs) or None)


def _check_disks(disks: int, given: Arguments) -> None:
    if disks > MAX_NUMBERED:
        fields = [name for name in ("disks", "pos", "goal") if name in given]
        detail = f"A picture has at most {MAX_NUMBERED} disks, and this puzzle has {disks:,}."
        raise InputError(f"{detail} Use fewer.", *fields)
