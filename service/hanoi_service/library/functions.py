"""The library's functions. Their keywords are the service's parameters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Unpack

from hanoi_service import operations
from hanoi_service.grading.verdict import Verdict
from hanoi_service.library.arguments import from_keywords
from hanoi_service.library.keywords import (
    GradeKeywords,
    PuzzleKeywords,
    PuzzlesKeywords,
    VerifyKeywords,
)
from hanoi_service.library.results import Results
from hanoi_service.library.sequences import Solution
from hanoi_service.library.solver import solver
from hanoi_service.operations.positions import Hint
from hanoi_service.operations.reach import solution_of
from hanoi_service.schemas.puzzle import PuzzleInput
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
    return operations.positions.hint(arguments, solver)


def verify(moves: Any, **keywords: Unpack[VerifyKeywords]) -> Verdict:
    """Grade an answer: text, bytes, an open file, a list of moves, or a provider's chat.

    Only moves are read from it, so it cannot change the puzzle. A bad answer is a verdict, not an
    exception.

    >>> verify("1 3, 1 3", disks=2).error.detail
    'Disk 2 cannot go on disk 1, on peg 3.'
    """
    operation = operations.verify.verify
    return operation(from_keywords(operation.input, keywords) | {"moves": moves}, solver)


def grade(rows: Iterable[Mapping[str, Any]], **keywords: Unpack[GradeKeywords]) -> Results:
    """Grade many answers, lazily. The keywords are defaults for every row.

    >>> results = grade([{"id": "a", "moves": "A -> C"}, {"moves": "A -> B"}], disks=1)
    >>> [(result.id, result.outcome) for result in results]
    [('a', 'optimal'), (None, 'unfinished')]
    >>> results.summary["mean_score"]
    0.5
    """
    operation = operations.grade.grade
    return Results(operation(from_keywords(operation.input, keywords), solver), rows)


def puzzles(**keywords: Unpack[PuzzlesKeywords]) -> Iterator[dict[str, Any]]:
    """Random puzzles, made as they are asked for. A seed gives the same ones in every release.

    >>> [row["count"] for row in puzzles(disks=5, distance=9, size=3, seed=1)]
    [9, 9, 9]
    """
    arguments = from_keywords(operations.puzzles.puzzles.input, keywords)
    return operations.puzzles.dataset_of(arguments, solver).objects()
