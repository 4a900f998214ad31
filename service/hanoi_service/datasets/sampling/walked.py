"""Puzzles in a range of distances, where there are too many to list. These are not drawn evenly.

A part of a shortest solution is a shortest solution, which gives an exact distance at any size.
Both ways fall back on a part of a solution that begins at a tower, so every draw ends.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from hanoi_service.core.puzzle import Position, RawPuzzle, tower
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.core.solvers.restricted_lengths import NEVER, levels
from hanoi_service.datasets.sampling.pool import Chance, Drawn, Pool, Wanted, anywhere, solved
from hanoi_service.yielding import give_way

_TRIES = 8


def to_goal(wanted: Wanted, goal: Position, solver: Solver) -> Pool:
    """Stop at a wanted distance, and scatter the smallest disks: fewer each time, until it fits."""
    least, most = wanted.span
    from_tower, longest = _from_towers([goal], wanted, solver)

    def draw(chance: Chance) -> Drawn:
        way = from_tower(chance)
        distance = chance.between(least, min(most, way.count))
        stop = way.position(way.count - distance)
        rest = wanted.puzzle(stop, goal)
        in_play, nearby = rest.disks_in_play, None
        disks = min(in_play + 1, wanted.disks)
        while disks:
            start = chance.position(disks, wanted.pegs) + stop[disks:]
            if wanted.pegs == 3 and disks < in_play:
                nearby = nearby or Nearby(rest, solver)
                found = nearby.distance_within(start[:disks], least, most)
            else:
                found = solved(solver, wanted.puzzle(start, goal)).count
            if found is not None and least <= found <= most:
                return Drawn(start, goal, found)
            disks -= 1 + disks // 8
            give_way()
        return Drawn(stop, goal, distance)

    return Pool(draw, None, longest)


def between_any(wanted: Wanted, solver: Solver) -> Pool:
    """Draw any puzzle that is long enough, and if it is too long, end it early."""
    least, most = wanted.span
    from_tower, longest = _from_towers(_towers(wanted), wanted, solver)
    any_puzzle = anywhere(wanted).draw

    def long_enough(chance: Chance) -> RawSolution:
        for _ in range(_TRIES):
            way = solved(solver, wanted.puzzle(*any_puzzle(chance)[:2]))
            if way.count >= least:
                return way
            give_way()
        way = from_tower(chance)
        return solved(
            solver, way.puzzle.starting_at(way.position(chance.between(0, way.count - least)))
        )

    def draw(chance: Chance) -> Drawn:
        way = long_enough(chance)
        _, start, goal, _ = way.puzzle
        if way.count <= most:
            return Drawn(start, goal, way.count)
        distance = chance.between(least, most)
        return Drawn(start, way.position(distance), distance, goal)

    return Pool(draw, None, longest)


def _from_towers(
    goals: list[Position], wanted: Wanted, solver: Solver
) -> tuple[Callable[[Chance], RawSolution], int]:
    """How to pick a solution from a tower to those goals that is long enough, and the longest.

    One is kept only once it is picked, since until it is walked it keeps its table alive.
    """
    lengths = []
    for goal, start in product(goals, _towers(wanted)):
        puzzle = wanted.puzzle(start, goal)
        lengths.append((puzzle, solved(solver, puzzle).count))
        give_way()
    puzzles = [puzzle for puzzle, length in lengths if length >= wanted.span[0]]
    solution_of = cache(partial(solved, solver))

    def pick(chance: Chance) -> RawSolution:
        return solution_of(puzzles[chance.below(len(puzzles))])

    return pick, max(length for _, length in lengths)


def _towers(wanted: Wanted) -> list[Position]:
    return [tower(peg, wanted.disks) for peg in range(wanted.pegs)]


class Nearby:
    """On three pegs, the distances of starts that differ from an unsolved one in its small disks.

    Before a larger disk moves, the smaller ones stand in a tower. So all that matters of the larger
    disks is three numbers: the moves that are left once that tower stands on each peg. They follow
    disk by disk from the largest down, and soon show that a start is too near or too far. Each
    start must change fewer disks than the last.
    """

    def __init__(self, puzzle: RawPuzzle, solver: Solver) -> None:
        self._start = puzzle.start
        self._height = height = puzzle.disks_in_play - 1
        self._levels = levels(puzzle.rules, height)
        starts = [tower(peg, height) + puzzle.start[height:] for peg in range(3)]
        self._left = [solved(solver, puzzle.starting_at(start)).count for start in starts]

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
        lower = [NEVER] * 3
        lower[peg] = left[peg]
        for target, waiting, toll in self._levels[height].tolls[peg]:
            lower[waiting] = min(lower[waiting], toll + left[target])
        return lower
