"""A batch's summary, as tables for people."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from hanoi_service.batches.summary import numbers_first
from hanoi_service.cli.display import printable
from hanoi_service.errors import shorten

Counts: TypeAlias = dict[str, Any]


def tables(summary: Counts, group_by: Sequence[str]) -> Iterator[str]:
    """With several groupings, the first goes across and the others down."""
    if len(group_by) < 2:
        yield from _aligned(_outcomes(summary, "".join(group_by)))
        return
    yield f"Solved, by {group_by[0]}:"
    yield from _aligned(_solved(summary, group_by[1:]))
    if summary["problems"]:
        yield f"Rows with a problem, which are left out: {summary['problems']:,}"


def _outcomes(summary: Counts, field: str) -> Iterator[list[str]]:
    yield [field, "rows", *summary["outcomes"], "problems", "mean score"]
    for name, counts in [*summary.get("groups", {}).items(), ("all", summary)]:
        mean = "-" if counts["mean_score"] is None else f"{counts['mean_score']:.3f}"
        numbers = [counts["rows"], *counts["outcomes"].values(), counts["problems"]]
        yield [_label(name), *(f"{number:,}" for number in numbers), mean]


def _solved(summary: Counts, down: Sequence[str]) -> Iterator[list[str]]:
    across = summary["groups"]
    columns = [dict(_innermost(counts)) for counts in across.values()]
    paths = {path for column in columns for path in column}
    yield [" / ".join(down), *map(_label, across)]
    for path in sorted(paths, key=lambda path: [numbers_first(name) for name in path]):
        yield [" / ".join(map(_label, path)), *(_share(column.get(path)) for column in columns)]
    yield ["all", *map(_share, across.values())]


def _innermost(counts: Counts, *path: str) -> Iterator[tuple[tuple[str, ...], Counts]]:
    if "groups" not in counts:
        yield path, counts
    for name, inner in counts.get("groups", {}).items():
        yield from _innermost(inner, *path, name)


def _share(counts: Counts | None) -> str:
    """Rounded down, so that only all is 100%."""
    if not counts or not (verdicts := counts["rows"] - counts["problems"]):
        return "-"
    solved = counts["outcomes"]["optimal"] + counts["outcomes"]["solved"]
    return f"{100 * solved // verdicts}% of {verdicts:,}"


def _label(name: str) -> str:
    return printable(shorten(name)) or "(none)"


def _aligned(lines: Iterator[list[str]]) -> Iterator[str]:
    table = list(lines)
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for name, *cells in table:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
