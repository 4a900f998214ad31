"""What the first rows of a file show: whether they are answers, and what their fields are for."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from itertools import islice
from pathlib import PurePath
from typing import Any

from hanoi_service.batches.batch_row import BatchRow
from hanoi_service.batches.cells import looks_like_moves
from hanoi_service.batches.field_names import ANSWERS, IDS, PUZZLES, folded
from hanoi_service.batches.row_fields import PARAMETERS, is_empty, parsed, plain
from hanoi_service.batches.tables import RowFile
from hanoi_service.batches.user_file import UserFile
from hanoi_service.errors import InputError
from hanoi_service.reading.chats import is_chat

_BY_LINE = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (*_BY_LINE, ".json", ".csv", ".tsv")

_SAMPLED_ROWS, _SAMPLED_CHARACTERS, _ROW_LIMIT = 100, 2**20, 4 * 2**20
_MAX_FIELDS, _MAX_DEPTH = 200, 3
# The fields of a row that is one move or one message, rather than a whole answer.
_MOVE_FIELDS = ({"from", "to"}, {"source", "target"}, {"disk"}, {"move"}, {"step"}, {"state"})
_PARTS = (*_MOVE_FIELDS, {"role", "content"}, {"role", "parts"})
_NO_ANSWER = re.compile(r"prompt|question|instruction|timestamp|e-?mail")
# Not any field with "name" in it: a model_name is shared by many rows.
_PERSON = re.compile(r"(your|full|first|last|sur|user|student|pupil)[ _]?(name|id)|pupil|author")
_SIZE = re.compile(r"dis[kc]|ring|size|height|\bn$")


class Sample:
    """The first rows of a file. It has none unless it can be read as a table."""

    def __init__(self, file: UserFile) -> None:
        self.columns: dict[str, list[Any]] = {}  # a nested field's name is a dotted path
        self._suffix = PurePath(file.name).suffix.lower() if file.name else ".jsonl"
        self._rows, self._is_list, self._are_replies = 0, True, False
        with (
            suppress(InputError, OSError),
            file.open() as opened,
            closing(RowFile(opened, None, _ROW_LIMIT)) as table,
        ):
            self._is_list = table.is_list
            self._read(BatchRow(content, shared=table.shared) for content in table.rows)
        self._names = set(map(folded, self.columns))

    @property
    def answer_fields(self) -> list[str]:
        """Those with a usual name, then any that hold several moves, or else all that might."""
        if self._are_replies:
            return []
        usual, ids = self._called(ANSWERS), self.id_fields
        others = [
            name
            for name in self.columns
            if folded(name) not in (*ANSWERS, *PUZZLES, *PARAMETERS)
            and name not in ids
            and not _NO_ANSWER.search(folded(name))
        ]
        long = [name for name in others if any(map(_holds_several_moves, self.columns[name]))]
        holders = {name.rpartition(".")[0] for name in long}
        likely = [name for name in usual if name not in holders] + long
        return likely or others

    @property
    def disks_fields(self) -> list[str]:
        sizes = [name for name in self.columns if _SIZE.search(folded(name))]
        whole = [name for name in sizes if _are_whole_numbers(self.columns[name])]
        return sorted(whole, key=lambda name: folded(name) != "disks")

    @property
    def id_fields(self) -> list[str]:
        people = [name for name in self.columns if _PERSON.fullmatch(folded(name))]
        return self._called(IDS) + people

    @property
    def sets_parameters(self) -> bool:
        return not self._names.isdisjoint((*PARAMETERS, *PUZZLES, "from_"))

    @property
    def is_surely_rows(self) -> bool:
        """Each row holds a whole answer, so the file is not one."""
        if self._are_replies:
            return True
        if self._is_one_object:
            return False
        if self._has_usual_answer and not self._names.isdisjoint((*IDS, *PUZZLES)):
            return True
        if self._suffix not in TABLE_SUFFIXES or self._are_parts:
            return False
        cells = (cell for name in self.answer_fields for cell in self.columns[name])
        return any(map(_holds_several_moves, cells))

    @property
    def is_likely_rows(self) -> bool:
        """Or its names say so. A reply in JSON is one object, and must not name its own puzzle."""
        if self.is_surely_rows:
            return True
        if self._suffix in _BY_LINE:
            return bool(self._names) and not self._are_parts
        return self._suffix in TABLE_SUFFIXES and self._has_usual_answer and not self._is_one_object

    @property
    def _is_one_object(self) -> bool:
        return self._rows == 1 and not self._is_list

    @property
    def _has_usual_answer(self) -> bool:
        return not self._names.isdisjoint(ANSWERS)

    @property
    def _are_parts(self) -> bool:
        return not self._has_usual_answer and any(part <= self._names for part in _PARTS)

    def _called(self, usual: tuple[str, ...]) -> list[str]:
        return [name for known in usual for name in self.columns if folded(name) == known]

    def _read(self, rows: Iterator[BatchRow]) -> None:
        size = 0
        for row in islice(rows, _SAMPLED_ROWS):
            with suppress(InputError):
                given = parsed(row)
                self._rows += 1
                self._are_replies |= is_chat(given) and bool({"custom_id", "key"} & given.keys())
                self._note(given)
            size += row.size
            if size >= _SAMPLED_CHARACTERS and self._rows > 1:
                return

    def _note(self, fields: Mapping[str, Any], path: str = "") -> None:
        for name, value in fields.items():
            if path + name not in self.columns and len(self.columns) >= _MAX_FIELDS:
                return
            self.columns.setdefault(path + name, []).append(value)
            is_nest = isinstance(value, Mapping) and not _holds_several_moves(value)
            if is_nest and path.count(".") + 1 < _MAX_DEPTH:
                self._note(value, f"{path}{name}.")


def _holds_several_moves(cell: Any) -> bool:
    if isinstance(cell, Mapping):
        return is_chat(cell) or "moves" in cell
    return looks_like_moves(str(cell))


def _are_whole_numbers(cells: list[Any]) -> bool:
    filled = [str(plain(cell)).strip() for cell in cells if not is_empty(cell)]
    return bool(filled) and all(map(str.isdecimal, filled))
