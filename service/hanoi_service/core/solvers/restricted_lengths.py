"""The ways of a disk on three pegs under any rules, and the lengths that follow from them.

The largest misplaced disk never returns to a peg. It goes straight, while the smaller disks wait on
the third peg, or by way of the third peg, while they go to its goal and back to its start (Sapir,
"The Tower of Hanoi with Forbidden Moves"). So a solution is a tree of *parts*. A part takes the
`height` smallest disks from a source to a target, each of them a peg or `OWN`.
"""

from functools import cache, lru_cache
from itertools import pairwise, permutations, product
from typing import NamedTuple, TypeAlias

from hanoi_service.core.cache import Cache
from hanoi_service.core.puzzle import MAX_DISKS, Position, Rules
from hanoi_service.yielding import give_way

OWN = 3  # as a source the puzzle's own start, and as a target its goal
NEVER: int = 3**MAX_DISKS  # more moves than any solution has

# The pegs that a part's largest disk stands on in turn, each with the source and the target of the
# smaller disks meanwhile.
Way: TypeAlias = tuple[tuple[int, int, int], ...]
Towers: TypeAlias = list[list[int]]  # the lengths of one height, by source and target
# One way of a disk: its target, the peg where the smaller disks gather before its first move, and
# the moves from then until all stand on the target.
Toll: TypeAlias = tuple[int, int, int]

_PEGS = range(3)
_NO_DISKS = [[0, 0, 0] for _ in _PEGS]


class Level(NamedTuple):
    towers: Towers
    tolls: list[list[Toll]]  # by the peg of the disk under those towers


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


@cache
def tower_ways(rules: Rules) -> list[list[Way]]:
    """By source and target."""
    return [[ways(rules)[a, b, a, b][0] for b in _PEGS] for a in _PEGS]


def tall_towers(rules: Rules, height: int) -> Towers:
    """The lengths of one height, with none of the lower ones kept."""
    towers = _NO_DISKS
    for _ in range(height):
        towers = _one_disk_more(towers, rules)
        give_way()
    return towers


def levels(rules: Rules, height: int) -> list[Level]:
    """For every height up to this one, at least. Those who ask at once add to the same list."""
    kept = _levels.get(rules) or _levels.keep(rules, [_level(_NO_DISKS, rules)])
    while (known := len(kept)) <= height:
        kept[known : known + 1] = [_level(_one_disk_more(kept[known - 1].towers, rules), rules)]
        _levels.keep(rules, kept)  # at its new size
        give_way()
    return kept


@lru_cache(maxsize=16)  # a client asks for page after page
def gathering(position: Position, rules: Rules) -> list[int]:
    """At 3 * height + peg, how far the position's smallest disks are from a tower there."""
    row, lengths = [0, 0, 0], [0, 0, 0]
    for peg, level in zip(position, levels(rules, len(position)), strict=False):
        lower, row = row, [NEVER] * 3
        row[peg] = lower[peg]
        for target, waiting, toll in level.tolls[peg]:
            if (length := lower[waiting] + toll) < row[target]:
                row[target] = length
        lengths += row
    return lengths


def scattering(position: Position, rules: Rules) -> list[int]:
    """The same from a tower to the position: a gathering, with time and the rules reversed."""
    return gathering(position, rules.reversed())


def _one_disk_more(towers: Towers, rules: Rules) -> Towers:
    return [
        [sum([towers[s][t] for _, s, t in way], len(way) - 1) for way in row]
        for row in tower_ways(rules)
    ]


def _level(towers: Towers, rules: Rules) -> Level:
    tolls: list[list[Toll]] = [[], [], []]
    for a, b in permutations(_PEGS, 2):
        for (_, _, waiting), *others in ways(rules)[a, b, OWN, b]:
            tolls[a].append((b, waiting, sum(1 + towers[s][t] for _, s, t in others)))
    return Level(towers, tolls)
