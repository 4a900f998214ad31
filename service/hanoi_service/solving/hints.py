"""/hint: what each legal move would lead to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from hanoi_service.core.puzzle import RawMove, RawPuzzle, after_move
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solvers import Solver
from hanoi_service.questions.keywords import PuzzleKeywords, from_keywords
from hanoi_service.questions.operation import operation, own_solver
from hanoi_service.questions.puzzle import PuzzleInput, PuzzleQuestion
from hanoi_service.writing.names import position_name
from hanoi_service.writing.results import Big, Letter, Letters, public, to_dict
from hanoi_service.writing.values import DiskMove, Move, Puzzle
from hanoi_service.yielding import give_way


@public
@dataclass(frozen=True)
class Option:
    """A legal move.

    Attributes:
        pos: The position that the move leaves: the peg of each disk, smallest first.
        count: The distance from there to the goal, unless that takes a search out of reach.
        best: Whether the move is known to bring the goal closer.
    """

    disk: int
    from_: Letter
    to: Letter
    pos: Letters
    count: Big | None
    best: bool

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)


@public
@dataclass(frozen=True)
class Hint:
    """What to do next.

    Attributes:
        count: The distance to the goal, unless that takes a search out of reach.
        best: The first move of the solution, if there is one.
        options: Every legal move.
    """

    puzzle: Puzzle
    count: Big | None
    best: Move | None
    options: tuple[Option, ...]

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)


def hint(
    puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[PuzzleKeywords]
) -> Hint:
    """The best next move, and every legal move with the distance that it leaves.

    >>> hint(pos="CCA", goal="AAC").best
    Move(move=1, disk=3, from_='A', to='B')
    """
    return find_hint(from_keywords(PuzzleInput, {"puzzle": puzzle, **keywords}), own_solver)


@operation("hint", PuzzleInput, Hint, "positions")
def find_hint(question: PuzzleQuestion, solver: Solver) -> Hint:
    """Get a hint

    The best next move, and every legal move with the position and the distance that it leaves.
    """
    return hint_for(solver, question.puzzle)


def hint_for(solver: Solver, puzzle: RawPuzzle) -> Hint:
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
        options.append(
            Option(*DiskMove.of(move), position_name(position), left, closer or move == best)
        )
    return Hint(Puzzle.of(puzzle), distance, best and Move.of(1, best), tuple(options))
