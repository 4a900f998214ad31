"""The shortest solution between any two positions on three pegs, where some moves are forbidden.

Every question descends the tree of parts that `restricted_lengths.py` describes, by their
lengths. The tree may be 1,000 deep, so nothing here recurses but a motif.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from hanoi_service.core.puzzle import MAX_DISKS, Position, RawPuzzle, Rules, is_tower
from hanoi_service.core.solution import BLOCK_SIZE, Block, Motif, Piece, RawSolution, pack
from hanoi_service.core.solvers.restricted_lengths import (
    OWN,
    Way,
    gathering,
    levels,
    scattering,
    tall_towers,
    tower_ways,
    ways,
)

_Part: TypeAlias = tuple[int, int, int]  # its height, source and target
# For each disk above a part, from the largest: the peg that it stands on, and the rest of its way.
_Above: TypeAlias = list[tuple[int, Iterator[tuple[int, int, int]]]]


class RestrictedSolution(RawSolution):
    """Past `MAX_DISKS` it takes only towers, and knows only their count."""

    def __init__(self, puzzle: RawPuzzle) -> None:
        self.puzzle = puzzle
        self._height = height = puzzle.disks_in_play
        start, goal, rules = puzzle.start[:height], puzzle.goal[:height], puzzle.rules
        self._ends = source, target = _end(start), _end(goal)
        if height > MAX_DISKS:  # whose levels are too large to keep
            self.count = tall_towers(rules, height)[source][target]
            return
        self._ways, self._levels = ways(rules), levels(rules, height)[: height + 1]
        self._gathering = gathering(start, rules) if source == OWN else []
        self._scattering = scattering(goal, rules) if target == OWN else []
        self.count = self._total(height, self._way(height, source, target)) if height else 0

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        """Small towers take turns with single moves of the disks above them."""
        above: _Above = []
        part, skip, left = (self._height, *self._ends), start, stop - start
        while left:
            part, skip = self._descend(part, skip, size, above)
            if block := _motif(self.puzzle.rules, *part).cut(skip, skip + left):
                yield block
            if not (left := left - len(block)):
                return
            while not (step := next(above[-1][1], None)):
                above.pop()
            (peg, way), (next_peg, source, target) = above.pop(), step
            disk = self._height - len(above)
            above.append((next_peg, way))
            yield (pack(disk, peg, next_peg),)
            part, skip, left = (disk - 1, source, target), 0, left - 1

    def position(self, after: int) -> Position:
        above: _Above = []
        self._descend((self._height, *self._ends), after, -1, above)
        return bytes([peg for peg, _ in reversed(above)]) + self.puzzle.goal[self._height :]

    def per_disk(self) -> list[int]:
        moves, parts = [0] * self.puzzle.disks, Counter([self._ends])
        for height in range(self._height, 0, -1):
            lower: Counter[tuple[int, int]] = Counter()
            for ends, times in parts.items():
                way = self._way(height, *ends)
                moves[height - 1] += times * (len(way) - 1)
                for _, source, target in way:
                    lower[source, target] += times
            parts = lower
        return moves

    def plan(self) -> Iterator[Piece]:
        start, goal = self.puzzle.start, self.puzzle.goal
        pending: list[Piece | _Part] = [(self._height, *self._ends)]
        while pending:
            part = pending.pop()
            if len(part) == 5:  # a piece, and not a part to split
                yield part
                continue
            height, source, target = part
            source = _end(start[:height]) if source == OWN else source
            target = _end(goal[:height]) if target == OWN else target
            if not height or source == target != OWN:
                continue
            if OWN not in (source, target):
                yield 1, height, source, target, self._length(height, source, target)
                continue
            way = self._way(height, source, target)
            for (peg, source, target), (left, _, _) in pairwise(reversed(way)):
                pending += (height - 1, source, target), (height, height, left, peg, 1)
            pending.append((height - 1, *way[0][1:]))

    def _moves_before(self, position: Position) -> int:
        return RestrictedSolution(self.puzzle._replace(goal=position)).count

    def _descend(self, part: _Part, after: int, size: int, above: _Above) -> tuple[_Part, int]:
        """Go down to a tower of up to `size` moves, and say how many of those come before `after`.

        The disks on the way are added to `above`.
        """
        height, source, target = part
        way_of_towers, levels = tower_ways(self.puzzle.rules), self._levels
        towers = levels[height].towers
        while height:
            is_own = source == OWN or target == OWN
            if not is_own and towers[source][target] <= size:
                break
            # `_way` and `_length` serve towers too, but their calls would double the time.
            way = iter(
                self._way(height, source, target) if is_own else way_of_towers[source][target]
            )
            height -= 1
            towers = levels[height].towers
            for peg, source, target in way:
                length = self._length(height, source, target) if is_own else towers[source][target]
                if after <= length:
                    above.append((peg, way))
                    break
                after -= length + 1
        return (height, source, target), after

    def _way(self, height: int, source: int, target: int) -> Way:
        """The shorter way. Links depend on the tie: the disk moves once rather than twice."""
        a = self.puzzle.start[height - 1] if source == OWN else source
        b = self.puzzle.goal[height - 1] if target == OWN else target
        ways = self._ways[a, b, source, target]
        if len(ways) == 2 and self._total(height, ways[1]) < self._total(height, ways[0]):
            return ways[1]
        return ways[0]

    def _total(self, height: int, way: Way) -> int:
        total = len(way) - 1
        for _, source, target in way:
            total += self._length(height - 1, source, target)
        return total

    def _length(self, height: int, source: int, target: int) -> int:
        if source == OWN:
            return self._gathering[3 * height + target]
        if target == OWN:
            return self._scattering[3 * height + source]
        return self._levels[height].towers[source][target]


def _end(position: Position) -> int:
    return position[0] if position and is_tower(position) else OWN


@lru_cache(maxsize=128)
def _motif(rules: Rules, height: int, source: int, target: int) -> Motif:
    """A whole small tower's moves."""
    if not height or source == target:
        return Motif()
    way = tower_ways(rules)[source][target]
    moves = list(_motif(rules, height - 1, *way[0][1:]))
    for (left, _, _), (peg, *ends) in pairwise(way):
        moves += pack(height, left, peg), *_motif(rules, height - 1, *ends)
    return Motif(moves)
