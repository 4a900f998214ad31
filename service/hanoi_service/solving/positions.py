"""/position, /locate and /hint."""

from dataclasses import dataclass
from typing import Any

from hanoi_service.core.puzzle import Position, stacks
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.pictures.asking import PictureFile, picture_of, wants_picture
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.solving import hints
from hanoi_service.solving import positions_schema as schemas
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.names import (
    PEGS,
    decimal,
    position_name,
    puzzle_fields,
)
from hanoi_service.writing.values import Move, Puzzle


@dataclass(frozen=True)
class Option:
    """A legal move, with the position and the distance that it leaves."""

    disk: int
    from_: str
    to: str
    pos: str
    count: int | None
    best: bool

    def to_dict(self) -> dict[str, Any]:
        move = {"disk": self.disk, "from": self.from_, "to": self.to}
        return move | {"pos": self.pos, "count": decimal(self.count), "best": self.best}


@dataclass(frozen=True)
class Hint:
    """The distance to the goal, the best move, and every legal one. None stands for unknown."""

    puzzle: Puzzle
    count: int | None
    best: Move | None
    options: tuple[Option, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle.to_dict(),
            "count": decimal(self.count),
            "best": self.best and self.best.to_dict(),
            "options": [option.to_dict() for option in self.options],
        }


@operation(schemas.PositionInput, schemas.PositionSchema, "positions")
def position(arguments: Arguments, solver: Solver) -> dict[str, Any] | PictureFile:
    """Find the position after a move

    Where the disks stand after any number of moves, with the moves on either side. Or a picture
    of them, for up to 32 disks.
    """
    if wants_picture(arguments):
        return _drawn(arguments, solver)
    if "peg_names" in arguments:
        detail = "peg_names is for pictures. Add format=svg or format=png, or leave it out."
        raise InputError(detail, "peg_names")
    solution, after = solution_of(arguments, solver), arguments["after"]
    reached = position_after(solution, after)
    return {
        "puzzle": puzzle_fields(solution.puzzle),
        "after": str(after),
        "pos": position_name(reached),
        "stacks": dict(zip(PEGS, stacks(reached, solution.puzzle.pegs), strict=False)),
        "last": _move_members(solution, after),
        "next": _move_members(solution, after + 1),
        "remaining": str(solution.count - after),
    }


@operation(schemas.LocateInput, schemas.LocationSchema, "positions")
def locate(arguments: Arguments, solver: Solver) -> dict[str, Any]:
    """Find a position in the solution

    After how many moves the solution reaches a position, if it ever does.
    """
    solution = solution_of(arguments, solver)
    after = moves_before(solution, arguments)
    return {
        "puzzle": puzzle_fields(solution.puzzle),
        "on_path": after is not None,
        "after": decimal(after),
    }


@operation(PuzzleInput, schemas.HintSchema, "positions")
def hint(arguments: Arguments, solver: Solver) -> Hint:
    """Get a hint

    The best next move, and every legal move with the position and the distance that it leaves.
    """
    puzzle = PuzzleBuilder(arguments).puzzle()
    distance, best, choices = hints.hint(solver, puzzle)
    options = [
        Option(disk, PEGS[source], PEGS[target], position_name(reached), left, is_best)
        for (disk, source, target), reached, left, is_best in choices
    ]
    return Hint(Puzzle.of(puzzle), distance, best and Move.of(1, best), tuple(options))


def position_after(solution: RawSolution, after: int) -> Position:
    if after > solution.count:
        raise InputError(f"after must be from 0 to {solution.count}, the number of moves.", "after")
    return solution.position(after)


def moves_before(solution: RawSolution, arguments: Arguments) -> int | None:
    at = PuzzleBuilder(arguments).position("at")
    if len(at) != solution.puzzle.disks:
        detail = f"at has {len(at):,} disks, but the puzzle has {solution.puzzle.disks:,}."
        raise InputError(f"{detail} Make them agree.", "at")
    return solution.locate(at)


def _drawn(arguments: Arguments, solver: Solver) -> PictureFile:
    """The start needs no solution, so any position can be drawn, on any number of pegs."""
    if after := arguments.get("after"):
        solution = solution_of(arguments, solver)
        puzzle, reached = solution.puzzle, position_after(solution, after)
    else:
        puzzle = PuzzleBuilder(arguments).puzzle()
        reached = puzzle.start
    picture = picture_of(reached, puzzle.pegs, arguments)
    return PictureFile(picture, arguments["format"], f"hanoi-{position_name(reached)}")


def _move_members(solution: RawSolution, number: int) -> dict[str, Any] | None:
    move = solution.move(number)
    return move and Move.of(number, move).to_dict()
