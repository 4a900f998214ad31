"""The parameters that say how a move is written, for /moves and /verify."""

from typing import Any

from marshmallow import ValidationError

from hanoi_service.core.puzzle import MAX_PEGS
from hanoi_service.errors import InputError
from hanoi_service.schemas.fields import Parameter, Whole
from hanoi_service.schemas.loading import Arguments
from hanoi_service.writing.notation import (
    MAX_TEMPLATE,
    NOTATIONS,
    Notation,
    check_peg_count,
    parse_notation,
    parse_peg_names,
)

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


class PegNames(Parameter):
    def __init__(self) -> None:
        names = {"type": "array", "items": {"type": "string"}, "minItems": 3, "maxItems": MAX_PEGS}
        about = "A name for each peg, in order, such as `left,middle,right`."
        super().__init__(about, {"oneOf": [{"type": "string"}, names]})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        if isinstance(value, list) and all(type(name) in (str, int) for name in value):
            value = [str(name) for name in value]
        elif not isinstance(value, str):
            raise ValidationError("Must be names with commas between them, or a list of names.")
        try:
            return parse_peg_names(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class DiskBase(Whole):
    def __init__(self, default: str = "1") -> None:
        super().__init__(f"The number of the smallest disk in moves. Default: {default}.", 0, 1)


def peg_names_of(arguments: Arguments, pegs: int) -> tuple[str, ...] | None:
    names: tuple[str, ...] | None = arguments.get("peg_names")
    try:
        if names:
            check_peg_count(names, pegs)
    except ValueError as error:
        raise InputError(str(error), "peg_names") from None
    return names


def notation_of(arguments: Arguments, pegs: int, *, reading: bool) -> Notation:
    text, names = arguments.get("notation", "sentence"), peg_names_of(arguments, pegs)
    try:
        notation = parse_notation(text, pegs, names, arguments.get("disk_base", 1))
        (notation.check_readable if reading else notation.check_writable)()
    except ValueError as error:
        raise InputError.by_field({"notation": [str(error)]}) from None
    return notation
