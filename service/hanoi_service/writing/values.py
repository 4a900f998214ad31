"""Moves and puzzles as users see them: with letters, and HTTP's names."""

from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.writing.names import PEGS, puzzle_fields
from hanoi_service.writing.results import Big, Letter, Letters, Omitted, public, to_dict


@public
class Move(NamedTuple):
    """A move of a solution.

    Attributes:
        move: The move's number, from 1.
        disk: The disk that moves. Disk 1 is the smallest.
        from_: The peg that it leaves.
        to: The peg that it lands on.
    """

    move: Big
    disk: int
    from_: Letter
    to: Letter

    @staticmethod
    def of(number: int, move: tuple[int, int, int]) -> "Move":
        return Move(number, *DiskMove.of(move))

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)


@public
class DiskMove(NamedTuple):
    """A move that has no number. Disk 1 is the smallest."""

    disk: int
    from_: Letter
    to: Letter

    @staticmethod
    def of(move: tuple[int, int, int]) -> "DiskMove":
        disk, source, target = move
        return DiskMove(disk, PEGS[source], PEGS[target])

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)


@public
class Puzzle(NamedTuple):
    """A puzzle in its shortest form.

    Attributes:
        rules: Unless they are classic: a name, or the allowed moves.
        from_: The peg of the starting tower, if it is one.
        pos: The start, if it is no tower: the peg of each disk, smallest first.
        to: The peg of the goal tower, if it is one.
        goal: The goal, if it is no tower.
    """

    disks: int
    pegs: int
    rules: Omitted[str] = "classic"
    from_: Omitted[Letter | None] = None
    pos: Omitted[Letters | None] = None
    to: Omitted[Letter | None] = None
    goal: Omitted[Letters | None] = None

    @staticmethod
    def of(puzzle: RawPuzzle) -> "Puzzle":
        fields = puzzle_fields(puzzle)
        return Puzzle(from_=fields.pop("from", None), **fields)

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)
