"""The pieces that a three-peg solution is stitched from."""

from typing import Any

from service.hanoi.puzzle import Puzzle
from service.hanoi.three_pegs import ThreePegSolution
from service.notation.names import PEGS


def plan(puzzle: Puzzle) -> list[dict[str, Any]]:
    pieces = []
    for offset, transfer, _ in ThreePegSolution(puzzle).legs():
        smallest, largest = transfer.smaller + 1, transfer.smaller + transfer.height
        disks = f"disk {largest}" if smallest == largest else f"disks {smallest}-{largest}"
        source, target = PEGS[transfer.source], PEGS[transfer.target]
        pieces.append(
            {
                "start": str(offset + 1),
                "length": str(transfer.length),
                "smallest": smallest,
                "largest": largest,
                "from": source,
                "to": target,
                "text": f"{disks} from {source} to {target}",
            }
        )
    return pieces
