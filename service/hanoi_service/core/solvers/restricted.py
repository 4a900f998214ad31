"""The shortest solution between any two positions on three pegs, where some moves are forbidden.

Every question descends the tree of parts that `restricted_lengths.py` describes, by their
lengths. The tree may be 1,000 deep, so nothing here recurses but a motif.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeAlias

from hanoi_service.core.puzzle import MAX_DISKS, Position, RawPuzzle, Rules, is_tower, tower
from hanoi_service.core.solution import BLOCK_SIZE, Block, Motif, Piece, RawSolution, pack
from hanoi_service.core.solvers.restricted_lengths import (
    OWN,
    Way,
    gathering,
    levels,
    scattering,
    tower_lengths,
    tower_ways,
    ways,
)

_Part: TypeAlias = tuple[int, int, int, int]  # its first move's index, height, source and target

_BYTES_A_DISK = 4000  # its lengths, its level, and its parts that are yet to come


class RestrictedSolution(RawSolution):
    """Past `MAX_DISKS` it takes only towers, and knows only their count."""

    def __init__(self, puzzle: RawPuzzle) -> None:
        self.puzzle = puzzle
        self._height = height = puzzle.disks_in_play
        start, goal, rules = puzzle.start[:height], puzzle.goal[:height], puzzle.rules
        self._ends = source, target = _end(start), _end(goal)
        if height > MAX_DISKS:  # whose levels are too large to keep
            self.count = next(islice(tower_lengths(rules), height, None))[source][target]
            return
        self._ways, self._levels = ways(rules), levels(rules, height)[: height + 1]
        self.state_bytes = height * _BYTES_A_DISK
        self._gathering = gathering(start, rules) if source == OWN else []
        self._scattering = scattering(goal, rules) if target == OWN else []
        self.count = self._total(height, self._way(height, source, target)) if height else 0

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        # What is yet to come, the next last: moves, and parts.
        pending: list[int | _Part] = [self._part_holding(start, stop)]
        while pending:
            if isinstance(part := pending.pop(), int):
                yield (part,)
                continue
            first, height, source, target = part
            if source != OWN != target and self._levels[height].towers[source][target] <= size:
                yield _motif(self.puzzle.rules, *part[1:]).cut(start - first, stop - first)
                continue
            later: list[int | _Part] = []
            left = None  # the peg that the largest disk has just left
            for peg, giving, taking in self._way(height, source, target):
                if left is not None:
                    if first >= start:
                        later.append(pack(height, left, peg))
                    first += 1
                end = first + self._length(height - 1, giving, taking)
                if start < end and first < end and first < stop:
                    later.append((first, height - 1, giving, taking))
                if end >= stop:
                    break
                first, left = end, peg
            pending += later[::-1]

    def position(self, after: int) -> Position:
        pegs, (source, target) = bytearray(self.puzzle.goal), self._ends
        for height in range(self._height, 0, -1):
            for peg, giving, taking in self._way(height, source, target):
                pegs[height - 1], source, target = peg, giving, taking
                if after <= (length := self._length(height - 1, giving, taking)):
                    break
                after -= length + 1
        return bytes(pegs)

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
        pending: list[Piece | tuple[int, int, int]] = [(self._height, *self._ends)]
        while pending:
            part = pending.pop()
            if len(part) == 5:  # a piece, and not a part to split
                yield part
                continue
            height, source, target = part
            giving = start[:height] if source == OWN else tower(source, height)
            taking = goal[:height] if target == OWN else tower(target, height)
            if giving == taking:
                continue
            if is_tower(giving) and is_tower(taking):
                length = self._levels[height].towers[giving[0]][taking[0]]
                yield 1, height, giving[0], taking[0], length
                continue
            way = self._way(height, source, target)
            for (peg, source, target), (left, _, _) in pairwise(reversed(way)):
                pending += (height - 1, source, target), (height, height, left, peg, 1)
            pending.append((height - 1, *way[0][1:]))

    def _moves_before(self, position: Position) -> int:
        after, (source, target) = 0, self._ends
        for height in range(self._height, 0, -1):
            for peg, giving, taking in self._way(height, source, target):
                source, target = giving, taking
                if peg == position[height - 1]:
                    break
                after += self._length(height - 1, giving, taking) + 1
        return after

    def _part_holding(self, start: int, stop: int) -> _Part:
        """The smallest part that holds a range. A page lies in one for nearly all the way down."""
        height, (source, target), moves = self._height, self._ends, stop - start
        end = stop  # counted from the part's first move
        way_of_towers, levels = tower_ways(self.puzzle.rules), self._levels
        while height > 1:
            is_own = source == OWN or target == OWN
            way = self._way(height, source, target) if is_own else way_of_towers[source][target]
            towers, inner_end = levels[height - 1].towers, end
            for _, giving, taking in way:
                # `_length` serves towers too, but its call would double the time.
                length = (
                    self._length(height - 1, giving, taking) if is_own else towers[giving][taking]
                )
                if inner_end <= length:
                    break
                inner_end -= length + 1
            if inner_end < moves:
                break
            height, source, target, end = height - 1, giving, taking, inner_end
        return stop - end, height, source, target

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
    if not height:
        return Motif()
    way = tower_ways(rules)[source][target]
    moves = list(_motif(rules, height - 1, *way[0][1:]))
    for (left, _, _), (peg, *ends) in pairwise(way):
        moves += pack(height, left, peg), *_motif(rules, height - 1, *ends)
    return Motif(moves)
