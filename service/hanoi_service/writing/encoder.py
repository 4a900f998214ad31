"""Turns long lists into chunks of bytes, without running Python for each row.

Solutions and the recursion repeat themselves. A run of rows that recurs is written once. When it
comes again, that text is copied, and only its fields are stamped anew: the last digits of its
counters, and the part of a position that has changed since.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.cache import Cache
from hanoi_service.writing.row_source import Chunk

CACHE_BYTES = 16 * 2**20
MIN_REPEATING = 2**14  # in fewer rows, runs recur too seldom to repay keeping them
MIN_REPEAT = 100  # a shorter run is written sooner than NumPy is called

# A writer puts the i-th of these before each showing of its i-th field, so that it can be found.
Marks: TypeAlias = tuple[str, str, str, str]
NO_MARKS: Marks = "", "", "", ""
_MARKS: Marks = "\0", "\1", "\2", "\3"  # control characters, which no template holds

_MAX_RUN = 8192  # below 10,000, so that a counter's last four digits tell its values apart
_STAMP_DIGITS = 8
_MIN_GRID_ROW = 8
_KEY_BYTES_A_ROW = 40  # a key keeps its motif alive


class Patch(NamedTuple):
    """A field's characters from index `skip` on, which are the same all through a run."""

    skip: int
    text: bytes


# A counter is given by the range of the numbers that it may show in the run.
Field: TypeAlias = range | Patch


class Repeat(NamedTuple):
    """A run of rows. Two with one key differ only in their patches and where counters begin."""

    rows: int
    key: Hashable
    fields: tuple[Field, ...]
    write: Callable[[Marks], str]


def run_length(width: int, chunk_bytes: int) -> int:
    """The power of two, of rows that wide, that comes nearest to filling a chunk."""
    return min(1 << round(math.log2(max(chunk_bytes // width, 2))), _MAX_RUN)


def encode(runs: Iterable[Chunk | Repeat], rows: int) -> Iterator[Chunk]:
    """Gathers runs, written or not, into chunks of at least that many rows."""
    pending: list[Chunk | Repeat] = []
    count = 0
    for run in runs:
        pending.append(run)
        count += run.rows if isinstance(run, Repeat) else run[1]
        if count >= rows:
            yield _join(pending), count
            pending, count = [], 0
    if pending:
        yield _join(pending), count


def _join(runs: list[Chunk | Repeat]) -> bytes:
    texts = []
    stale = []
    offset = 0
    for run in runs:
        if not isinstance(run, Repeat):
            texts.append(run[0])
        elif stencil := _stencil(run):
            texts.append(stencil.text)
            stale += [(offset, *pair) for pair in zip(stencil.places, run.fields, strict=True)]
        else:
            texts.append(run.write(NO_MARKS).encode())
        offset += len(texts[-1])
    if not stale:
        return b"".join(texts)
    # BytesIO lends out the joined bytes for writing and hands them back, with no further copy.
    chunk = BytesIO(b"".join(texts))
    with chunk.getbuffer() as memory:
        for offset, places, field in stale:
            places.stamp(memory[offset:], field)
    return chunk.getvalue()


class _Places:
    """Where a field is stamped into a run's text, and for a counter, which of its numbers."""

    def __init__(self, text: bytes, starts: NDArray[np.intp], field: Field) -> None:
        self._picks = None  # None means each number in turn
        if isinstance(field, Patch):
            self._offsets = starts + field.skip
        else:
            digits = len(str(field.start))
            self._offsets = starts + max(digits - _STAMP_DIGITS, 0)
            picks = (_last_four_read(text, starts, digits) - field.start % 10_000) % 10_000
            if not np.array_equal(picks, np.arange(len(field))):
                self._picks = picks
        self._grid_row = _grid_row(self._offsets)
        self.nbytes = starts.nbytes * (1 if self._picks is None else 2)

    def stamp(self, memory: memoryview, field: Field) -> None:
        offsets, row = self._offsets, self._grid_row
        count = len(offsets)
        if isinstance(field, range):
            stamps = _last_digits(field, self._picks)
        elif field.text:
            stamps = np.ndarray(count, f"V{len(field.text)}", field.text, 0, (0,))
        else:
            return
        kind = stamps.dtype
        if not row:
            np.ndarray(len(memory) - kind.itemsize + 1, kind, memory, 0, (1,))[offsets] = stamps
            return
        # Evenly spaced fields are copied several times as fast as scattered ones.
        rows, rest = divmod(count, row)
        first = int(offsets[0])
        step, row_step = int(offsets[1]) - first, int(offsets[row % count]) - first
        grid = np.ndarray((rows, row), kind, memory, first, (row_step, step))
        grid[:] = stamps[: rows * row].reshape(rows, row)
        if rest:
            np.ndarray(rest, kind, memory, first + rows * row_step, (step,))[:] = stamps[-rest:]


class _Stencil(NamedTuple):
    text: bytes
    places: list[_Places]  # one for each field
    nbytes: int


_stencils: Cache[Hashable, _Stencil] = Cache(CACHE_BYTES, lambda stencil: stencil.nbytes)


def _stencil(run: Repeat) -> _Stencil | None:
    """The run's text but for its stamps, unless a counter changes in more than those digits."""
    key: tuple[Hashable, ...] = (run.key,)
    for field in run.fields:
        if isinstance(field, range):
            first, last = str(field.start), str(field.stop - 1)
            shared = first[:-_STAMP_DIGITS]
            if len(first) != len(last) or shared != last[:-_STAMP_DIGITS]:
                return None
            key += shared, len(first)
    return _stencils.get(key) or _stencils.keep(key, _cut_stencil(run))


def _cut_stencil(run: Repeat) -> _Stencil:
    text = run.write(_MARKS).encode()
    marked = np.frombuffer(text, np.uint8)
    marks = np.flatnonzero(marked < len(_MARKS))
    whose, starts = marked[marks], marks - np.arange(len(marks))
    for mark in _MARKS:
        text = text.replace(mark.encode(), b"")
    places = [_Places(text, starts[whose == at], field) for at, field in enumerate(run.fields)]
    nbytes = len(text) + sum(one.nbytes for one in places) + _KEY_BYTES_A_ROW * run.rows
    return _Stencil(text, places, nbytes)


def _grid_row(offsets: NDArray[np.intp]) -> int:
    """The offsets in each row, if they form rows that are alike and evenly spaced. Otherwise 0.

    A transfer's lines do, as its longer disk numbers come at even intervals.
    """
    gaps = np.diff(offsets)
    if len(gaps) < _MIN_GRID_ROW:
        return 0
    row = int((gaps != gaps[0]).argmax()) + 1
    if row == 1:
        return len(offsets)
    expected = np.full_like(gaps, gaps[0])
    expected[row - 1 :: row] = gaps[row - 1]
    return row if row >= _MIN_GRID_ROW and (gaps == expected).all() else 0


def _last_four_read(text: bytes, starts: NDArray[np.intp], digits: int) -> NDArray[np.intp]:
    """The numbers of that many digits at those places, modulo 10,000."""
    characters = np.frombuffer(text, np.uint8)
    numbers = np.zeros_like(starts)
    for digit in range(max(digits - 4, 0), digits):
        numbers = 10 * numbers + (characters[digit:].take(starts) - ord("0"))
    return numbers


def _last_digits(numbers: range, picks: NDArray[np.intp] | None) -> NDArray[Any]:
    """The stamps of the picked numbers: eight digits of each, or all if it has fewer."""
    four, count = _four_digits(), len(numbers)
    high, low = divmod(numbers.start % 10**_STAMP_DIGITS, 10_000)
    packed = four[low : low + count] | four[high] >> 32
    if low + count > 10_000:
        packed[10_000 - low :] ^= (four[high] ^ four[high + 1]) >> 32
    if picks is not None:
        packed = packed.take(picks)
    width = _STAMP_DIGITS if numbers.start >= 10**_STAMP_DIGITS else len(str(numbers.start))
    return np.ndarray(len(packed), f"V{width}", packed, _STAMP_DIGITS - width, (packed.itemsize,))


@cache
def _four_digits() -> NDArray[np.uint64]:
    """0000 to 9999, twice over, as the last four of eight characters."""
    return np.frombuffer(b"".join(b"\0\0\0\0%04d" % n for n in range(10_000)) * 2, "<u8")
