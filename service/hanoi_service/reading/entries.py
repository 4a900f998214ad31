"""What one line or list item turns out to be.

Texts repeat their lines, so each distinct one is parsed once, into packed entries. Joining those
makes the array for a whole slice of text, and no Python runs per move.
"""

import struct
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.grading import ANY_DISK
from hanoi_service.turns import give_way

MAX_MOVES = 2**21
LONG_NUMBER = "9999"  # stands for any number above 1,000, so that numbered lines repeat
LETTER = 2000  # a peg that is named, not numbered, is this plus its index

_MAX_REMEMBERED = 2**20  # characters
_MAX_QUOTES = 30_000

_Parsed = TypeVar("_Parsed")


class TooManyMoves(Exception):
    pass


class Kind(IntEnum):
    MOVE = 1
    PROMPTED = 2  # a move behind a prompt or label
    QUOTED = 3  # a move that ends a sentence of prose
    TAIL = 4  # the end of a title that reads as a move, or a move behind an unmarked prompt
    BROKEN = 5  # meant as a move
    ODD = 6  # broken if it stands between moves, and otherwise a title or total
    NOTE = 7  # a heading, comment, position or blank
    OUTLINE = 8  # a move of several disks at once, which describes a plan
    RECAP = 9  # the answer may be gone through again from here
    FRESH = 10  # the answer begins here
    END = 11  # the answer ends here
    CUT = 12  # the answer breaks off here


class Notation(IntEnum):
    NONE = 0
    SENTENCE = 1
    ARROW = 2
    PAIR = 3
    TRIPLE = 4
    ROW = 5
    BRACKETED_PAIR = 6
    BRACKETED_TRIPLE = 7
    OBJECT = 8
    TABLE = 9


class Lead(IntEnum):
    """What stands before a move."""

    NONE = 0
    NUMBERING = 1
    COLON = 2  # `4: 1 -> 3`: the entry's disk is either a disk or the move's number
    BARE = 3  # `4 1 3`: the same


class Entry(NamedTuple):
    kind: Kind
    notation: Notation = Notation.NONE
    lead: Lead = Lead.NONE
    like_stack: bool = False  # from a line of numbers that may show the disks on the pegs
    disk: int = ANY_DISK  # of a broken entry, the index of its quotation
    source: int = 0  # of a line such as `A 3 2`, its peg; of an outline, its number
    target: int = 0
    newlines: int = 0  # from its start to the start of the next entry


Entries: TypeAlias = NDArray[Any]

_PACKED = struct.Struct("<BBB?hhhH")
_DTYPE = np.dtype(list(zip(Entry._fields, ["u1"] * 3 + ["?"] + ["<i2"] * 3 + ["<u2"], strict=True)))


class Found(NamedTuple):
    """The moves and broken entries of an answer."""

    entries: Entries
    lines: NDArray[np.int32] | None
    layout: str
    cut_short: bool


class Memo(dict[str, bytes]):
    """Maps each text to its packed entries, parsing it on first sight."""

    def __init__(self, parse: Callable[[str], list[Entry]], quotes: list[str]) -> None:
        self._parse, self._quotes, self._size = parse, quotes, 0
        self._remember = True

    def forget_this(self) -> None:
        """Called while parsing a text that must be parsed again each time."""
        self._remember = False

    def packed(self, texts: Iterable[str]) -> bytes:
        return b"".join(map(self.__getitem__, texts))

    def __missing__(self, text: str) -> bytes:
        give_way()
        self._remember = True
        entries = self._parse(text)
        packed = b"".join([_PACKED.pack(*self._quoted(entry, text)) for entry in entries])
        self._size += len(text) + 100
        if self._size > _MAX_REMEMBERED:
            self.clear()
            self._size = 0
        if self._remember:
            self[text] = packed
        return packed

    def _quoted(self, entry: Entry, text: str) -> Entry:
        if (
            entry.kind not in (Kind.BROKEN, Kind.ODD, Kind.OUTLINE)
            or len(self._quotes) >= _MAX_QUOTES
        ):
            return entry
        self._quotes.append(text.strip(" \t\r\n,")[:80].replace(LONG_NUMBER, "…"))
        return entry._replace(disk=len(self._quotes) - 1)


def remembered(parse: Callable[..., _Parsed]) -> Callable[..., _Parsed]:
    """Answers share their short lines too, so keep what those mean from one request to the next."""
    kept = lru_cache(maxsize=4096)(parse)
    return lambda text, *more: (kept if len(text) <= 80 else parse)(text, *more)


def unpacked(packed: bytes | bytearray) -> Entries:
    return np.frombuffer(packed, _DTYPE)


def kinds(packed: bytes | bytearray) -> bytes | bytearray:
    return packed[:: _PACKED.size]


def line_numbers(entries: Entries, first_line: int) -> tuple[NDArray[np.int32], int]:
    """The line on which each entry starts, and the line after them."""
    ends = entries["newlines"].cumsum(dtype=np.int32) + first_line
    return ends - entries["newlines"], int(ends[-1]) if len(ends) else first_line


def select(entries: Entries, keep: NDArray[np.bool_]) -> Entries:
    give_way()
    return entries if keep.all() else entries.compress(keep)
