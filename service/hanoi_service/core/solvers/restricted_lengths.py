"""The ways of a disk on three pegs under any rules, and the lengths that follow from them.

The largest misplaced disk never returns to a peg. It goes straight, while the smaller disks wait on
the third peg, or by way of the third peg, while they go to its goal and back to its start (Sapir,
"The Tower of Hanoi with Forbidden Moves"). So a solution is a tree of *parts*. A part takes the
`height` smallest disks from a source to a target, each of them a peg or `OWN`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import islice, pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np

from hanoi_service.core.cache import Cache
from hanoi_service.core.puzzle import Position, Rules
from hanoi_service.core.solvers.breadth_first import DistanceTable
from hanoi_service.yielding import give_way

OWN = 3  # as a source the puzzle's own start, and as a target its goal

# The pegs that a part's largest disk stands on in turn, each with the source and the target of the
# smaller disks meanwhile.
Way: TypeAlias = tuple[tuple[int, int, int], ...]
Towers: TypeAlias = list[list[int]]  # the lengths of one height, by source and target
# For each of a disk's two other pegs: the peg, and the moves from the disk's first until all stand
# there, if it moves once and if it moves twice.
_Tolls: TypeAlias = tuple[int, ...]

_PEGS = range(3)


class Level(NamedTuple):
    towers: Towers
    tolls: list[_Tolls]  # by the peg of the disk under those towers


_levels: Cache[Rules, list[Level]] = Cache(4096, len)  # at up to 3 KB each


@cache
def ways(rules: Rules) -> dict[tuple[int, ...], list[Way]]:
    """By the largest disk's first and last peg, then source and target. Straight comes first."""
    found: dict[tuple[int, ...], list[Way]] = {}
    for a, b, source, target in product(_PEGS, _PEGS, range(4), range(4)):
        c = 3 - a - b
        once = (a, source, c), (b, c, target)
        twice = (a, source, b), (c, b, a), (b, a, target)
        allowed: list[Way] = [
            way
            for way in (once, twice)
            if rules.forbidden.isdisjoint(pairwise(peg for peg, _, _ in way))
        ]
        if a == b:
            allowed = [((a, source, target),)]
        # From tower to tower, straight is never the longer way.
        found[a, b, source, target] = allowed if OWN in (source, target) else allowed[:1]
    return found


def tower_lengths(rules: Rules) -> Iterator[Towers]:
    """For 0 disks, 1 disk, and so on."""
    chosen = [[ways(rules)[a, b, a, b][0] for b in _PEGS] for a in _PEGS]
    towers = [[0] * 3 for _ in _PEGS]
    while True:
        yield towers
        towers = [
            [sum([towers[s][t] for _, s, t in way], len(way) - 1) for way in row] for row in chosen
        ]
        give_way()


def levels(rules: Rules, height: int) -> list[Level]:
    """For every height up to this one, at least."""
    kept = _levels.get(rules)
    if kept and len(kept) > height:
        return kept
    lengths = enumerate(islice(tower_lengths(rules), 1 << height.bit_length()))
    return _levels.keep(rules, [Level(row, _tolls(h, row, rules)) for h, row in lengths])


@lru_cache(maxsize=16)  # a client asks for page after page
def gathering(position: Position, rules: Rules) -> list[list[int]]:
    """By height and peg, how far the position's smallest disks are from a tower there."""
    rows = [row := [0, 0, 0]]
    for peg, (_, tolls) in zip(position, levels(rules, len(position)), strict=False):
        b, b_once, b_twice, c, c_once, c_twice = tolls[peg]
        to_b, to_c, row = row[b], row[c], row.copy()
        once, twice = to_c + b_once, to_b + b_twice
        row[b] = once if once < twice else twice
        once, twice = to_b + c_once, to_c + c_twice
        row[c] = once if once < twice else twice
        rows.append(row)
    return rows


def scattering(position: Position, rules: Rules) -> list[list[int]]:
    """The same from a tower to the position: a gathering, with time and the rules reversed."""
    return gathering(position, _reversed(rules))


def table(goal: Position, rules: Rules) -> DistanceTable:
    """The distance from every position: the same sums, for all starts at once."""
    to = [np.zeros(1, np.uint32)] * 4  # by target and state
    for home, level, from_towers in zip(
        goal, levels(rules, len(goal)), scattering(goal, rules), strict=False
    ):
        rest = [[*row, own] for row, own in zip(level.towers, from_towers, strict=True)]
        lengths = [
            reduce(np.minimum, [
                to[first[2]] + sum(1 + rest[s][t] for _, s, t in others)
                for first, *others in ways(rules)[a, b, OWN, target]
            ])
            for target, b in enumerate((*_PEGS, home))
            for a in _PEGS
        ]  # fmt: skip
        to = list(np.concatenate(lengths).reshape(4, -1))
    return DistanceTable(3, len(goal), to[OWN])


def _tolls(height: int, towers: Towers, rules: Rules) -> list[_Tolls]:
    never = 3 ** (height + 1)  # more moves than there are positions

    def tolls(a: int, b: int) -> tuple[int, int, int]:
        by_moves = {
            len(others): sum(1 + towers[s][t] for _, s, t in others)
            for _, *others in ways(rules)[a, b, OWN, b]
        }
        return b, by_moves.get(1, never), by_moves.get(2, never)

    return [tolls(a, (a + 1) % 3) + tolls(a, (a + 2) % 3) for a in _PEGS]


@cache
def _reversed(rules: Rules) -> Rules:
    return Rules(frozenset((target, source) for source, target in rules.forbidden))
