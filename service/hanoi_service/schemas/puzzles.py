"""/puzzles."""

from marshmallow import Schema

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.schemas import members
from hanoi_service.schemas.fields import Choice, Peg, PegCount, Whole
from hanoi_service.schemas.puzzle import ABOUT_PEG_BASE

MAX_PUZZLES = 1000


class PuzzlesInput(Schema):
    disks = Whole("How many disks.", 0, MAX_DISKS, required=True, example=5)
    pegs = PegCount("Only 3.", 3, MAX_PEGS)
    size = Whole("How many puzzles. Default: 10.", 1, MAX_PUZZLES)
    seed = Whole("The same seed gives the same puzzles in every release. Default: a new one.", 0)
    goals = Choice("Whether goals are towers (the default) or any positions.", ("tower", "any"))
    distance = Whole("The exact length of each solution. Only with `goals=tower`.", 0)
    to = Peg("The peg of the goal tower. Default: C.")
    peg_base = Whole(ABOUT_PEG_BASE, 0, 1)


class RandomPuzzle(Schema):
    pos = members.position("The start")
    goal = members.position("The goal")
    count = members.big("The number of moves in its solution.")


class PuzzleSet(Schema):
    seed = members.big("The seed that makes these puzzles again.")
    puzzles = members.many(RandomPuzzle, "The puzzles.")
