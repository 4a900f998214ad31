"""The library's graders and datasets. Their keywords are the service's parameters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Unpack

from hanoi_service.batches.grade import grade as grade_operation
from hanoi_service.batches.results import Results
from hanoi_service.datasets.puzzles import dataset_of
from hanoi_service.datasets.puzzles_schema import PuzzlesInput
from hanoi_service.grading.verdict import Verdict
from hanoi_service.grading.verify import verify as verify_operation
from hanoi_service.questions.keywords import GradeKeywords, PuzzlesKeywords, VerifyKeywords
from hanoi_service.questions.python_values import from_keywords
from hanoi_service.questions.solver import solver


def verify(moves: Any, **keywords: Unpack[VerifyKeywords]) -> Verdict:
    """Grade an answer: text, bytes, an open file, a list of moves, or a provider's chat.

    Only moves are read from it, so it cannot change the puzzle. A bad answer is a verdict, not an
    exception.

    >>> verify("1 3, 1 3", disks=2).error.detail
    'Disk 2 cannot go on disk 1, on peg 3.'
    """
    arguments = from_keywords(verify_operation.input, keywords)
    return verify_operation(arguments | {"moves": moves}, solver)


def grade(rows: Iterable[Mapping[str, Any]], **keywords: Unpack[GradeKeywords]) -> Results:
    """Grade many answers, lazily. The keywords are defaults for every row.

    >>> results = grade([{"id": "a", "moves": "A -> C"}, {"moves": "A -> B"}], disks=1)
    >>> [(result.id, result.outcome) for result in results]
    [('a', 'optimal'), (None, 'unfinished')]
    >>> results.summary["mean_score"]
    0.5
    """
    arguments = from_keywords(grade_operation.input, keywords)
    return Results(grade_operation(arguments, solver), rows)


def puzzles(**keywords: Unpack[PuzzlesKeywords]) -> Iterator[dict[str, Any]]:
    """Random puzzles, made as they are asked for. A seed gives the same ones in every release.

    >>> [row["count"] for row in puzzles(disks=5, distance=9, size=3, seed=1)]
    [9, 9, 9]
    """
    arguments = from_keywords(PuzzlesInput, keywords)
    return dataset_of(arguments, solver).objects()
