"""The rows of /puzzles: checked as a whole, and then made one by one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from hanoi_service.core.solvers import Solver
from hanoi_service.datasets import limits, prompts, sampling
from hanoi_service.datasets.records import record_rows
from hanoi_service.datasets.sampling import Drawn, Pool, Wanted, solved
from hanoi_service.writing.names import position_name, rules_name
from hanoi_service.writing.notation import AnswerForm
from hanoi_service.writing.row_source import Rows
from hanoi_service.writing.templates import digits
from hanoi_service.yielding import give_way, reserve

_COLUMNS = ("id", "disks", "pegs", "rules", "pos", "goal", "count")
_SEEN_BYTES = 130
_DRAWN_BYTES = 200


class TaskWording(NamedTuple):
    """What a row says beside its puzzle."""

    form: AnswerForm
    columns: dict[str, str | int]  # the parameters that the form follows
    include: Collection[str]

    def for_disks(self, disks: int) -> "TaskWording":
        """Fewer disks take the first of the names."""
        notation = self.form.notation
        if len(notation.disk_names) <= disks:
            return self
        names = notation.disk_names[:disks]
        form = self.form._replace(notation=notation._replace(disk_names=names))
        return TaskWording(form, self.columns | {"disk_names": ",".join(names)}, self.include)


class Dataset:
    """`size` rows of each kind.

    A stream cannot be refused once it has begun, so whatever may fail is done here first.
    """

    def __init__(
        self, kinds: Sequence[Wanted], seed: int, size: int, wording: TaskWording, solver: Solver
    ) -> None:
        self.seed, self._kinds, self._size = seed, kinds, size
        self._wording, self._solver = wording, solver
        self._columns = (*_COLUMNS, *wording.columns, *wording.include)
        self._has_solutions = "solution" in wording.include
        self._last_pool: tuple[Wanted, Pool] | None = None
        self._ahead: list[tuple[Drawn, int]] = []
        if wording.include:
            limits.check_cells(kinds, size, "include")
        reserve(sampling.counting_bytes(kinds[-1]))
        seconds, may_run_out, self._pool_bytes = 0.0, False, 0
        for wanted in kinds:
            pool = self._pool(wanted)
            seconds += self._checked_seconds(wanted, pool)
            may_run_out |= wanted.distinct and (pool.size is None or wanted.split is not None)
            self._pool_bytes = max(self._pool_bytes, pool.nbytes)
            give_way()
        limits.check_time(seconds, size)
        if may_run_out or self._has_solutions:
            self._draw_ahead()

    def objects(self) -> Iterator[dict[str, Any]]:
        """The rows for Python, where `count` is a number."""
        return (dict(zip(self._columns, record, strict=True)) for record in self._records(int))

    def rows(self, format: str) -> Rows:
        disks, pegs, *_ = self._kinds[-1]
        form, columns, include = self._wording
        width = 100 + digits(self.seed) + 3 * pegs**2 + 2 * disks + digits(pegs**disks)
        width += sum(len(f'"{name}":"{value}",'.encode()) for name, value in columns.items())
        if "prompt" in include:
            width += prompts.prompt_width(disks, pegs, form)
        if self._has_solutions:
            width += prompts.move_width(form) * max(count for _, count in self._ahead)
        total = self._size * len(self._kinds)
        rows = record_rows(self._columns, lambda: self._records(str), total, width, format)
        return rows._replace(state_bytes=0 if self._ahead else self._drawing_bytes())

    def _pool(self, wanted: Wanted) -> Pool:
        """Only the last is kept, since each may take megabytes."""
        if not self._last_pool or self._last_pool[0] is not wanted:
            self._last_pool = None
            self._last_pool = wanted, sampling.pool_of(wanted, self._solver)
        return self._last_pool[1]

    def _checked_seconds(self, wanted: Wanted, pool: Pool) -> float:
        """About how long a row takes, unless such rows cannot be given."""
        limits.check_pool(wanted, pool, self._size)
        limits.check_searches(wanted, pool, self._size)
        seconds = limits.draw_seconds(wanted, pool)
        if wanted.split:
            share = sampling.share_of_split(wanted, pool, self.seed)
            limits.check_share(wanted, share)
            seconds /= share
        if self._has_solutions:
            seconds += limits.solution_seconds(wanted)
        return seconds

    def _drawing_bytes(self) -> int:
        return self._pool_bytes + self._kinds[0].distinct * self._size * _SEEN_BYTES

    def _draw_ahead(self) -> None:
        kinds, size = self._kinds, self._size
        limits.check_cells(kinds, size, "distinct puzzles that cannot be counted")
        kept = size * sum(_DRAWN_BYTES + 3 * wanted.disks for wanted in kinds)
        reserve(kept + self._drawing_bytes())
        drawn = self._all_measured()
        if self._has_solutions:
            drawn = limits.within_limits(drawn, prompts.move_width(self._wording.form), len(kinds))
        self._ahead = list(drawn)
        self._last_pool = None

    def _all_measured(self) -> Iterator[tuple[Drawn, int]]:
        return chain.from_iterable(map(self._measured, self._kinds))

    def _measured(self, wanted: Wanted) -> Iterator[tuple[Drawn, int]]:
        """The puzzles of one kind, each with its distance."""
        puzzle, solver, found = wanted.puzzle, self._solver, 0
        for drawn in islice(sampling.draws(wanted, self._pool(wanted), self.seed), self._size):
            found += 1
            yield drawn, drawn.distance or solved(solver, puzzle(drawn.start, drawn.goal)).count
        limits.check_found(wanted, found, self._size)

    def _records(self, count_type: Callable[[int], object]) -> Iterator[list[object]]:
        measured = iter(self._ahead) if self._ahead else self._all_measured()
        for wanted in self._kinds:
            form, columns, include = self._wording.for_disks(wanted.disks)
            stem = f"d{wanted.disks}-s{self.seed}-n"
            kind = wanted.disks, wanted.pegs, rules_name(wanted.rules, wanted.pegs)
            for number, (drawn, count) in enumerate(islice(measured, self._size), 1):
                start, goal, _, beyond = drawn
                ends = position_name(start), position_name(goal)
                record = [f"{stem}{number}", *kind, *ends, count_type(count), *columns.values()]
                if "prompt" in include:
                    record.append(prompts.prompt(wanted.puzzle(start, goal), form))
                if self._has_solutions:
                    way = solved(self._solver, wanted.puzzle(start, beyond or goal))
                    record.append(prompts.answer(way, count, form))
                yield record
