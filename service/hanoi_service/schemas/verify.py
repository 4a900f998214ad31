"""/verify."""

from marshmallow import Schema, fields

from hanoi_service.core.grading import Reason
from hanoi_service.schemas import members
from hanoi_service.schemas.fields import Choices, MoveList
from hanoi_service.schemas.moves import Move
from hanoi_service.schemas.puzzle import ABOUT_UNKNOWN, AboutPuzzle, PuzzleInput


class VerifyInput(PuzzleInput):
    moves = MoveList("The answer: a list of moves, or any text.", example=["A->C", "A->B"])
    include = Choices("`moves` adds the valid moves as they were read, up to 10,000.", ("moves",))


class Mistake(Schema):
    move = members.small("The number of the first bad move. Null for `no-moves`.", null=True)
    line = members.small("Its line in the text, from 1. Null for a JSON `moves` list.", null=True)
    reason = members.text("The rule that it breaks.", enum=[reason.value for reason in Reason])
    detail = members.text("The same, for people.")


class ReadAs(Schema):
    layout = members.text("Where the moves stood.", enum=["list", "lines", "table"])
    notation = members.text("How most of them were written.", null=True)
    peg_base = members.small("What the first peg was called, if pegs were numbers.", null=True)
    leading_numbers = members.text(
        "What a number before the pegs meant: `moves` or `disks`.", null=True
    )
    lines = members.member(
        fields.List, "The first and last line read as moves.", fields.Integer(), null=True
    )
    skipped_lines = members.small(
        "Headings, comments and positions passed over between those lines."
    )
    cut_short = members.flag("Whether the moves ended at `...` or where the text was cut off.")


class Verdict(AboutPuzzle):
    valid = members.flag("Whether there is a move list, and every move in it is legal.")
    solved = members.flag("Whether it is valid and reaches the goal.")
    optimal = members.flag(
        f"Whether it is solved, and no solution is shorter. {ABOUT_UNKNOWN}", null=True
    )
    length = members.small("How many moves were read, broken ones included.")
    valid_moves = members.small("How many come before the first bad one.")
    error = members.one(Mistake, "The first bad move.", null=True)
    pos = members.position("The position after the valid moves")
    shortest = members.big(f"The length of the shortest solution. {ABOUT_UNKNOWN}", null=True)
    remaining = members.big(f"The distance from `pos` to the goal. {ABOUT_UNKNOWN}", null=True)
    wasted = members.big(
        "`valid_moves` + `remaining` - `shortest`, where those are known.", null=True
    )
    first_detour = members.small(
        "The first legal move known not to bring the goal closer.", null=True
    )
    read_as = members.one(ReadAs, "How the answer was understood.")
    moves = members.many(Move, "With `include=moves`, the first 10,000 valid moves.", optional=True)
