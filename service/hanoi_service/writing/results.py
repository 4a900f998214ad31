"""The results of a batch as lines of JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec

_COLUMNS = ("id", "outcome", "score", "length", "valid_moves", "shortest", "row")
_ERROR_COLUMNS = ("move", "line", "reason", "detail")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]+)?")


def as_json(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=str)  # a row from Python may hold anything
    except UnicodeEncodeError:  # a row may hold a lone surrogate, which only json can escape
        finite = json.loads(json.dumps(value, default=str), parse_constant=lambda name: None)
        return json.dumps(finite, separators=(",", ":")).encode()


def sheet_header(group_by: str | None) -> bytes:
    columns = [*_COLUMNS, *(f"error_{name}" for name in _ERROR_COLUMNS), "problem"]
    return _sheet_line(columns + ["group"] * bool(group_by))


def sheet_row(result: dict[str, Any], group: str | None) -> bytes:
    error, problem = result.get("error") or {}, result.get("problem") or {}
    cells = [*map(result.get, _COLUMNS), *map(error.get, _ERROR_COLUMNS), problem.get("detail")]
    return _sheet_line(cells + [group] * (group is not None))


def _sheet_line(cells: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue().encode(errors="replace")


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that begins like a formula, but not after an apostrophe."""
    if isinstance(cell, list | dict):
        return as_json(cell).decode()
    if isinstance(cell, str) and _FORMULA.match(cell) and not NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
