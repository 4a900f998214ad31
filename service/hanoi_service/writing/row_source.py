"""The shape in which any long list is handed over for sending: moves, calls, steps or puzzles."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

# Text, and how many moves it holds, where the rows are moves.
Chunk: TypeAlias = tuple[bytes, int]

# What ends a JSON object in each format. A page drops its last comma.
OBJECT_ENDS = {"json": "},", "ndjson": "}\n"}
FOR_PEOPLE = "lines"  # a format of calls and steps that only the command asks for

_ONE_TURN_BYTES = 64 * 1024


class Rows(NamedTuple):
    total: int
    width: int  # about the most bytes in a row
    # (start, stop, chunk_bytes) -> the chunks of a range of rows
    chunks: Callable[[int, int, int], Iterator[Chunk]]
    header: bytes = b""


def digits(number: int) -> int:
    """At least the number of decimal digits, without writing them out."""
    return number.bit_length() * 31 // 100 + 1


def one_by_one(
    total: int, width: int, lines: Callable[[int, int], Iterable[str]], header: bytes = b""
) -> Rows:
    """Rows that are each written by Python. `lines(start, stop)` may give a long row in pieces."""

    def chunks(start: int, stop: int, chunk_bytes: int) -> Iterator[Chunk]:
        batch: list[str] = []
        room = most = min(chunk_bytes, _ONE_TURN_BYTES)
        for line in lines(start, stop):
            batch.append(line)
            room -= len(line)
            if room <= 0:
                yield "".join(batch).encode(), len(batch)
                batch, room = [], most
        if batch:
            yield "".join(batch).encode(), len(batch)

    return Rows(total, width, chunks, header)
