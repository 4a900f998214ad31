"""Rows in a JSON array, alone or in an object around it, read one at a time.

`json` finds where each row ends. ijson will not do: it refuses NaN and changes lone surrogates,
both of which Python itself writes.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from hanoi_service.batches.rows import IDS, PUZZLES, Content, first_step, folded
from hanoi_service.errors import InputError, Malformed
from hanoi_service.questions.json_text import json_row

PIECE = 64 * 1024  # characters

_LISTS_OF_ROWS = (  # the likeliest first
    "results",
    "rows",
    "records",
    "data",
    "items",
    "samples",
    "examples",
    "answers",
    "completions",
    "responses",
    "predictions",
    "puzzles",
)
_TOKEN = re.compile(r"[^\s,:\ufeff]")
_OBJECTS = re.compile(r"\[\s*\{")
_LONGEST_TOKEN = 16  # but for a string. This near to the end of what is held, one may be cut in two
_MAX_SETTINGS, _LONGEST_SETTING = 100, 200
_SKIMMER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, strict=False)  # it keeps little


def list_of_rows(head: str, answer_field: str) -> str | None:
    """The name of the list, if the text begins an object around the rows: {"results":[...]}.

    A first row may hold a list too, but it also holds an answer, or another row follows it.
    """
    stream, lists = _Stream([head]), []
    with suppress(InputError):  # the object goes on past the head
        for name in stream.names():
            if name == first_step(answer_field):
                return None
            if stream.is_at_rows(name):
                lists.append(name)
            stream.value()
        if stream.peek() == "{":
            return None
    return min(lists, key=_LISTS_OF_ROWS.index, default=None)


def rows(pieces: Iterable[str], list_name: str | None, shared: dict[str, Any]) -> Iterator[Content]:
    """The text of each row. The settings of an object around them are put into `shared`."""
    stream = _Stream(pieces)
    try:
        if list_name:
            yield from _wrapped(stream, list_name, shared)
        while token := stream.peek():
            yield from stream.items() if token == "[" else [stream.value()]
    except InputError as error:
        yield error


def _wrapped(stream: "_Stream", list_name: str, shared: dict[str, Any]) -> Iterator[Content]:
    names = stream.names()
    for name in names:
        if name == list_name and stream.peek() == "[":
            break
        text = stream.value()
        is_setting = len(text) <= _LONGEST_SETTING and name not in IDS + _LISTS_OF_ROWS
        if is_setting and len(shared) < _MAX_SETTINGS:
            shared[name] = json_row(text)
    yield from stream.items()
    for name in names:
        if name in PUZZLES:
            yield InputError(f"{name} came too late: put it before the rows.", "row")
        elif stream.is_at_rows(name):
            yield InputError(f"Only one list is graded. Send {name} by itself.", "row")
        stream.value()


class _Stream:
    """JSON that comes in pieces. Commas and colons between its values count as white space."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces, self._text, self._at = iter(pieces), "", 0

    def peek(self) -> str:
        """The first character of the next token, or nothing at the end."""
        while not (token := _TOKEN.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = token.start()
        return token[0]

    def is_at_rows(self, name: str) -> bool:
        return bool(name in _LISTS_OF_ROWS and self.peek() and _OBJECTS.match(self._text, self._at))

    def items(self, closing: str = "]") -> Iterator[str]:
        self.peek()
        self._at += 1
        while self.peek() != closing:
            yield self.value()
        self._at += 1

    def names(self) -> Iterator[str]:
        """Of an object's members. After each, the caller takes its value."""
        return (folded(json_row(name)) for name in self.items("}"))

    def value(self) -> str:
        self.peek()
        while True:
            end, fault = self._skim()
            if end + _LONGEST_TOKEN < len(self._text) or not self._read_on():
                break
        if fault:
            detail = f"The JSON is broken or cut off in this row: {fault}."
            raise Malformed(f"{detail} No row after it could be read.", "row")
        start, self._at = self._at, end
        return self._text[start:end]

    def _skim(self) -> tuple[int, str]:
        """How far the next value can be read, and why no further if it is not whole."""
        try:
            return _SKIMMER.raw_decode(self._text, self._at)[1], ""
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated"):
                return len(self._text), "A string is never closed"
            return error.pos, error.msg.removesuffix(" at")
        except RecursionError:
            return self._at, "It is nested too deeply"

    def _read_on(self) -> bool:
        """Doubles what is held, so that a long value is skimmed in linear time."""
        more = list(islice(self._pieces, 1 + (len(self._text) - self._at) // PIECE))
        if more:
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(more)
