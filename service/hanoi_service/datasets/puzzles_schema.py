"""/puzzles."""

import re
from typing import Any

from marshmallow import Schema, ValidationError

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.datasets.sampling.split import SPLITS
from hanoi_service.questions import members
from hanoi_service.questions.fields import (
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
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DiskBase,
    DiskNames,
    NotationText,
    PegNames,
)
from hanoi_service.questions.paging_schema import ABOUT_FORMAT
from hanoi_service.questions.puzzle import ABOUT_PEG_BASE, PuzzleInput, WrittenRules
from hanoi_service.writing.notation import ANSWER

MAX_PUZZLES = 100_000
MAX_JSON_PUZZLES = 1000

_RANGE = re.compile(r"\s*([0-9]+)\s*(?:-|\u2013|\.\.)\s*([0-9]+)\s*")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


class WholeRange(Parameter):
    """A whole number, or a range of them with both ends included."""

    def __init__(self, description: str, most: int | None = None, **options: Any) -> None:
        text = {"type": "string", "pattern": "^[0-9]+(-[0-9]+)?$", "maxLength": 2 * MAX_DIGITS + 1}
        number = {"type": "integer", "minimum": 0, "maximum": most or MAX_EXACT_JSON}
        super().__init__(description, {"oneOf": [text, number]}, **options)
        self._end = Whole("", 0, most)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> range:
        ends = value, value
        if not isinstance(value, int | float) and not str(value).strip().isdigit():
            if not (written := _RANGE.fullmatch(str(value))):
                raise ValidationError("Must be a whole number, or a range such as 5-20.")
            ends = written[1], written[2]
        least, most = map(self._end._deserialize, ends)
        if least > most:
            raise ValidationError("Put the smaller number first, as in 5-20.")
        return range(least, most + 1)


class Flag(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "boolean"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if isinstance(value, str | int) and (text := str(value).strip().lower()) in _TRUTHS:
            return _TRUTHS[text]
        raise ValidationError("Must be true or false.")


class PuzzlesInput(Schema):
    disks = WholeRange(
        "How many disks, or a range such as `1-10`. Default: the length of `pos` or `goal`.",
        MAX_DISKS,
        example=5,
    )
    pegs = PegCount("How many pegs, up to 8. Default: 3.", 3, MAX_PEGS)
    rules = WrittenRules()
    size = Whole(
        f"Puzzles for each number of disks. `json` holds {MAX_JSON_PUZZLES:,} in all. Default: 10.",
        1,
        MAX_PUZZLES,
    )
    seed = Whole("The same seed gives the same puzzles in every release. Default: a new one.", 0)
    goals = OneOf("Whether goals are towers (the default) or any positions.", ("tower", "any"))
    distance = WholeRange("The length of each shortest solution, or a range such as `5-20`.")
    distinct = Flag("Give no puzzle twice, and none that is already solved.")
    split = OneOf("About a tenth of all puzzles are `test`, whatever the seed.", SPLITS)
    source = Peg("The peg of one starting tower for all. Default: random starts.", "from")
    pos = WrittenPosition("One start for all, in place of `from`, such as `CBBAA`.")
    to = Peg("The peg of the goal tower. Default: the last peg.")
    goal = WrittenPosition("One goal for all, in place of `to`, such as `CBBAA`.")
    peg_base = Whole(f"{ABOUT_PEG_BASE} Beside `notation`, it numbers the task's pegs.", 0, 1)
    notation = NotationText(
        f"How the task wants each move: {ABOUT_NOTATION} `list` is one JSON list of triples. "
        f"Default: `{ANSWER.template}`."
    )
    peg_names = PegNames()
    disk_names = DiskNames()
    include = SomeOf(
        "`prompt` adds the task in English, and `solution` a shortest answer to it.",
        ("prompt", "solution"),
    )
    format = OneOf(ABOUT_FORMAT, ("json", "ndjson", "csv"))


class TaskInput(PuzzleInput):
    """The columns of a row that a reward follows."""

    notation = NotationText("How the task wants each move.")
    peg_names = PegNames()
    disk_names = DiskNames()
    disk_base = DiskBase()


class RandomPuzzleSchema(Schema):
    id = members.text("The disks, the seed and the row's number, as in `d7-s1-n20`.")
    disks = members.small("How many disks.")
    pegs = members.small("How many pegs.")
    rules = members.text("The rules: a name, or the allowed moves.")
    pos = members.position("The start")
    goal = members.position("The goal")
    count = members.big("The number of moves in its solution.")
    notation = members.text("The `notation`, if one was given.", optional=True)
    peg_names = members.text("The `peg_names`, if they were given.", optional=True)
    peg_base = members.small("The number of the first peg in the task.", optional=True)
    disk_names = members.text("The `disk_names`, if they were given.", optional=True)
    prompt = members.text("With `include=prompt`, the task in English.", optional=True)
    solution = members.text("With `include=solution`, a shortest answer.", optional=True)


ROW_COLUMNS = frozenset(RandomPuzzleSchema().fields)


class PuzzleSetSchema(Schema):
    seed = members.big("The seed that makes these puzzles again.")
    puzzles = members.many(RandomPuzzleSchema, "The puzzles.")
