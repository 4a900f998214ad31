"""Judging a list of moves: where it first breaks a rule, and how much of it was wasted."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, TypeAlias

from hanoi_service.core import rules
from hanoi_service.core.puzzle import Position, Puzzle
from hanoi_service.core.rules import Board
from hanoi_service.core.solvers import Solver, knows_every_distance
from hanoi_service.turns import give_way

# Parallel lists of disks, sources and targets, as claimed: any of them may not exist.
Attempts: TypeAlias = tuple[Sequence[int], Sequence[int], Sequence[int]]

ANY_DISK = rules.ANY_DISK


class Reason(StrEnum):
    UNKNOWN_PEG = "unknown-peg"
    UNKNOWN_DISK = "unknown-disk"
    SAME_PEG = "same-peg"
    FORBIDDEN_MOVE = "forbidden-move"
    EMPTY_PEG = "empty-peg"
    NOT_ON_TOP = "not-on-top"
    LARGER_ON_SMALLER = "larger-on-smaller"
    UNREADABLE = "unreadable"
    NO_MOVES = "no-moves"


class Grade(NamedTuple):
    """What the legal moves at the head of a list achieve. A distance is None if out of reach."""

    valid_moves: int
    position: Position
    foul: Reason | None
    shortest: int | None
    remaining: int | None
    first_detour: int | None

    @property
    def wasted(self) -> int | None:
        if self.shortest is None or self.remaining is None:
            return None
        return self.valid_moves + self.remaining - self.shortest


def grade(solver: Solver, puzzle: Puzzle, batches: Iterable[Attempts]) -> Grade:
    shortest = solver.distance(puzzle)
    position, made, foul, first_detour = puzzle.start, 0, None, None
    board = Board(puzzle)
    for batch in batches:
        before = position
        played, foul = board.play(zip(*batch, strict=True))
        position = board.position
        if shortest is not None and first_detour is None and knows_every_distance(puzzle):
            left = shortest - made
            detour = _first_detour(
                solver, puzzle.starting_at(before), left, batch, position, played
            )
            first_detour = detour and made + detour
        made += played
        if foul:
            break
        give_way()
    remaining = solver.distance(puzzle.starting_at(position))
    return Grade(made, position, Reason(foul) if foul else None, shortest, remaining, first_detour)


def _first_detour(
    solver: Solver, puzzle: Puzzle, distance: int, attempts: Attempts, end: Position, played: int
) -> int | None:
    """A wasted move is never won back, so the first one is found by bisection.

    A position out of reach has moved a disk that was home, which is a detour too.
    """

    def strayed(position: Position, moves: int) -> bool:
        return solver.distance(puzzle.starting_at(position)) != distance - moves

    def strayed_within(moves: int) -> bool:
        give_way()
        board = Board(puzzle)
        board.play(islice(zip(*attempts, strict=True), moves))
        return strayed(board.position, moves)

    return bisect_left(range(played), True, key=strayed_within) if strayed(end, played) else None
