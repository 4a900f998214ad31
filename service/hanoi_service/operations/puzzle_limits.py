"""Refusing the random puzzles that cannot be given, with what can."""

from collections.abc import Iterable, Iterator

from hanoi_service.core.puzzle import Rules
from hanoi_service.core.sampling import Drawn, Pool, Wanted
from hanoi_service.core.sampling.tabled import MAX_POSITIONS
from hanoi_service.core.solvers import disks_in_reach
from hanoi_service.core.solvers.table_cache import MAX_SEARCH_PEGS
from hanoi_service.errors import InputError
from hanoi_service.schemas.puzzles import MAX_JSON_PUZZLES, MAX_PUZZLES

MAX_CELLS = 2 * 10**6  # disks in all rows, where they are put in words or drawn ahead
MAX_SOLUTION = 10**5
MAX_SOLUTIONS = 10**7  # moves in all: about 240 MB
MAX_FAR_SEARCHED = 1000  # past MAX_POSITIONS a distance takes milliseconds, and a goal seconds
MAX_FAR_GOALS = 100


def check_reach(disks: int, pegs: int, rules: Rules) -> None:
    if pegs > MAX_SEARCH_PEGS:
        detail = f"Distances are known on at most {MAX_SEARCH_PEGS} pegs. Use fewer."
        raise InputError(detail, "pegs")
    if disks > (reach := disks_in_reach(pegs, rules)):
        raise InputError(
            f"On {pegs} pegs under these rules, distances are known for up to {reach} disks. "
            "Use fewer disks or pegs.",
            "disks",
            "pegs",
        )


def check_format(size: int, format: str) -> None:
    if format == "json" and size > MAX_JSON_PUZZLES:
        raise InputError(
            f"json holds at most {MAX_JSON_PUZZLES:,} puzzles. For up to "
            f"{MAX_PUZZLES:,}, use format=ndjson or format=csv.",
            "size",
        )


def check_searches(wanted: Wanted, pool: Pool, size: int) -> None:
    if wanted.pegs == 3 or (wanted.distances and pool.size is not None):
        return
    most = MAX_FAR_GOALS if wanted.goal is None else MAX_FAR_SEARCHED
    if wanted.pegs**wanted.disks > MAX_POSITIONS and size > most:
        raise InputError(
            f"With {wanted.disks} disks on {wanted.pegs} pegs each puzzle takes a long search, so "
            f"size is at most {most:,}. Ask again with other seeds for more.",
            "size",
        )


def check_cells(wanted: Wanted, size: int, reason: str) -> None:
    if size * wanted.disks > MAX_CELLS:
        raise InputError(
            f"With {reason}, size × disks is at most {MAX_CELLS:,}. "
            f"Use size={MAX_CELLS // wanted.disks} or less.",
            "size",
        )


def check_pool(wanted: Wanted, pool: Pool, size: int) -> None:
    least, most = wanted.span
    if wanted.distances and pool.longest is not None and wanted.distances.start > pool.longest:
        limit = "must be" if pool.size is not None else "can be drawn"
        detail = f"With {wanted.disks} disks, distance {limit} from 0 to {pool.longest}."
        raise InputError(detail, "distance")
    exist = 0 if least > most else pool.size
    if wanted.distinct and exist is not None and exist < size:
        smaller = f"Use size={exist} or less, or allow" if exist else "Allow"
        raise InputError(
            f"There are only {exist} such puzzles that are not already solved. "
            f"{smaller} more disks or distances.",
            "size",
        )


def check_found(found: int, size: int) -> None:
    if found < size:
        raise InputError(
            f"Such puzzles cannot be listed, and this seed finds only {found} distinct ones. "
            f"Use size={found} or less, or a wider range of distances.",
            "size",
        )


def within_limits(measured: Iterable[tuple[Drawn, int]]) -> Iterator[tuple[Drawn, int]]:
    total = 0
    for fitted, (drawn, count) in enumerate(measured):
        total += count
        if count > MAX_SOLUTION:
            raise InputError(
                f"With include=solution, a solution has at most {MAX_SOLUTION:,} moves, and puzzle "
                f"{fitted + 1} needs more. Set distance=1-{MAX_SOLUTION}, or ask /moves for each.",
                "include",
            )
        if total > MAX_SOLUTIONS:
            raise InputError(
                f"With include=solution, solutions have at most {MAX_SOLUTIONS:,} moves in all. "
                f"With this seed, use size={fitted} or less, or set a shorter distance.",
                "include",
                "size",
            )
        yield drawn, count
