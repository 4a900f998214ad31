"""/position, /locate and /hint."""

from hanoi_service.questions import members
from hanoi_service.questions.fields import OneOf, Whole, WrittenPosition
from hanoi_service.questions.naming import PegNames
from hanoi_service.questions.puzzle import (
    ABOUT_UNKNOWN,
    AboutPuzzleSchema,
    DiskMoveSchema,
    PuzzleInput,
)
from hanoi_service.solving.moves_schema import MoveSchema


class PositionInput(PuzzleInput):
    after = Whole(
        "How many moves have been made. Only a picture may leave it out, and then shows the start.",
        0,
        required=True,
        example="4",
    )
    format = OneOf(
        "Default: `json`. `svg` and `png` draw the position, and `Accept` never chooses them.",
        ("json", "svg", "png"),
    )
    peg_names = PegNames()


class PositionSchema(AboutPuzzleSchema):
    after = members.big("How many moves have been made.")
    pos = members.position("The position")
    stacks = members.stacks()
    last = members.one(MoveSchema, "The move just made.", null=True)
    next = members.one(MoveSchema, "The move to make.", null=True)
    remaining = members.big("How many moves are left.")


class LocateInput(PuzzleInput):
    at = WrittenPosition("The position to find, written like `pos`.", required=True, example="BBC")


class LocationSchema(AboutPuzzleSchema):
    on_path = members.flag("Whether the solution passes through the position.")
    after = members.big("After how many moves it does.", null=True)


class OptionSchema(DiskMoveSchema):
    pos = members.position("The position that the move leaves")
    count = members.big(f"The distance from there to the goal. {ABOUT_UNKNOWN}", null=True)
    best = members.flag("Whether the move is known to bring the goal closer.")


class HintSchema(AboutPuzzleSchema):
    count = members.big(f"The distance to the goal. {ABOUT_UNKNOWN}", null=True)
    best = members.one(MoveSchema, "The first move of the solution, if there is one.", null=True)
    options = members.many(OptionSchema, "Every legal move.")
