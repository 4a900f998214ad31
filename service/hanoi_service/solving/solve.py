"""/count and /solve."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import msgspec

from hanoi_service.core.puzzle import MAX_DISKS, RawPuzzle
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import DOWNLOADS, MAX_DOWNLOAD, Listing, link
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import Window
from hanoi_service.recursion.tree import Recursion, calls_of, steps_of
from hanoi_service.solving import solve_schema as schemas
from hanoi_service.solving.duration import duration
from hanoi_service.solving.plan import plan_rows
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.moves import move_rows
from hanoi_service.writing.names import decimal, puzzle_fields
from hanoi_service.yielding import give_way

_ONE_A_SECOND = Decimal(1)


@operation(schemas.CountInput, schemas.CountSchema, "solving")
def count(arguments: Arguments, solver: Solver) -> dict[str, Any]:
    """Count the moves

    The length of the shortest solution, how long it takes, and what the recursion costs.
    """
    solution = solution_of(arguments, solver)
    puzzle, rate = solution.puzzle, arguments.get("rate", _ONE_A_SECOND)
    members: dict[str, Any] = {
        "puzzle": puzzle_fields(puzzle),
        "count": decimal(solution.count),
        "proven_shortest": solution.proven_shortest,
        **_costs(puzzle, solution.count, rate),
    }
    include = arguments.get("include", ())
    if include and puzzle.disks > MAX_DISKS:
        detail = f"include={include[0]} takes at most {MAX_DISKS:,} disks. Leave it out."
        raise InputError(detail, "disks", "include")
    if "per_disk" in include:
        members["per_disk"] = [str(moves) for moves in solution.per_disk()]
    if "sizes" in include:
        members["sizes"] = list(_sizes(puzzle, rate, solver))
    return members


@operation(schemas.SolveInput, schemas.SummarySchema, "solving")
def solve(arguments: Arguments, solver: Solver) -> Listing:
    """Solve a puzzle

    The summary, the first page of moves, and links to the rest in every format.
    """
    solution = solution_of(arguments, solver)
    window = Window.of(arguments, solution.count)
    shortest_form = puzzle_fields(solution.puzzle)
    url = link("/moves", shortest_form)
    pages = {name: page for name, page in window.links(url).items() if name in ("next", "last")}
    files = {format: f"{url}&format={format}" for format in ("ndjson", *DOWNLOADS)}
    withheld = dict.fromkeys(DOWNLOADS) if solution.count > MAX_DOWNLOAD else {}
    summary = {
        "puzzle": shortest_form,
        "count": str(solution.count),
        "proven_shortest": solution.proven_shortest,
        **window.members(),
    }
    more = []
    if "plan" in arguments.get("include", ()):
        if not (plan := plan_rows(solution)):
            raise InputError(
                "include=plan is for three pegs only: only there is a solution a short row of "
                "tower moves. Use pegs=3.",
                "include",
                "pegs",
            )
        more.append(("plan", plan))
    rows, links = move_rows(solution, "json"), pages | files | withheld
    return Listing("moves", rows, window, "json", "", summary, links, tuple(more))


def _costs(puzzle: RawPuzzle, moves: int, rate: Decimal) -> dict[str, Any]:
    seconds, text = duration(moves, rate)
    recursion = Recursion.of(puzzle)
    return {
        "time": {"rate": msgspec.Raw(f"{rate:f}"), "seconds": seconds, "text": text},
        "recursion": recursion
        and {
            "calls": str(calls_of(recursion.disks)),
            "calls_base_one": str(moves),  # each such call makes one move
            "depth": recursion.disks + 1,
            "steps": str(steps_of(recursion.disks)),
        },
    }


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
