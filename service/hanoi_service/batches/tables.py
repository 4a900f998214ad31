"""A file as a table: its rows, in whichever format, and what the first of them show about it."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, dropwhile, islice
from typing import IO, Any, NamedTuple

from hanoi_service.batches import csv_rows, json_rows
from hanoi_service.batches.rows import (
    ANSWERS,
    IDS,
    NO_FIELDS,
    PARAMETERS,
    PUZZLES,
    BatchRow,
    Content,
    Fields,
    folded,
    holds_moves,
)
from hanoi_service.batches.user_file import UserFile, kind_of
from hanoi_service.errors import InputError, shorten
from hanoi_service.reading.chats import is_chat
from hanoi_service.reading.scope import decoded

NOT_UTF8 = 'is not UTF-8, so its accents are garbled. In Excel, save it as "CSV UTF-8".'
TABLE_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")

_HEAD_PIECES, _HEAD_LINES = 16, 100
_UNDECODED = re.compile("[\udc80-\udcff]")
_LINE = re.compile(r"\s*\n|.+\n?")  # blank lines come as one, since there may be millions
_NOT_BY_LINE = re.compile(
    r"""(?x) \[ \s* (?: \{ | \] \s* \Z )    # an array of objects
    | \{ \s* \n [ \t]+ "                    # objects that are indented, as jq prints them
    | (?! .* \n ) \{ .* \}\{                # NDJSON without its line breaks, from curl -d"""
)

_SAMPLED_BYTES, _SAMPLED_ROWS, _MAX_FIELDS, _MAX_DEPTH = 16 * 2**20, 100, 200, 3
# The fields of a row that is one move or one message, rather than a whole answer.
_MOVES = ({"from", "to"}, {"source", "target"}, {"disk"}, {"move"}, {"step"}, {"state"})
_MESSAGES = ({"role", "content"}, {"role", "parts"})
_NO_ANSWER = re.compile(r"prompt|question|instruction|timestamp|e-?mail")
# Not any field with "name" in it: a model_name is shared by many rows.
_PERSON = r"(your|full|first|last|sur|user|student|pupil)[ _]?(name|id)|pupil|author"
_DISKS = r"n|(.*\.)?((n|num|number|no|total).?(of.?)?)?(dis[kc]|ring)(s|s?.?count)"


class RowTable(NamedTuple):
    rows: Iterator[Content]
    shared: Fields = NO_FIELDS  # from an object around the rows, once the first has been read
    is_list: bool = True  # rather than objects that stand by themselves


def table_in(
    file: IO[bytes], answer_field: str | None, if_garbled: Callable[[], object] = tuple
) -> RowTable:
    """Refuses a file of no known format at once. With no `answer_field`, a header is guessed."""
    rest = dropwhile(str.isspace, _pieces(file, if_garbled))
    head = "".join(islice(rest, _HEAD_PIECES))
    start, pieces = head.lstrip(), chain([head], rest)
    is_object = start.startswith("{")
    list_name = json_rows.list_of_rows(start, answer_field or "moves") if is_object else None
    if list_name or _NOT_BY_LINE.match(start):
        shared: dict[str, Any] = {}
        rows = json_rows.rows(pieces, list_name, shared)
        return RowTable(rows, shared, bool(list_name) or not is_object)
    by_line = RowTable((line for line in _lines(pieces) if not line.isspace()), is_list=False)
    if is_object or not start:
        return by_line
    lines = list(islice(_lines([head]), _HEAD_LINES))
    if "\n" in start and (header := csv_rows.find_header(lines, answer_field)):
        return RowTable(csv_rows.rows(islice(_lines(pieces), header.lines, None), header))
    if kind := kind_of(start):
        raise InputError(kind, "body")
    # A first row that is no object must not lose the others.
    if any(line.lstrip().startswith("{") for line in lines):
        return by_line
    if start.startswith("["):
        return RowTable(json_rows.rows(pieces, None, {}))
    first_line = shorten(start.partition("\n")[0].strip(), 100)
    detail = f"This is neither NDJSON, nor a JSON array, nor CSV with the column {answer_field}:"
    garbled = f" It {NOT_UTF8}" if "\ufffd" in head else ""
    raise InputError(f"{detail} it begins {first_line!r}.{garbled}", "body", "answer_field")


def _pieces(file: IO[bytes], if_garbled: Callable[[], object]) -> Iterator[str]:
    with decoded(file) as text:
        if text.encoding.startswith("utf-8"):
            # Models write U+FFFD themselves, so that would not show a wrong encoding.
            text.reconfigure(errors="surrogateescape")  # type: ignore[attr-defined]
        for piece in iter(partial(text.read, json_rows.PIECE), ""):
            if not piece.isascii() and _UNDECODED.search(piece):
                if_garbled()
                piece = _UNDECODED.sub("\ufffd", piece)
            yield piece


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for piece in pieces:
        lines, end, rest = piece.rpartition("\n")
        if end:
            whole, held = "".join([*held, lines, end]), []
            yield from map(re.Match.group, _LINE.finditer(whole))
        held.append(rest)
    yield from _LINE.findall("".join(held))


class Sample:
    """The fields of a file's first rows. It has none if it is no table, or is a pipe."""

    def __init__(self, file: UserFile) -> None:
        self.columns: dict[str, list[Any]] = {}  # a nested field's name is a dotted path
        self._file, rows, self._is_list = file, [], True
        with suppress(InputError):
            start = b"" if file.flaw or file.is_stream else file.read(_SAMPLED_BYTES)
            table = table_in(io.BytesIO(start), None)
            self._is_list = table.is_list
            for content in islice(table.rows, _SAMPLED_ROWS):
                with suppress(InputError):
                    rows.append(BatchRow(content, shared=table.shared).parsed())
        for row in rows:
            self._note(row)
        self.names = set(map(folded, self.columns))
        self._is_one_object = len(rows) == 1 and not self._is_list
        self._are_replies = any(row.keys() & {"custom_id", "key"} and is_chat(row) for row in rows)

    @property
    def is_table(self) -> bool:
        """Whether each row is a whole answer. One answer may be CSV or JSON too.

        A file that the user has named is taken at its word. One that was handed in must show it.
        """
        has_answer = not self.names.isdisjoint(ANSWERS)
        suffix = self._file.suffix if self._file.name else ".jsonl"
        if self._are_replies:
            return True
        if not has_answer and any(part <= self.names for part in _MOVES + _MESSAGES):
            return False
        if self._file.is_own and suffix in (".jsonl", ".ndjson"):
            return bool(self.names)
        if self._is_one_object:
            return False
        if has_answer and not self.names.isdisjoint(IDS + PUZZLES):
            return True
        shows_moves = any(map(self._holds_moves, self.answer_fields))
        return suffix in TABLE_SUFFIXES and (shows_moves or (has_answer and self._file.is_own))

    @property
    def answer_fields(self) -> list[str]:
        """Those with a usual name, then any that hold several moves, or else all that might."""
        if self._are_replies:
            return []
        known = {*ANSWERS, *PUZZLES, *PARAMETERS, *map(folded, self.id_fields)}
        others = [
            name
            for name in self.columns
            if folded(name) not in known and not _NO_ANSWER.search(folded(name))
        ]
        long = list(filter(self._holds_moves, others))
        holders = {name.rpartition(".")[0] for name in long}
        return [name for name in self._called(*ANSWERS) if name not in holders] + long or others

    @property
    def disks_fields(self) -> list[str]:
        """Only `disks` and its plain synonyms: a `size` may be a model's."""
        return self._called("disks", _DISKS)

    @property
    def id_fields(self) -> list[str]:
        return self._called(*IDS, _PERSON)

    def _called(self, *patterns: str) -> list[str]:
        """In the order of the patterns. A field that fits two comes twice."""
        return [
            name for one in patterns for name in self.columns if re.fullmatch(one, folded(name))
        ]

    def _holds_moves(self, name: str) -> bool:
        return any(map(holds_moves, self.columns[name]))

    def _note(self, fields: Fields, path: str = "") -> None:
        for name, value in fields.items():
            if path + name not in self.columns and len(self.columns) >= _MAX_FIELDS:
                return
            self.columns.setdefault(path + name, []).append(value)
            is_nest = isinstance(value, Mapping) and not holds_moves(value)
            if is_nest and path.count(".") + 1 < _MAX_DEPTH:
                self._note(value, f"{path}{name}.")
