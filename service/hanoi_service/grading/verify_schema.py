"""/verify."""

import re
from typing import Any, Literal, TypeAlias, get_args

from marshmallow import Schema, ValidationError, fields

from hanoi_service.core.puzzle import tower
from hanoi_service.core.replay import Task
from hanoi_service.core.rules import Foul
from hanoi_service.errors import InputError
from hanoi_service.questions import members
from hanoi_service.questions.fields import MoveList, OneOf, Parameter, Peg, SomeOf
from hanoi_service.questions.loading import Arguments, spellings
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DiskBase,
    DiskNames,
    NotationText,
    PegNames,
)
from hanoi_service.questions.puzzle import ABOUT_UNKNOWN, AboutPuzzleSchema, PuzzleInput
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.solving.moves_schema import MoveSchema

Outcome: TypeAlias = Literal["optimal", "solved", "unfinished", "illegal", "unread"]

OUTCOMES = get_args(Outcome)
REASONS = ("no-moves", "unreadable", "ambiguous", *map(str, Foul), "not-one-move", "wrong-position")

_LINES = re.compile(r"([0-9]{1,9})(?: *(-) *([0-9]{1,9})?)?")


class Target(Peg):
    """A peg, or `any`."""

    def __init__(self, description: str) -> None:
        super().__init__(description)
        self.metadata["oneOf"].append({"type": "string", "enum": ["any"]})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str | int:
        if isinstance(value, str) and value.strip().lower() == "any":
            return "any"
        return super()._deserialize(value)


class Lines(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "pattern": "^[0-9]+(-[0-9]*)?$"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[int, int]:
        span = _LINES.fullmatch(str(value).strip()) if type(value) in (str, int) else None
        if span:
            first, last = int(span[1]), int(span[3] or (10**9 if span[2] else span[1]))
            if 1 <= first <= last:
                return first, last
        raise ValidationError("Give the first and last line, counted from 1, such as 5-11.")


class VerifyInput(PuzzleInput):
    moves = MoveList(
        "The answer: a list of moves, any text, or a model provider's chat or response.",
        example=["A->C", "A->B"],
    )
    to = Target("The goal's peg, or `any` for any peg but the starting one. Default: the last.")
    notation = NotationText(
        f"Guess nothing, and let every line that is not blank fit this: {ABOUT_NOTATION} "
        "`{_}` passes over any text. `list` is one bracketed list, maybe after `moves =`."
    )
    peg_names = PegNames()
    disk_base = DiskBase("0 if the answer names disk 0 and never the last number, else 1")
    disk_names = DiskNames()
    lines = Lines("Only these lines of the text are the answer, such as `5-11` or `5-`.")
    on_illegal = OneOf(
        "With `skip`, an illegal move changes nothing and play goes on. Default: `stop`.",
        ("stop", "skip"),
    )
    on_doubt = OneOf(
        "With `guess`, an answer that would be `unread` gets the verdict of its likeliest reading. "
        "Default: `abstain`.",
        ("abstain", "guess"),
    )
    turns = OneOf(
        "Of a chat, `last` reads the assistant's last message. With `all`, each of its messages or "
        "tool calls is one move, and bad ones are skipped. Default: `last`, but `ambiguous` if "
        "that fails and `all` gets further.",
        ("all", "last"),
    )
    check = OneOf("`positions` also checks the positions shown after the moves.", ("positions",))
    include = SomeOf(
        "`moves` adds the valid moves as they were read, up to 10,000. `diagnosis` names the bug "
        "behind a failed answer.",
        ("moves", "diagnosis"),
    )


def task_of(arguments: Arguments) -> Task:
    skips = arguments.get("on_illegal") == "skip"
    if "any" not in spellings(arguments.get("to")):
        puzzle = PuzzleBuilder(arguments).puzzle()
        return Task(puzzle, (puzzle.goal,), skips)
    if arguments["to"] != "any" or "goal" in arguments:
        raise InputError("to=any leaves the goal open, but another is named. Give only one.", "to")
    puzzle = PuzzleBuilder(arguments | {"to": "A"}).puzzle()
    towers = (tower(peg, puzzle.disks) for peg in reversed(range(puzzle.pegs)))
    goals = tuple(goal for goal in towers if goal != puzzle.start) or (puzzle.start,)
    return Task(puzzle._replace(goal=goals[0]), goals, skips)


class SettlementSchema(Schema):
    label = members.text("The choice, for people.")
    parameters = members.member(
        fields.Dict, "What to add to the request, such as `lines`, `peg_base` or `on_doubt`."
    )


class MistakeSchema(Schema):
    move = members.small("The number of the first bad move. Null if none was read.", null=True)
    line = members.small("Its line in the text, from 1. Null for a JSON `moves` list.", null=True)
    reason = members.text("The rule that it breaks, or why it was not read.", enum=list(REASONS))
    detail = members.text("The same, for people.")
    choices = members.many(
        SettlementSchema, "Other ways to ask, where one may be meant.", optional=True
    )


class ReadAsSchema(Schema):
    layout = members.text(
        "Where the moves stood.", enum=["list", "lines", "table", "positions", "turns"]
    )
    notation = members.text("How most of them were written.", null=True)
    template = members.text("A typical move's text, as `notation` would give it.", null=True)
    peg_names = members.member(
        fields.List,
        "What each peg was called, or null for one that no move names.",
        fields.String(allow_none=True),
        null=True,
    )
    disk_base = members.small("What the smallest disk was called.")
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
    cut_short = members.flag("Whether the moves end at `...`, or they or the thinking are cut off.")


class DiagnosisSchema(Schema):
    kind = members.text(
        "What keeps the answer from being right.",
        enum=["other-goal", "other-size", "swapped", "disk-numbers", "recursion"],
    )
    detail = members.text("The same, for people.")


class VerdictSchema(AboutPuzzleSchema):
    outcome = members.text(
        "The verdict in a word. `unread` says nothing of the author's reasoning.",
        enum=list(OUTCOMES),
    )
    score = members.member(
        fields.Float,
        "`shortest` / `length` if solved, else 0. Null if solved and `shortest` is unknown.",
        null=True,
    )
    progress = members.member(
        fields.Float,
        "1 - `remaining` / `shortest`, at least 0, where known. 0 if `unread`.",
        null=True,
    )
    valid = members.flag("Whether there is a move list, and every move in it is legal.")
    solved = members.flag("Whether it reaches the goal, with no illegal move unless skipped.")
    optimal = members.flag(
        f"Whether it is solved, and no solution is shorter. {ABOUT_UNKNOWN}", null=True
    )
    length = members.small("How many moves were read, broken ones included.")
    valid_moves = members.small(
        "How many come before the first bad one. With `on_illegal=skip`, how many are legal."
    )
    illegal_moves = members.small("With `on_illegal=skip`, how many were skipped.", optional=True)
    error = members.one(MistakeSchema, "The first bad move.", null=True)
    pos = members.position("The position after the valid moves")
    shortest = members.big(f"The length of the shortest solution. {ABOUT_UNKNOWN}", null=True)
    remaining = members.big(f"The distance from `pos` to the goal. {ABOUT_UNKNOWN}", null=True)
    wasted = members.big(
        "`valid_moves` + `remaining` - `shortest`, where those are known.", null=True
    )
    first_detour = members.small(
        "The first legal move known not to bring the goal closer.", null=True
    )
    read_as = members.one(ReadAsSchema, "How the answer was understood.")
    moves = members.many(
        MoveSchema, "With `include=moves`, the first 10,000 valid moves.", optional=True
    )
    diagnosis = members.one(
        DiagnosisSchema,
        "With `include=diagnosis`. Null if no known bug fits.",
        optional=True,
        null=True,
    )
