"""Refusing the puzzles that an operation cannot take, with what it can."""

from hanoi_service.core.solution import Solution
from hanoi_service.core.solvers import Solver
from hanoi_service.core.solvers.search import MAX_SEARCH_PEGS, disks_in_reach
from hanoi_service.errors import InputError
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder


def solution_of(arguments: Arguments, solver: Solver) -> Solution:
    puzzle = PuzzleBuilder(arguments).puzzle()
    if solution := solver.solve(puzzle):
        return solution
    fields: list[str] = [field for field in ("pos", "goal") if field in arguments]
    if puzzle.pegs > MAX_SEARCH_PEGS:
        limit, cure = f"takes at most {MAX_SEARCH_PEGS} pegs", "fewer pegs"
        fields.append("pegs")
    else:
        limit = (
            f"takes pegs^disks up to 2^20 (1,048,576): {disks_in_reach(puzzle.pegs)} disks on "
            f"{puzzle.pegs} pegs, not counting the largest ones that are already home"
        )
        cure = f"fewer disks than these {puzzle.disks_in_play}"
    raise InputError(
        "On four or more pegs, a start or goal that is no tower needs a search, "
        f"which {limit}. Use {cure}, or go from tower to tower.",
        *fields,
    )


def require_three_pegs(pegs: int, what: str, reason: str, *fields: str) -> None:
    if pegs != 3:
        raise InputError(f"{what} is for three pegs only: {reason}. Use pegs=3.", *fields, "pegs")
