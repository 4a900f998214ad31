"""/solve: the summary of a solution, its first page, and its plan."""

from collections.abc import Iterator

from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import SomeOf, Whole
from hanoi_service.questions.listing import DOWNLOADS, MAX_DOWNLOAD, Listing, link
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import ABOUT_PER_PAGE, MAX_PER_PAGE, ListQuestion
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.solving.moves import MovePageSchema
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.moves import move_rows
from hanoi_service.writing.names import PEGS, puzzle_fields
from hanoi_service.writing.results import Big, Letter, Omitted
from hanoi_service.writing.row_source import Rows, digits, one_by_one

_PIECES_A_DISK = 8  # at most two moves and two towers, on the way out and on the way back
_ROW_BYTES = 120  # besides its two long numbers


class SolveInput(PuzzleInput):
    asks = ListQuestion

    per_page = Whole(ABOUT_PER_PAGE, 1, MAX_PER_PAGE)
    include = SomeOf("`plan` adds the pieces of a three-peg solution.", ("plan",))


class SummaryLinksSchema:
    """GET links, relative to the host.

    Attributes:
        next: The second page.
        last: The last page.
        ndjson: All moves, as a stream.
        csv: All moves as a download, or null past 2^26 moves.
        txt: The same as text.
    """

    next: str | None
    last: str | None
    ndjson: str
    csv: str | None
    txt: str | None


class PieceSchema:
    """A piece of a solution, in which some disks go from one peg to another.

    Attributes:
        start: The number of its first move.
        length: How many moves it takes.
        smallest: The smallest disk that moves.
        largest: The largest disk that moves.
        text: The piece in words.
    """

    start: Big
    length: Big
    smallest: int
    largest: int
    from_: Letter
    to: Letter
    text: str


class SummarySchema(MovePageSchema):
    """The first page of a solution.

    Attributes:
        proven_shortest: False where the length is only presumed to be the least.
        plan: With `include=plan`, the pieces of the solution.
    """

    proven_shortest: bool
    plan: Omitted[list[PieceSchema]]
    links: SummaryLinksSchema  # type: ignore[assignment]


@operation("solve", SolveInput, SummarySchema, "solving")
def summarise(question: ListQuestion, solver: Solver) -> Listing:
    """Solve a puzzle

    The summary, the first page of moves, and links to the rest in every format.
    """
    solution = solution_of(question, solver)
    window = question.window(solution.count)
    shortest_form = puzzle_fields(solution.puzzle)
    url = link("/moves", shortest_form)
    pages = {name: page for name, page in window.links(url).items() if name in ("next", "last")}
    files = {format: f"{url}&format={format}" for format in ("ndjson", *DOWNLOADS)}
    withheld = dict.fromkeys(DOWNLOADS) if solution.count > MAX_DOWNLOAD else {}
    summary = window.members(shortest_form, proven_shortest=solution.proven_shortest)
    plan = _plan_rows(solution) if question.include else None
    rows, links = move_rows(solution, "json"), pages | files | withheld
    return Listing("moves", rows, window, "json", "", summary, links, plan)


def _plan_rows(solution: RawSolution) -> Rows:
    """They are written only whole. Their `total` is a bound, so that no work comes before it."""
    if (pieces := solution.plan()) is None:
        raise InputError(
            "include=plan is for three pegs only: only there is a solution a short row of "
            "tower moves. Use pegs=3.",
            "include",
            "pegs",
        )

    def lines(start: int, stop: int) -> Iterator[str]:
        number = 1
        for smallest, largest, giving, taking, length in pieces:
            source, target = PEGS[giving], PEGS[taking]
            disks = f"disk {largest}" if smallest == largest else f"disks {smallest}-{largest}"
            yield (
                f'{{"start":"{number}","length":"{length}","smallest":{smallest},'
                f'"largest":{largest},"from":"{source}","to":"{target}",'
                f'"text":"{disks} from {source} to {target}"}},'
            )
            number += length

    most = 1 if solution.puzzle.towers else _PIECES_A_DISK * solution.puzzle.disks_in_play
    return one_by_one(most, _ROW_BYTES + 2 * digits(solution.count), lines)
