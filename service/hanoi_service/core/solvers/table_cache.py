"""Which search a puzzle takes, when it runs, and how long its table is kept.

The searches are imported when one runs, since NumPy takes longer to load than all else.
"""

import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from hanoi_service.core.cache import Cache
from hanoi_service.core.puzzle import CLASSIC, MAX_DISKS, Position, RawMove, RawPuzzle, Rules
from hanoi_service.core.solution import ToGoal
from hanoi_service.yielding import give_way

MAX_SEARCH_PEGS = 8
MAX_STATES = 2**20
MAX_GATED_DISKS = 15  # in a whole table. Each disk more takes four times the 24 MB and the time.
SECONDS_A_STATE = 4e-8  # in a breadth-first search, on one core
CACHE_BYTES = 64 * 2**20  # two tables of 15 disks, and room for small ones

_QUICK_SECONDS = 2e-4  # a search this short runs at once
_LONG_SECONDS = 0.1
_ENTRY_BYTES = 1000
_BYTES_A_MOVE = 80

# Is told how many moves the solution has at least, and how many bytes the search holds.
Progress: TypeAlias = Callable[[int, int], None]


class Route(NamedTuple):
    """What a search from both ends finds."""

    moves: list[RawMove] | None  # None if the search ran out of its budget
    at_least: int

    @property
    def nbytes(self) -> int:
        return self.at_least * _BYTES_A_MOVE


class Busy(Exception):
    """A search would wait too long. Those before it take about `seconds`."""

    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


@lru_cache(maxsize=32)
def disks_in_reach(pegs: int, rules: Rules) -> int:
    """The most disks in play for which every distance is known."""
    if pegs == 3:
        return MAX_DISKS
    if pegs == 4 and rules == CLASSIC:
        return MAX_GATED_DISKS
    disks = 0
    while pegs <= MAX_SEARCH_PEGS and pegs ** (disks + 1) <= MAX_STATES:
        disks += 1
    return disks


class Goal(NamedTuple):
    """All that a table depends on."""

    pegs: int
    position: Position
    rules: Rules

    @property
    def states(self) -> int:
        states: int = self.pegs ** len(self.position)
        return states

    @property
    def seconds(self) -> float:
        """Roughly what the search takes on one core."""
        return self.states * (1e-9 if self.states > MAX_STATES else SECONDS_A_STATE)

    def search(self) -> Any:
        """The table, which has `to_goal` and `nbytes`. Up to `MAX_STATES`, also `distances`."""
        from hanoi_service.core.solvers import breadth_first, gate_search

        if self.pegs == 3:
            return breadth_first.three_peg_table(self.position, self.rules)
        if self.states > MAX_STATES:
            return gate_search.whole_table(self.position)
        return breadth_first.search(*self)


class TableCache:
    """Runs each search once and keeps its table. All but the quickest are run inside `slot`.

    Long searches and short ones queue apart, so that none waits behind a far longer one. A search
    raises `Busy` rather than join a queue that holds more than `patience` seconds of work.
    """

    def __init__(self, slot: AbstractContextManager[object], patience: float) -> None:
        self._slot, self._patience = slot, patience
        self.allows_long = True
        self._kept: Cache[Hashable, Any] = Cache(
            CACHE_BYTES, lambda table: table.nbytes + _ENTRY_BYTES
        )
        self._queues = _Queues()

    def covering(self, puzzle: RawPuzzle) -> ToGoal | None:
        """Distances for at least the disks in play, or None if those are out of reach."""
        pegs, _, goal, rules = puzzle
        disks, reach = puzzle.disks_in_play, disks_in_reach(pegs, rules)
        if disks > reach:
            return None
        names = _shared_names(puzzle)
        goal = goal[:reach].translate(names)
        larger = (Goal(pegs, goal[:size], rules) for size in range(disks, len(goal) + 1))
        table = self.table(next(filter(self._kept.get, larger), Goal(pegs, goal[:disks], rules)))
        return lambda position: table.to_goal(position.translate(names))

    def table(self, goal: Goal) -> Any:
        return self.result(goal, goal.seconds, goal.search)

    def result(self, key: Hashable, seconds: float, search: Callable[[], Any]) -> Any:
        """What `search` finds, in about that many seconds. The key is all that it depends on."""
        if (table := self._kept.get(key)) is not None:
            return table
        if seconds <= _QUICK_SECONDS:
            return self._kept.keep(key, search())
        if seconds > _LONG_SECONDS and not self.allows_long:
            raise Busy(ceil(seconds))
        if self._queues.process != os.getpid():  # a fork leaves behind the threads that hold locks
            self._queues = _Queues()
        # Whoever wants the same table waits here, and searches only if the first has given up.
        with self._queues.claim(key):
            if (table := self._kept.get(key)) is not None:
                return table
            with self._slot, self._queues.turn(seconds, self._patience):
                give_way()
                return self._kept.keep(key, search())


class _Queues:
    def __init__(self) -> None:
        self.process = os.getpid()
        self._lock = threading.Lock()
        self._claims: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        # For short searches and for long ones: a lock to run, and the seconds that each takes.
        self._lanes = [(threading.Lock(), list[float]()) for _ in range(2)]

    def claim(self, key: Hashable) -> threading.Semaphore:
        with self._lock:
            return self._claims.setdefault(key, threading.Semaphore())

    @contextmanager
    def turn(self, seconds: float, patience: float) -> Iterator[None]:
        running, work = self._lanes[seconds > _LONG_SECONDS]
        with self._lock:
            if sum(work) > patience:
                raise Busy(ceil(sum(work)))
            work.append(seconds)
        try:
            with running:
                yield
        finally:
            with self._lock:
                work.remove(seconds)


def _shared_names(puzzle: RawPuzzle) -> bytes:
    """New names for the pegs, as a table for `translate`.

    To the classic rules all pegs are alike. Named in the order that the goal uses them, all towers
    are one goal.
    """
    pegs = bytes(range(puzzle.pegs))
    order = dict.fromkeys(puzzle.goal[:MAX_GATED_DISKS] + pegs) if puzzle.rules == CLASSIC else pegs
    return bytes.maketrans(bytes(order), pegs)
