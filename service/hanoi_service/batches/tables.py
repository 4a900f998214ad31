"""A file of rows: NDJSON, a JSON array or CSV, told apart by how it begins."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, dropwhile
from typing import IO, Any

from hanoi_service.batches import csv_rows, json_rows
from hanoi_service.batches.batch_row import Content, RowText
from hanoi_service.batches.csv_header import find_header, guess_header
from hanoi_service.errors import InputError, shorten
from hanoi_service.reading.scope import decoded
from hanoi_service.yielding import give_way

NOT_UTF8 = 'is not UTF-8, so its accents are garbled. In Excel, save it as "CSV UTF-8".'

_PIECE = 16 * 1024
_HEAD_CHARACTERS = 64 * 1024  # room for the settings that JSON may list before its rows
_LONGEST_HEAD = 2 * 2**20
_HEAD_LINES = 100  # room for a title and empty rows above a header
_UNDECODED = re.compile("[\udc80-\udcff]")


class RowFile:
    """Refuses a file of no known format at once. After that, a fault is only one row's.

    With no `answer_field`, the header of CSV is guessed.
    """

    def __init__(self, file: IO[bytes], answer_field: str | None, row_limit: int) -> None:
        self.is_utf8 = True  # as far as it has been read
        self.is_list = True  # rather than objects that stand by themselves
        self.shared: dict[str, Any] = {}
        self._answer_field, self._limit = answer_field, row_limit
        self._rest = dropwhile(str.isspace, self._pieces(file))
        self._head = _head_of(self._rest)
        self._start = "".join(self._head).lstrip()
        self.rows = self._as_json() or self._as_csv() or self._as_broken_json() or self._refuse()

    def close(self) -> None:
        """Its generators refer to it, so only the garbage collector would free what they hold."""
        del self.rows, self._rest

    def _as_json(self) -> Iterator[Content] | None:
        if wrapper := json_rows.find_wrapper(self._start, self._answer_field or "moves"):
            self.shared = wrapper.shared
            head = self._start[wrapper.rows_at :].splitlines(keepends=True)
            return json_rows.wrapped(chain(head, self._rest), self._limit)
        self.is_list = not self._start.startswith("{")
        if json_rows.ignores_lines(self._start):
            return json_rows.values(chain(self._head, self._rest), self._limit)
        if not self._start or not self.is_list:
            return json_rows.by_line(self._lines(), self._limit)
        return None

    def _as_csv(self) -> Iterator[Content] | None:
        if "\n" not in self._start:
            return None
        head, name = self._head[:_HEAD_LINES], self._answer_field
        header = find_header(head, name) if name else guess_header(head)
        return header and csv_rows.rows(self._lines(), header, self._limit)

    def _as_broken_json(self) -> Iterator[Content] | None:
        """Its first row is no object, which must not lose the others."""
        if "\0" in self._head[0]:
            return None
        if any(line.lstrip().startswith("{") for line in self._head[:_HEAD_LINES]):
            return json_rows.by_line(self._lines(), self._limit)
        if self._start.startswith("["):
            return json_rows.values(chain(self._head, self._rest), self._limit)
        return None

    def _refuse(self) -> Iterator[Content]:
        if "\0" in self._head[0]:
            detail = "This is not text. Save a table as CSV, and an archive as a zip."
            raise InputError(detail, "body")
        garbled = "" if self.is_utf8 else f" It {NOT_UTF8}"
        raise InputError(
            "This is neither NDJSON, nor a JSON array, nor CSV with the column "
            f"{self._answer_field}: it begins {shorten(self._head[0].strip(), 100)!r}.{garbled}",
            "body",
            "answer_field",
        )

    def _pieces(self, file: IO[bytes]) -> Iterator[str]:
        """The lines, with long ones in pieces."""
        with decoded(file) as text:
            if text.encoding.startswith("utf-8"):
                # Models write U+FFFD themselves, so that would not show a wrong encoding.
                text.reconfigure(errors="surrogateescape")  # type: ignore[attr-defined]
            for piece in iter(partial(text.readline, _PIECE), ""):
                give_way()
                if not piece.isascii() and _UNDECODED.search(piece):
                    piece, self.is_utf8 = _UNDECODED.sub("\ufffd", piece), False
                yield piece

    def _lines(self) -> Iterator[str]:
        line, is_open = RowText(self._limit), False
        for piece in chain(self._head, self._rest):
            line.add(piece)
            is_open = not piece.endswith("\n")
            if not is_open:
                yield line.take()
        if is_open:
            yield line.take()


def _head_of(pieces: Iterable[str]) -> list[str]:
    """Where it can, it holds the end of the first line."""
    head, size = [], 0
    for piece in pieces:
        head.append(piece)
        size += len(piece)
        if size >= (_HEAD_CHARACTERS if piece.endswith("\n") else _LONGEST_HEAD):
            break
    return head
