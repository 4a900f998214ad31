"""Why a move of a shortest solution is made.

The sentences hold no comma or quote, so that no format has to escape them.
"""

from collections.abc import Callable

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle
from hanoi_service.core.rules import arcs
from hanoi_service.writing.names import PEGS, TO_LETTERS

MAX_REASON = 100


def explainer(remaining: RawPuzzle, position: bytearray) -> Callable[[int, int, int], str]:
    """Explains each move in turn, given its disk and pegs.

    The caller keeps the letters in `position` up to date, as they stand after the move.
    """
    pegs, _, goal, rules = remaining
    letters, largest = goal.translate(TO_LETTERS), remaining.disks_in_play
    is_classic = rules == CLASSIC
    sources = [] if is_classic else [source for source, _ in arcs(rules, pegs)]

    def explain(disk: int, source: int, target: int) -> str:
        nonlocal largest
        peg = PEGS[target]
        if disk < largest and not is_classic:
            # Here a disk often just passes through a peg, so nothing is said of joining.
            reason = f"Disk {disk} moves to {peg} to make way for disk {largest}"
            if sources.count(source) == 1:
                return f"{reason}: the rules allow no other move from {PEGS[source]}."
            return f"{reason}."
        if disk < largest:
            if position[disk] == TO_LETTERS[target]:
                return f"Disk {disk} joins disk {disk + 1} on {peg} to make way for disk {largest}."
            if position[disk] == TO_LETTERS[source]:
                return f"Disk {disk} moves to {peg} to uncover disk {disk + 1}."
            return f"Disk {disk} steps aside to {peg} to make way for disk {largest}."
        while largest and position[largest - 1] == letters[largest - 1]:
            largest -= 1
        home = goal[disk - 1]
        if target == home:
            return f"Disk {disk} goes home to {peg}: it is the largest one out of place."
        stop = f"Disk {disk} stops over on {peg}"
        if (source, home) in rules.forbidden:
            return f"{stop}: the rules allow no move from {PEGS[source]} to {PEGS[home]}."
        return f"{stop} on its way to {PEGS[home]}."

    return explain
