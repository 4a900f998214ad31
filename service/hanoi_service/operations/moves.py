"""/moves."""

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.operations.listing import Listing, listing_of
from hanoi_service.operations.operation import operation
from hanoi_service.operations.paging import Window
from hanoi_service.operations.reach import solution_of
from hanoi_service.schemas import moves as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.notation import notation_of
from hanoi_service.writing.annotated import annotated_rows
from hanoi_service.writing.moves import move_rows, text_rows

MAX_ANNOTATED_CELLS = 10**6

_FOR_TEXT = ("notation", "peg_names", "disk_names", "disk_base")


@operation(schemas.MovesInput, schemas.MovePageSchema, "solving", schemas.MoveSchema)
def moves(arguments: Arguments, solver: Solver) -> Listing:
    """List the moves

    Any page of the solution, or a stream from any move. Every page costs what the first does.
    A stream has no size limit, so give large puzzles a `limit`. Over HTTP, `csv` and `txt` need
    one past 2^26 moves.
    """
    format = arguments.get("format", "json")
    include = arguments.get("include", ())
    if format != "txt" and (given := [name for name in _FOR_TEXT if name in arguments]):
        raise InputError(f"{given[0]} is for text. Add format=txt, or leave it out.", *given)
    if include and format == "txt":
        raise InputError("txt has no room for include. Use json, ndjson or csv.", "include")
    solution = solution_of(arguments, solver)
    window = Window.of(arguments, solution.count)
    if include:
        window.limit_cells(solution.puzzle.disks, MAX_ANNOTATED_CELLS, ",".join(include))
        rows = annotated_rows(solution, format, include)
    elif format == "txt":
        pegs, disks = solution.puzzle.pegs, solution.puzzle.disks
        rows = text_rows(solution, notation_of(arguments, pegs, disks, reading=False))
    else:
        rows = move_rows(solution, format)
    return listing_of("/moves", "moves", solution.puzzle, rows, window, arguments)
