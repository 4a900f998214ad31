"""Refusing the puzzles that an operation cannot take, with what it can."""

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver, disks_in_reach
from hanoi_service.core.solvers.table_cache import MAX_SEARCH_PEGS
from hanoi_service.errors import InputError
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder


def solution_of(arguments: Arguments, solver: Solver) -> RawSolution:
    puzzle = PuzzleBuilder(arguments).puzzle()
    if solution := solver.solve(puzzle):
        return solution
    classic = puzzle.rules == CLASSIC
    causes = ("pos", "goal") if classic else ("disks", "pos", "goal", "rules")
    fields = [field for field in causes if field in arguments]
    raise InputError(_out_of_reach(puzzle), *fields, *["pegs"] * (puzzle.pegs > MAX_SEARCH_PEGS))


def _out_of_reach(puzzle: RawPuzzle) -> str:
    if puzzle.pegs > MAX_SEARCH_PEGS:
        limit, cure = f"{MAX_SEARCH_PEGS} pegs", "fewer pegs"
    else:
        limit = (
            f"{disks_in_reach(puzzle.pegs, puzzle.rules)} disks on {puzzle.pegs} pegs, "
            "not counting the largest ones that are already home"
        )
        cure = f"fewer disks than these {puzzle.disks_in_play:,}"
    if puzzle.rules == CLASSIC:
        what = "a puzzle that is no part of the Frame-Stewart way from tower to tower needs"
        other = "go from tower to tower"
    else:
        what, other = "rules other than the classic ones need", "three pegs, where any size works"
    return (
        f"On four or more pegs, {what} a search, which takes at most {limit}. "
        f"Use {cure}, or {other}."
    )
