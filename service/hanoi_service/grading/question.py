"""What /verify is asked. The answer cannot change that, though it may be a request's whole body."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, post_load

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle, tower
from hanoi_service.core.replay import Task
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import HANDED_OUT, OneOf, Parameter, Peg, SomeOf, Written
from hanoi_service.questions.keywords import Listed, NameKeywords, PuzzleKeywords
from hanoi_service.questions.loading import Arguments, Question, checked, gathered, load, parameters
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DiskBase,
    NamedPuzzle,
    NamedPuzzleInput,
    NotationText,
    form_of,
)
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.puzzle_builder import OpenBase, PuzzleBuilder, names_puzzle, spellings
from hanoi_service.reading.entries import Unread
from hanoi_service.reading.free_text import Options
from hanoi_service.reading.names import Given, pegs_called
from hanoi_service.writing.notation import AnswerForm

_LINES = re.compile(r"([0-9]{1,9})(?: *(-) *([0-9]{1,9})?)?")
_CHAT = {"title": "ProviderObject", "type": "object", "additionalProperties": True}
_POSING = parameters(PuzzleInput).keys() - {"peg_base"}
_JUDGING = ("lines", "on_illegal", "on_doubt", "check", "turns")


class Target(Peg):
    """A peg, or `any`."""

    def __init__(self, description: str) -> None:
        super().__init__(description)
        self.metadata["oneOf"].append({"type": "string", "enum": ["any"]})

    def parse(self, value: Any) -> str | int:
        if isinstance(value, str) and value.strip().lower() == "any":
            return "any"
        return super().parse(value)


class Lines(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "pattern": "^[0-9]+(-[0-9]*)?$"})

    def parse(self, value: Any) -> tuple[int, int]:
        if span := _LINES.fullmatch(str(value).strip()):
            first, last = int(span[1]), int(span[3] or (10**9 if span[2] else span[1]))
            if 1 <= first <= last:
                return first, last
        raise ValidationError("Give the first and last line, counted from 1, such as 5-11.")


class VerifyQuestion(NamedPuzzle, frozen=True, kw_only=True):
    task: Task
    is_base_open: bool  # the task's pegs are numbers that may count from 0 too, not only from 1
    options: Options  # for the reader
    moves: Any = None
    on_illegal: str | None = None
    on_doubt: str = "abstain"
    turns: str | None = None

    def told(self, parameters: Mapping[str, Any]) -> "VerifyQuestion":
        """The same question with more parameters, such as those of a `Choice`."""
        more = {name: checked(VerifyInput, name, value) for name, value in parameters.items()}
        return _question_of(self.given | more)


class VerifyKeywords(PuzzleKeywords, NameKeywords, total=False):
    disk_base: int | None
    lines: str | None
    on_illegal: str | None
    on_doubt: str | None
    turns: str | None
    check: str | None
    include: Listed


class VerifyInput(NamedPuzzleInput):
    moves = Written(
        "The answer: a list of moves, any text, or a model provider's chat or response.",
        [{"type": "array", "items": {"anyOf": [*HANDED_OUT, {}]}}, {"type": "string"}, _CHAT],
        'Must be text, a chat, or a list of moves such as ["A->C"].',
        example=["A->C", "A->B"],
    )
    to = Target("The goal's peg, or `any` for any peg but the starting one. Default: the last.")
    notation = NotationText(
        f"Guess nothing, and let every line that is not blank fit this: {ABOUT_NOTATION} "
        "`{_}` passes over any text. `list` is one bracketed list, maybe after `moves =`."
    )
    disk_base = DiskBase("0 if the answer names disk 0 and never the last number, else 1")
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

    @post_load
    def question(self, values: Arguments, **_: Any) -> Question:
        return _question_of(values)


def _question_of(values: Arguments) -> VerifyQuestion:
    try:
        task, is_base_open = _task_of(values), False
    except OpenBase:  # the answer's own numbers may yet decide it
        task, is_base_open = _task_of(values | {"peg_base": 1}), True
    puzzle, peg_base = task.puzzle, PuzzleBuilder(values).known_base()
    form = form_of(values, puzzle.pegs, puzzle.disks)
    return VerifyQuestion.of(
        values,
        puzzle=puzzle,
        task=task,
        is_base_open=is_base_open,
        form=form,
        peg_base=peg_base,
        options=_options(values, puzzle, form, peg_base),
    )


def _task_of(values: Arguments) -> Task:
    skips = values.get("on_illegal") == "skip"
    if "any" not in spellings(values.get("to")):
        puzzle = PuzzleBuilder(values).puzzle()
        return Task(puzzle, (puzzle.goal,), skips)
    if values["to"] != "any" or "goal" in values:
        raise InputError("to=any leaves the goal open, but another is named. Give only one.", "to")
    puzzle = PuzzleBuilder(values | {"to": "A"}).puzzle()
    towers = (tower(peg, puzzle.disks) for peg in reversed(range(puzzle.pegs)))
    goals = tuple(goal for goal in towers if goal != puzzle.start) or (puzzle.start,)
    return Task(puzzle._replace(goal=goals[0]), goals, skips)


def _options(values: Arguments, puzzle: RawPuzzle, form: AnswerForm, base: int | None) -> Options:
    """The reader is told only what the question says, and works out the rest from the answer."""
    has_notation, peg_names = "notation" in values, values.get("peg_names", ())
    template = form.notation if has_notation and not form.is_list else None
    if template and template.peg_names[0].isdecimal():
        peg_names = template.peg_names
    disk_base = values.get("disk_base", 1 if has_notation else None)
    given = Given(base, peg_names, disk_base, form.notation.disk_names)
    lines, order = values.get("lines"), values.get("order", "")
    return Options(puzzle, given, template, form.is_list, lines, order, "check" in values)


def with_body(query: Arguments, body: Arguments, is_form: bool = False) -> Arguments:
    """Where the query names the puzzle, the body may only repeat it, and say how it writes."""
    merged = gathered(query.items(), body.items())
    added = [name for name in body if name not in query]
    if names_puzzle(query) and (changes := _changes(merged, added, is_form)):
        detail = f"The query names the puzzle, so the body cannot set {' or '.join(changes)}."
        raise InputError(f"{detail} Put the whole question in the query, or in the body.", *changes)
    return merged


def _changes(merged: Arguments, added: list[str], is_form: bool) -> list[str]:
    told: VerifyQuestion = load(VerifyInput, merged)
    values = told.given
    eased = [name for name in added if _eases(name, values[name])]
    posing = [name for name in added if name in _POSING]
    if eased or not posing or told.is_base_open:
        return eased or posing
    try:
        asked = _task_of({name: values[name] for name in values.keys() - posing})
    except InputError:
        return posing
    # A form may still pick the pegs of a classic tower, which is the same task under other names.
    picks_pegs = is_form and {*posing} <= {"from", "to"}
    is_renamed = picks_pegs and _is_classic_tower(told.task) and _is_classic_tower(asked)
    return [] if told.task == asked or is_renamed else posing


def _eases(name: str, value: Any) -> bool:
    """Whether the parameter could make a wrong answer right."""
    if name == "disk_names":  # if the larger numbers are not the larger disks
        numbers = [int(disk) for disk in value if disk.isdecimal()]
        return numbers != sorted(numbers)
    if name == "peg_names":
        return _are_reordered(value)
    return name in _JUDGING or (name, value) == ("to", "any")


def _are_reordered(names: tuple[str, ...]) -> bool:
    """Whether they give a name that has a usual meaning, such as C or left, to another peg."""
    try:
        usual = pegs_called(frozenset(names), len(names), (0, 2), (), int("0" not in names))
    except Unread:
        return False
    return any(
        usual[name] in range(len(names)) and usual[name] != peg for peg, name in enumerate(names)
    )


def _is_classic_tower(task: Task) -> bool:
    puzzle = task.puzzle
    return puzzle.rules == CLASSIC and puzzle.towers is not None and puzzle.start != puzzle.goal
