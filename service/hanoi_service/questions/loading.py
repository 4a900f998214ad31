"""From the names and values that a door was given to a typed question, through Marshmallow."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice
from typing import Any, Self, TypeAlias

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError

from hanoi_service.errors import InputError, nearest, shorten, suggestion
from hanoi_service.questions.fields import MAX_REPEATS, Parameter, Repeated

# What was given, by its public name. A schema's `post_load` gets the same with checked values.
Arguments: TypeAlias = dict[str, Any]

_MAX_REPORTED = 10
_LIKENESS = 0.7  # "pegz" is near "pegs", but "format" is not near "from"
# Wherever an operation has these, they come first in /docs and --help.
_MAIN = ("disks", "size", "seed", "pos", "after", "at", "action", "page", "per_page", "format")


class Question(msgspec.Struct, frozen=True, kw_only=True):
    """What an operation is asked, with all that depends on several parameters decided."""

    given: Arguments  # as checked, for links and refusals to repeat
    format: str = "json"
    include: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Arguments, **decided: Any) -> Self:
        """A member that is not `decided` is the parameter of its name, or else its default."""
        plain = {name: values[name] for name in values if name in cls.__struct_fields__}
        return cls(given=values, **plain | decided)


def gathered(*parts: Iterable[tuple[str, Any]]) -> Arguments:
    """The parts of one request together, such as its query and its body."""
    arguments: Arguments = {}
    for written, value in chain(*parts):
        name = written.strip().lower()
        if name not in arguments:
            arguments[name] = value
        else:
            arguments[name] = Repeated([*_each(arguments[name]), *_each(value)][: MAX_REPEATS + 1])
    return arguments


def pairs_in(members: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A JSON object's members, and those of the `puzzle` in it."""
    for name, value in members.items():
        if name.lower() != "puzzle":
            yield name, value
        elif isinstance(value, dict):
            yield from value.items()
        else:
            raise InputError('puzzle must be an object, such as {"disks":3}.', "puzzle")


def load(schema: type[Schema], arguments: Arguments) -> Any:
    """The question that the schema's `post_load` makes of the arguments."""
    if not arguments.keys() <= parameters(schema).keys():
        raise _unknown(schema, arguments)
    try:
        return _instance(schema).load(arguments)
    except ValidationError as error:
        raise InputError.by_field(error.messages_dict) from None


def checked(schema: type[Schema], name: str, value: Any) -> Any:
    """One parameter by itself."""
    try:
        return parameters(schema)[name].deserialize(value, name)
    except ValidationError as error:
        raise InputError.by_field({name: list(error.messages)}) from None


def require(schema: type[Schema], name: str, values: Arguments) -> None:
    if name not in values:
        raise InputError(f"Add the parameter {name}. {parameters(schema)[name].description}", name)


def looks_misspelt(schema: type[Schema], name: str) -> bool:
    return nearest(name, parameters(schema), _LIKENESS) is not None


@cache
def parameters(schema: type[Schema]) -> dict[str, Parameter]:
    """The fields of an input schema, by their public names."""
    fields: dict[str, Any] = {one.data_key or name: one for name, one in schema().fields.items()}
    return {name: fields[name] for name in _MAIN if name in fields} | fields


@cache
def _instance(schema: type[Schema]) -> Schema:
    """What is required depends on the rest of a request, so `post_load` checks it."""
    return schema(partial=True, unknown=EXCLUDE)


def _each(value: Any) -> list[Any]:
    return value if type(value) is Repeated else [value]


def _unknown(schema: type[Schema], names: Iterable[str]) -> InputError:
    known = parameters(schema)
    unknown = islice((name for name in names if name not in known), _MAX_REPORTED)
    said = "There is no such parameter here."
    return InputError.by_field(
        {shorten(name): [f"{said} {suggestion(name, known, _LIKENESS)}"] for name in unknown}
    )
