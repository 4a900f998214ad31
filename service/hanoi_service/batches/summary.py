"""Counting a batch's results, in all and by group."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from hanoi_service.batches.result import NUMBER, Result
from hanoi_service.grading.verdict import OUTCOMES
from hanoi_service.writing.results import Omitted

# What the summary needs of a result: the names of its groups, and what it adds to each sum.
Mark: TypeAlias = tuple[Sequence[str], dict[str, Any]]


class OutcomesSchema:
    """How many rows have each outcome."""

    optimal: int
    solved: int
    unfinished: int
    illegal: int
    unread: int


class TallySchema:
    """Some results, counted.

    Attributes:
        problems: How many could not be graded.
        mean_score: `unread` counts as 0; problems and null scores are left out.
        solved_rate: The share that is `optimal` or `solved`, of rows with a verdict.
        mean_valid_moves: Of rows with a verdict.
        cut_short: How many answers were cut off, or left moves out.
        groups: With `group_by`, the same for each value. Rows that lack the field have the empty
            name.
    """

    rows: int
    outcomes: OutcomesSchema
    problems: int
    mean_score: float | None
    solved_rate: float | None
    mean_valid_moves: float | None
    cut_short: int
    groups: Omitted[dict[str, "TallySchema"]]


class GradeSummarySchema(TallySchema):
    """All results, counted.

    Attributes:
        warnings: For people, as that a file is not UTF-8.
    """

    warnings: Omitted[list[str]]


def mark_of(result: Result) -> Mark:
    counts: dict[str, Any] = {"rows": 1, result.outcome or "problems": 1}
    if verdict := result.verdict:
        counts |= {"moves": verdict.valid_moves, "cut_short": verdict.read_as.cut_short}
    if result.score is not None:
        counts |= {"scored": 1, "score": result.score}
    return result.added.get("group", ()), counts


class Tally:
    """The sums over some rows, and over the groups among them, `depth` levels down."""

    __slots__ = ("_depth", "_groups", "_sums")

    def __init__(self, depth: int) -> None:
        self._depth, self._sums = depth, Counter(rows=0)
        self._groups: dict[str, Tally] = {}

    def add(self, mark: Mark) -> None:
        groups, counts = mark
        self._sums.update(counts)
        if self._depth:
            self._groups.setdefault(groups[-self._depth], Tally(self._depth - 1)).add(mark)

    def to_dict(self) -> dict[str, Any]:
        sums = self._sums
        verdicts = sums["rows"] - sums["problems"]
        summary: dict[str, Any] = {
            "rows": sums["rows"],
            "outcomes": {name: sums[name] for name in OUTCOMES},
            "problems": sums["problems"],
            "mean_score": _mean(sums["score"], sums["scored"]),
            "solved_rate": _mean(sums["optimal"] + sums["solved"], verdicts),
            "mean_valid_moves": _mean(sums["moves"], verdicts),
            "cut_short": sums["cut_short"],
        }
        if self._depth:
            names = sorted(self._groups, key=numbers_first)
            summary["groups"] = {name: self._groups[name].to_dict() for name in names}
        return summary


def numbers_first(name: str) -> tuple[bool, float, str]:
    return (False, float(name), name) if NUMBER.fullmatch(name) else (True, 0, name)


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
