"""A batch as a Python iterator."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hanoi_service.errors import InputError
from hanoi_service.operations.grade import Grader, Result


class Results(Iterator[Result]):
    """One result for each row, made when it is asked for."""

    def __init__(self, grader: Grader, rows: Iterable[Mapping[str, Any]]) -> None:
        # These iterate over characters or column names, which would all be bad rows.
        if isinstance(rows, str | bytes | Mapping) or hasattr(rows, "iterrows"):
            cure = 'For a DataFrame, give frame.to_dict("records").'
            raise InputError(
                f"rows must be an iterable of dicts, one for each answer. {cure}", "rows"
            )
        self._grader, self._rows = grader, enumerate(rows, 1)

    def __next__(self) -> Result:
        number, row = next(self._rows)
        if isinstance(row, Mapping):
            row = {name: v.tolist() if hasattr(v, "tolist") else v for name, v in row.items()}
        result, mark = self._grader.result(number, row)
        self._grader.summary.add(mark)
        return result

    @property
    def summary(self) -> dict[str, Any]:
        """The service's summary, of the results so far."""
        return self._grader.summary.to_dict()
