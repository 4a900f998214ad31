"""`hanoi.grade`: a batch as a Python iterator."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, count, islice
from typing import Any, Unpack

from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.grade import GradeInput, GradeKeywords, Grader
from hanoi_service.batches.result import Result
from hanoi_service.batches.rows import PARAMETERS, BatchRow
from hanoi_service.batches.summary import mark_of
from hanoi_service.batches.user_file import files_at
from hanoi_service.errors import InputError
from hanoi_service.pictures.notebook import summary_html
from hanoi_service.questions.keywords import as_sent, from_keywords
from hanoi_service.questions.operation import own_solver
from hanoi_service.reading.chats import as_data

_MOST_AHEAD = 10_000  # rows that are graded for a notebook to show. They may never end.


class Results(Iterator[Result]):
    """One result for each row, made when it is asked for."""

    def __init__(self, grader: Grader, rows: Iterator[BatchRow]) -> None:
        self._grader = grader
        self._results: Iterator[Result] = map(partial(_graded, grader), count(1), rows)

    def __next__(self) -> Result:
        return next(self._results)

    def _repr_html_(self) -> str:
        """The summary needs the rows graded, so their results are kept for the iteration."""
        ahead = list(islice(self._results, _MOST_AHEAD))
        self._results = chain(ahead, self._results)
        return summary_html(self.summary, is_whole=len(ahead) < _MOST_AHEAD)

    @property
    def summary(self) -> dict[str, Any]:
        """The service's summary, of the results so far."""
        return self._grader.summary


def _graded(grader: Grader, number: int, row: BatchRow) -> Result:
    result = grader.result(number, row)
    grader.tally.add(mark_of(result))
    return result


def _batch_row(row: Any) -> BatchRow:
    if isinstance(row := as_data(row), Mapping):
        row = {name: _field(name, value) for name, value in row.items()}
    return BatchRow(row)


def _field(name: Any, value: Any) -> Any:
    """Parameters are taken as keywords are. An id or an answer stays as it is, but for arrays."""
    if name in PARAMETERS or name == "puzzle":
        return as_sent(value)
    return value.tolist() if hasattr(value, "tolist") else value


def grade(
    rows: Iterable[Any] | str | os.PathLike[str], **keywords: Unpack[GradeKeywords]
) -> Results:
    """Grade many answers, lazily. The keywords are defaults for every row.

    The rows are dicts or a provider's objects, or else the path of a file, a folder or a zip.

    >>> results = grade([{"id": "a", "moves": "A -> C"}, {"moves": "A -> B"}], disks=1)
    >>> [(result.id, result.outcome) for result in results]
    [('a', 'optimal'), (None, 'unfinished')]
    >>> results.summary["mean_score"]
    0.5
    """
    question = from_keywords(GradeInput, keywords)
    grader = Grader(question, own_solver)
    if isinstance(rows, str | os.PathLike):
        files = BatchFiles(files_at(os.fspath(rows)), question.given)
        return Results(grader, grader.rows_of(files))
    # These iterate over bytes or column names, which would all be bad rows.
    is_whole = isinstance(rows, bytes | Mapping) or hasattr(rows, "iterrows")
    if is_whole or not isinstance(rows, Iterable):
        cure = 'For a DataFrame, give frame.to_dict("records").'
        raise InputError(f"rows must be a path, or an iterable of dicts. {cure}", "rows")
    if "files" in question.given:
        raise InputError("files is for the path of a folder or a zip. Leave it out.", "files")
    return Results(grader, grader.checked(map(_batch_row, rows)))
