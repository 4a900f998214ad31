"""/moves: any page of a solution, or a stream from any move.

`MovesInput`, the Marshmallow schema, loads the request, and takes `page` from `ListInput`. The
solver gives a lazy solution. While the response is sent, `writing/moves.py` asks it for `blocks` of
moves, which come from the binary formula: `Transfer.blocks` in `core/formula.py`.
"""

from typing import Any

from marshmallow import post_load

from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.pictures.picture import MAX_DRAWN_MOVES, frames_for
from hanoi_service.questions.fields import OneOf, SomeOf
from hanoi_service.questions.listing import Listing, file_stem, listing_of
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DISK_NAMES,
    PEG_NAMES,
    DiskBase,
    NotationText,
    notation_of,
)
from hanoi_service.questions.operation import PICTURE_FORMATS, PictureFile, operation
from hanoi_service.questions.paging import ListInput, ListQuestion, PageSchema, Window
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.solving.annotated import annotated_rows
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.moves import move_rows, text_rows
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.results import Asked, Letters, Omitted
from hanoi_service.writing.values import Move

MAX_ANNOTATED_CELLS = 10**6
_ACTS_IN = {
    "notation": ("txt",),
    "peg_names": ("txt", "svg", "gif"),
    "disk_names": ("txt",),
    "disk_base": ("txt",),
    "include": ("json", "ndjson", "csv"),
}


class MovesQuestion(ListQuestion, frozen=True, kw_only=True):
    notation: Notation | None  # for `txt`


class MovesInput(ListInput):
    format = OneOf(
        "Default: what `Accept` asks for, or else `json`. `ndjson`, `csv` and `txt` are streams. "
        "`svg` is a handout and `gif` an animation, which `Accept` never chooses.",
        ("json", "ndjson", "csv", "txt", "svg", "gif"),
    )
    notation = NotationText(f"How `txt` writes a move: {ABOUT_NOTATION} Default: `sentence`.")
    peg_names = PEG_NAMES
    disk_names = DISK_NAMES
    disk_base = DiskBase()
    include = SomeOf(
        "`pos` adds the position after each move, and `why` its reason. "
        "For `json`, `ndjson` and `csv`.",
        ("pos", "why"),
    )

    @post_load
    def question(self, values: Arguments, **_: Any) -> MovesQuestion:
        format = values.get("format", "json")
        _refuse_idle(values, format)
        puzzle, notation = PuzzleBuilder(values).puzzle(), None
        if format == "txt":
            text = values.get("notation", "sentence")
            notation = notation_of(text, values, puzzle.pegs, puzzle.disks, Notation.check_writable)
        return MovesQuestion.of(values, puzzle=puzzle, notation=notation)


class MoveSchema(Move):
    """A move of a solution.

    Attributes:
        pos: With `include=pos`, the position after it: the peg of each disk, smallest first.
        why: With `include=why`, the reason for it.
        phase: 1 clears the way, 2 moves the largest disk, 3 rebuilds. This and the next three
            come with `why`, and are null but for classic three-peg towers.
        rule: The iterative rule: `smallest` or `only-other`.
        binary: The move's number in binary.
        gray: The move's number in Gray code.
    """

    pos: Omitted[Letters]
    why: Omitted[str]
    phase: Asked[int]
    rule: Asked[str]
    binary: Asked[str]
    gray: Asked[str]


class MovePageSchema(PageSchema):
    moves: list[MoveSchema]


@operation("moves", MovesInput, MovePageSchema, topic="solving", row=MoveSchema)
def list_moves(question: MovesQuestion, solver: Solver) -> Listing | PictureFile:
    """List the moves

    Any page of the solution, or a stream from any move. Every page costs what the first does.
    A stream has no size limit, so give large puzzles a `limit`. Over HTTP, `csv` and `txt` need
    one past 2^26 moves. A handout or an animation has a frame for each of up to 256 moves, of up
    to 32 disks.
    """
    solution = solution_of(question, solver)
    window = question.window(solution.count)
    if question.format in PICTURE_FORMATS:
        return _drawn(question, solution, window)
    if include := question.include:
        window.limit_cells(solution.puzzle.disks, MAX_ANNOTATED_CELLS, ",".join(include))
        rows = annotated_rows(solution, question.format, include)
    elif question.notation:
        rows = text_rows(solution, question.notation)
    else:
        rows = move_rows(solution, question.format)
    return listing_of("/moves", "moves", question, rows, window)


def _refuse_idle(values: Arguments, format: str) -> None:
    if "peg_base" in values and format in PICTURE_FORMATS:
        raise InputError("To number a picture's pegs, use peg_names=0,1,2.", "peg_base")
    idle = [
        name for name in _ACTS_IN if values.get(name, ()) != () and format not in _ACTS_IN[name]
    ]
    if idle:
        choices = " or ".join(f"format={format}" for format in _ACTS_IN[idle[0]])
        raise InputError(
            f"{idle[0]} does nothing in {format}. Use {choices}, or leave it out.", *idle
        )


def _drawn(question: MovesQuestion, solution: RawSolution, window: Window) -> PictureFile:
    if window.start and not window.size:
        name = "start" if question.start else "page"
        raise InputError(f"{name} lies past the last move, which is {solution.count}.", name)
    name = "per_page" if window.per_page else "limit"
    cure = f"Use {name}={MAX_DRAWN_MOVES} or less, and start for the later ones."
    frames = frames_for(solution, range(window.start, window.stop), question.given, cure)
    stem = file_stem(question.puzzle, window)
    return PictureFile(frames.to_bytes(question.format), question.format, stem)
