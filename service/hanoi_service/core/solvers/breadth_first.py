"""The distance to a goal from every position, by breadth-first search backwards from the goal.

A position's *state* is the number whose digits, in base `pegs`, are its disks' pegs, smallest disk
last.
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.puzzle import CLASSIC, Position, Rules
from hanoi_service.core.rules import fits
from hanoi_service.yielding import give_way

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
_SLICE = 8192
_UNSEEN = 2**16 - 1
_GOALS_AT_ONCE = 256


def state_of(position: Position, pegs: int) -> int:
    return int(position[::-1].translate(_DIGITS), pegs) if position else 0


def position_of(state: int, pegs: int, disks: int) -> Position:
    return bytes(state // pegs**disk % pegs for disk in range(disks))


class DistanceTable:
    """Distances by state."""

    def __init__(self, pegs: int, disks: int, distances: NDArray[Any]) -> None:
        self._pegs, self._disks = pegs, disks
        self.distances = distances.astype(np.min_scalar_type(distances.max()))
        self.distances.flags.writeable = False
        self.nbytes = self.distances.nbytes

    def to_goal(self, position: Position) -> int:
        """Disks beyond those of the table must be home, and are left out."""
        distance: int = self.distances.item(state_of(position[: self._disks], self._pegs))
        return distance


class Crossings:
    """Two pegs have at most one move between them, that of the smaller top disk."""

    def __init__(self, pegs: int, disks: int, rules: Rules = CLASSIC) -> None:
        self._tops, self._kinds = _top_disks(pegs, disks), disks + 1
        weights = np.append(pegs ** np.arange(disks), 0)
        i, j = np.indices((disks + 1, disks + 1)).reshape(2, -1)
        self._changes = {}  # of the state, for each pair of pegs, by their top disks i and j
        for a, b in combinations(range(pegs), 2):
            came_from_b = fits(i, j) & ((b, a) not in rules.forbidden)
            came_from_a = fits(j, i) & ((a, b) not in rules.forbidden)
            changes = (b - a) * (weights[i] * came_from_b - weights[j] * came_from_a)
            if changes.any():
                self._changes[a, b] = changes

    def before(self, states: NDArray[np.intp]) -> list[NDArray[np.intp]]:
        """For each pair of pegs, the states one move earlier, or the same where there is none."""
        tops = self._tops.take(states, axis=1)
        rows = tops * self._kinds
        return [
            states + changes.take(rows[a] + tops[b]) for (a, b), changes in self._changes.items()
        ]


def search(pegs: int, goal: Position, rules: Rules = CLASSIC) -> DistanceTable:
    crossings = Crossings(pegs, len(goal), rules)
    distances = np.zeros(pegs ** len(goal), np.uint32)
    unseen = np.ones(len(distances), bool)
    frontier, distance = np.array([state_of(goal, pegs)]), 0
    unseen[frontier] = False
    while frontier.size:
        distances[frontier] = distance
        found = [frontier[:0]]
        for first in range(0, frontier.size, _SLICE):
            for states in crossings.before(frontier[first : first + _SLICE]):
                found.append(new := states.compress(unseen.take(states)))
                unseen[new] = False
            give_way()
        frontier, distance = np.concatenate(found), distance + 1
    return DistanceTable(pegs, len(goal), distances)


def search_all_pairs(pegs: int, disks: int, rules: Rules) -> NDArray[np.uint16]:
    """The distances at goal * positions + start, by searches from many goals at once."""
    positions = pegs**disks
    states = np.arange(positions)
    changes = [before - states for before in Crossings(pegs, disks, rules).before(states)]
    table = np.full(positions**2, _UNSEEN, np.uint16)
    for first in range(0, positions, _GOALS_AT_ONCE):
        frontier, distance = states[first : first + _GOALS_AT_ONCE] * (positions + 1), 0
        table[frontier] = 0
        while frontier.size:
            distance += 1
            starts, found = frontier % positions, []
            for change in changes:
                reached = frontier + change.take(starts)
                found.append(new := reached.compress(table.take(reached) == _UNSEEN))
                table[new] = distance
                give_way()
            frontier = np.concatenate([frontier[:0], *found])
    return table


def _top_disks(pegs: int, disks: int) -> NDArray[np.uint8]:
    """For each peg and state, the top disk counted from 0, or `disks` where the peg is empty."""
    tops = np.full((pegs, 1), disks, np.uint8)
    for disk in range(disks):
        tops = np.tile(tops, pegs)
        for peg in range(pegs):
            with_disk = tops[peg].reshape(pegs, -1)[peg]
            np.minimum(with_disk, disk, out=with_disk)
    return tops
