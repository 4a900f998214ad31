"""/calls and /trace."""

from collections.abc import Callable

from hanoi_service.core.puzzle import CLASSIC
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import Listing, listing_of
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import Window
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.recursion import calls_schema as schemas
from hanoi_service.recursion.rows import call_rows, step_rows
from hanoi_service.recursion.tree import Recursion
from hanoi_service.writing.row_source import Rows, one_by_one

MAX_STACK_CELLS = 10**5

_NO_ROWS = one_by_one(0, 1, lambda start, stop: ())


@operation(schemas.CallsInput, schemas.CallPageSchema, "recursion", schemas.CallSchema)
def calls(arguments: Arguments, solver: Solver) -> Listing:
    """List the recursion's calls

    The calls of `hanoi(n, source, target, spare)` in the order made, for a three-peg tower.
    """
    return _list(arguments, "/calls", "calls", call_rows, Recursion.call_making)


@operation(schemas.TraceInput, schemas.StepPageSchema, "recursion", schemas.StepSchema)
def trace(arguments: Arguments, solver: Solver) -> Listing:
    """Step through the recursion

    A call with disks takes five steps: `enter`, `clear`, `move`, `rebuild` and `return`, with its
    inner calls after `clear` and `rebuild`. A call without disks takes one, `base`.
    """

    def rows(tower: Recursion, format: str) -> Rows:
        return step_rows(tower, format, "stack" in arguments.get("include", ()))

    return _list(arguments, "/trace", "steps", rows, Recursion.step_making)


def _list(
    arguments: Arguments,
    path: str,
    name: str,
    rows_of: Callable[[Recursion, str], Rows],
    row_making: Callable[[Recursion, int], int],
) -> Listing:
    puzzle = PuzzleBuilder(arguments).puzzle()
    if puzzle.pegs != 3:
        detail = f"{path} is for three pegs only: the recursion has one spare peg. Use pegs=3."
        raise InputError(detail, "pegs")
    if puzzle.rules != CLASSIC:
        detail = f"{path} follows the classic recursion. Leave out rules, or ask /moves."
        raise InputError(detail, "rules")
    if not puzzle.towers:
        fields = sorted(arguments.keys() & {"pos", "goal"})
        raise InputError(
            "The recursion moves full towers. Use from and to, or ask /moves.", *fields
        )
    recursion = Recursion.of(puzzle)
    if move := arguments.get("move"):
        if others := sorted(arguments.keys() & {"page", "start"}):
            raise InputError(
                f"move and {others[0]} both say where to begin. Give one.", "move", *others
            )
        if not recursion or move >> puzzle.disks:
            moves = 2**puzzle.disks - 1 if recursion else 0
            raise InputError(f"move must be at most {moves}, the number of moves.", "move")
        arguments = arguments | {"start": row_making(recursion, move)}
    rows = rows_of(recursion, arguments.get("format", "json")) if recursion else _NO_ROWS
    window = Window.of(arguments, rows.total)
    if "stack" in arguments.get("include", ()):
        window.limit_cells(puzzle.disks, MAX_STACK_CELLS, "stack")
    return listing_of(path, name, puzzle, rows, window, arguments)
