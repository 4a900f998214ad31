"""/puzzles."""

import re
import secrets
from collections.abc import Iterator
from typing import Any, Unpack

from marshmallow import Schema, ValidationError, post_load

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets import limits
from hanoi_service.datasets.dataset import PuzzlesQuestion, checked_puzzles, objects, puzzle_rows
from hanoi_service.datasets.limits import MAX_JSON_PUZZLES, MAX_PUZZLES
from hanoi_service.datasets.sampling import SPLITS
from hanoi_service.datasets.sampling.pool import Wanted
from hanoi_service.errors import InputError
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
from hanoi_service.questions.keywords import Listed, NameKeywords, PlaceKeywords, from_keywords
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DISK_NAMES,
    PEG_NAMES,
    NotationText,
    form_of,
)
from hanoi_service.questions.operation import operation, own_solver
from hanoi_service.questions.paging import ABOUT_FORMAT, Window
from hanoi_service.questions.puzzle import ABOUT_PEG_BASE, WrittenRules
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.writing.notation import ANSWER, AnswerForm
from hanoi_service.writing.results import Big, Letters, Omitted

_SEED_BITS = 48
_LIST_MARKS = frozenset("[]'\"\\\t")
_RANGE = re.compile(r"\s*([0-9]+)\s*(?:-|\u2013|\.\.)\s*([0-9]+)\s*")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


class WholeRange(Parameter):
    """A whole number, or a range of them with both ends included."""

    def __init__(self, description: str, most: int | None = None, **options: Any) -> None:
        text = {"type": "string", "pattern": "^[0-9]+(-[0-9]+)?$", "maxLength": 2 * MAX_DIGITS + 1}
        number = {"type": "integer", "minimum": 0, "maximum": most or MAX_EXACT_JSON}
        super().__init__(description, {"oneOf": [text, number]}, **options)
        self._end = Whole("", 0, most)

    def parse(self, value: Any) -> range:
        ends = value, value
        if not isinstance(value, int | float) and not str(value).strip().isdigit():
            if not (written := _RANGE.fullmatch(str(value))):
                raise ValidationError("Must be a whole number, or a range such as 5-20.")
            ends = written[1], written[2]
        least, most = map(self._end.parse, ends)
        if least > most:
            raise ValidationError("Put the smaller number first, as in 5-20.")
        return range(least, most + 1)


class Flag(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "boolean"})

    def parse(self, value: Any) -> bool:
        if isinstance(value, str | int) and (text := str(value).strip().lower()) in _TRUTHS:
            return _TRUTHS[text]
        raise ValidationError("Must be true or false.")


class PuzzlesKeywords(PlaceKeywords, NameKeywords, total=False):
    disks: str | int | None
    size: int | None
    seed: str | int | None
    goals: str | None
    distance: str | int | None
    distinct: bool | None
    split: str | None
    include: Listed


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
    peg_base = Whole(ABOUT_PEG_BASE, 0, 1)
    notation = NotationText(
        f"How the task wants each move: {ABOUT_NOTATION} `list` is one JSON list of triples. "
        f"Default: `{ANSWER.template}`."
    )
    peg_names = PEG_NAMES
    disk_names = DISK_NAMES
    include = SomeOf(
        "`prompt` adds the task in English, and `solution` a shortest answer to it.",
        ("prompt", "solution"),
    )
    format = OneOf(ABOUT_FORMAT, ("json", "ndjson", "csv"))

    @post_load
    def question(self, values: Arguments, **_: Any) -> PuzzlesQuestion:
        size = values.get("size", 10)
        limits.check_rows(size, len(values.get("disks", ())) or 1, values.get("format"))
        kinds = _kinds(values)
        form = form_of(values, kinds[-1].pegs, kinds[-1].disks)
        _check_form(form, kinds[0].disks)
        seed = values.get("seed", secrets.randbits(_SEED_BITS))
        return PuzzlesQuestion.of(
            values, kinds=kinds, size=size, seed=seed, form=form, form_columns=_form_columns(values)
        )


class RandomPuzzleSchema:
    """A puzzle, and the task if it is asked for.

    Attributes:
        id: The disks, the seed and the row's number, as in `d7-s1-n20`.
        rules: A name, or the allowed moves.
        pos: The start: the peg of each disk, smallest first.
        count: The number of moves in its solution.
        notation: This and the next three repeat the parameters that the task follows.
        prompt: With `include=prompt`, the task in English.
        solution: With `include=solution`, a shortest answer.
    """

    id: str
    disks: int
    pegs: int
    rules: str
    pos: Letters
    goal: Letters
    count: Big
    notation: Omitted[str]
    peg_names: Omitted[str]
    peg_base: Omitted[int]
    disk_names: Omitted[str]
    prompt: Omitted[str]
    solution: Omitted[str]


class PuzzleSetSchema:
    """Random puzzles.

    Attributes:
        seed: The seed that makes these puzzles again.
    """

    seed: Big
    puzzles: list[RandomPuzzleSchema]


@operation("puzzles", PuzzlesInput, PuzzleSetSchema, "positions", RandomPuzzleSchema)
def list_puzzles(question: PuzzlesQuestion, solver: Solver) -> Listing:
    """Make random puzzles

    They are drawn evenly wherever they can be listed, and may repeat unless they are `distinct`. A
    larger `size` begins with the same ones. A row with an answer added is a row for /grade.
    """
    rows, members = puzzle_rows(question, solver), {"seed": str(question.seed)}
    window = Window(0, rows.total, rows.total, rows.total, 1)
    return Listing("puzzles", rows, window, question.format, "hanoi-puzzles", members)


def puzzles(**keywords: Unpack[PuzzlesKeywords]) -> Iterator[dict[str, Any]]:
    """Random puzzles, made as they are asked for. A seed gives the same ones in every release.

    >>> [row["count"] for row in puzzles(disks=5, distance=9, size=3, seed=1)]
    [9, 9, 9]
    """
    question = from_keywords(PuzzlesInput, keywords)
    return objects(question, checked_puzzles(question, own_solver), own_solver)


def _kinds(values: Arguments) -> list[Wanted]:
    """One for each number of disks."""
    if "disks" not in values:  # pos or goal tells it
        return [_wanted(values)]
    counts = values["disks"]
    _, largest = (_wanted(values | {"disks": disks}) for disks in (counts[0], counts[-1]))
    start, goal = largest.start, largest.goal  # Both ends of a range fit only towers.
    return [
        largest._replace(disks=disks, start=start and start[:disks], goal=goal and goal[:disks])
        for disks in counts
    ]


def _wanted(values: Arguments) -> Wanted:
    if "from" in values and "pos" in values:
        raise InputError("from and pos both name the start. Give only one.", "from", "pos")
    has_start, is_any_goal = "from" in values or "pos" in values, values.get("goals") == "any"
    if is_any_goal and (given := sorted(values.keys() & {"goal", "to"})):
        raise InputError(f"{given[0]} names one goal. Leave it out, or goals=any.", *given)
    # With any goal, a tower may start on the last peg too.
    puzzle = PuzzleBuilder(values | {"to": "A"} if is_any_goal else values).puzzle()
    limits.check_reach(puzzle.disks, puzzle.pegs, puzzle.rules)
    return Wanted(
        puzzle.disks,
        puzzle.pegs,
        puzzle.rules,
        goal=None if is_any_goal else puzzle.goal,
        distances=values.get("distance"),
        distinct=values.get("distinct", False),
        start=puzzle.start if has_start else None,
        split=values.get("split"),
    )


def _check_form(form: AnswerForm, fewest_disks: int) -> None:
    notation = form.notation
    if "_" in notation.slots:
        raise InputError("{_} is for reading only: a task cannot ask for it.", "notation")
    if notation.disk_names and not fewest_disks:
        raise InputError("With no disks there is nothing to name. Begin at 1.", "disk_names")
    for field, names in ("peg_names", notation.peg_names), ("disk_names", notation.disk_names):
        if form.is_list and not _LIST_MARKS.isdisjoint("".join(names)):
            detail = "In a list, a name cannot hold a square bracket, quote, backslash or tab."
            raise InputError(detail, field)


def _form_columns(values: Arguments) -> dict[str, str | int]:
    """The parameters that the tasks follow, so that a row's answer is read as it was asked for."""
    columns: dict[str, str | int] = {}
    if notation := values.get("notation"):
        columns["notation"] = notation
    if "peg_names" in values:
        columns["peg_names"] = ",".join(values["peg_names"])
    elif notation == "list" or (notation and "peg_base" in values):
        # A list always has it, since its numbers alone may not show where they begin.
        columns["peg_base"] = values.get("peg_base", 0)
    if "disk_names" in values:
        columns["disk_names"] = ",".join(values["disk_names"])
    return columns
