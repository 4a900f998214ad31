"""The gates of four pegs, and how far every position of the small disks is from each.

The smallest disks are *small*, and move freely wherever the large ones stand. A large disk can
cross between two pegs only while all small ones are on the other two. Such a position of the small
disks is a *gate*. Classic rules only: moves are taken to be reversible.
"""

from functools import cache
from itertools import combinations, count, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solvers.breadth_first import Crossings, state_of
from hanoi_service.yielding import give_way

PEGS = 4
PAIRS = list(combinations(range(PEGS), 2))  # gates are numbered by the pair that they leave free
SMALL = 8


class Gates(NamedTuple):
    """Every gate is a *model* gate, with the pegs renamed in one of 12 ways.

    A model gate has the largest small disk on peg 0, and the others on pegs 0 and 1.
    """

    small: int  # how many disks are small
    renamed: NDArray[np.uint16]  # by state and naming
    to_models: NDArray[np.uint8]  # by state and model gate
    between: NDArray[np.uint8]  # by gate and gate
    to_pairs: NDArray[np.uint8]  # by gate and pair: how soon a new large move can follow

    def distances(self, position: Position) -> NDArray[np.uint8]:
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
    to_models = _search_from_each(models, Crossings(PEGS, small).before(np.arange(PEGS**small)))
    between = to_models.take(renamed[gates], axis=0).reshape(len(gates), len(gates))
    to_pairs = between.reshape(len(gates), len(PAIRS), -1).min(axis=2)
    # Between the same two pegs, it would only take the last one back.
    to_pairs[np.arange(len(gates)), np.arange(len(gates)) >> small] = np.iinfo(np.uint8).max
    return Gates(small, renamed, to_models, between, to_pairs)


def _states_on(pegs: ArrayLike, disks: int) -> NDArray[np.intp]:
    """The states with every disk on one of these pegs, counting in the pegs' order."""
    states = np.zeros(1, np.intp)
    for _ in range(disks):
        states = np.add.outer(states * PEGS, pegs).ravel()
    return states


def _search_from_each(
    starts: NDArray[np.intp], neighbours: list[NDArray[np.intp]]
) -> NDArray[np.uint8]:
    """The distances by state and start: all searches at once, with one bit for each."""
    seen = np.zeros((len(neighbours[0]), len(starts) // 8), np.uint8)
    seen[starts] = np.packbits(np.eye(len(starts), dtype=bool), axis=1)
    digits = _zeros((6, *seen.shape))  # of the distances, in binary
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
    distances = _zeros((len(seen), len(starts)))
    for digit in digits[::-1]:
        distances += distances
        for part, bits in zip(np.split(distances, 8), np.split(digit, 8), strict=True):
            part += np.unpackbits(bits).reshape(part.shape)
            give_way()
    return distances


def _zeros(shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """A megabyte at a time: the first touch of each can take a millisecond or two."""
    array = np.empty(shape, np.uint8)
    for first in range(0, array.size, 2**20):
        array.reshape(-1)[first : first + 2**20] = 0
        give_way()
    return array
