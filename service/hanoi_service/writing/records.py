"""Flat records as rows of JSON or CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from hanoi_service.writing.row_source import OBJECT_ENDS, Rows, one_by_one


def record_rows(
    columns: Sequence[str],
    records: Callable[[], Iterator[Sequence[object]]],
    total: int,
    width: int,
    format: str,
) -> Rows:
    """`records()` begins at the first, so a range goes on from the last one where it can."""
    write = csv.writer(_Echo()).writerow if format == "csv" else _object_writer(columns, format)
    paused: dict[int, Iterator[Sequence[object]]] = {}

    def lines(start: int, stop: int) -> Iterator[str]:
        rest = paused.pop(start, None) or islice(records(), start, None)
        yield from map(write, islice(rest, stop - start))
        paused[stop] = rest

    return one_by_one(total, width, lines, write(columns).encode() if format == "csv" else b"")


def _object_writer(columns: Sequence[str], format: str) -> Callable[[Iterable[object]], str]:
    end = OBJECT_ENDS[format]
    return lambda record: (
        msgspec.json.encode(dict(zip(columns, record, strict=True)))[:-1].decode() + end
    )


class _Echo:
    """`csv.writer` returns what its file's `write` does."""

    def write(self, line: str) -> str:
        return line
