"""Turns long lists into chunks of bytes, without running Python for each row.

Solutions and the recursion repeat themselves. A run of rows that recurs is written once. When it
comes again, that text is copied, and only its fields are stamped anew: the last digits of its
counters, and the part of a position that has changed since.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from io import BytesIO
from itertools import pairwise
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

_MAX_RUN = 8192  # below 10,000, so that a counter's last four digits start over once at most
_STAMP_DIGITS = 8
_MIN_SPACED = 128  # fewer fields are copied one by one as soon as by a slice
_KEY_BYTES_A_ROW = 40  # a key keeps its motif alive

_Index: TypeAlias = NDArray[np.intp] | slice
_ALL = slice(None)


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
        self._picks: _Index = _ALL
        self.nbytes = starts.nbytes
        if isinstance(field, Patch):
            offsets = starts + field.skip
        else:
            offsets = starts + max(len(str(field.start)) - _STAMP_DIGITS, 0)
            in_turn = _last_digits(field, _ALL)
            shown = _at_each_byte(text, in_turn)[offsets]
            if not np.array_equal(shown, in_turn):
                self._picks = in_turn.searchsorted(shown)
                self.nbytes *= 2
        self._parts = _evenly_spaced(offsets)

    def stamp(self, memory: memoryview, field: Field) -> None:
        if isinstance(field, range):
            stamps = _last_digits(field, self._picks)
        elif field.text:
            stamps = np.ndarray(_MAX_RUN, f"S{len(field.text)}", field.text, 0, (0,))
        else:
            return
        places = _at_each_byte(memory, stamps)
        for where, which in self._parts:
            places[where] = stamps[which]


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


def _evenly_spaced(offsets: NDArray[np.intp]) -> list[tuple[_Index, slice]]:
    """The offsets in parts, each with the indexes of its stamps.

    Evenly spaced fields are copied six times as fast as scattered ones. A transfer has long
    stretches of them, between its longer disk numbers.
    """
    gaps = np.diff(offsets)
    ends = [*np.flatnonzero(gaps != gaps[:1]) + 1, len(offsets)]
    if len(offsets) <= len(ends) * _MIN_SPACED:
        return [(offsets, slice(len(offsets)))]
    return [
        (slice(offsets[first], offsets[end - 1] + 1, gaps[0]), slice(first, end))
        for first, end in pairwise([0, *ends])
    ]


def _at_each_byte(text: bytes | memoryview, stamps: NDArray[Any]) -> NDArray[Any]:
    """The text as overlapping strings that are as long as the stamps."""
    return np.ndarray(len(text) - stamps.itemsize + 1, stamps.dtype, text, 0, (1,))


def _last_digits(numbers: range, picks: _Index) -> NDArray[Any]:
    """The stamps of the picked numbers: eight digits of each, or all if it has fewer."""
    four, count = _four_digits(), len(numbers)
    high, low = divmod(numbers.start % 10**_STAMP_DIGITS, 10_000)
    packed = four[low : low + count] | four[high] >> 32
    if low + count > 10_000:
        packed[10_000 - low :] ^= (four[high] ^ four[high + 1]) >> 32
    packed = packed[picks]
    width = _STAMP_DIGITS if numbers.start >= 10**_STAMP_DIGITS else len(str(numbers.start))
    return np.ndarray(len(packed), f"S{width}", packed, _STAMP_DIGITS - width, (packed.itemsize,))


@cache
def _four_digits() -> NDArray[np.uint64]:
    """0000 to 9999, twice over, as the last four of eight characters."""
    return np.frombuffer(b"".join(b"\0\0\0\0%04d" % n for n in range(10_000)) * 2, "<u8")
