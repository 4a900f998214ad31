"""The library's keywords: their types, for editors, and the question that they ask."""

from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from typing import Any, TypeAlias, TypedDict

from marshmallow import Schema

from hanoi_service.errors import InputError, shorten
from hanoi_service.questions.fields import MAX_EXACT_JSON, is_blank
from hanoi_service.questions.loading import gathered, load, looks_misspelt, pairs_in, parameters
from hanoi_service.writing.values import Puzzle

_PositionForms: TypeAlias = str | Sequence[Any] | Mapping[Any, Any] | None
Listed: TypeAlias = str | Sequence[Any] | None
# The columns of a row of `puzzles` that only some functions have a use for.
_ROW_COLUMNS = {"id", "count", "prompt", "solution", "notation", "peg_names", "disk_names"}


class PlaceKeywords(TypedDict, total=False):
    """A test holds each function's keywords to the parameters of its schema."""

    pegs: int | None
    rules: str | None
    from_: str | int | None
    to: str | int | None
    pos: _PositionForms
    goal: _PositionForms
    peg_base: int | None


class PuzzleKeywords(PlaceKeywords, total=False):
    disks: int | None
    order: str | None


class NameKeywords(TypedDict, total=False):
    notation: str | None
    peg_names: Listed
    disk_names: Listed


def from_keywords(schema: type[Schema], keywords: Mapping[str, Any]) -> Any:
    """The question. None means that a keyword is not given, and `from_` is `from`.

    A row of `puzzles` may be given whole, as the keywords or as `puzzle`.
    """
    given = {
        name.removesuffix("_"): as_sent(value)
        for name, value in _without_columns(schema, keywords).items()
        if value is not None
    }
    if isinstance(puzzle := given.get("puzzle"), int | str | list):
        meant = "disks" if isinstance(puzzle, int) else "pos"
        raise InputError(
            f"Name the argument: did you mean {meant}={shorten(repr(puzzle))}?", "puzzle"
        )
    return load(schema, gathered(pairs_in(given)))


def _without_columns(schema: type[Schema], keywords: Mapping[str, Any]) -> Mapping[str, Any]:
    """Of a dataset's row, those columns go that the schema has no use for. Other names stay."""
    puzzle: Any = keywords.get("puzzle")
    if hasattr(puzzle, "keys"):  # a row of pandas is no Mapping
        keywords = {**keywords, "puzzle": _puzzle_in(schema, dict(puzzle))}
    if not _is_row(keywords):
        return keywords
    unused = _ROW_COLUMNS.difference(parameters(schema))
    return {name: value for name, value in keywords.items() if name not in unused}


def _puzzle_in(schema: type[Schema], row: dict[str, Any]) -> dict[str, Any]:
    """A row may have empty cells and the user's own columns. In logs, `turns` is a count."""
    if not _is_row(row):
        return row
    known, unused = parameters(schema), _ROW_COLUMNS.difference(parameters(schema)) | {"turns"}
    return {
        name: cell
        for name, cell in row.items()
        if name not in unused
        and (name in known or looks_misspelt(schema, str(name)))
        and not is_blank(cell)
    }


def _is_row(members: Mapping[str, Any]) -> bool:
    return members.keys() >= {"pos", "goal", "count"}


def as_sent(value: Any) -> Any:
    """A parameter's value as JSON would hold it."""
    if isinstance(value, Puzzle):
        return value.to_dict()
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's numbers and arrays
        value = value.tolist()
    if isinstance(value, int) and abs(value) > MAX_EXACT_JSON:
        return f"{Decimal(value):f}"  # str() refuses thousands of digits
    if isinstance(value, list | tuple | Set):
        return [as_sent(item) for item in value]
    if isinstance(value, Mapping):
        return {name: as_sent(item) for name, item in value.items()}
    return value
