"""Rows as CSV, the way that pandas and spreadsheets save it."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from operator import not_
from typing import NamedTuple

from hanoi_service.batches.batch_row import BatchRow, too_long
from hanoi_service.errors import InputError, Malformed, shorten

_DELIMITERS = ",;\t|"
_BLANK = _DELIMITERS + " \r\n"
_USUAL_COLUMNS = {"id", "disks", "pos", "goal"}


class Header(NamedTuple):
    lines: int  # up to and including it
    delimiter: str
    names: list[str]


def find_header(head: list[str], answer_field: str) -> Header | None:
    """The first line that has the answers' column, unless it is the title of a better one."""
    filled = ((number, line) for number, line in enumerate(head, 1) if line.strip(_BLANK))
    headers = dropwhile(not_, (_header(*numbered, answer_field) for numbered in filled))
    return max(filter(None, islice(headers, 2)), key=_likeness, default=None)


def _header(number: int, line: str, answer_field: str) -> Header | None:
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip() for cell in cells]
            if answer_field.lower() in map(str.lower, names):
                return Header(number, delimiter, names)
    return None


def _likeness(header: Header) -> tuple[int, bool]:
    names = {name.lower() for name in header.names if name}
    return len(names & _USUAL_COLUMNS), len(names) > 1


def rows(lines: Iterator[str | InputError], header: Header, limit: int) -> Iterator[BatchRow]:
    csv.field_size_limit(2**31 - 1)  # the module has only this global, which defaults to 128 KB
    feed = _Feed(islice(lines, header.lines, None), limit)
    reader = csv.reader(feed, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        feed.begin_row()
        try:
            cells = next(reader, None)
        except _Overrun:
            if feed.has_swallowed_rows(header):
                yield _stray_quote(feed)
            else:
                feed.skip_row()
                yield too_long(limit)
            continue
        except InputError as error:
            yield error
            continue
        except csv.Error:
            yield _stray_quote(feed)
            continue
        if cells is None:
            return
        # Files that were joined with cat repeat their header, and its byte order mark.
        bare = [cell.lstrip("\ufeff").strip() for cell in cells]
        if any(bare) and bare != header.names:
            yield _row(header, cells)


def _row(header: Header, cells: list[str]) -> BatchRow:
    if any(cells[len(header.names) :]):
        return Malformed(
            f"This row has {len(cells)} cells, and the header {len(header.names)}. Put quotes "
            f"around a cell that holds {header.delimiter!r}.",
            "row",
        )
    row: dict[str, str] = {}
    for name, cell in zip(header.names, cells, strict=False):
        if name and row.setdefault(name, cell) != cell:
            return InputError(f"The column {shorten(name)} is there twice, and they differ.", "row")
    return row


def _stray_quote(feed: "_Feed") -> Malformed:
    return Malformed(f"A quote is out of place in {feed.take_back()!r}.", "row")


class _Overrun(Exception):
    """A quoted cell has passed the limit: it is too long, or its quote is never closed."""


class _Feed(Iterator[str]):
    """The lines for csv.reader. It can give again those that a stray quote has swallowed."""

    def __init__(self, lines: Iterator[str | InputError], limit: int) -> None:
        self._lines, self._limit = lines, limit
        self._again: deque[str] = deque()
        self.begin_row()

    def begin_row(self) -> None:
        self._taken: list[str] = []
        self._size, self._repeated = 0, len(self._again)

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        if isinstance(line, InputError):
            raise line
        self._taken.append(line)
        self._size += len(line)
        if self._size > self._limit:
            raise _Overrun
        return line

    def has_swallowed_rows(self, header: Header) -> bool:
        gaps = len(header.names) - 1
        return gaps > 0 and all(
            line.count(header.delimiter) >= gaps for line in self._taken if line.strip()
        )

    def skip_row(self) -> None:
        """Passes over the rest of an open cell, whose lines are no rows."""
        quotes = sum(line.count('"') for line in self._taken)
        while quotes % 2 and isinstance(line := next(self._lines, None), str):
            quotes += line.count('"')

    def take_back(self) -> str:
        """Drops the row's first line, and quotes it. No line is given thrice: time stays linear."""
        self._again += self._taken[max(self._repeated, 1) :]
        return shorten(self._taken[0].strip())
