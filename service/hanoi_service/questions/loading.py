"""From the names and values that a door was given to checked arguments."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from typing import Any, TypeAlias

from marshmallow import Schema, ValidationError

from hanoi_service.errors import InputError, nearest, shorten, suggestion
from hanoi_service.questions.fields import Parameter, Peg, Spellings, Stacks, WrittenPosition

# Only what was given, by its public name.
Arguments: TypeAlias = dict[str, Any]

_MAX_REPORTED = 10
_MAX_REPEATS = 50
_LIKENESS = 0.7  # "pegz" is near "pegs", but "format" is not near "from"


def load(schema: type[Schema], given: Iterable[tuple[str, Any]]) -> Arguments:
    """Checks each value. More may be merged in later, so none is required yet."""
    values: dict[str, Any] = {}
    repeats = []
    for name, value in given:
        name = name.strip().lower()
        if name in values:
            repeats.append((name, value))
        else:
            values[name] = value
    if not values.keys() <= parameters(schema).keys():
        raise _unknown(schema, values)
    try:
        arguments: Arguments = _schema_for(schema, tuple(values)).load(values)
    except ValidationError as error:
        raise InputError.by_field(error.messages_dict) from None
    if len(repeats) > _MAX_REPEATS:
        raise InputError(f"{repeats[0][0]} is given again and again. Give it once.", repeats[0][0])
    for repeat in repeats:
        arguments = merge(schema, arguments, load(schema, [repeat]))
    return arguments


def load_object(schema: type[Schema], members: dict[str, Any]) -> Arguments:
    """A JSON object's members, and those of the `puzzle` in it."""
    given = []
    for name, value in members.items():
        if name.lower() != "puzzle":
            given.append((name, value))
        elif isinstance(value, dict):
            given += value.items()
        else:
            raise InputError('puzzle must be an object, such as {"disks":3}.', "puzzle")
    return load(schema, given)


def merge(schema: type[Schema], first: Arguments, second: Arguments) -> Arguments:
    """Two parts of one request, which must agree."""
    merged = first | second
    for name in first.keys() & second.keys():
        if first[name] == second[name]:
            continue
        if name == "include":
            merged[name] = tuple(sorted({*first[name], *second[name]}))
        elif isinstance(parameters(schema)[name], Peg | WrittenPosition):
            merged[name] = Spellings((*spellings(first[name]), *spellings(second[name])))
        else:
            raise given_twice(name)
    return merged


def spellings(value: Any) -> tuple[str | int | Stacks, ...]:
    return value if isinstance(value, Spellings) else (value,)


def given_twice(name: str) -> InputError:
    return InputError(f"{name} is given twice, with different values. Give it once.", name)


def looks_misspelt(schema: type[Schema], name: str) -> bool:
    return nearest(name, parameters(schema), _LIKENESS) is not None


def check_required(schema: type[Schema], arguments: Arguments) -> None:
    for name in required(schema):
        if name not in arguments:
            meaning = parameters(schema)[name].description
            raise InputError(f"Add the parameter {name}. {meaning}", name)


@cache
def parameters(schema: type[Schema]) -> dict[str, Parameter]:
    """The fields of an input schema, by their public names."""
    fields = schema().fields.items()
    return {field.data_key or name: field for name, field in fields if isinstance(field, Parameter)}


@cache
def required(schema: type[Schema]) -> list[str]:
    return [name for name, field in parameters(schema).items() if field.required]


@lru_cache(maxsize=512)
def _schema_for(schema: type[Schema], names: tuple[str, ...]) -> Schema:
    """Marshmallow spends as long on an absent field as on a given one, so leave those out."""
    return schema(only=[str(parameters(schema)[name].name) for name in names])


def _unknown(schema: type[Schema], names: Iterable[str]) -> InputError:
    known = parameters(schema)
    unknown = islice((name for name in names if name not in known), _MAX_REPORTED)
    said = "There is no such parameter here."
    return InputError.by_field(
        {shorten(name): [f"{said} {suggestion(name, known, _LIKENESS)}"] for name in unknown}
    )
