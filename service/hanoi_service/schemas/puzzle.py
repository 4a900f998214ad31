"""The puzzle, as most operations take it and as their results repeat it."""

from marshmallow import Schema

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.schemas import members
from hanoi_service.schemas.fields import Choice, Peg, PegCount, Whole, WrittenPosition

# Defaults are told in words: Swagger UI sends every `default` along, and some exclude others.
ABOUT_DISKS = "How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`."
ABOUT_PEG_BASE = (
    "Whether pegs written as numbers count from 0 or 1. Without it, the first number that is 0, "
    "or equal to `pegs`, decides."
)
ABOUT_UNKNOWN = "Null where that takes a search that is out of reach."


class PuzzleInput(Schema):
    disks = Whole(ABOUT_DISKS, 0, MAX_DISKS, example=3)
    pegs = PegCount("How many pegs, named A, B, C and so on. Default: 3.", 3, MAX_PEGS)
    source = Peg("The peg of a full starting tower. Default: A. Ignored beside `pos`.", "from")
    to = Peg("The peg of a full goal tower. Default: the last peg.")
    pos = WrittenPosition(
        "Any start: the peg of each disk, smallest disk first, such as `CBBAA`. "
        "Or stacks, such as `[[3,2],[1],[]]`."
    )
    goal = WrittenPosition("Any goal, written like `pos`.")
    peg_base = Whole(ABOUT_PEG_BASE, 0, 1)
    order = Choice("How stacks are listed. Default: `bottom-first`.", ("bottom-first", "top-first"))


class Puzzle(Schema):
    disks = members.small("How many disks.")
    pegs = members.small("How many pegs.")
    source = members.peg("The peg of the starting tower, if it is one.", name="from", optional=True)
    to = members.peg("The peg of the goal tower, if it is one.", optional=True)
    pos = members.position("The start, if it is no tower", optional=True)
    goal = members.position("The goal, if it is no tower", optional=True)


class AboutPuzzle(Schema):
    puzzle = members.one(Puzzle, "The puzzle, in its shortest form.")


class DiskMove(Schema):
    disk = members.small("The disk that moves.")
    source = members.peg("The peg that it leaves.", name="from")
    to = members.peg("The peg that it lands on.")
