"""The rows of /puzzles: checked as a whole, and then made one by one."""

import csv
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from types import SimpleNamespace
from typing import Any

import msgspec

from hanoi_service.core.puzzle import tower
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets import limits, prompts
from hanoi_service.datasets.sampling import draws, pool_of
from hanoi_service.datasets.sampling.pool import Drawn, Wanted, solved
from hanoi_service.questions.loading import Question
from hanoi_service.writing.names import position_name, rules_name
from hanoi_service.writing.notation import AnswerForm
from hanoi_service.writing.row_source import OBJECT_ENDS, Rows, digits, one_by_one
from hanoi_service.yielding import give_way

_COLUMNS = ("id", "disks", "pegs", "rules", "pos", "goal", "count")
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t")


class PuzzlesQuestion(Question, frozen=True, kw_only=True):
    kinds: list[Wanted]  # one for each number of disks
    size: int  # the rows of each kind
    seed: int
    form: AnswerForm
    form_columns: dict[str, str | int]  # the parameters that the form follows


def checked_puzzles(question: PuzzlesQuestion, solver: Solver) -> Iterable[tuple[Drawn, int]]:
    """The puzzles, each with its distance.

    A stream cannot be refused once it has begun, so whatever may fail is done here first. Where
    drawing itself may fail, that is done too, and they come as a list.
    """
    kinds, size, seed = question.kinds, question.size, question.seed
    has_solutions = "solution" in question.include
    last_pool = lru_cache(maxsize=1)(pool_of)  # each may take megabytes
    if question.include:
        limits.check_cells(kinds, size, "include")
    seconds, may_run_out = 0.0, False
    for wanted in kinds:
        pool = last_pool(wanted, solver)
        limits.check_pool(wanted, pool, size)
        seconds += limits.row_seconds(wanted, pool, seed, has_solutions)
        may_run_out |= wanted.distinct and (pool.size is None or wanted.split is not None)
        give_way()
    limits.check_time(seconds, size)

    def measured() -> Iterator[tuple[Drawn, int]]:
        for wanted in kinds:
            found = 0
            for drawn in islice(draws(wanted, last_pool(wanted, solver), seed), size):
                start, goal, distance, _ = drawn
                found += 1
                yield drawn, distance or solved(solver, wanted.puzzle(start, goal)).count
            limits.check_found(wanted, found, size)

    if has_solutions:
        return list(limits.within_limits(measured(), prompts.move_width(question.form), len(kinds)))
    if may_run_out:
        limits.check_cells(kinds, size, "distinct puzzles that cannot be counted")
        return list(measured())
    return measured()


def objects(
    question: PuzzlesQuestion, puzzles: Iterable[tuple[Drawn, int]], solver: Solver
) -> Iterator[dict[str, Any]]:
    """The rows for Python, where `count` is a number."""
    puzzles = iter(puzzles)
    for wanted in question.kinds:
        form, columns = question.form, question.form_columns
        if names := form.notation.disk_names[: wanted.disks]:  # fewer disks take the first names
            form = form._replace(notation=form.notation._replace(disk_names=names))
            columns = columns | {"disk_names": ",".join(names)}
        stem = f"d{wanted.disks}-s{question.seed}-n"
        kind = wanted.disks, wanted.pegs, rules_name(wanted.rules, wanted.pegs)
        for number, ((start, goal, _, beyond), count) in enumerate(
            islice(puzzles, question.size), 1
        ):
            cells = f"{stem}{number}", *kind, position_name(start), position_name(goal), count
            row = dict(zip(_COLUMNS, cells, strict=True), **columns)
            if "prompt" in question.include:
                row["prompt"] = prompts.prompt(wanted.puzzle(start, goal), form)
            if "solution" in question.include:
                way = solved(solver, wanted.puzzle(start, beyond or goal))
                row["solution"] = prompts.answer(way, count, form)
            yield row


def puzzle_rows(question: PuzzlesQuestion, solver: Solver) -> Rows:
    """A dataset has no pages, so each range of its rows must follow the last."""
    puzzles, format = checked_puzzles(question, solver), question.format
    rows = objects(question, puzzles, solver)
    csv_line = csv.writer(SimpleNamespace(write=str)).writerow  # it returns what `write` does

    def lines(start: int, stop: int) -> Iterator[str]:
        for row in islice(rows, stop - start):
            row["count"] = str(row["count"])
            if format == "csv":
                yield csv_line(map(_inert, row.values()))
            else:
                yield msgspec.json.encode(row)[:-1].decode() + OBJECT_ENDS[format]

    header = csv_line([*_COLUMNS, *question.form_columns, *question.include]) * (format == "csv")
    total = question.size * len(question.kinds)
    return one_by_one(total, _width(question, puzzles), lines, header.encode())


def _width(question: PuzzlesQuestion, puzzles: Iterable[tuple[Drawn, int]]) -> int:
    """About the most bytes in a row. With solutions, the puzzles are a list."""
    largest = question.kinds[-1]
    width = 100 + digits(question.seed) + 3 * largest.pegs**2 + 3 * largest.disks
    width += len(msgspec.json.encode(question.form_columns))
    if "prompt" in question.include:
        ends = tower(0, largest.disks)
        width += len(msgspec.json.encode(prompts.prompt(largest.puzzle(ends, ends), question.form)))
    if "solution" in question.include:
        width += prompts.move_width(question.form) * max(count for _, count in puzzles)
    return width


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula. After a space it does not, and
    unlike an apostrophe, a space changes nothing when the row is graded.
    """
    return f" {cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
