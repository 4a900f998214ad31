"""/calls and /trace."""

from collections.abc import Callable

from hanoi_service.core.recursion import Recursion
from hanoi_service.web.ask import Ask, require_three_pegs
from hanoi_service.web.listings import limit_cells, send
from hanoi_service.web.paging import Window
from hanoi_service.web.problems import Problem
from hanoi_service.web.replies import Reply
from hanoi_service.web.sending import Listing
from hanoi_service.writing.recursion import call_rows, step_rows
from hanoi_service.writing.rows import Rows, one_by_one

MAX_STACK_CELLS = 10**5

_NO_ROWS = one_by_one(0, 1, lambda start, stop: ())


def calls(ask: Ask) -> Reply:
    """List the recursion's calls

    The calls of `hanoi(n, source, target, spare)` in the order made, for a three-peg tower.
    """
    return _list(ask, "calls", lambda tower: call_rows(tower, ask.form), Recursion.call_making)


def trace(ask: Ask) -> Reply:
    """Step through the recursion

    A call with disks takes five steps: `enter`, `clear`, `move`, `rebuild` and `return`, with its
    inner calls after `clear` and `rebuild`. A call without disks takes one, `base`.
    """

    def rows(tower: Recursion) -> Rows:
        return step_rows(tower, ask.form, ask.includes("stack"))

    return _list(ask, "steps", rows, Recursion.step_making)


def _list(
    ask: Ask,
    name: str,
    rows_of: Callable[[Recursion], Rows],
    row_making: Callable[[Recursion, int], int],
) -> Reply:
    puzzle, arguments = ask.puzzle(), ask.arguments
    require_three_pegs(puzzle.pegs, ask.request.path, "the recursion has one spare peg")
    if not puzzle.towers:
        fields = sorted(arguments.keys() & {"pos", "goal"})
        raise Problem("The recursion moves full towers. Use from and to, or ask /moves.", *fields)
    recursion = Recursion.of(puzzle)
    if move := arguments.get("move"):
        if others := sorted(arguments.keys() & {"page", "start"}):
            raise Problem(
                f"move and {others[0]} both say where to begin. Give one.", "move", *others
            )
        if not recursion or move >> puzzle.disks:
            moves = 2**puzzle.disks - 1 if recursion else 0
            raise Problem(f"move must be at most {moves}, the number of moves.", "move")
        arguments = arguments | {"start": row_making(recursion, move)}
    rows = rows_of(recursion) if recursion else _NO_ROWS
    window = Window.of(arguments, ask.form, rows.total)
    if ask.includes("stack"):
        limit_cells(window, puzzle.disks, MAX_STACK_CELLS, "stack")
    return send(Listing(ask, rows, window), puzzle, name, [])
