"""From a row of a batch to the arguments of /verify."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from hanoi_service.batches.batch_row import BatchRow, LongRow
from hanoi_service.batches.field_names import ANSWERS, IDS, first_step, folded
from hanoi_service.batches.user_file import UserFile
from hanoi_service.errors import InputError, shorten
from hanoi_service.grading.question import VerifyInput, VerifyQuestion
from hanoi_service.questions.fields import given_twice, int_if_whole, is_blank
from hanoi_service.questions.json_text import json_row
from hanoi_service.questions.loading import Arguments, load, parameters
from hanoi_service.reading.chats import is_chat

_FIELDS = parameters(VerifyInput)
PARAMETERS = _FIELDS.keys() - {"moves", "include", "turns"}  # in logs, turns is a count
MISSING = object()

# A row that says one of these sets aside the defaults that say the same in another way.
_REPLACES = {"pos": ("disks", "from"), "goal": ("disks", "to"), "from": ("pos",), "to": ("goal",)}
_LISTS = ("disk_names", "peg_names")  # in which 1,0 is no number
_WHOLE_FLOAT = re.compile(r"([0-9]+)[.,]00?")  # pandas saves a column that has a gap like this
_INDEX = re.compile(r"-?[0-9]{1,9}")
_MAX_NAMED = 12


def parsed(row: BatchRow) -> Mapping[Any, Any]:
    content = row.content
    if isinstance(content, InputError):
        raise content
    if isinstance(content, LongRow):
        content = content.fields
    elif isinstance(content, UserFile):
        content = {"moves": content}
    elif isinstance(content, str):
        content = json_row(content)
    if not isinstance(content, Mapping):
        raise InputError('A row must be an object, such as {"disks":1,"moves":"A -> C"}.', "row")
    return {**row.shared, **content} if row.shared else content


def fields_of(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The row by lower-case names, with those of a nested `puzzle`."""
    fields = {folded(name): value for name, value in row.items()}
    if len(fields) < len(row):
        for written, value in row.items():
            if (name := folded(written)) in PARAMETERS and value != fields[name]:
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


def row_question(fields: dict[str, Any], defaults: Arguments) -> VerifyQuestion:
    own = {
        name: value if name in _LISTS else plain(value)
        for name, value in fields.items()
        if name in PARAMETERS and not is_empty(value)
    }
    replaced = [other for name in own for other in _REPLACES.get(name, ())]
    kept = {name: value for name, value in defaults.items() if name not in replaced}
    question: VerifyQuestion = load(VerifyInput, kept | own)
    return question


def value_at(fields: dict[str, Any], path: str) -> Any:
    """The field of that name, or else what a dotted path leads to, or else MISSING."""
    value = fields.get(folded(path), MISSING)
    if value is not MISSING or "." not in path:
        return value
    value = fields
    for step in path.split("."):
        value = _member(value, step)
    return value


def _member(holder: Any, step: str) -> Any:
    if isinstance(holder, Mapping):
        alike = (value for name, value in holder.items() if folded(name) == folded(step))
        return holder[step] if step in holder else next(alike, MISSING)
    if isinstance(holder, list | tuple) and _INDEX.fullmatch(step):
        return holder[int(step)] if -len(holder) <= int(step) < len(holder) else MISSING
    return MISSING


def id_of(fields: dict[str, Any], id_field: str | None) -> Any:
    if id_field:
        return None if is_empty(value := value_at(fields, id_field)) else value
    for name in IDS:
        if not is_empty(fields.get(name)):
            return fields[name]
    return fields["key"] if "key" in fields and is_chat(fields) else None  # as Gemini calls it


def answer_of(row: Mapping[Any, Any], fields: dict[str, Any], answer_field: str | None) -> Any:
    """An empty cell is an empty answer, as is a path that breaks off: the model gave no reply."""
    name = answer_field or "moves"
    answer = row[name] if name in row else value_at(fields, name)
    if answer is MISSING and not answer_field and _is_a_reply(row, fields):
        return row
    if answer is MISSING and first_step(name) not in fields:
        raise _no_answer(row, fields, name)
    if isinstance(answer, Mapping) and all(map(_is_column, row.values())):
        raise InputError(f'{name} is a whole column. Save with orient="records" in pandas.', name)
    return "" if is_empty(answer) else answer


def _is_a_reply(row: Mapping[Any, Any], fields: dict[str, Any]) -> bool:
    """As a line of a provider's batch is, but not a row with a `role` beside its `completion`."""
    return is_chat(row) and not any(isinstance(fields.get(name), str) for name in ANSWERS)


def _no_answer(row: Mapping[Any, Any], fields: dict[str, Any], name: str) -> InputError:
    detail = f"This row has no field {name}, only: {listed(row)}."
    detail += " Name the answer's in answer_field."
    if PARAMETERS.isdisjoint(fields) and {list, dict} & set(map(type, row.values())):
        detail += ' If it holds the rows, send their list alone: orient="records" in pandas.'
    return InputError(detail, "answer_field")


def _is_column(value: Any) -> bool:
    """pandas saves a table as an object of these, unless told otherwise."""
    return isinstance(value, Mapping) and bool(value) and all(str(key).isdigit() for key in value)


def listed(names: Iterable[Any]) -> str:
    return ", ".join(shorten(str(name)) for name in islice(names, _MAX_NAMED))


def is_empty(value: Any) -> bool:
    return value is MISSING or is_blank(value)


def plain(value: Any) -> Any:
    """The value without the `.0` that a table may have added to it."""
    if isinstance(value, str):
        return whole[1] if (whole := _WHOLE_FLOAT.fullmatch(value)) else value
    return int_if_whole(value)
