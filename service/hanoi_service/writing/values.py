"""Moves and puzzles as the library's users see them: with letters, and HTTP's names."""

from typing import Any, NamedTuple

from hanoi_service.core import puzzle as core
from hanoi_service.core.replay import Attempt
from hanoi_service.writing.names import PEGS, puzzle_fields


class Move(NamedTuple):
    """A move of a solution. `move` is its number, from 1, and disk 1 is the smallest."""

    move: int
    disk: int
    from_: str
    to: str

    @staticmethod
    def of(number: int, move: core.RawMove) -> "Move":
        return Move(number, move.disk, PEGS[move.source], PEGS[move.target])

    def to_dict(self) -> dict[str, Any]:
        return {"move": str(self.move), "disk": self.disk, "from": self.from_, "to": self.to}


class Puzzle(NamedTuple):
    """A puzzle in its shortest form: a tower has `from_` or `to`, any other `pos` or `goal`."""

    disks: int
    pegs: int
    rules: str = "classic"
    from_: str | None = None
    pos: str | None = None
    to: str | None = None
    goal: str | None = None

    @staticmethod
    def of(puzzle: core.RawPuzzle) -> "Puzzle":
        fields = puzzle_fields(puzzle)
        return Puzzle(from_=fields.pop("from", None), **fields)

    def to_dict(self) -> dict[str, Any]:
        return {
            name.rstrip("_"): value
            for name, value in zip(self._fields, self, strict=True)
            if value is not None and value != "classic"
        }


class DiskMove(NamedTuple):
    """A move that has no number. Disk 1 is the smallest."""

    disk: int
    from_: str
    to: str

    @staticmethod
    def of(move: Attempt) -> "DiskMove":
        return DiskMove(move[0], PEGS[move[1]], PEGS[move[2]])

    def to_dict(self) -> dict[str, Any]:
        return {"disk": self.disk, "from": self.from_, "to": self.to}
