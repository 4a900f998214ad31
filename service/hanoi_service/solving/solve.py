"""/solve: the summary of a solution, and its first page."""

from typing import Any

from marshmallow import post_load

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import SomeOf, Whole
from hanoi_service.questions.listing import DOWNLOADS, MAX_DOWNLOAD, Listing, link
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import ABOUT_PER_PAGE, MAX_PER_PAGE, ListQuestion
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.solving.moves import MovePageSchema
from hanoi_service.solving.plan import plan_rows
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.moves import move_rows
from hanoi_service.writing.names import puzzle_fields
from hanoi_service.writing.results import Big, Letter, Omitted


class SolveInput(PuzzleInput):
    per_page = Whole(ABOUT_PER_PAGE, 1, MAX_PER_PAGE)
    include = SomeOf("`plan` adds the pieces of a three-peg solution.", ("plan",))

    @post_load
    def question(self, values: Arguments, **_: Any) -> ListQuestion:
        return ListQuestion.of(values, puzzle=PuzzleBuilder(values).puzzle())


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
    summary = {
        "puzzle": shortest_form,
        "count": str(solution.count),
        "proven_shortest": solution.proven_shortest,
        **window.members(),
    }
    more = []
    if "plan" in question.include:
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
