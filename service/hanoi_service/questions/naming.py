"""The parameters that say how a move is written."""

from collections.abc import Callable
from typing import Any

from marshmallow import ValidationError

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import Parameter, Whole
from hanoi_service.questions.loading import Arguments
from hanoi_service.writing.notation import (
    ANSWER,
    MAX_TEMPLATE,
    NOTATIONS,
    AnswerForm,
    Notation,
    numbered_pegs,
    parse_disk_names,
    parse_notation,
    parse_peg_names,
)

_FORM_PARAMETERS = frozenset(("notation", "peg_names", "disk_names", "disk_base"))

ABOUT_NOTATION = (
    f"{', '.join(f'`{name}`' for name in NOTATIONS)}, or a template such as "
    "`Move disk {disk} from {from} to {to}`, whose slots are those and `{move}`."
)


class NotationText(Parameter):
    """A name or a template. Whether it can be read back depends on the pegs: see `notation_of`."""

    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "maxLength": MAX_TEMPLATE})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be text: a notation's name, or a template.")
        return value if Notation(value[: MAX_TEMPLATE + 1]).slots else value.strip().lower()


class _NameList(Parameter):
    def __init__(
        self, about: str, least: int, most: int, parse: Callable[[str | list[str]], tuple[str, ...]]
    ) -> None:
        names = {"type": "array", "items": {"type": "string"}, "minItems": least, "maxItems": most}
        super().__init__(about, {"oneOf": [{"type": "string"}, names]})
        self._parse = parse

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        if type(value) is int:  # a table reads a lone name such as 0 as a number
            value = [value]
        if isinstance(value, list) and all(type(name) in (str, int) for name in value):
            value = [str(name) for name in value]
        elif not isinstance(value, str):
            raise ValidationError("Must be names with commas between them, or a list of names.")
        try:
            return self._parse(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class PegNames(_NameList):
    def __init__(self) -> None:
        about = "A name for each peg, in order, such as `left,middle,right`."
        super().__init__(about, 3, MAX_PEGS, parse_peg_names)


class DiskNames(_NameList):
    def __init__(self) -> None:
        about = "A name for each disk, smallest first: `a,b,c`, or `2,1,0` to count down."
        super().__init__(about, 1, MAX_DISKS, parse_disk_names)


class DiskBase(Whole):
    def __init__(self, default: str = "1") -> None:
        super().__init__(f"The number of the smallest disk in moves. Default: {default}.", 0, 1)


def peg_names_of(arguments: Arguments, pegs: int) -> tuple[str, ...] | None:
    return _one_for_each(arguments, "peg", pegs) or None


def disk_names_of(arguments: Arguments, disks: int | None) -> tuple[str, ...]:
    """Smallest first, or none. They are counted unless `disks` is None."""
    if "disk_names" in arguments and "disk_base" in arguments:
        detail = "disk_names and disk_base both say what the disks are called. Give one of them."
        raise InputError(detail, "disk_names", "disk_base")
    return _one_for_each(arguments, "disk", disks)


def notation_of(
    arguments: Arguments, pegs: int, disks: int | None = None, *, reading: bool
) -> Notation:
    text, base = arguments.get("notation", "sentence"), arguments.get("disk_base", 1)
    peg_names, disk_names = peg_names_of(arguments, pegs), disk_names_of(arguments, disks)
    try:
        notation = parse_notation(text, pegs, peg_names, base, disk_names)
        (notation.check_readable if reading else notation.check_writable)()
    except ValueError as error:
        raise InputError.by_field({"notation": [str(error)]}) from None
    return notation


def answer_form_of(arguments: Arguments, pegs: int, disks: int) -> AnswerForm:
    """What a task asks for. Beside `notation`, `peg_base` numbers the pegs."""
    if _FORM_PARAMETERS.isdisjoint(arguments):
        return AnswerForm(ANSWER._replace(peg_names=ANSWER.peg_names[:pegs]))
    text = arguments.get("notation", ANSWER.template)
    given = arguments | {"notation": "triple" if text == "list" else text}
    if "notation" in arguments and "peg_base" in arguments:
        given.setdefault("peg_names", numbered_pegs(arguments["peg_base"])[:pegs])
    return AnswerForm(notation_of(given, pegs, disks, reading=True), is_list=text == "list")


def _one_for_each(arguments: Arguments, thing: str, count: int | None) -> tuple[str, ...]:
    names: tuple[str, ...] = arguments.get(f"{thing}_names", ())
    if names and count not in (None, len(names)):
        detail = f"There are {len(names)} names for {count} {thing}s. Name each {thing} once."
        raise InputError(detail, f"{thing}_names")
    return names
