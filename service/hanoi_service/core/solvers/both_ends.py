"""One route on four pegs, by a search from the start and one from the goal, until they meet.

Lengths double with every four or five disks, so half the way is a far smaller search.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from hanoi_service.core.puzzle import RawMove, RawPuzzle
from hanoi_service.core.solution import walk
from hanoi_service.core.solvers.breadth_first import Distances, Indexes
from hanoi_service.core.solvers.gate_search import SMALL, GateSearch, GateTable, gates_of

# Is told how many moves the solution has at least, and how many bytes the search holds.
Progress: TypeAlias = Callable[[int, int], None]

_BYTES_A_MOVE = 80


class Budget(NamedTuple):
    disks: int  # in play
    nbytes: int


OWN_PROCESS = Budget(20, 1_850 * 10**6)  # which leaves the whole process under 2 GB
SERVER = Budget(17, 150 * 10**6)


class Route(NamedTuple):
    moves: list[RawMove] | None  # None if the search ran out of its budget
    at_least: int

    @property
    def nbytes(self) -> int:
        return len(self.moves or ()) * _BYTES_A_MOVE


def seconds(disks: int) -> float:
    """Roughly what the search takes on one core: half a second for 17 disks."""
    return 0.5 * 2.5 ** (disks - 17)


def search(
    puzzle: RawPuzzle, most_bytes: int, progress: Progress | None = None, small: int = SMALL
) -> Route:
    """The puzzle has classic rules, and its largest disk is in play and is not a small one."""
    gates = gates_of(small)
    most_rows = most_bytes // len(gates.between)
    from_start = GateSearch.at(puzzle.start, gates, most_rows)
    from_goal = GateSearch.at(puzzle.goal, gates, most_rows)
    meeting = _Meeting()
    # Once the radii add up to a length, any way that short has passed a row where both are exact.
    while (at_least := from_start.radius + from_goal.radius) < meeting.length:
        if progress:
            progress(at_least, from_start.nbytes + from_goal.nbytes)
        smaller, larger = sorted((from_start, from_goal), key=lambda side: side.size)
        distance = smaller.radius + 1
        for states, entered in smaller.advance():
            meeting.look(larger, states, entered, distance)
            if from_start.nbytes + from_goal.nbytes > most_bytes:
                return Route(None, at_least)
    length, states = int(meeting.length), np.array(list(meeting.states))
    # Whole lengths can pass 255, so the rest of the way is measured in a search of wider numbers.
    rest = GateSearch(gates, puzzle.disks, from_start.size, np.uint16)
    rest.add(states, from_goal.rows(states))

    def on_a_shortest_way(states: Indexes, pairs: Indexes) -> Distances:
        return length - from_start.sections(states, pairs).astype(np.int32)

    rest.finish(on_a_shortest_way)
    to_goal = GateTable(puzzle.goal, from_goal, rest).to_goal
    return Route(list(walk(puzzle, to_goal)), length)


class _Meeting:
    """The shortest way that has been met, and the states where ways of that length were."""

    def __init__(self) -> None:
        self.length = inf
        self.states: set[int] = set()

    def look(self, other: GateSearch, states: Indexes, gates: Indexes, distance: int) -> None:
        """One search has reached these gates at that distance."""
        met = other.has_reached(states)
        if not met.any():
            return
        lengths = other.entries(states[met], gates[met]).astype(np.int32) + distance
        if (length := int(lengths.min())) < self.length:
            self.length, self.states = length, set()
        self.states.update(states[met][lengths == self.length].tolist())
