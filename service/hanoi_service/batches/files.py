"""Telling NDJSON, a JSON array and CSV apart by how a file begins."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, dropwhile, islice
from typing import TextIO

from hanoi_service.batches import csv_rows, json_rows
from hanoi_service.batches.batch_row import BatchRow, too_long
from hanoi_service.errors import InputError, shorten
from hanoi_service.yielding import give_way

_PIECE = 16 * 1024
_HEAD_LINES = 100  # room for a title and empty rows above a header
# An array of objects, or objects that are indented as jq prints them.
_NOT_BY_LINE = re.compile(r"\s*(?:\[\s*(?:\{|\]\s*\Z)|\{\s*\n\s+\")")


def rows_of(text: TextIO, answer_field: str, row_limit: int) -> Iterator[BatchRow]:
    """Refuses a file of no known kind at once. After that, a fault is only one row's."""
    pieces = _pieces(text)
    head = list(islice(dropwhile(str.isspace, pieces), _HEAD_LINES))
    pieces = chain(head, pieces)
    start = "".join(head).lstrip()
    is_one_line = "\n" not in start  # as curl -d sends any file
    if _NOT_BY_LINE.match(start) or (is_one_line and start.startswith("{") and "}{" in start):
        return json_rows.values(pieces, row_limit)
    lines = _lines(pieces, row_limit)
    may_be_csv = not is_one_line and not start.startswith("{")
    if may_be_csv and (header := csv_rows.find_header(head, answer_field)):
        return csv_rows.rows(lines, header, row_limit)
    if start and not start.startswith(("{", "[")) and "\0" in head[0]:
        raise InputError(
            "This is not text. Save a workbook or other table as CSV, and unpack an archive.",
            "body",
        )
    if not start or any(line.lstrip().startswith("{") for line in head):
        return (line for line in lines if not isinstance(line, str) or not line.isspace())
    if start.startswith("["):
        return json_rows.values(pieces, row_limit)
    cure = "If the answers have another column, name it in answer_field."
    if is_one_line:
        cure = "It has no line break. With curl, use --data-binary, since -d strips them."
    raise InputError(
        f"This is neither NDJSON, nor a JSON array, nor CSV with the column {answer_field}: it "
        f"begins {shorten(head[0].strip(), 100)!r}. {cure}",
        "body",
        "answer_field",
    )


def _pieces(text: TextIO) -> Iterator[str]:
    """The lines, with long ones in pieces."""
    for piece in iter(partial(text.readline, _PIECE), ""):
        give_way()
        yield piece


def _lines(pieces: Iterable[str], limit: int) -> Iterator[str | InputError]:
    held: list[str] = []
    size = 0
    for piece in chain(pieces, [""]):
        size += len(piece)
        if size <= limit:
            held.append(piece)
        if size and piece[-1:] in ("\n", ""):
            yield "".join(held) if size <= limit else too_long(limit)
            held, size = [], 0
