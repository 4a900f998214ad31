"""/count and /solve."""

from marshmallow import Schema, fields

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.questions import members
from hanoi_service.questions.fields import Rate, SomeOf, Whole
from hanoi_service.questions.paging_schema import ABOUT_PER_PAGE, MAX_PER_PAGE
from hanoi_service.questions.puzzle import ABOUT_DISKS, AboutPuzzleSchema, PuzzleInput
from hanoi_service.solving.moves_schema import MovePageSchema

MAX_COUNTED_DISKS = 10_000

_ABOUT_PROVEN = (
    "False where the length is only presumed to be the least: the Frame-Stewart way, on five or "
    "more pegs."
)
_ABOUT_RECURSION = "Null unless a tower moves on three pegs, under the classic rules."


class CountInput(PuzzleInput):
    disks = Whole(
        f"{ABOUT_DISKS} More than {MAX_DISKS:,} only for towers, without `include`.",
        0,
        MAX_COUNTED_DISKS,
        example=64,
    )
    rate = Rate("Moves a second. Default: 1.")
    include = SomeOf(
        "`per_disk` adds how often each disk moves, and `sizes` the figures of every lower tower.",
        ("per_disk", "sizes"),
    )


class TimeSchema(Schema):
    rate = members.member(fields.Float, "Moves a second.")
    seconds = members.text(
        "A plain decimal, cut off after 27 places.", pattern=r"^[0-9]+(\.[0-9]+)?$"
    )
    text = members.text("The time for people.")


class RecursionCostSchema(Schema):
    calls = members.big("Calls, with the base case n = 0.")
    calls_base_one = members.big("Calls, with the base case n = 1.")
    depth = members.small("The most calls open at once.")
    steps = members.big("Steps in /trace.")


class SizeSchema(Schema):
    disks = members.small("How many disks.")
    count = members.big("The number of moves.")
    time = members.one(TimeSchema, "How long the moves take.")
    recursion = members.one(RecursionCostSchema, _ABOUT_RECURSION, null=True)


class CountSchema(AboutPuzzleSchema):
    count = members.big("The number of moves.")
    proven_shortest = members.flag(_ABOUT_PROVEN)
    time = members.one(TimeSchema, "How long the moves take.")
    recursion = members.one(RecursionCostSchema, _ABOUT_RECURSION, null=True)
    per_disk = members.member(
        fields.List,
        "How often each disk moves, smallest first.",
        members.big("Moves."),
        optional=True,
    )
    sizes = members.many(
        SizeSchema, "The same for towers of 1 disk, 2 disks and so on.", optional=True
    )


class SolveInput(PuzzleInput):
    per_page = Whole(ABOUT_PER_PAGE, 1, MAX_PER_PAGE)
    include = SomeOf("`plan` adds the pieces of a three-peg solution.", ("plan",))


class SummaryLinksSchema(Schema):
    next = members.text("The second page.", null=True)
    last = members.text("The last page.", null=True)
    ndjson = members.text("All moves, as a stream.")
    csv = members.text("All moves as a download, or null past 2^26 moves.", null=True)
    txt = members.text("All moves as a download, or null past 2^26 moves.", null=True)


class PieceSchema(Schema):
    start = members.big("The number of its first move.")
    length = members.big("How many moves it takes.")
    smallest = members.small("The smallest disk that moves.")
    largest = members.small("The largest disk that moves.")
    source = members.peg("The peg that those disks leave.", name="from")
    to = members.peg("The peg that they reach.")
    text = members.text("The piece in words.")


class SummarySchema(MovePageSchema):
    proven_shortest = members.flag(_ABOUT_PROVEN)
    plan = members.many(
        PieceSchema, "With `include=plan`, the pieces of the solution.", optional=True
    )
    links = members.one(SummaryLinksSchema, "GET links, relative to the host.")
