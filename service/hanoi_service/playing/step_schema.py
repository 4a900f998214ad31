"""/step."""

from typing import Any

from marshmallow import Schema, ValidationError

from hanoi_service.core.rules import Foul
from hanoi_service.questions import members
from hanoi_service.questions.fields import Parameter, Whole
from hanoi_service.questions.naming import DiskBase, DiskNames, NotationText, PegNames
from hanoi_service.questions.puzzle import (
    ABOUT_UNKNOWN,
    AboutPuzzleSchema,
    DiskMoveSchema,
    PuzzleInput,
)

REASONS = ("no-moves", "unreadable", "ambiguous", *map(str, Foul))


class Action(Parameter):
    def __init__(self) -> None:
        # A generated client writes only those of its types that are named here.
        handed_out = ("Move", "Option", "DiskMove")
        other = {"title": "ActionObject", "type": "object", "additionalProperties": True}
        objects = [*({"$ref": f"#/components/schemas/{name}"} for name in handed_out), other]
        forms = [
            {"type": "string"},
            {"type": "array", "items": {}},
            {"type": "object", "anyOf": objects},
        ]
        about = (
            "One move in any notation: text, a pair, a triple, a move object, or a model's whole "
            "reply, such as `I choose [A C]`. Without it, the start is described."
        )
        super().__init__(about, {"oneOf": forms}, example="A C")

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, str | list | dict):
            raise ValidationError('Must be text, a list or an object, such as "A C" or ["A", "C"].')
        return value


class NamedPuzzleInput(PuzzleInput):
    notation = NotationText(
        "A notation of `/moves`, in which an action is read first. It may name the pegs too."
    )
    peg_names = PegNames()
    disk_names = DiskNames()
    disk_base = DiskBase()


class StepInput(NamedPuzzleInput):
    action = Action()


class GameInput(NamedPuzzleInput):
    max_turns = Whole("The most turns that a game takes. Default: no limit.", 1, 2**53)


class BadActionSchema(Schema):
    reason = members.text("The rule that it breaks, or why it was not read.", enum=list(REASONS))
    detail = members.text("The same, for people.")


class StepResultSchema(AboutPuzzleSchema):
    legal = members.flag("False for a bad action, which changes nothing.")
    played = members.one(DiskMoveSchema, "The move that was made.", null=True)
    error = members.one(BadActionSchema, "What is wrong with the action.", null=True)
    pos = members.position("The position, to send with the next action")
    stacks = members.stacks()
    text = members.text("The same as text, with a line for each peg, in the names that are given.")
    remaining = members.big(f"The distance from `pos` to the goal. {ABOUT_UNKNOWN}", null=True)
    solved = members.flag("Whether `pos` is the goal.")
    legal_moves = members.many(DiskMoveSchema, "Every legal move from `pos`.")
