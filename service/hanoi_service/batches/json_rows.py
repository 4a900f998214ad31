"""Rows as JSON. Each is cut out before it is parsed, so that a bad one spoils no other."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from hanoi_service.batches import field_names
from hanoi_service.batches.batch_row import END_CHARACTERS, Clipped, Content, LongRow, RowText
from hanoi_service.errors import InputError, Malformed

_MARK = re.compile(r'"[^"]*"?|[][{},]')
_NAME = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,200}")\s*:\s*')
_LATER_NAME = re.compile(r',(?=\s*"[^"\\]*"\s*:)')
_OBJECTS = re.compile(r"\[\s*\{")
# An array of objects, or objects that are indented as jq prints them.
_ACROSS_LINES = re.compile(r"\[\s*(?:\{|\]\s*\Z)|\{\s*\n\s+\"")
_NEXT_OBJECT = re.compile(r"\s*\}\s*\{\s*\"")
_MAX_MEMBERS, _MAX_SHARED_CHARACTERS = 100, 200
_CUT_OFF = "The JSON is cut off, or this row lacks a closing mark. No row after it could be read."
_DECODER = json.JSONDecoder(strict=False)


class Wrapper(NamedTuple):
    """An object around the rows, as in {"disks":3,"results":[...]}."""

    shared: dict[str, Any]  # its short members before them
    rows_at: int


class _Member(NamedTuple):
    name: str
    start: int  # of its value
    stop: int | None  # None if the value does not end within the text
    value: Any = None

    @property
    def key(self) -> str:
        return field_names.folded(self.name)

    @property
    def is_a_setting(self) -> bool:
        """A wrapper's own `name` is no row's."""
        is_short = self.stop is not None and self.stop - self.start <= _MAX_SHARED_CHARACTERS
        return is_short and self.key not in (*field_names.IDS, *field_names.LISTS_OF_ROWS)

    def holds_rows(self, text: str) -> bool:
        return self.key in field_names.LISTS_OF_ROWS and bool(_OBJECTS.match(text, self.start))


def find_wrapper(start: str, answer_field: str) -> Wrapper | None:
    """A first row may hold a list too, but it also holds an answer, or another row follows it."""
    members = list(_members(start))
    lists = [member for member in members if member.holds_rows(start)]
    if not lists or field_names.first_step(answer_field) in (member.key for member in members):
        return None
    if (end := members[-1].stop) and _NEXT_OBJECT.match(start, end):
        return None
    rows = min(lists, key=lambda member: field_names.LISTS_OF_ROWS.index(member.key))
    before = members[: members.index(rows)]
    return Wrapper({one.name: one.value for one in before if one.is_a_setting}, rows.start)


def ignores_lines(start: str) -> bool:
    """Whether rows end elsewhere than lines do. `curl -d` sends any file as one line."""
    are_joined = "\n" not in start and start.startswith("{") and "}{" in start
    return are_joined or bool(_ACROSS_LINES.match(start))


def by_line(lines: Iterable[str], limit: int) -> Iterator[Content]:
    return (_row(line, limit) for line in lines if not line.isspace())


def values(pieces: Iterable[str], limit: int) -> Iterator[Content]:
    """The text of each item of an array, or of each object where there is no array around them."""
    return _rows(_parts(iter(pieces)), limit)


def wrapped(pieces: Iterator[str], limit: int) -> Iterator[Content]:
    """The same for a wrapper, from its list on. What follows the list is an object of its own."""
    after: list[str] = []
    yield from _rows(_parts(pieces, after), limit)
    if not after:
        return
    rest = values(chain(['{"":0'], after, pieces), limit)
    closing = next(rest)
    if isinstance(closing, str):
        for member in _members(closing):
            if member.key in field_names.PUZZLES:
                yield InputError(f"{member.name} came too late: put it before the rows.", "row")
            elif member.holds_rows(closing):
                yield InputError(f"Only one list is graded. Send {member.name} by itself.", "row")
    elif isinstance(closing, InputError):
        yield closing
    yield from rest


def _rows(parts: Iterable[tuple[str, bool | InputError]], limit: int) -> Iterator[Content]:
    text = RowText(limit)
    for part, ends in parts:
        text.add(part)
        if isinstance(ends, InputError):
            yield ends
        elif ends and (row := text.take()).strip():
            yield _row(row, limit)


def _row(text: str, limit: int) -> Content:
    if not isinstance(text, Clipped):
        return text.strip()
    first = {one.name: one.value for one in _members(text[:END_CHARACTERS]) if one.stop}
    return LongRow(first | _last_members(text[-END_CHARACTERS:]), limit)


def _members(text: str) -> Iterator[_Member]:
    """The first members of an object, of which the text may be only the beginning."""
    at = 0
    for _ in range(_MAX_MEMBERS):
        if not (found := _NAME.match(text, at)):
            return
        name, start = _DECODER.decode(found[1]), found.end()
        try:
            value, at = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            yield _Member(name, start, None)
            return
        yield _Member(name, start, at, value)


def _last_members(end: str) -> dict[str, Any]:
    """Of an object's last members, as many as are whole."""
    members: dict[str, Any] = {}
    commas = reversed([comma.end() for comma in _LATER_NAME.finditer(end)])
    for at in islice(commas, _MAX_MEMBERS):
        with suppress(ValueError, RecursionError):
            members = _DECODER.decode("{" + end[at:])
    return members


def _parts(
    pieces: Iterator[str], after: list[str] | None = None
) -> Iterator[tuple[str, bool | InputError]]:
    """The text between the outer array's own marks, and whether an item ends after it, or why not.

    Given `after`, it stops where that array ends, and leaves the rest of the piece there.
    """
    depth, in_array = 0, False
    for piece, marks in _marks(pieces):
        at = 0
        for index, mark in marks:
            if not depth and (mark in ",]" or (mark == "[" and not in_array)):
                yield piece[at:index], True
                at = index + 1
                if mark != ",":
                    in_array = mark == "["
                if after is not None and not in_array:
                    after.append(piece[at:])
                    return
            elif mark in "[{":
                depth += 1
            elif mark in "]}" and depth:
                depth -= 1
                if not depth:
                    yield piece[at : index + 1], True
                    at = index + 1
        yield piece[at:], False
    if depth or in_array:
        yield "", Malformed(_CUT_OFF, "row")
    else:
        yield "", True


def _marks(pieces: Iterable[str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each piece, with the places of its brackets and commas that lie outside strings."""
    carried = ""  # how the last piece ended: inside a string, and perhaps inside an escape
    for piece in pieces:
        masked = (carried + piece).replace("\\\\", "  ").replace('\\"', "  ")
        found = [(mark.start() - len(carried), mark[0]) for mark in _MARK.finditer(masked)]
        yield piece, [(index, mark) for index, mark in found if mark[0] != '"']
        # A line break ends a string too, so that a stray quote spoils only its own line.
        in_string = masked.count('"') % 2 and not masked.endswith("\n")
        carried = '"' + "\\" * masked.endswith("\\") if in_string else ""
