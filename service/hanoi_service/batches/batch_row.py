"""What a row of a batch can be."""

from collections.abc import Callable, Mapping
from typing import IO, Any, NamedTuple, TypeAlias

from hanoi_service.errors import InputError, TooLarge


class AnswerFile(NamedTuple):
    """A file that is one answer."""

    name: str
    open: Callable[[], IO[bytes]]


# Fields; or JSON text, left for whichever core grades it to parse; or why a row cannot be read.
BatchRow: TypeAlias = Mapping[Any, Any] | str | AnswerFile | InputError


def characters(row: BatchRow) -> int:
    """How much text a row from a file holds."""
    if isinstance(row, Mapping):
        return sum(map(len, row.values()))
    return len(row) if isinstance(row, str) else 0


def too_long(limit: int) -> TooLarge:
    return TooLarge(
        f"A row is at most {limit:,} characters. Grade a longer answer as a file of its own.", "row"
    )
