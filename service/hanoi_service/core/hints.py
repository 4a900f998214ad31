"""What each legal move would lead to."""

from typing import NamedTuple

from hanoi_service.core.puzzle import Move, Position, Puzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solvers import Solver


class Option(NamedTuple):
    move: Move
    position: Position
    distance: int | None
    best: bool


class Hint(NamedTuple):
    distance: int | None
    best: Move | None
    options: list[Option]


def hint(solver: Solver, puzzle: Puzzle) -> Hint:
    solution = solver.solve(puzzle)
    distance, best = (solution.count, solution.move(1)) if solution else (None, None)
    options = []
    for move in legal_moves(puzzle):
        position = after_move(puzzle.start, move)
        left = solver.distance(puzzle.starting_at(position))
        closer = left is not None and distance is not None and left < distance
        options.append(Option(move, position, left, closer or move == best))
    return Hint(distance, best, options)
