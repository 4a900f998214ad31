"""/position and /locate: from a number of moves to a position, and back."""

from typing import Any, NamedTuple

from marshmallow import post_load

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.pictures.picture import picture_of
from hanoi_service.questions.fields import OneOf, Whole, WrittenPosition
from hanoi_service.questions.loading import Arguments, require
from hanoi_service.questions.naming import PEG_NAMES
from hanoi_service.questions.operation import PICTURE_FORMATS, PictureFile, operation
from hanoi_service.questions.puzzle import PuzzleInput, PuzzleQuestion
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.names import named_stacks, position_name
from hanoi_service.writing.results import Big, Letters
from hanoi_service.writing.values import Move, Puzzle


class PositionQuestion(PuzzleQuestion, frozen=True, kw_only=True):
    after: int = 0


class PositionInput(PuzzleInput):
    after = Whole(
        "How many moves have been made. Only a picture may leave it out, and then shows the start.",
        0,
        required=True,
        example="4",
    )
    format = OneOf(
        "Default: `json`. `svg` and `png` draw the position, and `Accept` never chooses them.",
        ("json", "svg", "png"),
    )
    peg_names = PEG_NAMES

    @post_load
    def question(self, values: Arguments, **_: Any) -> PositionQuestion:
        if values.get("format") not in PICTURE_FORMATS:
            require(PositionInput, "after", values)
            if "peg_names" in values:
                detail = "peg_names is for pictures. Add format=svg or format=png, or leave it out."
                raise InputError(detail, "peg_names")
        return PositionQuestion.of(values, puzzle=PuzzleBuilder(values).puzzle())


class Reached(NamedTuple):
    """A position on the way.

    Attributes:
        after: How many moves have been made.
        pos: The peg of each disk, smallest first.
        stacks: The disks on every peg, bottom first.
        last: The move just made.
        next: The move to make.
        remaining: How many moves are left.
    """

    puzzle: Puzzle
    after: Big
    pos: Letters
    stacks: dict[str, list[int]]
    last: Move | None
    next: Move | None
    remaining: Big


@operation("position", PositionInput, Reached, "positions")
def find_position(question: PositionQuestion, solver: Solver) -> Reached | PictureFile:
    """Find the position after a move

    Where the disks stand after any number of moves, with the moves on either side. Or a picture
    of them, for up to 32 disks.
    """
    puzzle, after, format = question.puzzle, question.after, question.format
    if format in PICTURE_FORMATS:
        # The start needs no solution, so any position can be drawn, on any number of pegs.
        reached = position_after(solution_of(question, solver), after) if after else puzzle.start
        content = picture_of(reached, puzzle.pegs, question.given).to_bytes(format)
        return PictureFile(content, format, f"hanoi-{position_name(reached)}")
    solution = solution_of(question, solver)
    reached = position_after(solution, after)
    last, next = solution.move(after), solution.move(after + 1)
    return Reached(
        Puzzle.of(puzzle),
        after,
        position_name(reached),
        named_stacks(reached, puzzle.pegs),
        last and Move.of(after, last),
        next and Move.of(after + 1, next),
        solution.count - after,
    )


def position_after(solution: RawSolution, after: int) -> Position:
    if after > solution.count:
        raise InputError(f"after must be from 0 to {solution.count}, the number of moves.", "after")
    return solution.position(after)


class LocateQuestion(PuzzleQuestion, frozen=True, kw_only=True):
    at: Position


class LocateInput(PuzzleInput):
    at = WrittenPosition("The position to find, written like `pos`.", required=True, example="BBC")

    @post_load
    def question(self, values: Arguments, **_: Any) -> LocateQuestion:
        builder = PuzzleBuilder(values)
        require(LocateInput, "at", values)
        return LocateQuestion.of(values, puzzle=builder.puzzle(), at=builder.position("at"))


class Location(NamedTuple):
    """Where a position lies in a solution.

    Attributes:
        on_path: Whether the solution passes through the position.
        after: After how many moves it does.
    """

    puzzle: Puzzle
    on_path: bool
    after: Big | None


@operation("locate", LocateInput, Location, "positions")
def find_in_solution(question: LocateQuestion, solver: Solver) -> Location:
    """Find a position in the solution

    After how many moves the solution reaches a position, if it ever does.
    """
    after = moves_before(solution_of(question, solver), question.at)
    return Location(Puzzle.of(question.puzzle), after is not None, after)


def moves_before(solution: RawSolution, at: Position) -> int | None:
    if len(at) != solution.puzzle.disks:
        detail = f"at has {len(at):,} disks, but the puzzle has {solution.puzzle.disks:,}."
        raise InputError(f"{detail} Make them agree.", "at")
    return solution.locate(at)
