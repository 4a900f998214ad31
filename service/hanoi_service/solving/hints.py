"""What each legal move would lead to."""

from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solvers import Solver
from hanoi_service.yielding import give_way


class RawOption(NamedTuple):
    move: RawMove
    position: Position
    distance: int | None
    best: bool


class RawHint(NamedTuple):
    distance: int | None
    best: RawMove | None
    options: list[RawOption]


def hint(solver: Solver, puzzle: RawPuzzle) -> RawHint:
    ahead = {move: after_move(puzzle.start, move) for move in legal_moves(puzzle)}
    in_play = puzzle.disks_in_play

    def distance_after(move: RawMove) -> int | None:
        give_way()
        return solver.distance(puzzle.starting_at(ahead[move]))

    # A disk that leaves home and cannot go straight back takes a larger table, which serves all.
    known = {
        move: distance_after(move)
        for move in sorted(ahead, reverse=True)
        if move.disk > in_play and (move.target, move.source) in puzzle.rules.forbidden
    }
    solution = solver.solve(puzzle)
    distance, best = (solution.count, solution.move(1)) if solution else (None, None)
    options = []
    for move, position in ahead.items():
        if move in known:
            left = known[move]
        elif move.disk > in_play and distance is not None:
            left = distance + 1  # the move back, since the disks in play gain nothing by it
        else:
            left = distance_after(move)
        closer = left is not None and distance is not None and left < distance
        options.append(RawOption(move, position, left, closer or move == best))
    return RawHint(distance, best, options)
