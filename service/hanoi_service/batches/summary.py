"""Counting a batch's results, in all and by group."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from hanoi_service.batches.result import NUMBER
from hanoi_service.grading.verdict import OUTCOMES, Verdict
from hanoi_service.writing.results import Omitted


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


class Mark(NamedTuple):
    """What the summary needs of a result."""

    groups: Sequence[str]
    outcome: str | None = None  # None for a problem
    score: float | None = None
    valid_moves: int = 0
    cut_short: bool = False

    @staticmethod
    def of(groups: Sequence[str], verdict: Verdict | None) -> "Mark":
        if not verdict:
            return Mark(groups)
        cut_short = verdict.read_as.cut_short
        return Mark(groups, verdict.outcome, verdict.score, verdict.valid_moves, cut_short)


class Tally:
    """The counts of some rows, and of the groups among them, `depth` levels down."""

    __slots__ = ("_cut_short", "_depth", "_groups", "_moves", "_outcomes", "_score", "_scored")

    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._groups: dict[str, Tally] = {}
        self._outcomes: Counter[str | None] = Counter()
        self._score, self._scored, self._moves, self._cut_short = 0.0, 0, 0, 0

    def add(self, mark: Mark) -> None:
        self._outcomes[mark.outcome] += 1
        self._moves += mark.valid_moves
        self._cut_short += mark.cut_short
        if mark.score is not None:
            self._scored += 1
            self._score += mark.score
        if self._depth:
            name = mark.groups[-self._depth]
            if name not in self._groups:
                self._groups[name] = Tally(self._depth - 1)
            self._groups[name].add(mark)

    def to_dict(self) -> dict[str, Any]:
        outcomes = self._outcomes
        verdicts = outcomes.total() - outcomes[None]
        counts: dict[str, Any] = {
            "rows": outcomes.total(),
            "outcomes": {name: outcomes[name] for name in OUTCOMES},
            "problems": outcomes[None],
            "mean_score": _mean(self._score, self._scored),
            "solved_rate": _mean(outcomes["optimal"] + outcomes["solved"], verdicts),
            "mean_valid_moves": _mean(self._moves, verdicts),
            "cut_short": self._cut_short,
        }
        if self._depth:
            names = sorted(self._groups, key=numbers_first)
            counts["groups"] = {name: self._groups[name].to_dict() for name in names}
        return counts


def numbers_first(name: str) -> tuple[bool, float, str]:
    return (False, float(name), name) if NUMBER.fullmatch(name) else (True, 0, name)


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
