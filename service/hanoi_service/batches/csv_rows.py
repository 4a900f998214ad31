"""Rows as CSV, as pandas and spreadsheets save it: with any delimiter, below any title."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice, takewhile
from typing import NamedTuple

from hanoi_service.batches.rows import ANSWERS, IDS, PUZZLES, Content, folded, holds_moves
from hanoi_service.errors import InputError, Malformed, shorten

LONGEST_ROW = 2**28  # only so that a stray quote cannot draw a whole file into memory

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a single column, whose cells may hold any of the others
_MOST_TITLES = 30


class Header(NamedTuple):
    lines: int  # up to and including it
    delimiter: str
    names: list[str]
    likeness: tuple[bool, int, int]  # it names the answer; its other usual names; all its names


def find_header(head: list[str], answer_field: str | None) -> Header | None:
    """Of the rows above the first answer, the one that is most like a header.

    It has the `answer_field`. If that is not known, it has a usual one, or at least two names.
    """

    def is_title(row: Header) -> bool:
        has_answer, _, names = row.likeness
        return not has_answer and (names < 2 or bool(answer_field))

    csv.field_size_limit(LONGEST_ROW)  # the module has only this global, which defaults to 128 KB
    wanted = [folded(answer_field)] if answer_field else ANSWERS
    below = dropwhile(is_title, islice(_first_rows(head, wanted), _MOST_TITLES))
    first = list(islice(below, 1))  # a form's question may look like moves
    others = takewhile(lambda row: not any(map(holds_moves, row.names)), below)
    return max([*first, *others], key=lambda row: row.likeness, default=None)


def _first_rows(head: list[str], wanted: Iterable[str]) -> Iterator[Header]:
    """Each row that is not blank, under the delimiter that suits it best."""
    next_row = 0  # a line inside a quoted cell is no row
    for at, line in enumerate(head):
        if at < next_row or not line.strip(_DELIMITERS + " \n"):
            continue
        readings = []
        for delimiter in _DELIMITERS:
            reader = csv.reader(head[at:], delimiter=delimiter, skipinitialspace=True)
            with suppress(csv.Error):
                names = [cell.strip() for cell in next(reader)]
                readings.append(_header(at + reader.line_num, delimiter, names, wanted))
        # A first row of one cell may be a title with a stray quote.
        next_row = max((one.lines for one in readings if at or one.names[1:]), default=0)
        yield from sorted(readings, key=lambda one: one.likeness)[-1:]


def _header(lines: int, delimiter: str, names: list[str], wanted: Iterable[str]) -> Header:
    known = {folded(name) for name in names if name}
    likeness = not known.isdisjoint(wanted), len(known.intersection(IDS + PUZZLES)), len(known)
    return Header(lines, delimiter if names[1:] else _NO_DELIMITER, names, likeness)


def rows(lines: Iterator[str], header: Header) -> Iterator[Content]:
    """Below the header. A stray quote spoils only its own line: those it swallowed are reread."""
    taken: list[str] = []  # the lines of the row that is being read

    def noted(again: list[str]) -> Iterator[str]:
        for line in chain(again, lines):
            if taken or not line.isspace():
                taken.append(line)
                yield line

    while True:
        feed = noted(taken[1:][-1:])  # the last that was swallowed may begin a row of several lines
        taken.clear()
        try:
            for cells in csv.reader(
                feed, delimiter=header.delimiter, skipinitialspace=True, strict=True
            ):
                if _is_row(header, cells):
                    yield _row(header, cells)
                taken.clear()
            return
        except csv.Error:
            yield Malformed(f"A quote is out of place in {shorten(taken[0].strip())!r}.", "row")
        for line in taken[1:-1]:  # each by itself, so that no line is read more than twice
            yield from rows(iter([line]), header)


def _is_row(header: Header, cells: list[str]) -> bool:
    """Files that were joined with cat repeat their header, and its byte order mark."""
    bare = [cell.lstrip("\ufeff").strip() for cell in cells]
    is_lone_cell = len(cells) == len(header.names) == 1  # "" is an answer that is empty
    return (any(bare) or is_lone_cell) and bare != header.names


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
