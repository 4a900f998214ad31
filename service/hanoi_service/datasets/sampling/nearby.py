"""On three pegs, the distances of many starts that differ only in their smallest disks.

Before a larger disk moves, the smaller ones stand in a tower. So all that matters of the larger
disks is three numbers: the moves that are left once that tower stands on each peg. They follow
disk by disk from the largest down, and soon show that a start is too near or too far.
"""

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.core.solvers.restricted_lengths import OWN, levels, scattering, ways


class Nearby:
    """The starts near that of an unsolved puzzle. Each must change fewer disks than the last."""

    def __init__(self, puzzle: RawPuzzle) -> None:
        self._start = puzzle.start
        self._height = height = puzzle.disks_in_play - 1
        self._levels = levels(puzzle.rules, height)
        towers = self._levels[height].towers
        to_goal = scattering(puzzle.goal[:height], puzzle.rules)[-3:]
        lengths = [[*row, own] for row, own in zip(towers, to_goal, strict=True)]
        self._never: int = 3 ** (height + 1)  # more moves than there are positions
        self._left: list[int] = [self._never] * 3
        largest = puzzle.start[height], puzzle.goal[height]
        for (_, _, waits_on), *rest in ways(puzzle.rules)[*largest, OWN, OWN]:
            self._left[waits_on] = sum(1 + lengths[source][target] for _, source, target in rest)

    def distance_within(self, smallest: Position, least: int, most: int) -> int | None:
        """Of the start with these in place of its smallest disks, or None if out of range."""
        while self._height > len(smallest):
            self._height -= 1
            self._left = self._below(self._left, self._height, self._start[self._height])
        left = self._left
        for height in reversed(range(len(smallest))):
            left = self._below(left, height, smallest[height])
            # To gather, each disk moves at most twice, and a tower follows it each time.
            gathering = 2 * height * (1 + max(map(max, self._levels[height].towers)))
            if not least - gathering <= min(left) <= most:
                return None
        return min(left)

    def _below(self, left: list[int], height: int, peg: int) -> list[int]:
        """The moves left with a tower of that height, where the next larger disk is on `peg`."""
        to_one, to_other, second_ways = self._levels[height].tolls[peg]
        lower = [self._never] * 3
        lower[peg] = left[peg]
        for target, waiting, toll in (to_one, to_other, *second_ways):
            lower[waiting] = min(lower[waiting], toll + left[target])
        return lower
