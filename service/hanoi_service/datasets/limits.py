"""Refusing the random puzzles that cannot be given, with what can."""

from collections.abc import Iterable, Iterator
from math import ceil

from hanoi_service.core.puzzle import Rules
from hanoi_service.core.solvers import disks_in_reach
from hanoi_service.core.solvers.table_cache import MAX_SEARCH_PEGS
from hanoi_service.datasets.prompts import MAX_SOLUTION
from hanoi_service.datasets.sampling import share_of_split
from hanoi_service.datasets.sampling.pool import Drawn, Pool, Wanted
from hanoi_service.datasets.sampling.tabled import MAX_POSITIONS
from hanoi_service.errors import InputError
from hanoi_service.writing.names import counted

MAX_PUZZLES = 100_000
MAX_JSON_PUZZLES = 1000
MAX_CELLS = 2 * 10**6  # disks in all rows, where they are put in words or drawn ahead
MAX_SOLUTIONS = 10**7  # moves in all: about 240 MB
MAX_FAR_SEARCHED = 1000  # past MAX_POSITIONS a distance takes milliseconds, and a goal seconds
MAX_FAR_GOALS = 100
MAX_SECONDS = 1800  # half of a stream's hour, for a machine that is slower or shared

# What the slowest kinds of work take on one core.
_DRAW_SECONDS, _DISK_SECONDS = 5e-5, 2e-6
_SOLVES_A_DRAW = 5
_ROUTE_SECONDS = 5e-3
_POSITION_SECONDS, _LONGEST_SEARCH_SECONDS = 1e-7, 2.0
_LINE_BYTES = 64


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


def check_rows(size: int, kinds: int, format: str | None) -> None:
    """There are `size` rows for each of `kinds` numbers of disks."""
    if size * kinds > MAX_PUZZLES:
        raise InputError(
            f"A dataset has at most {MAX_PUZZLES:,} puzzles, and size counts for each number of "
            f"disks. Use size={MAX_PUZZLES // kinds} or less.",
            "size",
        )
    if format == "json" and size * kinds > MAX_JSON_PUZZLES:
        raise InputError(
            f"json holds at most {MAX_JSON_PUZZLES:,} puzzles. For up to "
            f"{MAX_PUZZLES:,}, use format=ndjson or format=csv.",
            "size",
        )


def check_cells(kinds: Iterable[Wanted], size: int, reason: str) -> None:
    if size * (disks := sum(wanted.disks for wanted in kinds)) > MAX_CELLS:
        raise InputError(
            f"With {reason}, size × disks is at most {MAX_CELLS:,}. "
            f"Use size={MAX_CELLS // disks} or less.",
            "size",
        )


def check_pool(wanted: Wanted, pool: Pool, size: int) -> None:
    (least, most), distances, longest = wanted.span, wanted.distances, pool.longest
    is_one_puzzle = wanted.start is not None and wanted.goal is not None
    if distances and is_one_puzzle and longest not in distances:
        detail = (
            f"that start is {longest} moves from that goal. Leave out distance, or use goals=any."
        )
        raise _refusal(wanted, detail, "distance")
    if distances and longest is not None and distances.start > longest:
        limit = "must be" if pool.size is not None else "can be drawn"
        raise _refusal(wanted, f"distance {limit} from 0 to {longest}.", "distance")
    exist = 0 if least > most else pool.size
    if wanted.distinct and exist is not None and exist < size:
        smaller = f"Use size={exist} or less, or allow" if exist else "Allow"
        detail = (
            f"there are only {exist} such puzzles that are not already solved. "
            f"{smaller} more disks or distances."
        )
        raise _refusal(wanted, detail, "size")
    if wanted.pegs == 3 or is_one_puzzle or (distances and pool.size is not None):
        return
    searches = MAX_FAR_GOALS if wanted.goal is None and wanted.start is None else MAX_FAR_SEARCHED
    if wanted.pegs**wanted.disks > MAX_POSITIONS and size > searches:
        raise InputError(
            f"With {wanted.disks} disks on {wanted.pegs} pegs each puzzle takes a long search, so "
            f"size is at most {searches:,}. Ask again with other seeds for more.",
            "size",
        )


def check_found(wanted: Wanted, found: int, size: int) -> None:
    if found < size:
        where = f" in split={wanted.split}" if wanted.split else ""
        detail = (
            f"this seed finds only {found} distinct puzzles{where}. "
            f"Use size={found} or less, or allow more disks or distances."
        )
        raise _refusal(wanted, detail, "size")


def row_seconds(wanted: Wanted, pool: Pool, seed: int, has_solution: bool) -> float:
    """About the longest that it takes to make one row, unless its split has none."""
    share = share_of_split(wanted, pool, seed) if wanted.split else 1
    if not share:
        detail = (
            f"split={wanted.split} has no such puzzles, or too few to find. "
            "Allow more disks, distances, starts or goals, or leave out split."
        )
        raise _refusal(wanted, detail, "split")
    seconds = _DRAW_SECONDS + wanted.disks * _DISK_SECONDS
    if pool.size is None:  # a draw that is not even solves many puzzles
        seconds = _SOLVES_A_DRAW * seconds if wanted.pegs == 3 else _ROUTE_SECONDS
    seconds /= share
    # From one start on four pegs or more, each goal's solution takes a search of its own.
    if has_solution and wanted.pegs > 3 and wanted.start is not None and wanted.goal is None:
        seconds += min(wanted.pegs**wanted.disks * _POSITION_SECONDS, _LONGEST_SEARCH_SECONDS)
    return seconds


def check_time(seconds: float, size: int) -> None:
    if size * seconds > MAX_SECONDS:
        raise InputError(
            "So many such puzzles might not be made within a stream's hour. "
            f"Use size={int(MAX_SECONDS / seconds)} or less, and other seeds for more.",
            "size",
        )


def within_limits(
    measured: Iterable[tuple[Drawn, int]], move_width: int, kinds: int
) -> Iterator[tuple[Drawn, int]]:
    """Passes on puzzles and their distances while their solutions fit. Long lines count as many."""
    weight = ceil(move_width / _LINE_BYTES)
    most, most_in_all, total = MAX_SOLUTION // weight, MAX_SOLUTIONS // weight, 0
    for fitted, (drawn, count) in enumerate(measured):
        total += count
        if count > most:
            raise InputError(
                f"With include=solution, a solution has at most {most:,} moves, and puzzle "
                f"{fitted + 1} needs more. Set distance=1-{most}, or ask /moves for each.",
                "include",
            )
        if total > most_in_all:
            fewer = f"size={fitted} or less" if kinds == 1 else "a smaller size or fewer disks"
            raise InputError(
                f"With include=solution, solutions have at most {most_in_all:,} moves in all. "
                f"With this seed, use {fewer}, or set a shorter distance.",
                "include",
                "size",
            )
        yield drawn, count


def _refusal(wanted: Wanted, detail: str, field: str) -> InputError:
    return InputError(f"With {counted(wanted.disks, 'disk')}, {detail}", field)
