"""A solution is a lazy sequence: any range of it costs the same, wherever it lies."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import accumulate, starmap
from typing import TypeAlias

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.yielding import give_way

# Consecutive moves, each packed into an int, which is quick to look up in a table.
Block: TypeAlias = tuple[int, ...]

# A stretch of a solution that takes consecutive disks from one peg to another: the smallest, the
# largest, the source, the target and the length. Plans have thousands, so it is a bare tuple.
Piece: TypeAlias = tuple[int, int, int, int, int]

ToGoal: TypeAlias = Callable[[Position], int]  # the distance from a position

BLOCK_SIZE = 1024


class Motif(tuple[int, ...]):
    """A block that recurs as the very same object, so that work done on it can be kept."""

    __slots__ = ()
    __hash__ = object.__hash__

    def cut(self, start: int, stop: int) -> Block:
        return self if start <= 0 and stop >= len(self) else self[max(start, 0) : stop]


def pack(disk: int, source: int, target: int) -> int:
    return disk << 10 | source << 5 | target


def unpack(packed: int) -> RawMove:
    return RawMove(packed >> 10, packed >> 5 & 31, packed & 31)


class RawSolution(ABC):
    puzzle: RawPuzzle
    count: int  # not __len__, which overflows at 2**63
    proven_shortest = True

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


class TableSolution(RawSolution):
    """Short enough to be a list. It is given that list, or the distances that it follows from."""

    def __init__(self, puzzle: RawPuzzle, known: ToGoal | list[RawMove]) -> None:
        self.puzzle, self._known = puzzle, known
        self.count = len(known) if isinstance(known, list) else known(puzzle.start)

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        route = self._route()
        for first in range(start, stop, size):
            yield tuple(starmap(pack, route[first : min(first + size, stop)]))

    def position(self, after: int) -> Position:
        return reduce(after_move, self._route()[:after], self.puzzle.start)

    def per_disk(self) -> list[int]:
        moves = Counter(move.disk for move in self._route())
        return [moves[disk] for disk in range(1, self.puzzle.disks + 1)]

    def _moves_before(self, position: Position) -> int:
        passed = list(accumulate(self._route(), after_move, initial=self.puzzle.start))
        return passed.index(position) if position in passed else 0

    def _route(self) -> list[RawMove]:
        """Once found it takes the table's place, so that a solution keeps no table alive."""
        known = self._known
        if not isinstance(known, list):
            known = self._known = list(walk(self.puzzle, known))
        return known


def walk(puzzle: RawPuzzle, to_goal: ToGoal) -> Iterator[RawMove]:
    """Of moves that tie, the first in (source, target) order is made.

    Off the shortest ways, `to_goal` may be too high.
    """
    position, in_play = puzzle.start, puzzle.disks_in_play
    for left in reversed(range(to_goal(position))):
        move = next(
            move
            for move in legal_moves(puzzle.starting_at(position))
            if move.disk <= in_play and to_goal(after_move(position, move)) == left
        )
        position = after_move(position, move)
        yield move
        give_way()
