"""The result for one row of a batch: as a Python object, as JSON, and as a line of a sheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec

from hanoi_service.errors import InputError, problem_document
from hanoi_service.grading.verdict import Verdict
from hanoi_service.writing.results import public

_COLUMNS = ("id", "outcome", "score", "length", "valid_moves", "shortest", "row")
_ERROR_COLUMNS = ("move", "line", "reason", "detail")
_FIRST_COLUMNS = (*_COLUMNS, *(f"error_{name}" for name in _ERROR_COLUMNS), "problem")
_LATER_COLUMNS = ("progress", "first_detour", "cut_short")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]+)?")


@public
class Result(Mapping[str, Any]):
    """One row's result: its `row` and `id`, and either a `verdict` or a `problem`.

    The verdict's attributes are its own too. As a mapping, it is what the service would send.
    """

    def __init__(self, row: int) -> None:
        self.row = row
        self.id: Any = None
        self.verdict: Verdict | None = None
        self.problem: InputError | None = None
        self.added: dict[str, Any] = {}  # the members that were asked for, such as `kept`

    @property
    def outcome(self) -> str | None:
        return self.verdict and self.verdict.outcome

    @property
    def score(self) -> float | None:
        return self.verdict and self.verdict.score

    def to_dict(self) -> dict[str, Any]:
        graded = self.verdict.to_dict() if self.verdict else {}
        if error := self.problem:
            graded = {"problem": problem_document(error.status, error.detail, error.errors)}
        return {"row": self.row, "id": self.id, **graded, **self.added}

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("added", ()):
            return self.added[name]
        if verdict := vars(self).get("verdict"):
            return getattr(verdict, name)
        raise AttributeError(f"This row was not graded, so it has no {name}. See its problem.")

    def __getitem__(self, name: str) -> Any:
        return self._members[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        graded = f"problem={self.problem!r}" if self.problem else f"outcome='{self.outcome}'"
        return f"Result(row={self.row}, id={self.id!r}, {graded}, score={self.score})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_members"}

    @cached_property
    def _members(self) -> dict[str, Any]:
        return self.to_dict()


def as_json(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=str)  # a row from Python may hold anything
    except UnicodeEncodeError:  # a row may hold a lone surrogate, which only json can escape
        finite = json.loads(json.dumps(value, default=str), parse_constant=lambda name: None)
        return json.dumps(finite, separators=(",", ":")).encode()


class Sheet:
    """Results as CSV. New columns go at the end, since programs may count the old ones."""

    def __init__(self, group_by: Sequence[str], keep: Sequence[str], has_diagnosis: bool) -> None:
        self._group_by = group_by
        self._keep = [name for name in keep if name.lower() not in map(str.lower, group_by)]
        self._later = _LATER_COLUMNS + ("diagnosis",) * has_diagnosis
        self._last = [] if "student" in map(str.lower, [*group_by, *keep]) else ["student"]

    def header(self, has_students: bool) -> bytes:
        groups = ["group", *map(_column_for, self._group_by)] if self._group_by else []
        kept = map(_column_for, self._keep)
        last = self._last * has_students
        return _sheet_line([*_FIRST_COLUMNS, *groups, *self._later, *kept, *last])

    def line(self, result: dict[str, Any]) -> bytes:
        error, problem = result.get("error") or {}, result.get("problem") or {}
        cells = [*map(result.get, _COLUMNS), *map(error.get, _ERROR_COLUMNS), problem.get("detail")]
        if groups := result.get("group"):
            cells += [" / ".join(groups), *groups]
        later = result | result.get("read_as", {})
        if diagnosis := result.get("diagnosis"):
            later["diagnosis"] = f"{diagnosis['kind']}: {diagnosis['detail']}"
        cells += map(later.get, self._later)
        cells += (result["kept"][name] for name in self._keep)
        return _sheet_line(cells + [result[name] for name in self._last if name in result])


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
