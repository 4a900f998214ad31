"""/puzzles."""

import re
from typing import Any

from marshmallow import Schema, ValidationError

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.schemas import members
from hanoi_service.schemas.fields import (
    MAX_DIGITS,
    MAX_EXACT_JSON,
    OneOf,
    Parameter,
    Peg,
    PegCount,
    SomeOf,
    Whole,
    WrittenPosition,
)
from hanoi_service.schemas.paging import ABOUT_FORMAT
from hanoi_service.schemas.puzzle import ABOUT_PEG_BASE, WrittenRules

MAX_PUZZLES = 100_000
MAX_JSON_PUZZLES = 1000

_RANGE = re.compile(r"\s*([0-9]+)\s*(?:-|\u2013|\.\.)\s*([0-9]+)\s*")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


class Distances(Parameter):
    """A length, or a range of them with both ends included."""

    def __init__(self, description: str) -> None:
        text = {"type": "string", "pattern": "^[0-9]+(-[0-9]+)?$", "maxLength": 2 * MAX_DIGITS + 1}
        number = {"type": "integer", "minimum": 0, "maximum": MAX_EXACT_JSON}
        super().__init__(description, {"oneOf": [text, number]})
        self._end = Whole("", 0)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> range:
        ends = value, value
        if not isinstance(value, int | float) and not str(value).strip().isdigit():
            if not (written := _RANGE.fullmatch(str(value))):
                raise ValidationError("Must be a number of moves, or a range such as 5-20.")
            ends = written[1], written[2]
        least, most = map(self._end._deserialize, ends)
        if least > most:
            raise ValidationError("Put the shorter distance first, as in 5-20.")
        return range(least, most + 1)


class Flag(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "boolean"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if isinstance(value, str | int) and (text := str(value).strip().lower()) in _TRUTHS:
            return _TRUTHS[text]
        raise ValidationError("Must be true or false.")


class PuzzlesInput(Schema):
    disks = Whole("How many disks.", 0, MAX_DISKS, required=True, example=5)
    pegs = PegCount("How many pegs, up to 8. Default: 3.", 3, MAX_PEGS)
    rules = WrittenRules()
    size = Whole(
        f"How many puzzles: in `json`, at most {MAX_JSON_PUZZLES:,}. Default: 10.", 1, MAX_PUZZLES
    )
    seed = Whole("The same seed gives the same puzzles in every release. Default: a new one.", 0)
    goals = OneOf("Whether goals are towers (the default) or any positions.", ("tower", "any"))
    distance = Distances("The length of each shortest solution, or a range such as `5-20`.")
    distinct = Flag("Give no puzzle twice, and none that is already solved.")
    to = Peg("The peg of the goal tower. Default: the last peg.")
    goal = WrittenPosition("One goal for all, in place of `to`, such as `CBBAA`.")
    peg_base = Whole(ABOUT_PEG_BASE, 0, 1)
    include = SomeOf(
        "`prompt` adds the task in English, and `solution` a shortest answer to it.",
        ("prompt", "solution"),
    )
    format = OneOf(ABOUT_FORMAT, ("json", "ndjson", "csv"))


class RandomPuzzleSchema(Schema):
    id = members.text("The disks, the seed and the row's number, as in `d7-s1-n20`.")
    disks = members.small("How many disks.")
    pegs = members.small("How many pegs.")
    rules = members.text("The rules: a name, or the allowed moves.")
    pos = members.position("The start")
    goal = members.position("The goal")
    count = members.big("The number of moves in its solution.")
    prompt = members.text("With `include=prompt`, the task in English.", optional=True)
    solution = members.text(
        "With `include=solution`, a shortest answer, one move a line.", optional=True
    )


class PuzzleSetSchema(Schema):
    seed = members.big("The seed that makes these puzzles again.")
    puzzles = members.many(RandomPuzzleSchema, "The puzzles.")
