"""Gathering a request's arguments from its query and body, through a schema."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import islice
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

from marshmallow import Schema, ValidationError

from hanoi_service.web.problems import Problem, shorten, suggestion

# Only what the request gave, by its public name.
Arguments: TypeAlias = dict[str, Any]

_MAX_REPORTED = 10
_MAX_REPEATS = 50
_LIKENESS = 0.7  # "pegz" is near "pegs", but "format" is not near "from"
_OTHER_NAMES = {"n": "disks", "source": "from", "target": "to", "offset": "start", "state": "pos"}


def from_query(question: type[Schema], query: str) -> Arguments:
    return load(question, parse_qsl(query, keep_blank_values=True))


def with_body(question: type[Schema], arguments: Arguments, body: dict[str, Any]) -> Arguments:
    """Add a JSON object's members, and those of the `puzzle` in it."""
    members = []
    for name, value in body.items():
        if name.lower() != "puzzle":
            members.append((name, value))
        elif isinstance(value, dict):
            members += value.items()
        else:
            raise Problem('puzzle must be an object, such as {"disks":3}.', "puzzle")
    return merge(arguments, load(question, members))


def load(question: type[Schema], given: Iterable[tuple[str, Any]]) -> Arguments:
    values: dict[str, Any] = {}
    repeats = []
    for name, value in given:
        name = name.strip().lower()
        if name in values:
            repeats.append((name, value))
        else:
            values[name] = value
    if not values.keys() <= parameters(question).keys():
        raise _unknown(question, values)
    try:
        arguments: Arguments = _schema_for(question, tuple(values)).load(values)
    except ValidationError as error:
        raise Problem.by_field(error.messages_dict) from None
    if len(repeats) > _MAX_REPEATS:
        raise Problem(f"{repeats[0][0]} is given again and again. Give it once.", repeats[0][0])
    for repeat in repeats:
        arguments = merge(arguments, load(question, [repeat]))
    return arguments


def merge(first: Arguments, second: Arguments) -> Arguments:
    merged = first | second
    for name in first.keys() & second.keys():
        if name == "include":
            merged[name] = tuple(sorted({*first[name], *second[name]}))
        elif first[name] != second[name]:
            raise Problem(f"{name} is given twice, with different values. Give it once.", name)
    return merged


def looks_misspelt(question: type[Schema], name: str) -> bool:
    near = get_close_matches(shorten(name), parameters(question), 1, _LIKENESS)
    return bool(near) or name in _OTHER_NAMES


def check_required(question: type[Schema], arguments: Arguments) -> None:
    for name in _required(question):
        if name not in arguments:
            meaning = question().fields[name].metadata["description"]
            raise Problem(f"Add the parameter {name}. {meaning}", name)


@cache
def parameters(question: type[Schema]) -> dict[str, str]:
    """The schema's name for each public name."""
    return {field.data_key or name: name for name, field in question().fields.items()}


@cache
def _required(question: type[Schema]) -> list[str]:
    return [name for name, field in question().fields.items() if field.required]


@lru_cache(maxsize=512)
def _schema_for(question: type[Schema], names: tuple[str, ...]) -> Schema:
    """Marshmallow spends as long on an absent field as on a given one, so leave those out."""
    return question(only=[parameters(question)[name] for name in names])


def _unknown(question: type[Schema], names: Iterable[str]) -> Problem:
    known = parameters(question)
    errors = {}
    for name in islice((name for name in names if name not in known), _MAX_REPORTED):
        meant = _OTHER_NAMES[name] if _OTHER_NAMES.get(name) in known else name
        errors[shorten(name)] = [
            f"There is no such parameter here. {suggestion(meant, known, _LIKENESS)}"
        ]
    return Problem.by_field(errors)
