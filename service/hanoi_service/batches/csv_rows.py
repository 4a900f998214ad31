"""Rows as CSV, the way that pandas and spreadsheets save it."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from operator import not_
from typing import NamedTuple

from hanoi_service.batches import field_names
from hanoi_service.batches.batch_row import END_CHARACTERS, Clipped, Content, LongRow, RowText
from hanoi_service.errors import InputError, Malformed, shorten

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a single column, whose cells may hold any of the others
_BLANK = _DELIMITERS + " \r\n"
_USUAL_COLUMNS = {*field_names.IDS, *field_names.PUZZLES}


class Header(NamedTuple):
    lines: int  # up to and including it
    delimiter: str
    names: list[str]


def find_header(head: list[str], answer_field: str) -> Header | None:
    """The first row that has the answers' column, unless it is the title of a better one."""
    wanted = field_names.folded(answer_field)
    headers = (
        next((one for one in readings if wanted in map(field_names.folded, one.names)), None)
        for readings in _readings(head)
    )
    return max(filter(None, islice(dropwhile(not_, headers), 2)), key=_likeness, default=None)


def guess_header(head: list[str]) -> Header | None:
    """Where the answers' column is not known: by a usual name, or else as wide as the next row."""
    readings = [one for readings in _readings(head) for one in readings]
    for name in (name for one in readings for name in one.names):
        if field_names.folded(name) in field_names.ANSWERS:
            return find_header(head, name)
    headers = (one for one in readings if _heads_a_row(one, readings))
    return max(islice(headers, 2), key=_likeness, default=None)  # the first may be a title


def _heads_a_row(header: Header, readings: list[Header]) -> bool:
    below = (one for one in readings if one.lines > header.lines)
    row = next((one for one in below if one.delimiter == header.delimiter), None)
    is_as_wide = row is not None and len(row.names) == len(header.names)
    return is_as_wide and sum(map(bool, header.names)) > 1


def _readings(head: list[str]) -> Iterator[list[Header]]:
    """For each line that is not blank, the row that begins there under each delimiter."""
    for at, line in enumerate(head):
        if line.strip(_BLANK):
            delimiters = sorted(_DELIMITERS, key=line.count, reverse=True)
            yield [header for one in delimiters if (header := _header(head, at, one))]


def _header(head: list[str], at: int, delimiter: str) -> Header | None:
    reader = csv.reader(head[at:], delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        names = [cell.strip() for cell in next(reader)]
        return Header(at + reader.line_num, delimiter if names[1:] else _NO_DELIMITER, names)
    return None


def _likeness(header: Header) -> tuple[int, bool]:
    names = {field_names.folded(name) for name in header.names if name}
    return len(names & _USUAL_COLUMNS), len(names) > 1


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
