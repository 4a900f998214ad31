"""What each endpoint takes: the one source for validation and for openapi.yaml."""

from marshmallow import Schema

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.web.fields import Choice, Choices, MoveList, Peg, Rate, Whole, WrittenPosition
from hanoi_service.web.replies import MEDIA_TYPES
from hanoi_service.writing.rows import OBJECT_ENDS
from hanoi_service.writing.templates import NOTATIONS

MAX_COUNTED_DISKS = 10_000
MAX_PER_PAGE = 10_000
MAX_PUZZLES = 1000

# Defaults are told in words: Swagger UI sends every `default` along, and some exclude others.
_DISKS = "How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`."
_PEG_BASE = (
    "Whether pegs written as numbers count from 0 or 1. Without it, the first number that is 0, "
    "or equal to `pegs`, decides."
)
_PER_PAGE = "Rows on a page. Default: 100."
_FORMAT = "Default: what `Accept` asks for, or else `json`. All but `json` are streams."


class PuzzleQuestion(Schema):
    disks = Whole(_DISKS, 0, MAX_DISKS, example=3)
    pegs = Whole("How many pegs, named A, B, C and so on. Default: 3.", 3, MAX_PEGS)
    source = Peg("The peg of a full starting tower. Default: A. Ignored beside `pos`.", "from")
    to = Peg("The peg of a full goal tower. Default: the last peg.")
    pos = WrittenPosition(
        "Any start: the peg of each disk, smallest disk first, such as `CBBAA`. "
        "In a body, also stacks, such as `[[3,2],[1],[]]`."
    )
    goal = WrittenPosition("Any goal, written like `pos`.")
    peg_base = Whole(_PEG_BASE, 0, 1)
    order = Choice("How stacks are listed. Default: `bottom-first`.", ("bottom-first", "top-first"))


class CountQuestion(PuzzleQuestion):
    disks = Whole(
        f"{_DISKS} More than {MAX_DISKS:,} only for towers, without `per_disk`.",
        0,
        MAX_COUNTED_DISKS,
        example=64,
    )
    rate = Rate("Moves a second. Default: 1.")
    include = Choices("`per_disk` adds how often each disk moves.", ("per_disk",))


class SolveQuestion(PuzzleQuestion):
    per_page = Whole(_PER_PAGE, 1, MAX_PER_PAGE)
    include = Choices("`plan` adds the pieces of a three-peg solution.", ("plan",))


class ListQuestion(PuzzleQuestion):
    page = Whole("The page, from 1. On a stream, it means that one page.", 1)
    per_page = Whole(f"{_PER_PAGE} On a stream, it means one page.", 1, MAX_PER_PAGE)
    start = Whole("The number of the first row, from 1, in place of `page`.", 1)
    limit = Whole("The most rows in a stream. Default: all.", 1)


class MovesQuestion(ListQuestion):
    format = Choice(_FORMAT, tuple(MEDIA_TYPES))
    notation = Choice("How `txt` writes a move. Default: `sentence`.", tuple(NOTATIONS))
    include = Choices(
        "`pos` adds the position after each move, and `why` its reason. Not for `txt`.",
        ("pos", "why"),
    )


class CallsQuestion(ListQuestion):
    format = Choice(_FORMAT, tuple(OBJECT_ENDS))
    move = Whole("Begin where this move is made, in place of `start`.", 1)


class TraceQuestion(CallsQuestion):
    include = Choices("`stack` adds the open calls, outermost first.", ("stack",))


class PositionQuestion(PuzzleQuestion):
    after = Whole("How many moves have been made.", 0, required=True, example="4")


class LocateQuestion(PuzzleQuestion):
    at = WrittenPosition("The position to find, written like `pos`.", required=True, example="BBC")


class PuzzlesQuestion(Schema):
    disks = Whole("How many disks.", 0, MAX_DISKS, required=True, example=5)
    pegs = Whole("Only 3.", 3, MAX_PEGS)
    size = Whole("How many puzzles. Default: 10.", 1, MAX_PUZZLES)
    seed = Whole("The same seed gives the same puzzles in every release. Default: a new one.", 0)
    goals = Choice("Whether goals are towers (the default) or any positions.", ("tower", "any"))
    distance = Whole("The exact length of each solution. Only with `goals=tower`.", 0)
    to = Peg("The peg of the goal tower. Default: C.")
    peg_base = Whole(_PEG_BASE, 0, 1)


class VerifyQuestion(PuzzleQuestion):
    moves = MoveList("The answer: a list of moves, or any text.", example=["A->C", "A->B"])
    include = Choices("`moves` adds the valid moves as they were read, up to 10,000.", ("moves",))
