"""The distance to a goal from every position, by breadth-first search backwards from the goal.

A position's *state* is the number whose digits, in base `pegs`, are its disks' pegs, smallest disk
last.
"""

from collections.abc import Callable
from functools import reduce
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.puzzle import CLASSIC, Position, Rules
from hanoi_service.core.solvers.restricted_lengths import OWN, levels, scattering, ways
from hanoi_service.yielding import give_way

Indexes: TypeAlias = NDArray[np.intp]
Distances: TypeAlias = NDArray[Any]
# From states to those one move earlier, for each pair of pegs. Where there is none, a state stays.
Before: TypeAlias = Callable[[Indexes], list[Indexes]]

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
_SLICE = 8192


def state_of(position: Position, pegs: int) -> int:
    return int(position[::-1].translate(_DIGITS), pegs) if position else 0


def position_of(state: int, pegs: int, disks: int) -> Position:
    return bytes(state // pegs**disk % pegs for disk in range(disks))


class DistanceTable:
    """Distances by state."""

    def __init__(self, pegs: int, disks: int, distances: Distances) -> None:
        self._pegs, self._disks = pegs, disks
        self.distances = distances.astype(np.min_scalar_type(distances.max()))
        self.nbytes = self.distances.nbytes

    def to_goal(self, position: Position) -> int:
        """Disks beyond those of the table must be home, and are left out."""
        distance: int = self.distances.item(state_of(position[: self._disks], self._pegs))
        return distance


def crossings(pegs: int, disks: int, rules: Rules = CLASSIC) -> Before:
    """Two pegs have at most one move between them, that of the smaller top disk."""
    top_disks, weights = _top_disks(pegs, disks), np.append(pegs ** np.arange(disks), 0)
    i, j = np.indices((disks + 1, disks + 1)).reshape(2, -1)
    changes = {}  # of the state, for each pair of pegs, by their top disks i and j
    for a, b in combinations(range(pegs), 2):
        came_from_b = (i < j) & ((b, a) not in rules.forbidden)
        came_from_a = (j < i) & ((a, b) not in rules.forbidden)
        change = (b - a) * (weights[i] * came_from_b - weights[j] * came_from_a)
        if change.any():
            changes[a, b] = change

    def before(states: Indexes) -> list[Indexes]:
        tops = top_disks.take(states, axis=1)
        rows = tops * (disks + 1)
        return [states + change.take(rows[a] + tops[b]) for (a, b), change in changes.items()]

    return before


def search(pegs: int, goal: Position, rules: Rules = CLASSIC) -> DistanceTable:
    disks, goals = len(goal), np.array([state_of(goal, pegs)])
    return DistanceTable(pegs, disks, _spread(goals, crossings(pegs, disks, rules), pegs**disks))


def search_all_pairs(pegs: int, disks: int, rules: Rules) -> Distances:
    """The distances at goal * positions + start, by one search from all goals at once."""
    positions = pegs**disks
    states = np.arange(positions)
    changes = [earlier - states for earlier in crossings(pegs, disks, rules)(states)]

    def before(pairs: Indexes) -> list[Indexes]:
        starts = pairs % positions
        return [pairs + change.take(starts) for change in changes]

    return _spread(states * (positions + 1), before, positions**2, np.uint16)


def three_peg_table(goal: Position, rules: Rules) -> DistanceTable:
    """Three pegs need no search: these are the sums of `gathering`, for all starts."""
    to = [np.zeros(1, np.uint32)] * 4  # by target and state
    scattered = scattering(goal, rules)
    for height, (home, level) in enumerate(zip(goal, levels(rules, len(goal)), strict=False)):
        rest = [[*level.towers[peg], scattered[3 * height + peg]] for peg in range(3)]
        lengths = [
            reduce(np.minimum, [
                to[first[2]] + sum(1 + rest[s][t] for _, s, t in others)
                for first, *others in ways(rules)[a, b, OWN, target]
            ])
            for target, b in enumerate((*range(3), home))
            for a in range(3)
        ]  # fmt: skip
        to = list(np.concatenate(lengths).reshape(4, -1))
    return DistanceTable(3, len(goal), to[OWN])


def _spread(frontier: Indexes, before: Before, size: int, kind: Any = np.uint32) -> Distances:
    distances, unseen, distance = np.zeros(size, kind), np.ones(size, bool), 0
    unseen[frontier] = False
    while frontier.size:
        found = [frontier[:0]]
        for first in range(0, frontier.size, _SLICE):
            part = frontier[first : first + _SLICE]
            distances[part] = distance
            for states in before(part):
                found.append(new := states.compress(unseen.take(states)))
                unseen[new] = False
            give_way()
        frontier, distance = np.concatenate(found), distance + 1
    return distances


def _top_disks(pegs: int, disks: int) -> NDArray[np.uint8]:
    """For each peg and state, the top disk counted from 0, or `disks` where the peg is empty."""
    tops = np.full((pegs, 1), disks, np.uint8)
    for disk in range(disks):
        tops = np.tile(tops, pegs)
        for peg in range(pegs):
            with_disk = tops[peg].reshape(pegs, -1)[peg]
            np.minimum(with_disk, disk, out=with_disk)
    return tops
