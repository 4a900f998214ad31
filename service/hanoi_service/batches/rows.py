"""A row of a batch: what it can be, and how its fields give an id, a puzzle and an answer."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.errors import InputError, shorten
from hanoi_service.grading.question import VerifyInput
from hanoi_service.grading.verdict import Mistake
from hanoi_service.questions.fields import given_twice, int_if_whole, is_blank
from hanoi_service.questions.json_text import json_row
from hanoi_service.questions.loading import Arguments, parameters
from hanoi_service.reading.chats import Chat, is_chat
from hanoi_service.reading.objects import unpacked

# What fields are usually called, the likeliest first.
IDS = ("id", "custom_id", "name", "student")
PUZZLES = ("disks", "pos", "goal", "puzzle")
ANSWERS = (
    "moves",
    "completion",
    "response",
    "reply",
    "output",
    "prediction",
    "generation",
    "filtered_resps",
    "messages",
    # Beside any of the others, these tend to be the answer key.
    "answer",
    "solution",
)
PARAMETERS = parameters(VerifyInput).keys() - {"moves", "include", "turns"}  # a count, in logs
MISSING = object()

# A row that says one of these sets aside the defaults that say the same in another way.
_REPLACES = {"pos": ("disks", "from"), "goal": ("disks", "to"), "from": ("pos",), "to": ("goal",)}
_LISTS = ("disk_names", "peg_names")  # in which 1,0 is no number
_WHOLE_FLOAT = re.compile(r"([0-9]+)[.,]00?")  # pandas saves a column that has a gap like this
_INDEX = re.compile(r"-?[0-9]{1,9}")
_RANGE = re.compile(r" *[0-9]+ *-")
_PEG = re.compile(r"\b(?:[A-H]{1,2}|[0-9])\b")
_PEGS_OF_TWO_MOVES, _LONGER_THAN_A_MOVE = 4, 80
_MAX_NAMED = 12

Fields: TypeAlias = Mapping[Any, Any]
NO_FIELDS: Fields = {}


# JSON stays text, for whichever process grades it to parse. An error says why a row is broken.
Content: TypeAlias = Fields | str | InputError


class BatchRow(NamedTuple):
    content: Content
    file: str = ""
    shared: Fields = NO_FIELDS  # the fields that its file gives to all its rows
    added: Fields = NO_FIELDS  # to its fields and its result: `student`, where a file is one answer
    # In place of its answer: why it is `unread` whatever its puzzle, or why it is a problem.
    failure: Mistake | InputError | None = None

    @property
    def size(self) -> int:
        """How much text a row from a file holds."""
        if isinstance(self.content, dict) and not self.failure:
            return sum(map(len, self.content.values()))
        return len(self.content) if isinstance(self.content, str) else 0

    def parsed(self) -> Fields:
        content = self.content
        if isinstance(content, InputError):
            raise content
        if isinstance(content, str):
            content = json_row(content)
        if not isinstance(content, Mapping):
            detail = 'A row must be an object, such as {"disks":1,"moves":"A -> C"}.'
            raise InputError(detail, "row")
        return {**self.shared, **content}


def folded(name: object) -> str:
    """Names are compared without regard to letter case, spacing or line breaks."""
    return " ".join(str(name).split()).lower()


def first_step(path: str) -> str:
    return folded(path).partition(".")[0]


def fields_of(row: Fields, ignored: Collection[str]) -> dict[str, Any]:
    """The row by lower-case names, with the parameters of a nested `puzzle`."""
    fields = {folded(name): value for name, value in row.items()}
    if len(fields) < len(row):
        for written, value in row.items():
            name = folded(written)
            if name in PARAMETERS and name not in ignored and value != fields[name]:
                raise given_twice(name)
    if isinstance(nested := fields.get("puzzle"), Mapping) and "puzzle" not in ignored:
        inner = fields_of({**nested, "puzzle": None}, ignored)
        for name, value in parameters_in(inner, ignored).items():
            if is_empty(fields.get(name)):
                fields[name] = value
            elif str(value) != str(plain(fields[name])):
                raise InputError(f"{name} is in the row and in its puzzle, and they differ.", name)
    if "from_" in fields and "from_" not in ignored:
        fields.setdefault("from", fields["from_"])
    return fields


def parameters_in(fields: Fields, ignored: Collection[str]) -> Arguments:
    """`lines` is one only as a range. A bare number is the user's own count."""
    return {
        name: value if name in _LISTS else plain(value)
        for name, value in fields.items()
        if name in PARAMETERS and name not in ignored and not is_empty(value)
        if name != "lines" or _RANGE.match(str(value))
    }


def overridden(defaults: Arguments, own: Arguments) -> Arguments:
    replaced = [other for name in own for other in _REPLACES.get(name, ())]
    return {name: value for name, value in defaults.items() if name not in replaced} | own


def object_at(fields: Fields, path: str) -> Fields:
    """A table that was flattened has it as columns, such as `doc.disks` and `doc.pos`."""
    if isinstance(nested := value_at(fields, path), Mapping):
        return nested
    start = f"{path}."
    return {name.removeprefix(start): fields[name] for name in fields if name.startswith(start)}


def value_at(fields: Fields, path: str) -> Any:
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


def id_of(fields: Fields, id_field: str | None) -> Any:
    if id_field:
        return None if is_empty(value := value_at(fields, id_field)) else value
    for name in IDS:
        if not is_empty(fields.get(name)):
            return fields[name]
    return fields["key"] if "key" in fields and is_chat(fields) else None  # as Gemini calls it


def answer_of(row: Fields, fields: Fields, answer_field: str | None) -> Any:
    """An empty cell is an empty answer, as is a path that breaks off: the model gave no reply."""
    name = answer_field or "moves"
    answer = row[name] if name in row else value_at(fields, name)
    if answer is MISSING and not answer_field and _is_a_reply(row, fields):
        return row
    # What the name leads to in a provider's failed line. A user's own empty cell is "".
    is_remnant = isinstance(answer, Mapping) and not holds_moves(answer)
    if is_remnant or (is_empty(answer) and (answer != "" or "." in name)):
        refuse_failure(row)
    if answer is MISSING and first_step(name) not in fields:
        raise _no_answer(row, fields, name)
    if isinstance(answer, Mapping) and all(map(_is_column, row.values())):
        raise InputError(f'{name} is a whole column. Save with orient="records" in pandas.', name)
    return "" if is_empty(answer) else _lone_text(answer)


def refuse_failure(said: Any) -> None:
    """A provider's failure is not the model's, so it is a problem and gets no score."""
    chat = unpacked(said, only_chats=True)
    if isinstance(chat, Chat) and chat.failure:
        raise InputError(f"The provider gave no reply: {shorten(chat.failure, 500)}", "row")


def _lone_text(answer: Any) -> Any:
    """lm-eval keeps a reply in a list of one, or in two such lists."""
    match answer:
        case [str(text)] | [list([str(text)])]:
            return text
    return answer


def _is_a_reply(row: Fields, fields: Fields) -> bool:
    """As a line of a provider's batch is, but not a row with a `role` beside its `completion`."""
    return is_chat(row) and not any(isinstance(fields.get(name), str) for name in ANSWERS)


def _no_answer(row: Fields, fields: Fields, name: str) -> InputError:
    detail = f"This row has no field {name}, only: {listed(row)}."
    detail += " Name the answer's in answer_field."
    if PARAMETERS.isdisjoint(fields) and {list, dict} & set(map(type, row.values())):
        detail += ' If it holds the rows, send their list alone: orient="records" in pandas.'
    return InputError(detail, "answer_field")


def _is_column(value: Any) -> bool:
    """pandas saves a table as an object of these, unless told otherwise."""
    return isinstance(value, Mapping) and bool(value) and all(str(key).isdigit() for key in value)


def holds_moves(cell: Any) -> bool:
    """Several, as far as shows without reading them. One move may be a step of a single answer."""
    if isinstance(cell, Mapping):
        return is_chat(cell) or "moves" in cell
    text = str(cell)
    return len(text) > _LONGER_THAN_A_MOVE or len("".join(_PEG.findall(text))) >= _PEGS_OF_TWO_MOVES


def listed(names: Iterable[Any]) -> str:
    return ", ".join(shorten(str(name)) for name in islice(names, _MAX_NAMED))


def is_empty(value: Any) -> bool:
    return value is MISSING or is_blank(value)


def plain(value: Any) -> Any:
    """The value without the `.0` that a table may have added to it."""
    if isinstance(value, str):
        return whole[1] if (whole := _WHOLE_FLOAT.fullmatch(value)) else value
    return int_if_whole(value)
