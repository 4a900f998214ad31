"""What is asked for, and what each way of drawing gives."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle, Rules
from hanoi_service.core.solution import RawSolution
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets.sampling.chance import Chance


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

    @property
    def is_one_puzzle(self) -> bool:
        return self.start is not None and self.goal is not None

    def puzzle(self, start: Position, goal: Position) -> RawPuzzle:
        return RawPuzzle(self.pegs, start, goal, self.rules)


class Drawn(NamedTuple):
    start: Position
    goal: Position
    distance: int | None = None  # None where it is left to the solver
    beyond: Position | None = None  # if given, the solution begins the one from `start` to here


class Pool(NamedTuple):
    draw: Callable[[Chance], Drawn]
    size: int | None  # how many puzzles there are for distinct draws, if they can be counted
    longest: int | None = None  # the greatest distance that it has, where one could ask for more
    nbytes: int = 0  # of the solver's tables, which it keeps alive


def solved(solver: Solver, puzzle: RawPuzzle) -> RawSolution:
    solution = solver.solve(puzzle)
    if solution is None:
        raise ValueError("The puzzle is out of the solver's reach")
    return solution
