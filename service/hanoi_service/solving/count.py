"""/count: how many moves a solution has, and how long they take."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from marshmallow import ValidationError

from hanoi_service.core.puzzle import MAX_DISKS, RawPuzzle
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import Parameter, SomeOf, Whole
from hanoi_service.questions.operation import operation
from hanoi_service.questions.puzzle import ABOUT_DISKS, PuzzleInput, PuzzleQuestion
from hanoi_service.recursion.tree import Recursion, calls_of, steps_of
from hanoi_service.solving.duration import duration
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.names import decimal, puzzle_fields
from hanoi_service.writing.results import Big, Omitted
from hanoi_service.writing.values import Puzzle
from hanoi_service.yielding import give_way

MAX_COUNTED_DISKS = 10_000
_DECIMAL = re.compile(r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+ ]?[0-9]{1,3})?")


class Rate(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "number", "minimum": 1e-9, "maximum": 1e18})

    def parse(self, value: Any) -> Decimal:
        if type(value) in (str, int, float) and _DECIMAL.fullmatch(text := str(value).strip()):
            # In a query string, the plus of 1e+9 arrives as a space.
            rate = Decimal(text.replace(" ", "+"))
            if Decimal("1e-9") <= rate <= Decimal("1e18"):
                return rate
        raise ValidationError("Must be a number of moves a second from 1e-9 to 1e18, such as 2.5.")


class CountQuestion(PuzzleQuestion, frozen=True, kw_only=True):
    rate: Decimal = Decimal(1)


class CountInput(PuzzleInput):
    asks = CountQuestion

    disks = Whole(
        f"{ABOUT_DISKS} More than {MAX_DISKS:,} only for towers, without `include`.",
        0,
        MAX_COUNTED_DISKS,
        example=64,
    )
    rate = Rate("Moves a second. Default: 1.")
    include = SomeOf(
        "`per_disk` adds how often each disk moves, and `sizes` the figures of every lower tower.",
        ("per_disk", "sizes"),
    )


class TimeSchema:
    """How long the moves take.

    Attributes:
        rate: Moves a second.
        seconds: A plain decimal, cut off after 27 places.
        text: The time for people.
    """

    rate: msgspec.Raw  # a number, with the very digits that were sent
    seconds: Annotated[str, r"^[0-9]+(\.[0-9]+)?$"]
    text: str


class RecursionCostSchema:
    """What the textbook recursion takes to move a tower on three pegs, under the classic rules.

    Attributes:
        calls: Calls, with the base case n = 0.
        calls_base_one: Calls, with the base case n = 1. Each makes one move.
        depth: The most calls open at once.
        steps: Steps in /trace.
    """

    calls: Big
    calls_base_one: Big
    depth: int
    steps: Big


class SizeSchema:
    disks: int
    count: Big
    time: TimeSchema
    recursion: RecursionCostSchema | None


class CountSchema:
    """The length of a solution.

    Attributes:
        count: The number of moves.
        proven_shortest: False where the length is only presumed to be the least: the
            Frame-Stewart way, on five or more pegs.
        per_disk: How often each disk moves, smallest first.
        sizes: The same for towers of 1 disk, 2 disks and so on.
    """

    puzzle: Puzzle
    count: Big
    proven_shortest: bool
    time: TimeSchema
    recursion: RecursionCostSchema | None
    per_disk: Omitted[list[Big]]
    sizes: Omitted[list[SizeSchema]]


@operation("count", CountInput, CountSchema, "solving")
def count_moves(question: CountQuestion, solver: Solver) -> dict[str, Any]:
    """Count the moves

    The length of the shortest solution, how long it takes, and what the recursion costs.
    """
    puzzle, rate, include = question.puzzle, question.rate, question.include
    if include and puzzle.disks > MAX_DISKS:
        detail = f"include={include[0]} takes at most {MAX_DISKS:,} disks. Leave it out."
        raise InputError(detail, "disks", "include")
    solution = solution_of(question, solver)
    members = {
        "puzzle": puzzle_fields(puzzle),
        "count": decimal(solution.count),
        "proven_shortest": solution.proven_shortest,
        **_costs(puzzle, solution.count, rate),
    }
    if "per_disk" in include:
        members["per_disk"] = list(map(str, solution.per_disk()))
    if "sizes" in include:
        members["sizes"] = list(_sizes(puzzle, rate, solver))
    return members


def _costs(puzzle: RawPuzzle, moves: int, rate: Decimal) -> dict[str, Any]:
    seconds, text = duration(moves, rate)
    recursion = Recursion.of(puzzle) and {
        "calls": decimal(calls_of(puzzle.disks)),
        "calls_base_one": decimal(moves),
        "depth": puzzle.disks + 1,
        "steps": decimal(steps_of(puzzle.disks)),
    }
    time = {"rate": msgspec.Raw(f"{rate:f}"), "seconds": seconds, "text": text}
    return {"time": time, "recursion": recursion}


def _sizes(puzzle: RawPuzzle, rate: Decimal, solver: Solver) -> Iterator[dict[str, Any]]:
    if not puzzle.towers:
        detail = "include=sizes is for a tower that moves to another peg. Use from and to."
        raise InputError(detail, "include")
    for disks in range(1, puzzle.disks + 1):
        lower = puzzle._replace(start=puzzle.start[:disks], goal=puzzle.goal[:disks])
        moves = solver.distance(lower)
        assert moves is not None, "a lower tower is in reach too"
        yield {"disks": disks, "count": str(moves), **_costs(lower, moves, rate)}
        give_way()
