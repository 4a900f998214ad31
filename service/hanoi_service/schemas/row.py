"""From a row of a batch to the arguments of /verify."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from hanoi_service.errors import InputError, shorten
from hanoi_service.schemas.fields import int_if_whole
from hanoi_service.schemas.loading import Arguments, given_twice, load, parameters
from hanoi_service.schemas.verify import VerifyInput

PARAMETERS = parameters(VerifyInput).keys() - {"moves", "include"}
# A row that says one of these sets aside the defaults that say the same in another way.
_REPLACES = {"pos": ("disks", "from"), "goal": ("disks", "to"), "from": ("pos",), "to": ("goal",)}
_WHOLE_FLOAT = re.compile(r"([0-9]+)[.,]00?")  # pandas saves a column that has a gap like this
_MAX_NAMED = 12


def fields_of(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The row by lower-case names, with those of a nested `puzzle`."""
    fields = {str(name).strip().lower(): value for name, value in row.items()}
    if len(fields) < len(row):
        for written, value in row.items():
            if (name := str(written).strip().lower()) in PARAMETERS and value != fields[name]:
                raise given_twice(name)
    if isinstance(nested := fields.get("puzzle"), Mapping):
        for name, value in fields_of({**nested, "puzzle": None}).items():
            if name in PARAMETERS and is_empty(fields.get(name)):
                fields[name] = value
            elif name in PARAMETERS and not is_empty(value) and str(value) != str(fields[name]):
                raise InputError(f"{name} is in the row and in its puzzle, and they differ.", name)
    if "from_" in fields:
        fields.setdefault("from", fields["from_"])
    return fields


def row_arguments(fields: dict[str, Any], defaults: Arguments) -> Arguments:
    given = tuple(
        [
            (name, one := plain(value), type(one))
            for name, value in fields.items()
            if name in PARAMETERS and not is_empty(value)
        ]
    )
    is_small = all(kind is int or (kind is str and len(one) < 100) for _, one, kind in given)
    own = (_load_repeated if is_small else _load)(given)
    if not defaults:
        return own
    replaced = [other for name in own for other in _REPLACES.get(name, ())]
    return {name: value for name, value in defaults.items() if name not in replaced} | own


def answer_of(row: Mapping[Any, Any], fields: dict[str, Any], name: str) -> Any:
    """An empty cell is an empty answer, as when a model gave no reply."""
    if name.lower() not in fields:
        names = ", ".join([shorten(str(name)) for name in list(row)[:_MAX_NAMED]])
        detail = f"This row has no field {name}, only: {names}. Name the answer's in answer_field."
        if PARAMETERS.isdisjoint(fields) and {list, dict} & set(map(type, row.values())):
            detail += ' If it holds the rows, send their list alone: orient="records" in pandas.'
        raise InputError(detail, "answer_field")
    answer = row[name] if name in row else fields[name.lower()]
    messages = answer if isinstance(answer, list) else [answer]
    if messages and all(isinstance(one, Mapping) and "role" in one for one in messages):
        return _reply(messages)
    if not isinstance(answer, Mapping):
        return "" if is_empty(answer) else answer
    if answer and all(str(key).isdigit() for key in answer):
        raise InputError(f'{name} is a whole column. Save with orient="records" in pandas.', name)
    return json.dumps(answer, default=str, skipkeys=True)  # a model's structured output


def _reply(messages: list[Mapping[str, Any]]) -> Any:
    """What the assistant said last in a chat. Its content is text, or parts that may have some."""
    said = [one.get("content") for one in messages if one["role"] == "assistant"]
    if said and isinstance(said[-1], list):
        return "\n".join(str(part.get("text") or "") for part in said[-1] if isinstance(part, dict))
    return (said and said[-1]) or ""


def is_empty(value: Any) -> bool:
    """A missing value is null in JSON, blank in CSV and NaN in pandas."""
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or (isinstance(value, float) and value != value)


def plain(value: Any) -> Any:
    """The value without the `.0` that a table may have added to it."""
    if isinstance(value, str):
        return whole[1] if (whole := _WHOLE_FLOAT.fullmatch(value)) else value
    return int_if_whole(value)


def _load(given: tuple[tuple[str, Any, type], ...]) -> Arguments:
    return load(VerifyInput, [(name, value) for name, value, _ in given])


_load_repeated = lru_cache(maxsize=4096)(_load)  # many answers to one puzzle are the usual case
