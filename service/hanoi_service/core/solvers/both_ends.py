"""One route on four pegs, by a search from the start and one from the goal, until they meet.

Lengths double with every four or five disks, so half the way is a far smaller search.
"""

import numpy as np

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.solution import walk
from hanoi_service.core.solvers.breadth_first import Distances, Indexes
from hanoi_service.core.solvers.gate_search import SMALL, GateSearch, GateTable, gates_of
from hanoi_service.core.solvers.table_cache import Progress, Route

_NOT_MET = 2**16  # more moves than any route has


def search(
    puzzle: RawPuzzle, most_bytes: int, progress: Progress | None = None, small: int = SMALL
) -> Route:
    """The puzzle has classic rules, and its largest disk is in play and is not a small one."""
    gates = gates_of(small)
    most_rows = most_bytes // len(gates.between)
    from_start = GateSearch.at(puzzle.start, gates, most_rows)
    from_goal = GateSearch.at(puzzle.goal, gates, most_rows)
    # The shortest way that has been met, and the states where ways of that length were.
    length, meetings = _NOT_MET, set[int]()
    # Once the radii add up to a length, any way that short has passed a row where both are exact.
    while (at_least := from_start.radius + from_goal.radius) < length:
        if progress:
            progress(at_least, from_start.nbytes + from_goal.nbytes)
        smaller, larger = sorted((from_start, from_goal), key=lambda side: side.size)
        distance = smaller.radius + 1
        for states, entered in smaller.advance():
            met = larger.has_reached(states)
            lengths = larger.entries(states[met], entered[met]).astype(np.int32) + distance
            if (least := int(lengths.min(initial=length))) < length:
                length, meetings = least, set()
            meetings.update(states[met][lengths == length].tolist())
            if from_start.nbytes + from_goal.nbytes > most_bytes:
                return Route(None, at_least)
    states = np.array(list(meetings))
    # Whole lengths can pass 255, so the rest of the way is measured in a search of wider numbers.
    rest = GateSearch(gates, puzzle.disks, from_start.size, np.uint16)
    rest.add(states, from_goal.rows(states))

    def on_a_shortest_way(states: Indexes, pairs: Indexes) -> Distances:
        return length - from_start.sections(states, pairs).astype(np.int32)

    rest.finish(on_a_shortest_way)
    to_goal = GateTable(puzzle.goal, from_goal, rest).to_goal
    return Route(list(walk(puzzle, to_goal)), length)
