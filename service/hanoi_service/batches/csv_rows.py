"""Rows as CSV, the way that pandas and spreadsheets save it."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice

from hanoi_service.batches.batch_row import END_CHARACTERS, Clipped, Content, LongRow, RowText
from hanoi_service.batches.csv_header import Header
from hanoi_service.errors import InputError, Malformed, shorten


def rows(lines: Iterator[str], header: Header, limit: int) -> Iterator[Content]:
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
                yield LongRow(_outer_cells(header, feed.finish_row()), limit)
            continue
        except csv.Error:
            yield _stray_quote(feed)
            continue
        if cells is None:
            return
        # Files that were joined with cat repeat their header, and its byte order mark.
        bare = [cell.lstrip("\ufeff").strip() for cell in cells]
        is_lone_cell = len(cells) == len(header.names) == 1  # "" is an answer that is empty
        if (any(bare) or is_lone_cell) and bare != header.names:
            yield _row(header, cells)


def _outer_cells(header: Header, text: str) -> dict[str, str]:
    """The whole cells at both ends of a row. Read backwards, a row of CSV is one too."""

    def whole(end: str) -> list[str]:
        return next(csv.reader(io.StringIO(end), delimiter=header.delimiter), [])[:-1]

    first = whole(text[:END_CHARACTERS])
    last = [cell[::-1] for cell in whole(text[-END_CHARACTERS:].rstrip("\n")[::-1])]
    from_end = dict(zip(reversed(header.names), last, strict=False))
    return from_end | dict(zip(header.names, first, strict=False))


def _row(header: Header, cells: list[str]) -> Content:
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

    def __init__(self, lines: Iterator[str], limit: int) -> None:
        self._lines, self._limit = lines, limit
        self._again: deque[str] = deque()
        self.begin_row()

    def begin_row(self) -> None:
        self._taken = io.StringIO()  # a list of short lines would take ten times the memory
        self._is_clipped, self._repeated = False, len(self._again)

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._taken.write(line)
        self._is_clipped = isinstance(line, Clipped)
        if self._is_clipped or self._taken.tell() > self._limit:
            raise _Overrun
        return line

    def has_swallowed_rows(self, header: Header) -> bool:
        gaps = len(header.names) - 1
        if not gaps or self._is_clipped:
            return False
        self._taken.seek(0)
        return all(line.count(header.delimiter) >= gaps for line in self._taken if line.strip())

    def finish_row(self) -> str:
        """The row's text, read on to the end of an open cell, whose lines are no rows."""
        text = RowText(self._limit)
        text.add(taken := self._taken.getvalue())
        quotes = taken.count('"')
        while quotes % 2 and (line := next(self._lines, "")):
            text.add(line)
            quotes += line.count('"')
        return text.take()

    def take_back(self) -> str:
        """Drops the row's first line, and quotes it. No line is given thrice: time stays linear."""
        self._taken.seek(0)
        first = self._taken.readline()
        self._again += islice(self._taken, max(self._repeated - 1, 0), None)
        return shorten(first.strip())
