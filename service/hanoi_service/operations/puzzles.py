"""/puzzles."""

import secrets
from collections.abc import Collection, Iterator
from itertools import islice

from hanoi_service.core.puzzle import tower
from hanoi_service.core.sampling import Drawn, Wanted, draws, pool_of, solved
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.operations import puzzle_limits as limits
from hanoi_service.operations.listing import Listing
from hanoi_service.operations.operation import operation
from hanoi_service.operations.paging import Window
from hanoi_service.schemas import puzzles as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder
from hanoi_service.writing import tasks
from hanoi_service.writing.names import position_name, rules_name
from hanoi_service.writing.records import record_rows
from hanoi_service.writing.row_source import Rows
from hanoi_service.writing.templates import digits

_COLUMNS = ("id", "disks", "pegs", "rules", "pos", "goal", "count")
_SEEN_BYTES = 130
_DRAWN_BYTES = 200


@operation(schemas.PuzzlesInput, schemas.PuzzleSetSchema, "positions", schemas.RandomPuzzleSchema)
def puzzles(arguments: Arguments, solver: Solver) -> Listing:
    """Make random puzzles

    They are drawn evenly wherever they can be listed, and may repeat unless they are `distinct`. A
    larger `size` begins with the same ones. A row with an answer added is a row for /grade.
    """
    seed = arguments["seed"] if "seed" in arguments else secrets.randbits(48)
    size, format = arguments.get("size", 10), arguments.get("format", "json")
    limits.check_format(size, format)
    dataset = _Dataset(_wanted(arguments), seed, size, arguments.get("include", ()), solver)
    window = Window(0, size, size, size, 1)
    return Listing(
        "puzzles", dataset.rows(format), window, format, "hanoi-puzzles", {"seed": str(seed)}
    )


def _wanted(arguments: Arguments) -> Wanted:
    builder, disks = PuzzleBuilder(arguments), arguments["disks"]
    pegs, rules = builder.pegs, builder.rules()
    limits.check_reach(disks, pegs, rules)
    if arguments.get("goals") == "any":
        if given := sorted(arguments.keys() & {"goal", "to"}):
            raise InputError(f"{given[0]} names one goal. Leave it out, or goals=any.", *given)
        goal = None
    elif "goal" in arguments:
        goal = builder.puzzle().goal
    else:
        goal = tower(builder.peg("to", pegs - 1), disks)
    return Wanted(
        disks, pegs, rules, goal, arguments.get("distance"), arguments.get("distinct", False)
    )


class _Dataset:
    """A stream cannot be refused once it has begun, so whatever may fail is done here first."""

    def __init__(
        self, wanted: Wanted, seed: int, size: int, include: Collection[str], solver: Solver
    ) -> None:
        self._wanted, self._seed, self._size = wanted, seed, size
        self._include, self._solver = include, solver
        if include:
            limits.check_cells(wanted, size, "include")
        self._pool = pool = pool_of(wanted, solver)
        limits.check_pool(wanted, pool, size)
        limits.check_searches(wanted, pool, size)
        self._ahead: list[tuple[Drawn, int]] = []
        if "solution" in include or (wanted.distinct and pool.size is None):
            limits.check_cells(wanted, size, "distinct puzzles that cannot be listed")
            drawn = self._measured()
            self._ahead += limits.within_limits(drawn) if "solution" in include else drawn
            limits.check_found(len(self._ahead), size)

    def rows(self, format: str) -> Rows:
        disks, pegs, rules, *_ = self._wanted
        width = 100 + digits(self._seed) + 3 * pegs**2 + 2 * disks + digits(pegs**disks)
        if "prompt" in self._include:
            width += tasks.prompt_width(disks, pegs, rules)
        if "solution" in self._include:
            width += tasks.MOVE_WIDTH * max(count for _, count in self._ahead)
        held = self._pool.nbytes + len(self._ahead) * (_DRAWN_BYTES + 3 * disks)
        held += self._wanted.distinct * self._size * _SEEN_BYTES
        rows = record_rows((*_COLUMNS, *self._include), self._records, self._size, width, format)
        return rows._replace(state_bytes=held)

    def _measured(self) -> Iterator[tuple[Drawn, int]]:
        puzzle, solver = self._wanted.puzzle, self._solver
        for drawn in islice(draws(self._wanted, self._pool, self._seed), self._size):
            yield drawn, drawn.distance or solved(solver, puzzle(drawn.start, drawn.goal)).count

    def _records(self) -> Iterator[list[object]]:
        wanted, stem = self._wanted, f"d{self._wanted.disks}-s{self._seed}-n"
        kind = wanted.disks, wanted.pegs, rules_name(wanted.rules, wanted.pegs)
        for number, (drawn, count) in enumerate(self._ahead or self._measured(), 1):
            start, goal, _, beyond = drawn
            record = [
                f"{stem}{number}",
                *kind,
                position_name(start),
                position_name(goal),
                str(count),
            ]
            if "prompt" in self._include:
                record.append(tasks.prompt(wanted.puzzle(start, goal)))
            if "solution" in self._include:
                way = solved(self._solver, wanted.puzzle(start, beyond or goal))
                record.append(tasks.answer(way, count))
            yield record
