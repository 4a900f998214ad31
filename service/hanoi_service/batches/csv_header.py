"""Finding the header and the delimiter of CSV, below any title."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice
from operator import not_
from typing import NamedTuple

from hanoi_service.batches import field_names
from hanoi_service.batches.cells import looks_like_moves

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
    readings = list(chain.from_iterable(_readings(head)))
    headers = [one for one in readings if _heads_a_row(one, readings, len(head))]
    # A row with an answer is no header, nor is any below it, whatever its other cells say.
    rows = _below(headers[0], readings) if headers else []
    end = next((row.lines for row in rows if any(map(looks_like_moves, row.names))), len(head) + 1)
    for name in (name for one in readings if one.lines < end for name in one.names):
        if field_names.folded(name) in field_names.ANSWERS:
            return find_header(head, name)
    first_two = [one for one in headers[:2] if one.lines < end]  # the first may be a title
    return max(first_two, key=_likeness, default=None)


def _heads_a_row(header: Header, readings: list[Header], last_line: int) -> bool:
    row = next(iter(_below(header, readings)), None)
    if row is None or sum(map(bool, header.names)) < 2:
        return False
    if row.lines == last_line and "\n" in row.names[-1]:  # it may go on past the head
        return len(row.names) <= len(header.names)
    return len(row.names) == len(header.names)


def _below(header: Header, readings: list[Header]) -> list[Header]:
    return [
        one for one in readings if one.lines > header.lines and one.delimiter == header.delimiter
    ]


def _readings(head: list[str]) -> Iterator[list[Header]]:
    """Each row that is not blank, under each delimiter. A line inside a quoted cell is no row."""
    next_row = 0
    for at, line in enumerate(head):
        if at >= next_row and line.strip(_BLANK):
            delimiters = sorted(_DELIMITERS, key=line.count, reverse=True)
            readings = [header for one in delimiters if (header := _header(head, at, one))]
            # A first row of one cell may be a title with a stray quote.
            next_row = max((one.lines for one in readings if at or one.names[1:]), default=0)
            yield readings


def _header(head: list[str], at: int, delimiter: str) -> Header | None:
    reader = csv.reader(head[at:], delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        names = [cell.strip() for cell in next(reader)]
        return Header(at + reader.line_num, delimiter if names[1:] else _NO_DELIMITER, names)
    return None


def _likeness(header: Header) -> tuple[int, bool]:
    names = {field_names.folded(name) for name in header.names if name}
    return len(names & _USUAL_COLUMNS), len(names) > 1
