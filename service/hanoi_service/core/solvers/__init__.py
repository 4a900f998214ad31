"""Choosing the kind of solution. Nothing above this module depends on the number of pegs."""

from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.solution import Solution
from hanoi_service.core.solvers.frame_stewart import FrameStewartSolution
from hanoi_service.core.solvers.search import SearchedSolution, Searches, disks_in_reach
from hanoi_service.core.solvers.three_pegs import ThreePegSolution

_on_three_pegs = lru_cache(maxsize=128)(ThreePegSolution)  # a client asks for page after page


class Solver:
    def __init__(self, search_slot: AbstractContextManager[object] | None = None) -> None:
        self._searches = Searches(search_slot or nullcontext())

    def solve(self, puzzle: Puzzle) -> Solution | None:
        """The solution, or None if it takes a search that is out of reach."""
        if puzzle.pegs == 3:
            return _on_three_pegs(puzzle)
        if (towers := puzzle.towers) and towers[0] != towers[1]:
            return FrameStewartSolution(puzzle, *towers)
        distances = self._searches.covering(puzzle)
        return SearchedSolution(puzzle, distances) if distances else None

    def distance(self, puzzle: Puzzle) -> int | None:
        solution = self.solve(puzzle)
        return solution.count if solution else None


def knows_every_distance(puzzle: Puzzle) -> bool:
    """Whether the distance is known from every position of the disks in play."""
    return puzzle.pegs == 3 or puzzle.disks_in_play <= disks_in_reach(puzzle.pegs)
