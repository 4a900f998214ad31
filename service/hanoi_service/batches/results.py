"""A batch as a Python iterator."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Unpack

from hanoi_service.batches.batch_row import BatchRow
from hanoi_service.batches.grade import Grader
from hanoi_service.batches.grade_schema import GradeInput, GradeKeywords
from hanoi_service.batches.result import Result
from hanoi_service.batches.row_fields import PARAMETERS
from hanoi_service.errors import InputError
from hanoi_service.pictures.notebook import summary_html
from hanoi_service.questions.keywords import as_sent, from_keywords
from hanoi_service.questions.operation import own_solver

_MOST_AHEAD = 10_000  # rows that are graded for a notebook to show. They may never end.


class Results(Iterator[Result]):
    """One result for each row, made when it is asked for."""

    def __init__(self, grader: Grader, rows: Iterable[Mapping[str, Any]]) -> None:
        # These iterate over characters or column names, which would all be bad rows.
        is_whole = isinstance(rows, str | bytes | Mapping) or hasattr(rows, "iterrows")
        if is_whole or not isinstance(rows, Iterable):
            cure = 'For a DataFrame, give frame.to_dict("records").'
            raise InputError(
                f"rows must be an iterable of dicts, one for each answer. {cure}", "rows"
            )
        self._grader, self._rows = grader, enumerate(grader.checked(map(_batch_row, rows)), 1)
        self._ahead: deque[Result] = deque()

    def __next__(self) -> Result:
        return self._ahead.popleft() if self._ahead else self._grade_next()

    def _repr_html_(self) -> str:
        """The summary needs the rows graded, so their results are kept for the iteration."""
        try:
            while len(self._ahead) < _MOST_AHEAD:
                self._ahead.append(self._grade_next())
        except StopIteration:
            return summary_html(self.summary, is_whole=True)
        return summary_html(self.summary, is_whole=False)

    def _grade_next(self) -> Result:
        number, row = next(self._rows)
        result, mark = self._grader.result(number, row)
        self._grader.tally.add(mark)
        return result

    @property
    def summary(self) -> dict[str, Any]:
        """The service's summary, of the results so far."""
        return self._grader.summary


def _batch_row(row: Any) -> BatchRow:
    if isinstance(row, Mapping):
        return BatchRow({name: _field(name, value) for name, value in row.items()})
    return BatchRow(row)


def _field(name: Any, value: Any) -> Any:
    """Parameters are taken as keywords are. An id or an answer stays as it is, but for arrays."""
    if name in PARAMETERS or name == "puzzle":
        return as_sent(value)
    return value.tolist() if hasattr(value, "tolist") else value


def grade(rows: Iterable[Mapping[str, Any]], **keywords: Unpack[GradeKeywords]) -> Results:
    """Grade many answers, lazily. The keywords are defaults for every row.

    >>> results = grade([{"id": "a", "moves": "A -> C"}, {"moves": "A -> B"}], disks=1)
    >>> [(result.id, result.outcome) for result in results]
    [('a', 'optimal'), (None, 'unfinished')]
    >>> results.summary["mean_score"]
    0.5
    """
    return Results(Grader(from_keywords(GradeInput, keywords), own_solver), rows)
