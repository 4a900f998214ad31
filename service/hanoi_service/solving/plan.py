"""The pieces that a three-peg solution is stitched from, as rows of JSON."""

from collections.abc import Iterator
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache

from hanoi_service.core.solution import RawSolution
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.row_source import Rows, digits, one_by_one

_PIECES_A_DISK = 8  # at most two moves and two towers, on the way out and on the way back
_ROW_BYTES = 120  # besides its two long numbers

# A Decimal of hundreds of digits is written out in half the time that an int takes.
_add = Context(prec=MAX_PREC).add


def plan_rows(solution: RawSolution) -> Rows | None:
    """They are written only whole. Their `total` is a bound, so that no work comes before it."""
    if solution.plan() is None:
        return None

    def lines(start: int, stop: int) -> Iterator[str]:
        number = Decimal(1)
        for smallest, largest, giving, taking, length in solution.plan() or ():
            moves, members, disks = _described(smallest, largest, length)
            source, target = PEGS[giving], PEGS[taking]
            yield (
                f'{{"start":"{number!s}",{members},"from":"{source}","to":"{target}",'
                f'"text":"{disks} from {source} to {target}"}},'
            )
            number = _add(number, moves)

    most = 1 if solution.puzzle.towers else _PIECES_A_DISK * solution.puzzle.disks_in_play
    return one_by_one(most, _ROW_BYTES + 2 * digits(solution.count), lines)


@lru_cache(maxsize=4096)  # each of 1,000 disks, and each tower of them, recurs in most plans
def _described(smallest: int, largest: int, length: int) -> tuple[Decimal, str, str]:
    members = f'"length":"{length}","smallest":{smallest},"largest":{largest}'
    disks = f"disk {largest}" if smallest == largest else f"disks {smallest}-{largest}"
    return Decimal(length), members, disks
