"""Counting a batch's results, in all and by group."""

from collections import Counter, defaultdict
from typing import Any, TypeAlias

from hanoi_service.schemas.verify import OUTCOMES
from hanoi_service.writing.results import NUMBER

# A row's group, its outcome (None for a problem), and its score.
Mark: TypeAlias = tuple[str | None, str | None, float | None]


class Summary:
    def __init__(self, is_grouped: bool) -> None:
        self._all, self._is_grouped = _Tally(), is_grouped
        self._groups: defaultdict[str, _Tally] = defaultdict(_Tally)

    def add(self, mark: Mark) -> None:
        group, outcome, score = mark
        self._all.add(outcome, score)
        if group is not None:
            self._groups[group].add(outcome, score)

    def to_dict(self) -> dict[str, Any]:
        if not self._is_grouped:
            return self._all.to_dict()
        names = sorted(self._groups, key=_numbers_first)
        return self._all.to_dict() | {"groups": {n: self._groups[n].to_dict() for n in names}}


class _Tally:
    __slots__ = ("outcomes", "scored", "total")

    def __init__(self) -> None:
        self.outcomes: Counter[str | None] = Counter()
        self.scored, self.total = 0, 0.0

    def add(self, outcome: str | None, score: float | None) -> None:
        self.outcomes[outcome] += 1
        if score is not None:
            self.scored += 1
            self.total += score

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.outcomes.total(),
            "outcomes": {name: self.outcomes[name] for name in OUTCOMES},
            "problems": self.outcomes[None],
            "mean_score": self.total / self.scored if self.scored else None,
        }


def _numbers_first(name: str) -> tuple[bool, float, str]:
    return (False, float(name), name) if NUMBER.fullmatch(name) else (True, 0, name)
