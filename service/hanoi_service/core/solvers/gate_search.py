"""Dijkstra's method on four pegs, from gate to gate, which looks at one position in 43.

The smallest disks are *small*, and move freely wherever the large ones stand. A large disk can
cross between two pegs only while all small ones are on the other two. Such a position of the small
disks is a *gate*. Classic rules only: moves are taken to be reversible.

Each position of the large disks that it reaches gets a *row*, with a distance for every gate. Where
a large move reaches a gate sooner than is known, the gate's whole row is lowered by way of it. So a
row is always right as far as small moves go, and few gates have anything to add.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, count, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solvers import breadth_first
from hanoi_service.core.solvers.breadth_first import Distances, Indexes, crossings, state_of
from hanoi_service.yielding import give_way

PEGS = 4
PAIRS = list(combinations(range(PEGS), 2))  # gates are numbered by the pair that they leave free
SMALL = 8

# Given states and pairs, the greatest distances that are wanted in those sections.
Bounds: TypeAlias = Callable[[Indexes, Indexes], Distances]

_AT_ONCE = 1024  # sections: about a millisecond's work
_UNREACHED = 2**16
_MAX_SMALL_DISTANCE = 40  # no gate is as far from another
_PAIRS = len(PAIRS)
_FIRST, _SECOND = np.array(PAIRS).T
_ONES = int("1" * 16, PEGS)  # the state with 1 in every digit


class Gates(NamedTuple):
    """Every gate is a *model* gate, with the pegs renamed in one of 12 ways.

    A model gate has the largest small disk on peg 0, and the others on pegs 0 and 1.
    """

    small: int  # how many disks are small
    renamed: NDArray[np.uint16]  # by state and naming
    to_models: Distances  # by state and model gate
    between: Distances  # by gate and gate
    to_pairs: Distances  # by gate and pair: how soon a new large move can follow

    def distances(self, position: Position) -> Distances:
        """From the position's small disks to each gate."""
        states: NDArray[np.uint16] = self.renamed[state_of(position[: self.small], PEGS)]
        return self.to_models.take(states, axis=0).ravel()


@cache
def gates_of(small: int) -> Gates:
    """For 4 to 8 small disks."""
    # Two namings for each pair of pegs that a gate leaves free, which become pegs 2 and 3.
    orders = [
        (*others, *pair)
        for pair in PAIRS
        for others in permutations(peg for peg in range(PEGS) if peg not in pair)
    ]
    models = _states_on([0, 1], small - 1)
    gates = np.concatenate([_states_on(order, small)[models] for order in orders])
    renamed = np.empty((PEGS**small, len(orders)), np.uint16)
    for naming, order in enumerate(orders):
        renamed[:, naming] = _states_on(np.argsort(order), small)
        give_way()
    to_models = _search_from_each(models, crossings(PEGS, small)(np.arange(PEGS**small)))
    between = to_models.take(renamed[gates], axis=0).reshape(len(gates), len(gates))
    to_pairs = between.reshape(len(gates), len(PAIRS), -1).min(axis=2)
    # Between the same two pegs, it would only take the last one back.
    to_pairs[np.arange(len(gates)), np.arange(len(gates)) >> small] = np.iinfo(np.uint8).max
    return Gates(small, renamed, to_models, between, to_pairs)


def _states_on(pegs: ArrayLike, disks: int) -> Indexes:
    """The states with every disk on one of these pegs, counting in the pegs' order."""
    states = np.zeros(1, np.intp)
    for _ in range(disks):
        states = np.add.outer(states * PEGS, pegs).ravel()
    return states


def _search_from_each(starts: Indexes, neighbours: list[Indexes]) -> Distances:
    """The distances by state and start: all searches at once, with one bit for each."""
    seen = np.zeros((len(neighbours[0]), len(starts) // 8), np.uint8)
    seen[starts] = np.packbits(np.eye(len(starts), dtype=bool), axis=1)
    digits = np.zeros((6, *seen.shape), np.uint8)  # of the distances, in binary
    for distance in count(1):
        new = np.zeros_like(seen)
        for states in neighbours:
            new |= seen.take(states, axis=0)
            give_way()
        new &= ~seen
        if not new.any():
            break
        seen |= new
        for place, digit in enumerate(digits):
            if distance >> place & 1:
                digit |= new
    distances = np.zeros((len(seen), len(starts)), np.uint8)
    for digit in digits[::-1]:
        distances += distances
        distances += np.unpackbits(digit, axis=1)
        give_way()
    return distances


class GateSearch:
    """The distances from one position. They are exact up to `radius`, and never too low.

    A *state* here is that of the large disks alone. A *section* of a row holds the gates of one
    pair of pegs, which all allow the same large move.
    """

    def __init__(
        self, gates: Gates, disks: int, most_rows: int, kind: DTypeLike = np.uint8
    ) -> None:
        """`most_rows` may be passed by one step of `advance`."""
        self.gates, self._large = gates, disks - gates.small
        self._never = int(np.iinfo(kind).max)
        self.size = 1  # row 0 stands for all the states that have not been reached
        self._row_of = np.zeros(PEGS**self._large, np.int32)
        # These take memory only as they are written.
        rows = self.size + min(most_rows + _AT_ONCE, len(self._row_of))
        self._states = np.empty(rows, np.int32)
        self._rows = np.empty((rows, len(gates.between)), kind)
        self._due = np.empty((rows, _PAIRS), kind)  # before then, a section has nothing to add
        self._sections = self._rows.reshape(rows * _PAIRS, -1)
        self._rows[0] = self._due[0] = self._never

    @classmethod
    def at(cls, position: Position, gates: Gates, most_rows: int) -> "GateSearch":
        search = cls(gates, len(position), most_rows)
        search.add(np.array([search._state_of(position)]), gates.distances(position)[None])
        return search

    @property
    def radius(self) -> int:
        return int(self._due[: self.size].min())

    @property
    def nbytes(self) -> int:
        by_row = (self._rows, self._due, self._states)
        return self._row_of.nbytes + sum(array[: self.size].nbytes for array in by_row)

    def distance(self, position: Position) -> int:
        """By way of a gate, so not for the large disks' own starting position."""
        if not (row := self._row_of[self._state_of(position)]):
            return _UNREACHED
        ways = np.add(self.gates.distances(position), self._rows[row], dtype=np.uint16)
        distance: int = ways.item(ways.argmin())
        return distance

    def rows(self, states: Indexes) -> Distances:
        return self._rows.take(self._row_of[states], axis=0)

    def sections(self, states: Indexes, pairs: Indexes) -> Distances:
        sections: Indexes = self._row_of[states] * _PAIRS + pairs
        return self._sections.take(sections, axis=0)

    def entries(self, states: Indexes, gates: Indexes) -> Distances:
        return self._rows[self._row_of[states], gates]

    def has_reached(self, states: Indexes) -> NDArray[np.bool_]:
        return self._row_of[states].astype(bool)

    def add(self, states: Indexes, distances: Distances) -> None:
        """Begin with these rows too. The states are distinct, and new."""
        rows = self._new_rows(states)
        self._rows[rows] = distances
        self._due[rows] = distances.reshape(len(states), _PAIRS, -1).min(axis=2)

    def finish(self, most: Bounds | None = None) -> None:
        while self.radius < self._never:
            for _ in self.advance(most):
                pass

    def advance(self, most: Bounds | None = None) -> Iterator[tuple[Indexes, Indexes]]:
        """Make the large moves at the radius, and yield the states and gates that they improve."""
        distance, due = self.radius, self._due.reshape(-1)
        assert distance + _MAX_SMALL_DISTANCE < self._never, "distances must fit their type"
        ready = np.flatnonzero(due[: self.size * _PAIRS] == distance)
        for first in range(0, len(ready), _AT_ONCE):
            batch = ready[first : first + _AT_ONCE]
            rows, pairs = np.divmod(batch, _PAIRS)
            beyond = self._after_move(self._states[rows], pairs)
            here = self._sections.take(batch, axis=0)
            # Strike out the gates that add nothing. Of the others, those at the radius cross now.
            useless = here + 1 >= self.sections(beyond, pairs)
            if most:
                useless |= here >= most(beyond, pairs)
            here |= np.negative(useless.view(np.uint8), dtype=here.dtype)  # all ones: "never"
            adding = np.flatnonzero(here == distance)
            here.put(adding, self._never)
            due[batch] = here.min(axis=1)
            section, gate = np.divmod(adding, here.shape[1])
            states, gates = beyond[section], pairs[section] * here.shape[1] + gate
            self._lower(states, gates, distance + 1)
            yield states, gates
            give_way()

    def _lower(self, states: Indexes, gates: Indexes, distance: int) -> None:
        """Lower the row of each state by way of its gates, which are at that distance."""
        order = states.argsort(kind="stable")
        gates = gates[order]
        states, first, sizes = np.unique(states[order], return_index=True, return_counts=True)
        new = self._new_rows(states[~self.has_reached(states)])
        self._rows[new] = self._due[new] = self._never
        rows = self._row_of[states]
        ways = np.empty_like(self._rows[: len(rows)])
        for size in set(sizes.tolist()):  # rows that have as many gates are taken together
            alike = np.flatnonzero(sizes == size)
            entered = gates[first[alike] + np.arange(size)[:, None]]
            ways[alike] = self.gates.between.take(entered, axis=0).min(axis=0)
        ways += distance
        self._rows[rows] = np.minimum(ways, self._rows.take(rows, axis=0), out=ways)
        nearest = np.minimum.reduceat(self.gates.to_pairs.take(gates, axis=0), first)
        self._due[rows] = np.minimum(self._due[rows], nearest.astype(int) + distance)

    def _new_rows(self, states: Indexes) -> slice:
        rows = slice(self.size, self.size + len(states))
        self._row_of[states], self._states[rows] = np.arange(rows.start, rows.stop), states
        self.size = rows.stop
        return rows

    def _state_of(self, position: Position) -> int:
        return state_of(position[self.gates.small :][: self._large], PEGS)

    def _after_move(self, states: NDArray[np.int32], pairs: Indexes) -> Indexes:
        """Between two pegs, the smallest disk on either moves. If they are empty, none does."""
        a, b = _FIRST[pairs], _SECOND[pairs]
        on_either = (_disks_on(a, states) | _disks_on(b, states)) % PEGS**self._large
        after: Indexes = states ^ (on_either & -on_either) * (a ^ b)
        return after


class GateTable:
    """Distances to a goal: the least that any of these searches from it has found."""

    def __init__(self, goal: Position, *searches: GateSearch) -> None:
        self._searches, self._small = searches, searches[0].gates.small
        self._large_goal = goal[self._small :]
        self._small_alone = breadth_first.search(PEGS, goal[: self._small])
        self.nbytes = self._small_alone.nbytes + sum(search.nbytes for search in searches)

    def to_goal(self, position: Position) -> int:
        """Disks beyond those of the table must be home, and are left out."""
        if position.startswith(self._large_goal, self._small):
            return self._small_alone.to_goal(position)
        return min([search.distance(position) for search in self._searches])


def whole_table(goal: Position, small: int = SMALL) -> GateTable:
    """The distance from every position: one search, run to its end."""
    search = GateSearch.at(goal, gates_of(small), PEGS ** (len(goal) - small))
    search.finish()
    return GateTable(goal, search)


def _disks_on(pegs: Indexes, states: NDArray[np.int32]) -> Indexes:
    """A 1 in each digit of the state that is that peg."""
    differs = states ^ pegs * _ONES
    same: Indexes = ~(differs | differs >> 1) & _ONES
    return same
