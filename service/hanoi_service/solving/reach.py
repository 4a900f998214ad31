"""A question's solution, from `core/solvers/`, or else a refusal that says what is in reach."""

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle
from hanoi_service.core.solution import RawSolution, TableSolution
from hanoi_service.core.solvers import OWN_PROCESS, Budget, Solver, disks_in_reach
from hanoi_service.core.solvers.table_cache import MAX_SEARCH_PEGS
from hanoi_service.errors import InputError
from hanoi_service.questions.puzzle import PuzzleQuestion
from hanoi_service.writing.names import puzzle_fields


def solution_of(question: PuzzleQuestion, solver: Solver) -> RawSolution:
    """The solution, even if it takes a long search from both ends."""
    puzzle = question.puzzle
    if solution := solver.solve(puzzle):
        return solution
    try:
        route = solver.route(puzzle)
    except MemoryError:
        detail = "This machine has too little memory for the search. Use fewer disks."
        raise _refusal(detail, question) from None
    if route is None:
        raise _refusal(_out_of_reach(puzzle, solver.budget), question)
    if route.moves is None:
        raise _refusal(_over_budget(puzzle, solver.budget, route.at_least), question)
    return TableSolution(puzzle, route.moves)


def _refusal(detail: str, question: PuzzleQuestion) -> InputError:
    puzzle = question.puzzle
    causes = ("pos", "goal") if puzzle.rules == CLASSIC else ("disks", "pos", "goal", "rules")
    fields = [field for field in causes if field in question.given]
    return InputError(detail, *fields, *["pegs"] * (puzzle.pegs > MAX_SEARCH_PEGS))


def _out_of_reach(puzzle: RawPuzzle, budget: Budget) -> str:
    from_both_ends = puzzle.pegs == 4 and puzzle.rules == CLASSIC
    if puzzle.pegs > MAX_SEARCH_PEGS:
        limit, cure = f"{MAX_SEARCH_PEGS} pegs", "fewer pegs"
    else:
        disks = budget.disks if from_both_ends else disks_in_reach(puzzle.pegs, puzzle.rules)
        limit = (
            f"{disks} disks on {puzzle.pegs} pegs, "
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
        f"Use {cure}, or {other}.{_the_command(puzzle, budget) if from_both_ends else ''}"
    )


def _over_budget(puzzle: RawPuzzle, budget: Budget, at_least: int) -> str:
    return (
        f"The search needs more than its {budget.nbytes // 10**6:,} MB of memory. The solution has "
        f"at least {at_least} moves. Use fewer disks, or positions that are nearer each other."
        + _the_command(puzzle, budget)
    )


def _the_command(puzzle: RawPuzzle, budget: Budget) -> str:
    """Where the service stops, what goes further."""
    if budget == OWN_PROCESS:
        return ""
    offer = f" The hanoi command and the library take up to {OWN_PROCESS.disks} disks"
    if puzzle.disks_in_play > OWN_PROCESS.disks:
        return f"{offer}."
    flags = " ".join(f"--{name} {value}" for name, value in puzzle_fields(puzzle).items())
    return f"{offer}: hanoi solve {flags}"
