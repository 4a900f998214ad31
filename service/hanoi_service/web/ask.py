"""A validated request, as a view sees it."""

from typing import NamedTuple

from flask import Request

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.solution import Solution
from hanoi_service.core.solvers.search import MAX_SEARCH_PEGS, disks_in_reach
from hanoi_service.web.arguments import Arguments
from hanoi_service.web.problems import Problem
from hanoi_service.web.puzzles import PuzzleReader
from hanoi_service.web.worker import Worker


class Ask(NamedTuple):
    arguments: Arguments
    form: str  # the format of the answer
    request: Request
    worker: Worker

    def puzzle(self) -> Puzzle:
        return PuzzleReader(self.arguments).puzzle()

    def solution(self) -> Solution:
        puzzle = self.puzzle()
        if solution := self.worker.solver.solve(puzzle):
            return solution
        fields: list[str] = [field for field in ("pos", "goal") if field in self.arguments]
        if puzzle.pegs > MAX_SEARCH_PEGS:
            limit, cure = f"takes at most {MAX_SEARCH_PEGS} pegs", "fewer pegs"
            fields.append("pegs")
        else:
            limit = (
                f"takes pegs^disks up to 2^20 (1,048,576): {disks_in_reach(puzzle.pegs)} disks on "
                f"{puzzle.pegs} pegs, not counting the largest ones that are already home"
            )
            cure = f"fewer disks than these {puzzle.disks_in_play}"
        raise Problem(
            "On four or more pegs, a start or goal that is no tower needs a search, "
            f"which {limit}. Use {cure}, or go from tower to tower.",
            *fields,
        )

    def includes(self, name: str) -> bool:
        return name in self.arguments.get("include", ())


def require_three_pegs(pegs: int, what: str, reason: str, *fields: str) -> None:
    if pegs != 3:
        raise Problem(f"{what} is for three pegs only: {reason}. Use pegs=3.", *fields, "pegs")
