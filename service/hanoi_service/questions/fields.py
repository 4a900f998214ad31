"""Marshmallow fields that read text, JSON and Python values alike, and never round or guess."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from marshmallow import ValidationError
from marshmallow.fields import Field

from hanoi_service.core.puzzle import MAX_PEGS
from hanoi_service.errors import InputError, shorten, suggestion

MAX_EXACT_JSON = 2**53
MAX_DIGITS = 1000
MAX_REPEATS = 50

# A generated client writes only those of its types that a parameter names.
HANDED_OUT = [{"$ref": f"#/components/schemas/{name}"} for name in ("Move", "Option", "DiskMove")]

_PEG = re.compile(r"[A-Za-z]|[0-9]{1,2}")
_POSITION = re.compile(r"[A-Za-z]*|[0-9]*")
_STACKS_AS_TEXT = r"\[[\s\S]*\]|\{[\s\S]*\}"


class Repeated(list[Any]):
    """The values of a parameter that is given more than once, as in the query and in the body."""


class Parameter(Field[Any]):
    """Its `metadata` is its JSON Schema."""

    def __init__(self, description: str, schema: dict[str, Any], **options: Any) -> None:
        self.description = description
        if "example" in options:
            schema["examples"] = [options.pop("example")]
        super().__init__(metadata={"description": description, **schema}, **options)

    def parse(self, value: Any) -> Any:
        """The checked value. Raises ValidationError."""
        raise NotImplementedError

    def unite(self, name: str, values: list[Any]) -> Any:
        """The one value of a parameter that is repeated."""
        if any(value != values[0] for value in values):
            raise given_twice(name)
        return values[0]

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        """All of a field's checks are in `parse`: it has no validators and no default."""
        if value is None:
            raise ValidationError("Must not be null. Give a value, or leave it out.")
        if type(value) is not Repeated:
            return self.parse(value)
        if len(value) > MAX_REPEATS:
            raise InputError(f"{attr} is given again and again. Give it once.", attr)
        return self.unite(attr, list(map(self.parse, value)))


class Whole(Parameter):
    """A whole number: a string of digits, or a JSON number that cannot have been rounded."""

    def __init__(self, description: str, least: int, most: int | None = None, **options: Any):
        self.least, self.most = least, most
        schema: dict[str, Any] = {"type": "integer", "minimum": least, "maximum": most}
        if most is None:
            digits = {"type": "string", "pattern": "^[0-9]+$", "maxLength": MAX_DIGITS}
            schema = {"oneOf": [digits, schema | {"maximum": MAX_EXACT_JSON}]}
        super().__init__(description, schema, **options)

    def parse(self, value: Any) -> int:
        if type(value) is str and (text := value.strip()).isascii() and text.isdigit():
            if len(text) > MAX_DIGITS:
                raise ValidationError(f"Must have at most {MAX_DIGITS:,} digits.")
            value = int(text)
        elif type(value) in (int, float) and value > MAX_EXACT_JSON and self.most is None:
            raise ValidationError(
                "A JSON number above 2^53 may already be rounded. Send it as a string of digits."
            )
        else:
            value = int_if_whole(value)
        if type(value) is int and self.least <= value and (self.most is None or value <= self.most):
            return value
        span = "up" if self.most is None else f"to {self.most:,}"
        raise ValidationError(f"Must be a whole number from {self.least} {span}, in plain digits.")


class PegCount(Whole):
    def parse(self, value: Any) -> int:
        if isinstance(_from_json(value), list | dict):
            raise ValidationError("This is the number of pegs. Send stacks of disks as pos.")
        return super().parse(value)


class OneOf(Parameter):
    def __init__(self, description: str, choices: Collection[str]) -> None:
        self.choices = choices
        super().__init__(description, {"type": "string", "enum": list(choices)})

    def parse(self, value: Any) -> str:
        return _one_of(value, self.choices)


class SomeOf(Parameter):
    """Any of the choices, with commas between them or as a JSON list."""

    def __init__(self, description: str, choices: Collection[str]) -> None:
        self.choices = choices
        items = {"type": "string", "enum": list(choices)}
        super().__init__(description, {"type": "array", "items": items})

    def parse(self, value: Any) -> tuple[str, ...]:
        names = value.replace(",", " ").split() if isinstance(value, str) else value
        chosen = {
            _one_of(name, self.choices) for name in (names if type(names) is list else [value])
        }
        return tuple(name for name in self.choices if name in chosen)

    def unite(self, name: str, values: list[Any]) -> tuple[str, ...]:
        return self.parse(list(chain(*values)))


class Spellings(tuple[Any, ...]):
    """A peg or position given twice, as `C` and `2`: only the whole request says if they agree."""


class _Place(Parameter):
    def unite(self, name: str, values: list[Any]) -> Any:
        return Spellings(values) if len(set(values)) > 1 else values[0]


class Peg(_Place):
    """A letter or a number. Which peg a number means is settled for the request as a whole."""

    def __init__(self, description: str, name: str | None = None) -> None:
        forms = [
            {"type": "string", "pattern": f"^(?:{_PEG.pattern})$"},
            {"type": "integer", "minimum": 0, "maximum": MAX_PEGS},
        ]
        super().__init__(description, {"oneOf": forms}, data_key=name, attribute=name)

    def parse(self, value: Any) -> str | int:
        return _peg(value)


class Stacks(NamedTuple):
    """A position as it was sent: each peg's name, and its disks."""

    piles: tuple[tuple[str | int, tuple[int, ...]], ...]
    every_peg: bool


class WrittenPosition(_Place):
    def __init__(self, description: str, **options: Any) -> None:
        pile = {"type": "array", "items": {"type": "integer", "minimum": 1}}
        forms = [
            {"type": "string", "pattern": f"^(?:{_POSITION.pattern}|{_STACKS_AS_TEXT})$"},
            {"type": "array", "items": pile, "minItems": 3, "maxItems": MAX_PEGS},
            {"title": "StacksByPeg", "type": "object", "additionalProperties": pile},
        ]
        super().__init__(description, {"oneOf": forms}, **options)

    def parse(self, value: Any) -> str | Stacks:
        if isinstance(value, str) and _POSITION.fullmatch(text := value.strip()):
            return text.upper()
        value = _from_json(value)
        if isinstance(value, dict) and len(value) <= MAX_PEGS:
            piles = ((_peg(peg), _pile(disks)) for peg, disks in value.items())
            return Stacks(tuple(piles), every_peg=False)
        if isinstance(value, list) and 3 <= len(value) <= MAX_PEGS:
            piles = ((chr(ord("A") + peg), _pile(disks)) for peg, disks in enumerate(value))
            return Stacks(tuple(piles), every_peg=True)
        raise ValidationError(
            "Write one peg letter per disk, smallest disk first, such as CBBAA. "
            f"Or give 3 to {MAX_PEGS} stacks, such as [[3,2],[1],[]]."
        )


class Written(Parameter):
    """Text, a list or an object, which is left for the reader."""

    def __init__(self, description: str, forms: list[Any], refusal: str, **options: Any) -> None:
        self._refusal = refusal
        super().__init__(description, {"oneOf": forms}, **options)

    def parse(self, value: Any) -> Any:
        if not isinstance(value, str | list | dict):
            raise ValidationError(self._refusal)
        return value


def given_twice(name: str) -> InputError:
    return InputError(f"{name} is given twice, with different values. Give it once.", name)


def int_if_whole(value: Any) -> Any:
    """3.0 is 3. Any other value stays as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_blank(value: Any) -> bool:
    """A missing value is null in JSON, blank in CSV and NaN in pandas."""
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or (isinstance(value, float) and value != value)


def _one_of(value: Any, choices: Collection[str]) -> str:
    name = value.strip().lower() if isinstance(value, str) else ""
    if name not in choices:
        raise ValidationError(f"'{shorten(name)}' is not a choice. {suggestion(name, choices)}")
    return name


def _from_json(value: Any) -> Any:
    """A query, a flag or a cell holds a list as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _peg(value: Any) -> str | int:
    value = int_if_whole(value)
    if type(value) in (str, int) and _PEG.fullmatch(text := str(value).strip()):
        return int(text) if text.isdigit() else text.upper()
    raise ValidationError("A peg is one letter, such as A, or a number.")


def _pile(disks: Any) -> tuple[int, ...]:
    if not isinstance(disks, list) or not all(type(disk) is int for disk in disks):
        raise ValidationError("Each stack is a list of disk numbers, bottom first, such as [3,2].")
    return tuple(disks)
