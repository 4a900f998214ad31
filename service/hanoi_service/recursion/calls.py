"""/calls and /trace."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from hanoi_service.core.puzzle import CLASSIC
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import OneOf, SomeOf, Whole
from hanoi_service.questions.listing import Listing, listing_of
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import ABOUT_FORMAT, ListInput, ListQuestion, PageSchema
from hanoi_service.recursion.rows import call_rows, step_rows
from hanoi_service.recursion.tree import EVENTS, Recursion
from hanoi_service.writing.results import Big, Letter, Omitted
from hanoi_service.writing.row_source import Rows, one_by_one

MAX_STACK_CELLS = 10**5
_NO_ROWS = one_by_one(0, 1, lambda start, stop: ())


class CallsQuestion(ListQuestion, frozen=True, kw_only=True):
    move: int | None = None


class CallsInput(ListInput):
    asks = CallsQuestion

    format = OneOf(ABOUT_FORMAT, ("json", "ndjson"))
    move = Whole("Begin where this move is made, in place of `start`.", 1)


class TraceInput(CallsInput):
    include = SomeOf("`stack` adds the open calls, outermost first.", ("stack",))


class _FrameSchema:
    """A call of the recursion.

    Attributes:
        call: The call's number, from 1.
        n: How many disks it moves.
        source: The peg that they leave.
        target: The peg that they reach.
        spare: The third peg.
        depth: How many calls are open, this one included.
    """

    call: Big
    n: int
    source: Letter
    target: Letter
    spare: Letter
    depth: int


class CallSchema(_FrameSchema):
    """A call of the recursion.

    Attributes:
        move: The number of the move that it makes, or null where n is 0.
    """

    move: Big | None


class StepSchema(_FrameSchema):
    """A step of a call.

    Attributes:
        step: The step's number, from 1.
        event: What the call does.
        moves_made: How many moves have been made after this step.
        stack: With `include=stack`, the open calls, outermost first.
    """

    step: Big
    event: Annotated[str, tuple(EVENTS)]
    moves_made: Big
    stack: Omitted[list[CallSchema]]


class CallPageSchema(PageSchema):
    calls: list[CallSchema]


class StepPageSchema(PageSchema):
    steps: list[StepSchema]


@operation("calls", CallsInput, CallPageSchema, "recursion", CallSchema)
def list_calls(question: CallsQuestion, solver: Solver) -> Listing:
    """List the recursion's calls

    The calls of `hanoi(n, source, target, spare)` in the order made, for a three-peg tower.
    """
    return _list(question, "/calls", "calls", call_rows, Recursion.call_making)


@operation("trace", TraceInput, StepPageSchema, "recursion", StepSchema)
def list_steps(question: CallsQuestion, solver: Solver) -> Listing:
    """Step through the recursion

    A call with disks takes five steps: `enter`, `clear`, `move`, `rebuild` and `return`, with its
    inner calls after `clear` and `rebuild`. A call without disks takes one, `base`.
    """
    rows = partial(step_rows, with_stack="stack" in question.include)
    return _list(question, "/trace", "steps", rows, Recursion.step_making)


def _list(
    question: CallsQuestion,
    path: str,
    name: str,
    rows_of: Callable[[Recursion, str], Rows],
    row_making: Callable[[Recursion, int], int],
) -> Listing:
    _check(question, path)
    recursion, disks = Recursion.of(question.puzzle), question.puzzle.disks
    if move := question.move:
        if not recursion or move >> disks:
            moves = 2**disks - 1 if recursion else 0
            raise InputError(f"move must be at most {moves}, the number of moves.", "move")
        question = replace(question, start=row_making(recursion, move))
    rows = rows_of(recursion, question.format) if recursion else _NO_ROWS
    window = question.window(rows.total)
    if "stack" in question.include:
        window.limit_cells(disks, MAX_STACK_CELLS, "stack")
    return listing_of(path, name, question, rows, window)


def _check(question: CallsQuestion, path: str) -> None:
    puzzle, given = question.puzzle, question.given.keys()
    if puzzle.pegs != 3:
        detail = f"{path} is for three pegs only: the recursion has one spare peg. Use pegs=3."
        raise InputError(detail, "pegs")
    if puzzle.rules != CLASSIC:
        detail = f"{path} follows the classic recursion. Leave out rules, or ask /moves."
        raise InputError(detail, "rules")
    if not puzzle.towers:
        detail = "The recursion moves full towers. Use from and to, or ask /moves."
        raise InputError(detail, *sorted(given & {"pos", "goal"}))
    if question.move and (others := sorted(given & {"page", "start"})):
        detail = f"move and {others[0]} both say where to begin. Give one."
        raise InputError(detail, "move", *others)
