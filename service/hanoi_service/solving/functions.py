"""The library's `solve` and `hint`, which load nothing of the grader."""

from collections.abc import Mapping
from typing import Any, Unpack

from hanoi_service.questions.keywords import PuzzleKeywords
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.python_values import from_keywords
from hanoi_service.questions.solver import solver
from hanoi_service.solving import positions
from hanoi_service.solving.positions import Hint
from hanoi_service.solving.reach import solution_of
from hanoi_service.solving.solution import Solution
from hanoi_service.writing.values import Puzzle


def solve(
    puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[PuzzleKeywords]
) -> Solution:
    """The shortest solution, as a lazy sequence of moves. `puzzle` may be a row of `puzzles`.

    >>> solve(disks=64)[2**63 - 1]
    Move(move=9223372036854775808, disk=64, from_='A', to='C')
    >>> solve(pos="CBBAA", to="B").count
    25
    """
    arguments = from_keywords(PuzzleInput, {"puzzle": puzzle, **keywords})
    return Solution(solution_of(arguments, solver), arguments)


def hint(
    puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[PuzzleKeywords]
) -> Hint:
    """The best next move, and every legal move with the distance that it leaves.

    >>> hint(pos="CCA", goal="AAC").best
    Move(move=1, disk=3, from_='A', to='B')
    """
    arguments = from_keywords(PuzzleInput, {"puzzle": puzzle, **keywords})
    return positions.hint(arguments, solver)
