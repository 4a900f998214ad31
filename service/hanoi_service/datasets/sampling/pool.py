"""What every way of drawing shares: what is asked for, the random choices, and what it gives."""

from collections.abc import Callable
from functools import cache
from hashlib import shake_256
from math import isqrt
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle, Rules
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver


class Wanted(NamedTuple):
    """A kind of puzzle. Its disks must be within the solver's reach."""

    disks: int
    pegs: int
    rules: Rules
    goal: Position | None  # None for any
    distances: range | None  # None for any
    distinct: bool = False
    start: Position | None = None  # None for any
    split: str | None = None  # None for both

    @property
    def span(self) -> tuple[int, int]:
        """The least distance and the greatest. No shortest solution repeats a position."""
        distances = self.distances or range(self.pegs**self.disks)
        return max(distances.start, int(self.distinct)), distances.stop - 1

    def puzzle(self, start: Position, goal: Position) -> RawPuzzle:
        return RawPuzzle(self.pegs, start, goal, self.rules)


class Chance:
    """The random choices for one draw. Each call gives a new one, the same in every release.

    Python promises that only of `random.random()`, and NumPy never, so they come from SHAKE-256.
    """

    def __init__(self, seed: int, index: int, purpose: bytes = b"") -> None:
        self.seed, self.index = seed, index
        self._key = b"%d:%d%b" % (seed, index, purpose)

    def octets(self, count: int) -> bytes:
        key = self._key
        self._key += b"+"
        return shake_256(key).digest(count)

    def below(self, limit: int) -> int:
        """With 128 bits to spare, the remainder is even for any purpose."""
        return int.from_bytes(self.octets(limit.bit_length() // 8 + 17)) % limit

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def position(self, disks: int, pegs: int) -> Position:
        position = b""
        while len(position) < disks:
            position += self.octets(disks + 64).translate(*_to_pegs(pegs))
        return position[:disks]


@cache
def _to_pegs(pegs: int) -> tuple[bytes, bytes]:
    """The peg of each byte, and the bytes to drop so that the rest divide evenly."""
    return bytes(byte % pegs for byte in range(256)), bytes(range(256 - 256 % pegs, 256))


class Drawn(NamedTuple):
    start: Position
    goal: Position
    distance: int | None = None  # None where it is left to the solver
    beyond: Position | None = None  # if given, the solution begins the one from `start` to here


class Pool(NamedTuple):
    draw: Callable[[Chance], Drawn]
    size: int | None  # how many puzzles there are for distinct draws, if they can be counted
    longest: int | None = None  # the greatest distance that it has, where one could ask for more


def solved(solver: Solver, puzzle: RawPuzzle) -> RawSolution:
    solution = solver.solve(puzzle)
    assert solution, "a wanted puzzle is within reach"
    return solution


def anywhere(wanted: Wanted) -> Pool:
    """Puzzles at any distance: each disk on a random peg."""
    disks, pegs, goal = wanted.disks, wanted.pegs, wanted.goal

    def draw(chance: Chance) -> Drawn:
        if goal is not None:
            return Drawn(chance.position(disks, pegs), goal)
        if pegs == 3:
            both = chance.position(2 * disks, pegs)
            return Drawn(both[:disks], both[disks:])
        # Each new goal takes a search, so 1, 3, 5 and so on draws in a row share one.
        shared = Chance(chance.seed, isqrt(chance.index), b"goal")
        return Drawn(chance.position(disks, pegs), shared.position(disks, pegs))

    positions = pegs**disks
    return Pool(draw, (positions - 1) * (positions if goal is None else 1))
