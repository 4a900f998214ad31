"""The pieces that a three-peg solution is stitched from, as rows of JSON."""

from collections.abc import Iterator
from itertools import islice

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.solvers.three_pegs import ThreePegSolution
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.rows import Rows, one_by_one
from hanoi_service.writing.templates import digits


def plan_rows(puzzle: Puzzle) -> Rows:
    """Its `total` is an upper bound: a disk has at most two pieces on the way in, and two out."""
    solution = ThreePegSolution(puzzle)

    def lines(start: int, stop: int) -> Iterator[str]:
        for offset, transfer, _ in islice(solution.legs(), start, stop):
            smallest, largest = transfer.smaller + 1, transfer.smaller + transfer.height
            disks = f"disk {largest}" if smallest == largest else f"disks {smallest}-{largest}"
            source, target = PEGS[transfer.source], PEGS[transfer.target]
            yield (
                f'{{"start":"{offset + 1}","length":"{transfer.length}",'
                f'"smallest":{smallest},"largest":{largest},"from":"{source}","to":"{target}",'
                f'"text":"{disks} from {source} to {target}"}},'
            )

    return one_by_one(4 * puzzle.disks, 120 + 2 * digits(solution.count), lines)
