"""Turns any solution's blocks into lines of any template. No Python runs per move.

A block is written by joining pieces from tables. A motif is written once; when it comes again,
that text is copied and only the last digits of its move numbers are stamped anew.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from io import BytesIO
from operator import iconcat
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from hanoi_service.core.solution import Block, Motif, Solution
from hanoi_service.writing.rows import Chunk
from hanoi_service.writing.templates import Template

CACHE_BYTES = 16 * 2**20

_MAX_BLOCK = 8192  # below 10,000, so that the last four digits wrap at most once
_MIN_REUSING = 2**14  # in fewer moves, motifs recur too seldom to repay keeping them
_MIN_STAMPED = 100  # a shorter motif is joined sooner than NumPy is called
_MIN_GRID_ROW = 8
_STAMP_DIGITS = 8
_BELOW_1000 = [str(number) for number in range(1000)]
_LAST_THREE = [f"{number:03}" for number in range(1000)]
# 0000 to 9999, twice over, as the last four of eight characters.
_LAST_FOUR = np.frombuffer(b"".join(b"\0\0\0\0%04d" % n for n in range(10_000)) * 2, "<u8")


class _Written(NamedTuple):
    text: bytes
    stamps: NDArray[np.intp]  # where each line's stamp begins
    grid_row: int  # see _grid_row


_written: LRUCache[tuple[Template, Motif, str, int], _Written] = LRUCache(
    CACHE_BYTES, getsizeof=lambda written: len(written.text) + 2 * written.stamps.nbytes
)


def encode(
    solution: Solution, template: Template, start: int, stop: int, chunk_bytes: int
) -> Iterator[Chunk]:
    """The lines of a non-empty range of moves, in chunks of about `chunk_bytes`."""
    lines = max(chunk_bytes // template.width(stop), 2)
    size = min(1 << round(math.log2(lines)), _MAX_BLOCK)
    enough = max(lines // size, 1) * size
    write = _write_reusing if stop - start >= _MIN_REUSING else _write
    pending: list[Block] = []
    count = 0
    for block in solution.blocks(start, stop, size):
        pending.append(block)
        count += len(block)
        if count >= enough:
            yield write(template, pending, start + 1), count
            pending, start, count = [], start + count, 0
    if pending:
        yield write(template, pending, start + 1), count


def _write(template: Template, blocks: list[Block], number: int) -> bytes:
    return _join(template, reduce(iconcat, blocks, []), number)


def _write_reusing(template: Template, blocks: list[Block], number: int) -> bytes:
    texts = []
    stale = []
    offset = 0
    for block in blocks:
        if isinstance(block, Motif) and (written := _recall(template, block, number)):
            texts.append(written.text)
            stale.append((offset, written, number))
        else:
            texts.append(_join(template, block, number))
        offset += len(texts[-1])
        number += len(block)
    if not stale or template.head is None:
        return b"".join(texts)
    # BytesIO lends out the joined bytes for writing and hands them back, with no further copy.
    chunk = BytesIO(b"".join(texts))
    with chunk.getbuffer() as memory:
        for offset, written, number in stale:
            _stamp(memory[offset:], written, number)
    return chunk.getvalue()


def _join(template: Template, block: Sequence[int], number: int) -> bytes:
    tails = template.tails(block)
    if template.head is None:
        return "".join(tails).encode()
    # Move numbers in the same thousand share all but their last three digits.
    pieces: list[str] = []
    thousand, low = divmod(number, 1000)
    while tails:
        run, tails = tails[: 1000 - low], tails[1000 - low :]
        lines = [f"{template.head}{thousand or ''}"] * (3 * len(run))
        lines[1::3] = (_LAST_THREE if thousand else _BELOW_1000)[low : low + len(run)]
        lines[2::3] = run
        pieces.append("".join(lines))
        thousand, low = thousand + 1, 0
    return "".join(pieces).encode()


def _recall(template: Template, motif: Motif, number: int) -> _Written | None:
    """The motif's lines, with numbers that differ from the right ones only in the stamp."""
    if len(motif) < _MIN_STAMPED:
        return None
    first, last = ("", "") if template.head is None else (str(number), str(number + len(motif) - 1))
    shared = first[:-_STAMP_DIGITS]
    if len(first) != len(last) or shared != last[:-_STAMP_DIGITS]:
        return None
    key = template, motif, shared, len(first)
    try:
        return _written[key]
    except KeyError:
        text = _join(template, motif, number)
        lead = len(template.head or "")
        widths = np.fromiter(map(len, template.tails(motif)), np.intp) + (lead + len(first))
        stamps = widths.cumsum() - widths + (lead + len(shared))
        written = _written[key] = _Written(text, stamps, _grid_row(widths))
        return written


def _grid_row(widths: NDArray[np.intp]) -> int:
    """The lines in each row, if they form rows that are alike and equal but for their last line.

    A transfer's do, as its longer disk numbers come at even intervals. Otherwise 0.
    """
    row = int((widths != widths[0]).argmax()) + 1
    if row == 1:
        return len(widths)
    expected = np.full_like(widths, widths[0])
    expected[row - 1 :: row] = widths[row - 1]
    return row if row >= _MIN_GRID_ROW and (widths == expected).all() else 0


def _stamp(memory: memoryview, written: _Written, number: int) -> None:
    """Write the last digits of `number`, and of the numbers after it, into a copy of the text."""
    _, stamps, row = written
    lines = len(stamps)
    high, low = divmod(number % 10**_STAMP_DIGITS, 10_000)
    packed = _LAST_FOUR[low : low + lines] | _LAST_FOUR[high] >> 32
    if low + lines > 10_000:
        packed[10_000 - low :] ^= (_LAST_FOUR[high] ^ _LAST_FOUR[high + 1]) >> 32
    width = _STAMP_DIGITS if number >= 10**_STAMP_DIGITS else len(str(number))
    field = f"V{width}"
    digits = np.ndarray(lines, field, packed, _STAMP_DIGITS - width, (packed.itemsize,))
    if not row:
        anywhere = np.ndarray(len(memory) - width + 1, field, memory, 0, (1,))
        anywhere[stamps] = digits
        return
    # Evenly spaced fields are copied several times as fast as scattered ones.
    rows, rest = divmod(lines, row)
    first, step = int(stamps[0]), int(stamps[1] - stamps[0])
    row_step = int(stamps[row % lines]) - first
    grid = np.ndarray((rows, row), field, memory, first, (row_step, step))
    grid[:] = digits[: rows * row].reshape(rows, row)
    np.ndarray(rest, field, memory, first + rows * row_step, (step,))[:] = digits[rows * row :]
