"""A solution that is read off a table of distances, one move at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import accumulate, starmap
from typing import TypeAlias

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solution import BLOCK_SIZE, Block, RawSolution, pack
from hanoi_service.yielding import give_way

ToGoal: TypeAlias = Callable[[Position], int]


class TableSolution(RawSolution):
    """Short enough to be a list. It is given that list, or the distances that it follows from."""

    def __init__(self, puzzle: RawPuzzle, known: ToGoal | list[RawMove]) -> None:
        self.puzzle, self._known = puzzle, known
        self.count = len(known) if isinstance(known, list) else known(puzzle.start)

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        route = self._route()
        for first in range(start, stop, size):
            yield tuple(starmap(pack, route[first : min(first + size, stop)]))

    def position(self, after: int) -> Position:
        return reduce(after_move, self._route()[:after], self.puzzle.start)

    def per_disk(self) -> list[int]:
        moves = Counter(move.disk for move in self._route())
        return [moves[disk] for disk in range(1, self.puzzle.disks + 1)]

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the route, and not the table."""
        self._route()
        return vars(self)

    def _moves_before(self, position: Position) -> int:
        passed = list(accumulate(self._route(), after_move, initial=self.puzzle.start))
        return passed.index(position) if position in passed else 0

    def _route(self) -> list[RawMove]:
        """Once found it takes the table's place, so that a solution keeps no table alive."""
        known = self._known
        if not isinstance(known, list):
            known = self._known = list(walk(self.puzzle, known))
        return known


def walk(puzzle: RawPuzzle, to_goal: ToGoal) -> Iterator[RawMove]:
    """Of moves that tie, the first in (source, target) order is made.

    Off the shortest ways, `to_goal` may be too high.
    """
    position, in_play = puzzle.start, puzzle.disks_in_play
    for left in reversed(range(to_goal(position))):
        move = next(
            move
            for move in legal_moves(puzzle.starting_at(position))
            if move.disk <= in_play and to_goal(after_move(position, move)) == left
        )
        position = after_move(position, move)
        yield move
        give_way()
