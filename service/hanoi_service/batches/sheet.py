"""The results of a batch as lines of JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

_COLUMNS = ("id", "outcome", "score", "length", "valid_moves", "shortest", "row")
_ERROR_COLUMNS = ("move", "line", "reason", "detail")
_FIRST_COLUMNS = (*_COLUMNS, *(f"error_{name}" for name in _ERROR_COLUMNS), "problem")
_LATER_COLUMNS = ("progress", "first_detour", "cut_short")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]+)?")


def as_json(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=str)  # a row from Python may hold anything
    except UnicodeEncodeError:  # a row may hold a lone surrogate, which only json can escape
        finite = json.loads(json.dumps(value, default=str), parse_constant=lambda name: None)
        return json.dumps(finite, separators=(",", ":")).encode()


class Sheet:
    """Results as CSV. New columns go at the end, since programs may count the old ones."""

    def __init__(self, group_by: Sequence[str], keep: Sequence[str], has_diagnosis: bool) -> None:
        self._group_by, self._has_diagnosis = group_by, has_diagnosis
        grouped = {name.lower() for name in group_by}
        self._keep = [name for name in keep if name.lower() not in grouped]

    def header(self) -> bytes:
        columns = list(_FIRST_COLUMNS)
        if self._group_by:
            columns += ["group", *map(_column_for, self._group_by)]
        columns += _LATER_COLUMNS
        if self._has_diagnosis:
            columns.append("diagnosis")
        return _sheet_line([*columns, *map(_column_for, self._keep)])

    def line(self, result: dict[str, Any]) -> bytes:
        error, problem = result.get("error") or {}, result.get("problem") or {}
        cells = [*map(result.get, _COLUMNS), *map(error.get, _ERROR_COLUMNS), problem.get("detail")]
        if self._group_by:
            cells += [" / ".join(result["group"]), *result["group"]]
        cut_short = result.get("read_as", {}).get("cut_short")
        cells += [result.get("progress"), result.get("first_detour"), cut_short]
        if self._has_diagnosis:
            diagnosis = result.get("diagnosis")
            cells.append(diagnosis and f"{diagnosis['kind']}: {diagnosis['detail']}")
        return _sheet_line([*cells, *(result["kept"][name] for name in self._keep)])


def _column_for(field: str) -> str:
    """A row's own `score` must not pass for ours."""
    ours = (*_FIRST_COLUMNS, *_LATER_COLUMNS, "group", "diagnosis")
    return f"input_{field}" if field.lower() in ours else field


def _sheet_line(cells: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue().encode(errors="replace")


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that begins like a formula, but not after an apostrophe."""
    if isinstance(cell, list | dict):
        return as_json(cell).decode()
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, str) and _FORMULA.match(cell) and not NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
