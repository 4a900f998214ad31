"""/count and /solve."""

from decimal import Decimal
from typing import Any

import orjson

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.core.recursion import Recursion, calls_of, steps_of
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.operations.listing import DOWNLOADS, MAX_DOWNLOAD, Listing, link
from hanoi_service.operations.operation import operation
from hanoi_service.operations.paging import Window
from hanoi_service.operations.reach import require_three_pegs, solution_of
from hanoi_service.schemas import solving as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.writing.duration import duration
from hanoi_service.writing.moves import move_rows
from hanoi_service.writing.names import puzzle_fields
from hanoi_service.writing.plan import plan_rows

_ONE_A_SECOND = Decimal(1)


@operation(schemas.CountInput, schemas.Count, "solving")
def count(arguments: Arguments, solver: Solver) -> dict[str, Any]:
    """Count the moves

    The length of the shortest solution, how long it takes, and what the recursion costs.
    """
    solution = solution_of(arguments, solver)
    puzzle, rate = solution.puzzle, arguments.get("rate", _ONE_A_SECOND)
    seconds, text = duration(solution.count, rate)
    answer: dict[str, Any] = {
        "puzzle": puzzle_fields(puzzle),
        "count": str(solution.count),
        "proven_shortest": solution.proven_shortest,
        "time": {"rate": orjson.Fragment(f"{rate:f}"), "seconds": seconds, "text": text},
        "recursion": None,
    }
    if recursion := Recursion.of(puzzle):
        answer["recursion"] = {
            "calls": str(calls_of(recursion.disks)),
            "calls_base_one": answer["count"],  # each such call makes one move
            "depth": recursion.disks + 1,
            "steps": str(steps_of(recursion.disks)),
        }
    if "per_disk" in arguments.get("include", ()):
        if puzzle.disks > MAX_DISKS:
            detail = f"include=per_disk takes at most {MAX_DISKS:,} disks. Leave it out."
            raise InputError(detail, "disks", "include")
        answer["per_disk"] = [str(moves) for moves in solution.per_disk()]
    return answer


@operation(schemas.SolveInput, schemas.Summary, "solving")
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
        reason = "only there is a solution a short row of tower moves"
        require_three_pegs(solution.puzzle.pegs, "include=plan", reason, "include")
        more.append(("plan", plan_rows(solution.puzzle)))
    rows, links = move_rows(solution, "json"), pages | files | withheld
    return Listing("moves", rows, window, "json", "", summary, links, tuple(more))
