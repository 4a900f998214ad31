"""The distance to a goal from every position on four pegs, from a table of one position in 43.

The eight smallest disks are *small*, and move freely wherever the large ones stand. A large disk
can cross between two pegs only while all small ones are on the other two: that is a *gate*. So a
solution is a walk from gate to gate, and only the gates need distances. The table has a *row* of
them for each position of the large disks. Classic rules only: moves are taken to be reversible.
"""

from functools import cache
from itertools import combinations, count, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solvers.breadth_first import Crossings, search, state_of
from hanoi_service.yielding import give_way

MAX_GATED_DISKS = 15  # each disk more takes four times the 24 MB and the time
SMALL = 8

_PEGS = 4
_PAIRS = list(combinations(range(_PEGS), 2))
_PER_PAIR = 2**SMALL
_GATES = len(_PAIRS) * _PER_PAIR
_NEVER = 255  # no two positions of 15 disks are nearly so far apart
_ROWS_AT_ONCE = 256


class GateTable:
    def __init__(self, goal: Position) -> None:
        self._gates, self._large_goal = _gates(), goal[SMALL:]
        self._small_alone = search(_PEGS, goal[:SMALL])
        self._rows = _settle(self._gates, goal)
        self.nbytes = self._rows.nbytes + self._small_alone.nbytes

    def to_goal(self, position: Position) -> int:
        """Disks beyond those of the table must be home, and are left out."""
        large = position[SMALL : SMALL + len(self._large_goal)]
        if large == self._large_goal:
            return self._small_alone.to_goal(position)
        ways = self._gates.distances(position[:SMALL]) + self._rows[state_of(large, _PEGS)]
        distance: int = ways.item(ways.argmin())
        return distance


class _Gates(NamedTuple):
    """The small disks alone. Every gate is a *model* gate, with the pegs renamed in one of 12 ways.

    A model gate has the largest small disk on peg 0, and the others on pegs 0 and 1.
    """

    renamed: NDArray[np.uint16]  # by state and naming
    to_models: NDArray[np.uint8]  # by state and model gate
    between: NDArray[np.uint8]  # by gate and gate

    def distances(self, small: Position) -> NDArray[np.uint8]:
        states: NDArray[np.uint16] = self.renamed[state_of(small, _PEGS)]
        return self.to_models.take(states, axis=0).ravel()


def _settle(gates: _Gates, goal: Position) -> NDArray[np.uint8]:
    """Dijkstra's method, a distance at a time.

    Where a large move reaches a gate sooner than is known, the gate's whole row is lowered by way
    of it. So a row is always right as far as small moves go, and few gates have anything to add.
    """
    states = np.arange(_PEGS ** (len(goal) - SMALL))
    across = np.stack(Crossings(_PEGS, len(goal) - SMALL).before(states), axis=1)
    rows = _filled((len(states), _GATES), _NEVER)
    by_pair = rows.reshape(-1, _PER_PAIR)
    facing = across * len(_PAIRS) + np.arange(len(_PAIRS))
    due = np.full(len(states), _NEVER, np.uint8)  # no gate of the row adds anything before then
    home = state_of(goal[SMALL:], _PEGS)
    rows[home], due[home] = gates.distances(goal[:SMALL]), 0
    while (distance := int(due.min())) < _NEVER:
        ready = np.flatnonzero(due == distance)
        for first in range(0, len(ready), _ROWS_AT_ONCE):
            batch = ready[first : first + _ROWS_AT_ONCE]
            here = rows.take(batch, axis=0)
            there = by_pair.take(facing[batch], axis=0).reshape(here.shape)
            here |= np.negative((here + 1 >= there).view(np.uint8))  # _NEVER where it adds nothing
            adding = np.flatnonzero(here == distance)
            here.put(adding, _NEVER)
            due[batch] = here.min(axis=1)
            row, gate = np.divmod(adding, _GATES)
            reached = across[batch[row], gate // _PER_PAIR]
            _lower(rows, reached, gates.between, gate, distance + 1)
            due[reached] = np.minimum(due[reached], distance + 1)
            give_way()
    return rows


def _lower(
    rows: NDArray[np.uint8],
    reached: NDArray[np.intp],
    between: NDArray[np.uint8],
    gates: NDArray[np.intp],
    distance: int,
) -> None:
    """Lower each reached row by way of its gates, taking together the rows that have as many."""
    order = reached.argsort()
    gates = gates[order]
    distinct, first, sizes = np.unique(reached[order], return_index=True, return_counts=True)
    for size in set(sizes.tolist()):
        alike = sizes == size
        ways = between.take(gates[first[alike] + np.arange(size)[:, None]], axis=0).min(axis=0)
        ways += distance
        rows[distinct[alike]] = np.minimum(ways, rows.take(distinct[alike], axis=0), out=ways)


@cache
def _gates() -> _Gates:
    # Two namings for each pair of pegs that a gate leaves free, which become pegs 2 and 3.
    orders = [
        (*others, *pair)
        for pair in _PAIRS
        for others in permutations(peg for peg in range(_PEGS) if peg not in pair)
    ]
    models = _states_on([0, 1], SMALL - 1)
    gates = np.concatenate([_states_on(order, SMALL)[models] for order in orders])
    renamed = np.empty((_PEGS**SMALL, len(orders)), np.uint16)
    for naming, order in enumerate(orders):
        renamed[:, naming] = _states_on(np.argsort(order), SMALL)
        give_way()
    to_models = _search_from_each(models, Crossings(_PEGS, SMALL).before(np.arange(_PEGS**SMALL)))
    between = to_models.take(renamed[gates], axis=0).reshape(_GATES, _GATES)
    return _Gates(renamed, to_models, between)


def _states_on(pegs: ArrayLike, disks: int) -> NDArray[np.intp]:
    """The states with every disk on one of these pegs, counting in the pegs' order."""
    states = np.zeros(1, np.intp)
    for _ in range(disks):
        states = np.add.outer(states * _PEGS, pegs).ravel()
    return states


def _search_from_each(
    starts: NDArray[np.intp], neighbours: list[NDArray[np.intp]]
) -> NDArray[np.uint8]:
    """The distances by state and start: all searches at once, with one bit for each."""
    seen = np.zeros((len(neighbours[0]), len(starts) // 8), np.uint8)
    seen[starts] = np.packbits(np.eye(len(starts), dtype=bool), axis=1)
    digits = _filled((6, *seen.shape), 0)  # of the distances, in binary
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
    distances = _filled((len(seen), len(starts)), 0)
    for digit in digits[::-1]:
        distances += distances
        for part, bits in zip(np.split(distances, 8), np.split(digit, 8), strict=True):
            part += np.unpackbits(bits).reshape(part.shape)
            give_way()
    return distances


def _filled(shape: tuple[int, ...], value: int) -> NDArray[np.uint8]:
    """A megabyte at a time: the first touch of each can take a millisecond or two."""
    array = np.empty(shape, np.uint8)
    for first in range(0, array.size, 2**20):
        array.reshape(-1)[first : first + 2**20] = value
        give_way()
    return array
