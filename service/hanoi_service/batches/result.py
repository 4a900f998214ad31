"""The result for one row of a batch."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from hanoi_service.errors import InputError, problem_document
from hanoi_service.grading.verdict import Verdict
from hanoi_service.writing.results import public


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
        graded = self._problem_members(self.problem) if self.problem else self._verdict_members()
        return {"row": self.row, "id": self.id, **graded, **self.added}

    def _problem_members(self, error: InputError) -> dict[str, Any]:
        return {"problem": problem_document(error.status, error.detail, error.errors)}

    def _verdict_members(self) -> dict[str, Any]:
        return self.verdict.to_dict() if self.verdict else {}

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

    @cached_property
    def _members(self) -> dict[str, Any]:
        return self.to_dict()
