"""A batch as a Python iterator."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from hanoi_service.errors import InputError
from hanoi_service.library.arguments import as_sent
from hanoi_service.operations.grade import Grader, Result
from hanoi_service.schemas.row import PARAMETERS


class Results(Iterator[Result]):
    """One result for each row, made when it is asked for."""

    def __init__(self, grader: Grader, rows: Iterable[Mapping[str, Any]]) -> None:
        # These iterate over characters or column names, which would all be bad rows.
        is_whole = isinstance(rows, str | bytes | Mapping) or hasattr(rows, "iterrows")
        if is_whole or isinstance(rows, PathLike | None):
            cure = 'For a DataFrame, give frame.to_dict("records").'
            raise InputError(
                f"rows must be an iterable of dicts, one for each answer. {cure}", "rows"
            )
        self._grader, self._rows = grader, enumerate(rows, 1)

    def __next__(self) -> Result:
        number, row = next(self._rows)
        if isinstance(row, Mapping):
            row = {name: _field(name, value) for name, value in row.items()}
        result, mark = self._grader.result(number, row)
        self._grader.summary.add(mark)
        return result

    @property
    def summary(self) -> dict[str, Any]:
        """The service's summary, of the results so far."""
        return self._grader.summary.to_dict()


def _field(name: Any, value: Any) -> Any:
    """Parameters are taken as keywords are. An id or an answer stays as it is, but for arrays."""
    if name in PARAMETERS or name == "puzzle":
        return as_sent(value)
    return value.tolist() if hasattr(value, "tolist") else value
