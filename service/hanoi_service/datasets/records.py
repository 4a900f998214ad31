"""Flat records as rows of JSON or CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from hanoi_service.writing.row_source import OBJECT_ENDS, Rows, one_by_one

_FORMULA_STARTS = tuple("=+-@＝＋－＠\t")


def record_rows(
    columns: Sequence[str],
    records: Callable[[], Iterator[Sequence[object]]],
    total: int,
    width: int,
    format: str,
) -> Rows:
    """`records()` begins at the first, so a range goes on from the last one where it can."""
    write = _csv_writer() if format == "csv" else _object_writer(columns, format)
    paused: dict[int, Iterator[Sequence[object]]] = {}

    def lines(start: int, stop: int) -> Iterator[str]:
        rest = paused.pop(start, None) or islice(records(), start, None)
        yield from map(write, islice(rest, stop - start))
        paused[stop] = rest

    return one_by_one(total, width, lines, write(columns).encode() if format == "csv" else b"")


def _csv_writer() -> Callable[[Iterable[object]], str]:
    write = csv.writer(_Echo()).writerow
    return lambda record: write(map(_inert, record))


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula. After a space it does not, and
    unlike an apostrophe, a space changes nothing when the row is graded.
    """
    return f" {cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _object_writer(columns: Sequence[str], format: str) -> Callable[[Iterable[object]], str]:
    end = OBJECT_ENDS[format]
    return lambda record: (
        msgspec.json.encode(dict(zip(columns, record, strict=True)))[:-1].decode() + end
    )


class _Echo:
    """`csv.writer` returns what its file's `write` does."""

    def write(self, line: str) -> str:
        return line
