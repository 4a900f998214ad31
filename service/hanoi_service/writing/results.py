"""Each result is described once, as a class with typed members.

The types say how it is sent as JSON, and `web/openapi.py` documents it from the same types and the
`Attributes` of the docstring. A class that is called `…Schema` only describes what is written
directly, for speed, and the tests hold that to it.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from hanoi_service.writing.names import decimal

_Type = TypeVar("_Type")

# Beside a type, a pattern says that it is sent as such a string, and a tuple lists its values.
Big: TypeAlias = Annotated[int, "^[0-9]+$"]  # may pass 2^53, where JavaScript would round it
Letter: TypeAlias = Annotated[str, "^[A-Z]$"]  # a peg
Letters: TypeAlias = Annotated[str, "^[A-Z]*$"]  # the peg of each disk, smallest first

OMITTED, NULLABLE, UNSENT = object(), object(), object()
# A member that is left out while it has its default value, or is None and has no default.
Omitted: TypeAlias = Annotated[_Type, OMITTED]
# The same, for one that a request asks for, and that may then be null.
Asked: TypeAlias = Annotated[_Type | None, OMITTED, NULLABLE]


class SentMember(NamedTuple):
    attribute: str
    name: str  # in JSON
    hint: Any
    is_omitted: bool
    default: Any
    convert: Callable[[Any], Any] | None


def public(kind: type[_Type]) -> type[_Type]:
    """A pickle names the class as `hanoi_service.Name`, so its file is free to move."""
    kind.__module__ = "hanoi_service"
    return kind


def to_dict(result: Any, kind: type | None = None) -> dict[str, Any]:
    """The result as JSON holds it. `kind` describes one whose own class does not."""
    sent = {}
    for attribute, name, _, is_omitted, default, convert in members_of(kind or type(result)):
        value = getattr(result, attribute)
        if not (is_omitted and value == default):
            sent[name] = convert(value) if convert and value is not None else value
    return sent


@cache
def members_of(kind: type) -> list[SentMember]:
    members = []
    for attribute, hint in get_type_hints(kind, include_extras=True).items():
        marks = getattr(hint, "__metadata__", ())
        if UNSENT not in marks:
            name, default = (
                attribute.rstrip("_"),
                getattr(kind, "_field_defaults", {}).get(attribute),
            )
            members.append(
                SentMember(attribute, name, hint, OMITTED in marks, default, _converter(hint))
            )
    return members


def is_result(hint: Any) -> bool:
    return isinstance(hint, type) and hint.__module__.startswith("hanoi_service")


def _converter(hint: Any) -> Callable[[Any], Any] | None:
    """None for a type that JSON holds as it is."""
    if hint == Big:
        return decimal
    if is_result(hint):
        return partial(to_dict, kind=hint)
    convert = _converter(inner[0]) if (inner := get_args(hint)) else None
    if convert and get_origin(hint) in (list, tuple):
        return lambda items: list(map(convert, items))
    return convert
