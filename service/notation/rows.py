"""The shape in which any long list is handed over for sending: moves, calls, steps or puzzles."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

# Whole rows, and how many.
Chunk: TypeAlias = tuple[bytes, int]

# What ends a JSON object in each format. A page drops its last comma.
OBJECT_ENDS = {"json": "},", "ndjson": "}\n"}


class Rows(NamedTuple):
    total: int
    width: int  # about the most bytes in a row
    # (start, stop, chunk_bytes) -> the chunks of a non-empty range of rows
    chunks: Callable[[int, int, int], Iterator[Chunk]]
    header: bytes = b""


def one_by_one(
    total: int, width: int, lines: Callable[[int, int], Iterable[str]], header: bytes = b""
) -> Rows:
    """Rows that are each written by Python, from `lines(start, stop)`."""

    def chunks(start: int, stop: int, chunk_bytes: int) -> Iterator[Chunk]:
        remaining = iter(lines(start, stop))
        # A thousand such rows take about one turn.
        while batch := list(islice(remaining, min(chunk_bytes // width + 1, 1000))):
            yield "".join(batch).encode(), len(batch)

    return Rows(total, width, chunks, header)
