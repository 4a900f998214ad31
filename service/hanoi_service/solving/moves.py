"""/moves."""

from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.pictures.asking import MAX_DRAWN_MOVES, PictureFile, frames_for, wants_picture
from hanoi_service.questions.listing import Listing, listing_of
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import notation_of
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import Window
from hanoi_service.solving import moves_schema as schemas
from hanoi_service.solving.annotated import annotated_rows
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.moves import move_rows, text_rows

MAX_ANNOTATED_CELLS = 10**6

_ACTS_IN = {
    "notation": ("txt",),
    "peg_names": ("txt", "svg", "gif"),
    "disk_names": ("txt",),
    "disk_base": ("txt",),
    "include": ("json", "ndjson", "csv"),
}


@operation(schemas.MovesInput, schemas.MovePageSchema, "solving", schemas.MoveSchema)
def moves(arguments: Arguments, solver: Solver) -> Listing | PictureFile:
    """List the moves

    Any page of the solution, or a stream from any move. Every page costs what the first does.
    A stream has no size limit, so give large puzzles a `limit`. Over HTTP, `csv` and `txt` need
    one past 2^26 moves. A handout or an animation has a frame for each of up to 256 moves, of up
    to 32 disks.
    """
    format = arguments.get("format", "json")
    include = arguments.get("include", ())
    _check_parameters(arguments, format)
    solution = solution_of(arguments, solver)
    window = Window.of(arguments, solution.count)
    if wants_picture(arguments):
        return _drawn(solution, window, arguments)
    if include:
        window.limit_cells(solution.puzzle.disks, MAX_ANNOTATED_CELLS, ",".join(include))
        rows = annotated_rows(solution, format, include)
    elif format == "txt":
        pegs, disks = solution.puzzle.pegs, solution.puzzle.disks
        rows = text_rows(solution, notation_of(arguments, pegs, disks, reading=False))
    else:
        rows = move_rows(solution, format)
    return listing_of("/moves", "moves", solution.puzzle, rows, window, arguments)


def _check_parameters(arguments: Arguments, format: str) -> None:
    idle = [
        name
        for name, formats in _ACTS_IN.items()
        if arguments.get(name, ()) != () and format not in formats
    ]
    if "peg_base" in arguments and wants_picture(arguments):
        raise InputError("To number a picture's pegs, use peg_names=0,1,2.", "peg_base")
    if idle:
        choices = " or ".join(f"format={format}" for format in _ACTS_IN[idle[0]])
        raise InputError(
            f"{idle[0]} does nothing in {format}. Use {choices}, or leave it out.", *idle
        )


def _drawn(solution: RawSolution, window: Window, arguments: Arguments) -> PictureFile:
    if window.start and not window.size:
        name = "start" if "start" in arguments else "page"
        raise InputError(f"{name} lies past the last move, which is {solution.count}.", name)
    name = "per_page" if window.per_page else "limit"
    cure = f"Use {name}={MAX_DRAWN_MOVES} or less, and start for the later ones."
    frames = frames_for(solution, range(window.start, window.stop), arguments, cure)
    return PictureFile(frames, arguments["format"], f"hanoi-{solution.puzzle.disks}-disks")
