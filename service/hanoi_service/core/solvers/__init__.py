"""Choosing the kind of solution. Nothing above this module depends on the pegs or the rules."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, partial
from math import inf
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import CLASSIC, Position, RawPuzzle, Rules, is_tower
from hanoi_service.core.solution import RawSolution, TableSolution, ToGoal
from hanoi_service.core.solvers import frame_stewart
from hanoi_service.core.solvers.restricted import RestrictedSolution
from hanoi_service.core.solvers.table_cache import (
    MAX_SEARCH_PEGS,
    MAX_STATES,
    SECONDS_A_STATE,
    Busy,
    Goal,
    Progress,
    Route,
    TableCache,
    disks_in_reach,
)
from hanoi_service.core.solvers.three_pegs import Gathering, ThreePegSolution

__all__ = ["Busy", "Solver", "disks_in_reach", "knows_every_distance"]

_on_three_pegs = lru_cache(maxsize=128)(ThreePegSolution)  # a client asks for page after page


class Budget(NamedTuple):
    """Of a search from both ends."""

    disks: int  # in play
    nbytes: int


OWN_PROCESS = Budget(20, 1_850 * 10**6)  # which leaves the whole process under 2 GB
SERVER = Budget(17, 150 * 10**6)


class Solver:
    """Safe in threads. A server gives it a slot and a patience: see `TableCache`."""

    def __init__(
        self,
        search_slot: AbstractContextManager[object] | None = None,
        patience: float = inf,
        budget: Budget = OWN_PROCESS,
        progress: Progress | None = None,
    ) -> None:
        self.budget, self._progress = budget, progress
        self._searches = TableCache(search_slot or nullcontext(), patience)

    def allow_long_searches(self, are_allowed: bool) -> None:
        """While they are not, one that is needed raises `Busy`."""
        self._searches.allows_long = are_allowed

    def solve(self, puzzle: RawPuzzle) -> RawSolution | None:
        """The solution, or None if it takes more than a table. Then `route` may find it."""
        classic = puzzle.rules == CLASSIC
        if puzzle.pegs == 3:
            return _on_three_pegs(puzzle) if classic else RestrictedSolution(puzzle)
        if classic and (towers := puzzle.towers) and towers[0] != towers[1]:
            return frame_stewart.between_towers(puzzle, *towers)
        if to_goal := self._searches.covering(puzzle):
            return TableSolution(puzzle, to_goal)
        return frame_stewart.from_midway(puzzle) if classic else None

    def route(self, puzzle: RawPuzzle) -> Route | None:
        """For a puzzle that `solve` does not take: a long search, or None if none reaches it."""
        from hanoi_service.core.solvers import both_ends

        disks = puzzle.disks_in_play
        if puzzle.pegs != 4 or puzzle.rules != CLASSIC or disks > self.budget.disks:
            return None
        in_play = RawPuzzle(4, puzzle.start[:disks], puzzle.goal[:disks])
        search = partial(both_ends.search, in_play, self.budget.nbytes, self._progress)
        seconds = 0.5 * 2.5 ** (disks - 17)  # on one core: half a second for 17 disks
        route: Route = self._searches.result(in_play, seconds, search)
        return route

    def distance(self, puzzle: RawPuzzle) -> int | None:
        solution = self.solve(puzzle)
        return solution.count if solution else None

    def to_goal(self, puzzle: RawPuzzle) -> Callable[[Position], int | None]:
        """`distance` from any other start, for those who ask from many.

        Where all positions fit in a table, it is made now, and each distance is looked up.
        """
        pegs, _, goal, rules = puzzle
        if pegs <= MAX_SEARCH_PEGS and pegs ** len(goal) <= MAX_STATES:
            look_up: ToGoal = self._searches.table(Goal(pegs, goal, rules)).to_goal
            return look_up
        if pegs == 3 and rules == CLASSIC and is_tower(goal):
            return lambda position: Gathering(position, goal[0]).length
        return lambda position: self.distance(puzzle.starting_at(position))

    def table(self, pegs: int, goal: Position, rules: Rules) -> Any:
        """An array of the distance to the goal, by state, or None if the states are too many."""
        if pegs > MAX_SEARCH_PEGS or pegs ** len(goal) > MAX_STATES:
            return None
        return self._searches.table(Goal(pegs, goal, rules)).distances

    def all_pairs(self, pegs: int, disks: int, rules: Rules) -> Any:
        """An array of the distance between any two positions, at goal * positions + start."""
        from hanoi_service.core.solvers.breadth_first import search_all_pairs

        seconds = pegs ** (2 * disks) * SECONDS_A_STATE
        search = partial(search_all_pairs, pegs, disks, rules)
        return self._searches.result(("all pairs", pegs, disks, rules), seconds, search)


def knows_every_distance(puzzle: RawPuzzle) -> bool:
    """Whether the distance is known from every position of the disks in play."""
    return puzzle.disks_in_play <= disks_in_reach(puzzle.pegs, puzzle.rules)
