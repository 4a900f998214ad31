"""Any positions on four or more pegs, by breadth-first search from the goal.

A position's *state* is the number whose digits, in base `pegs`, are its disks' pegs, smallest disk
last. One search gives the distance from every state, so it serves all puzzles with that goal.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache, cached_property, reduce
from itertools import combinations, starmap

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from hanoi_service.core.puzzle import Move, Position, Puzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solution import BLOCK_SIZE, Block, Solution, pack
from hanoi_service.turns import give_way

MAX_SEARCH_PEGS = 8
MAX_STATES = 2**20
QUICK_STATES = 2**12  # a search this small takes a few milliseconds, and needs no slot
CACHE_BYTES = 32 * 2**20

_ENTRY_OVERHEAD = 400
_UNSEEN = 255
_SLICE = 8192


@cache
def disks_in_reach(pegs: int) -> int:
    """The most disks in play that a search takes on this many pegs."""
    disks = 0
    while pegs <= MAX_SEARCH_PEGS and pegs ** (disks + 1) <= MAX_STATES:
        disks += 1
    return disks


class Distances:
    """The distance to a goal from every position of its disks."""

    def __init__(self, pegs: int, goal: Position) -> None:
        self._pegs, self._disks = pegs, len(goal)
        self.table = _search(pegs, len(goal), self._state(goal))

    def to_goal(self, position: Position) -> int:
        """Disks beyond those of the search must be home, and are left out."""
        return self.table[self._state(position)]

    def route(self, position: Position) -> tuple[Move, ...]:
        """A shortest way to the goal. Of moves that tie, the first in (source, target) order."""
        pegs, table, position = self._pegs, self.table, position[: self._disks]
        state = self._state(position)
        moves = []
        while distance := table[state]:
            for move in legal_moves(Puzzle(pegs, position, position)):
                reached = state + (move.target - move.source) * pegs ** (move.disk - 1)
                if table[reached] < distance:
                    break
            moves.append(move)
            position, state = after_move(position, move), reached
        return tuple(moves)

    def _state(self, position: Position) -> int:
        state = 0
        for peg in reversed(position[: self._disks]):
            state = state * self._pegs + peg
        return state


class Searches:
    """Runs searches one at a time and keeps their results. A long one is run inside `slot`."""

    def __init__(self, slot: AbstractContextManager[object]) -> None:
        self._slot = slot
        self._one_at_a_time = threading.Lock()
        self._kept: LRUCache[tuple[int, Position], Distances] = LRUCache(
            CACHE_BYTES, getsizeof=lambda distances: len(distances.table) + _ENTRY_OVERHEAD
        )

    def covering(self, puzzle: Puzzle) -> Distances | None:
        """Distances for at least the disks in play, or None if those are out of reach."""
        disks = puzzle.disks_in_play
        if disks > disks_in_reach(puzzle.pegs):
            return None
        if kept := self._find(puzzle, disks):
            return kept
        if puzzle.pegs**disks <= QUICK_STATES:
            return self._run(puzzle, disks)
        with self._slot, self._one_at_a_time:
            return self._find(puzzle, disks) or self._run(puzzle, disks)

    def _find(self, puzzle: Puzzle, disks: int) -> Distances | None:
        for size in range(disks, min(puzzle.disks, disks_in_reach(puzzle.pegs)) + 1):
            if kept := self._kept.get((puzzle.pegs, puzzle.goal[:size])):
                return kept
        return None

    def _run(self, puzzle: Puzzle, disks: int) -> Distances:
        goal = puzzle.goal[:disks]
        distances = self._kept[puzzle.pegs, goal] = Distances(puzzle.pegs, goal)
        return distances


class SearchedSolution(Solution):
    """Short enough to be a list."""

    def __init__(self, puzzle: Puzzle, distances: Distances) -> None:
        self.puzzle = puzzle
        self.count = distances.to_goal(puzzle.start)
        self._distances = distances

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        for first in range(start, stop, size):
            yield tuple(starmap(pack, self._route[first : min(first + size, stop)]))

    def position(self, after: int) -> Position:
        return reduce(after_move, self._route[:after], self.puzzle.start)

    def per_disk(self) -> list[int]:
        moves = Counter(move.disk for move in self._route)
        return [moves[disk] for disk in range(1, self.puzzle.disks + 1)]

    def _moves_before(self, position: Position) -> int:
        return max(self.count - self._distances.to_goal(position), 0)

    @cached_property
    def _route(self) -> tuple[Move, ...]:
        return self._distances.route(self.puzzle.start)


def _search(pegs: int, disks: int, goal: int) -> bytes:
    tops = _top_disks(pegs, disks)
    # Two pegs allow one move between them: the smaller top disk crosses. With top disks i and j,
    # it changes the state by (the second peg - the first) * crossing[i, j].
    weights = np.append(pegs ** np.arange(disks), 0)
    i, j = np.indices((disks + 1, disks + 1))
    crossing = (np.sign(j - i) * weights[np.minimum(i, j)]).ravel()

    table = np.full(pegs**disks, _UNSEEN, np.uint8)
    table[goal] = distance = 0
    while (frontier := np.flatnonzero(table == distance)).size:
        distance += 1
        for first in range(0, frontier.size, _SLICE):
            states = frontier[first : first + _SLICE]
            top = tops.take(states, axis=1)
            for a, b in combinations(range(pegs), 2):
                reached = states + ((b - a) * crossing).take(top[a] * (disks + 1) + top[b])
                table[reached[table.take(reached) == _UNSEEN]] = distance
                give_way()
    return table.tobytes()


def _top_disks(pegs: int, disks: int) -> NDArray[np.uint8]:
    """For each peg and state, the top disk counted from 0, or `disks` where the peg is empty."""
    tops = np.full((pegs, 1), disks, np.uint8)
    for disk in range(disks):
        tops = np.tile(tops, pegs)
        for peg in range(pegs):
            with_disk = tops[peg].reshape(pegs, -1)[peg]
            np.minimum(with_disk, disk, out=with_disk)
    return tops
