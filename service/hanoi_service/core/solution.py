"""A solution is a lazy sequence: any range of it costs the same, wherever it lies."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar

from numpy.typing import NDArray

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle

# Consecutive moves, each packed into an int, which is quick to look up in a table.
Block: TypeAlias = tuple[int, ...]

# A stretch of a solution that takes consecutive disks from one peg to another: the smallest, the
# largest, the source, the target and the length. Plans have thousands, so it is a bare tuple.
Piece: TypeAlias = tuple[int, int, int, int, int]

BLOCK_SIZE = 1024

_Ints = TypeVar("_Ints", int, NDArray[Any])


class Motif(tuple[int, ...]):
    """A block that recurs as the very same object, so that work done on it can be kept."""

    __slots__ = ()
    __hash__ = object.__hash__

    def cut(self, start: int, stop: int) -> Block:
        return self if start <= 0 and stop >= len(self) else self[max(start, 0) : stop]


def pack(disk: _Ints, source: _Ints, target: _Ints) -> _Ints:
    """One move, or arrays of moves."""
    packed: _Ints = disk << 10 | source << 5 | target
    return packed


def unpack(packed: int) -> RawMove:
    return RawMove(packed >> 10, packed >> 5 & 31, packed & 31)


class RawSolution(ABC):
    puzzle: RawPuzzle
    count: int  # not __len__, which overflows at 2**63
    proven_shortest = True
    state_bytes = 0  # what it keeps alive while its blocks are read, where that can be much

    @abstractmethod
    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        """A non-empty range of the moves, in blocks of at most `size`."""

    @abstractmethod
    def position(self, after: int) -> Position:
        """The position after 0 to `count` moves."""

    @abstractmethod
    def per_disk(self) -> list[int]:
        """How often each disk moves, smallest first."""

    @abstractmethod
    def _moves_before(self, position: Position) -> int:
        """The inverse of `position` for positions on the way; any number for the others."""

    def plan(self) -> Iterator[Piece] | None:
        """The solution as a few pieces for each disk, if it is of that kind."""
        return None

    def move(self, number: int) -> RawMove | None:
        """Move `number`, or None before the first and past the last."""
        if not 1 <= number <= self.count:
            return None
        return unpack(next(self.blocks(number - 1, number))[0])

    def locate(self, position: Position) -> int | None:
        """After how many moves the position is reached, or None if it never is."""
        after = self._moves_before(position)
        return after if 0 <= after <= self.count and self.position(after) == position else None
