"""Puzzles drawn evenly from a table of all their distances."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

import numpy as np

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solvers import Solver
from hanoi_service.core.solvers.breadth_first import Distances, Indexes, position_of
from hanoi_service.datasets.sampling.pool import Chance, Drawn, Pool, Wanted
from hanoi_service.yielding import give_way

# These choose the way of drawing, so they hold for ever, however far the solver comes to reach.
MAX_POSITIONS = 2**20
MAX_PAIRED_POSITIONS = 3**7

_SLICE = 2**11


def to_goal(wanted: Wanted, goal: Position, solver: Solver) -> Pool | None:
    """None if the puzzles may differ in more disks than a table takes."""
    pegs, disks = wanted.pegs, 0
    while pegs**disks <= MAX_POSITIONS:
        table, home = solver.table(pegs, goal[:disks], wanted.rules), goal[disks:]
        # A larger disk comes home only while none of these is on its peg.
        if all(wanted.span[1] <= _nearest_without(table, peg, pegs, disks) for peg in set(home)):
            break
        disks += 1
    else:
        return None
    pool = _listed(wanted, table, lambda state: (position_of(state, pegs, disks) + home, goal))
    return pool._replace(longest=None) if home else pool


def between_any(wanted: Wanted, solver: Solver) -> Pool | None:
    """None if there are too many pairs of positions."""
    pegs, disks = wanted.pegs, wanted.disks
    if (positions := pegs**disks) > MAX_PAIRED_POSITIONS:
        return None

    def ends(pair: int) -> tuple[Position, Position]:
        goal, start = divmod(pair, positions)
        return position_of(start, pegs, disks), position_of(goal, pegs, disks)

    return _listed(wanted, solver.all_pairs(pegs, disks, wanted.rules), ends)


def _listed(
    wanted: Wanted, table: Distances, ends: Callable[[int], tuple[Position, Position]]
) -> Pool:
    """The wanted entries are counted by slices, since a list of them could take 40 MB."""
    longest = int(table.max())
    least, most = (min(distance, longest + 1) for distance in wanted.span)

    def fitting(index: int) -> Indexes:
        give_way()
        part = table[index * _SLICE : (index + 1) * _SLICE]
        return ((part >= least) & (part <= most)).nonzero()[0]

    before = [0, *accumulate(len(fitting(index)) for index in range(len(table) // _SLICE + 1))]

    def draw(chance: Chance) -> Drawn:
        rank = chance.below(before[-1])
        index = bisect_right(before, rank) - 1
        entry = index * _SLICE + fitting(index).item(rank - before[index])
        return Drawn(*ends(entry), table.item(entry))

    return Pool(draw, before[-1], longest)


def _nearest_without(table: Distances, peg: int, pegs: int, disks: int) -> int:
    """The least distance of the positions that leave a peg empty."""
    others = [other for other in range(pegs) if other != peg]
    return int(table.reshape((pegs,) * disks)[np.ix_(*[others] * disks)].min())
