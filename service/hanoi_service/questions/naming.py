"""What pegs and disks are called and how a move is written, for writers and readers alike."""

from collections.abc import Callable
from typing import Any

from marshmallow import ValidationError, post_load

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import Parameter, Whole
from hanoi_service.questions.loading import Arguments, Question
from hanoi_service.questions.puzzle import PuzzleInput, PuzzleQuestion
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.writing.notation import (
    ANSWER,
    MAX_TEMPLATE,
    NOTATIONS,
    AnswerForm,
    Notation,
    fits_a_line,
    numbered_pegs,
    parse_notation,
)

MAX_NAME = 40

ABOUT_NOTATION = (
    f"{', '.join(f'`{name}`' for name in NOTATIONS)}, or a template such as "
    "`Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`."
)


class NotationText(Parameter):
    """A name or a template. Whether it can be read back depends on the pegs: see `form_of`."""

    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "maxLength": MAX_TEMPLATE})

    def parse(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be text: a notation's name, or a template.")
        return value if Notation(value[: MAX_TEMPLATE + 1]).slots else value.strip().lower()


class _NameList(Parameter):
    """A list, or text with commas between the names."""

    def __init__(self, about: str, thing: str, least: int, most: int, order: str) -> None:
        names = {"type": "array", "items": {"type": "string"}, "minItems": least, "maxItems": most}
        super().__init__(about, {"oneOf": [{"type": "string"}, names]})
        self._thing, self._counts, self._order = thing, range(least, most + 1), order

    def parse(self, value: Any) -> tuple[str, ...]:
        if (
            isinstance(value, str) or type(value) is int
        ):  # a table reads the lone name 0 as a number
            value = str(value).split(",")
        if not isinstance(value, list) or not all(type(name) in (str, int) for name in value):
            raise ValidationError("Must be names with commas between them, or a list of names.")
        names, thing = tuple(str(name).strip() for name in value), self._thing
        if len(names) not in self._counts:
            raise ValidationError(f"Give one name for each {thing}, {self._order}.")
        if "," in "".join(names):  # a link carries them with commas between
            raise ValidationError(f"A {thing}'s name cannot hold a comma.")
        if not all(0 < len(name) <= MAX_NAME and fits_a_line(name) for name in names):
            raise ValidationError(f"A {thing}'s name is 1 to {MAX_NAME} characters on one line.")
        if len(set(map(str.casefold, names))) < len(names):
            raise ValidationError(
                f"Two {thing}s have the same name. Letter case does not tell them apart."
            )
        return names


PEG_NAMES = _NameList(
    "A name for each peg, in order, such as `left,middle,right`.",
    "peg",
    3,
    MAX_PEGS,
    "in order, such as left,middle,right",
)
DISK_NAMES = _NameList(
    "A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down.",
    "disk",
    1,
    MAX_DISKS,
    "smallest first, such as a,b,c",
)


class DiskBase(Whole):
    def __init__(self, default: str = "1") -> None:
        super().__init__(f"The number of the smallest disk in moves. Default: {default}.", 0, 1)


class NamedPuzzle(PuzzleQuestion, frozen=True, kw_only=True):
    form: AnswerForm
    peg_base: int | None  # where the question gives it or shows it


class NamedPuzzleInput(PuzzleInput):
    notation = NotationText(
        "A notation of `/moves`, in which an action is read first. It may name the pegs too."
    )
    peg_names = PEG_NAMES
    disk_names = DISK_NAMES
    disk_base = DiskBase()

    @post_load
    def question(self, values: Arguments, **_: Any) -> Question:
        builder = PuzzleBuilder(values)
        puzzle = builder.puzzle()
        form = form_of(values, puzzle.pegs, puzzle.disks)
        return NamedPuzzle.of(values, puzzle=puzzle, form=form, peg_base=builder.known_base())


def form_of(values: Arguments, pegs: int, disks: int) -> AnswerForm:
    """How an answer is written, which must be such that it can be read."""
    is_list = values.get("notation") == "list"
    text = "triple" if is_list else values.get("notation", ANSWER.template)
    return AnswerForm(notation_of(text, values, pegs, disks, Notation.check_readable), is_list)


def notation_of(
    text: str, values: Arguments, pegs: int, disks: int, check: Callable[[Notation], None]
) -> Notation:
    """Pegs are named here alone: by `peg_names`, `peg_base` beside `notation`, or `text`."""
    peg_names = names_for(values, "peg", pegs)
    if not peg_names and "notation" in values and "peg_base" in values:
        peg_names = numbered_pegs(values["peg_base"])[:pegs]
    if "disk_names" in values and "disk_base" in values:
        detail = "disk_names and disk_base both say what the disks are called. Give one of them."
        raise InputError(detail, "disk_names", "disk_base")
    disk_names = names_for(values, "disk", disks)
    try:
        notation = parse_notation(text, pegs, peg_names, values.get("disk_base", 1), disk_names)
        check(notation)
    except ValueError as error:
        raise InputError.by_field({"notation": [str(error)]}) from None
    return notation


def names_for(values: Arguments, thing: str, count: int) -> tuple[str, ...]:
    """The names that are given for each peg or each disk, or none."""
    names: tuple[str, ...] = values.get(f"{thing}_names", ())
    if names and len(names) != count:
        detail = f"There are {len(names)} names for {count} {thing}s. Name each {thing} once."
        raise InputError(detail, f"{thing}_names")
    return names
