"""The pieces that a three-peg solution is stitched from, as rows of JSON."""

from collections.abc import Iterator
from itertools import accumulate

from hanoi_service.core.solution import RawSolution
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.row_source import Rows, one_by_one
from hanoi_service.writing.templates import digits


def plan_rows(solution: RawSolution) -> Rows | None:
    if (plan := solution.plan()) is None:
        return None
    pieces = list(plan)
    numbers = list(accumulate((piece.length for piece in pieces), initial=1))

    def lines(start: int, stop: int) -> Iterator[str]:
        for index in range(start, stop):
            smallest, largest, giving, taking, length = pieces[index]
            disks = f"disk {largest}" if smallest == largest else f"disks {smallest}-{largest}"
            source, target = PEGS[giving], PEGS[taking]
            yield (
                f'{{"start":"{numbers[index]}","length":"{length}",'
                f'"smallest":{smallest},"largest":{largest},"from":"{source}","to":"{target}",'
                f'"text":"{disks} from {source} to {target}"}},'
            )

    return one_by_one(len(pieces), 120 + 2 * digits(solution.count), lines)
