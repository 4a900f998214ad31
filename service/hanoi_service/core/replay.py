"""Judging a list of moves: where it first breaks a rule, and how much of it was wasted."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.core.rules import Attempt, Board, Foul
from hanoi_service.core.solvers import Solver, knows_every_distance

_BATCH = 4096


class Fault(NamedTuple):
    attempt: int  # its index among them all
    foul: Foul
    position: Position  # in which it was tried


class Task(NamedTuple):
    """A puzzle, which any of `goals` solves. With `skips`, play goes on after an illegal move."""

    puzzle: RawPuzzle
    goals: tuple[Position, ...]
    skips: bool = False


class Grade(NamedTuple):
    """What the legal moves achieve. A distance is None if out of reach."""

    legal: int
    illegal: int
    fault: Fault | None
    position: Position
    goal: Position  # the nearest to it
    shortest: int | None
    remaining: int | None
    first_detour: int | None


def grade(solver: Solver, task: Task, attempts: Iterable[Attempt]) -> Grade:
    puzzle, attempts = task.puzzle, iter(attempts)
    shortest, goal = _nearest(solver, task, puzzle.start)
    seeks_detour = shortest is not None and knows_every_distance(puzzle)
    position, legal, illegal, fault, first_detour = puzzle.start, 0, 0, None, None
    while (task.skips or not fault) and (batch := list(islice(attempts, _BATCH))):
        before = position
        position, played, faults, first = _play(task, before, batch)
        if seeks_detour and not _is_at(solver, task, position, (shortest or 0) - legal - played):
            first_detour = legal + illegal + _first_detour(solver, task, before, batch)
            seeks_detour = False
        fault = fault or (first and first._replace(attempt=legal + first.attempt))
        legal, illegal = legal + played, illegal + faults
    remaining, goal = _nearest(solver, task, position)
    return Grade(legal, illegal, fault, position, goal, shortest, remaining, first_detour)


def end_of(puzzle: RawPuzzle, attempts: Iterable[Attempt]) -> Position | None:
    """Where the moves lead, if all are legal."""
    board = Board(puzzle)
    _, foul = board.play(attempts)
    return None if foul else board.position


def replay(task: Task, attempts: Iterable[Attempt]) -> Iterator[Position]:
    """The position after each attempt, which an illegal one leaves as it was."""
    board = Board(task.puzzle)
    for attempt in attempts:
        if board.play([attempt])[1] and not task.skips:
            return
        yield board.position


def _play(
    task: Task, start: Position, attempts: Sequence[Attempt]
) -> tuple[Position, int, int, Fault | None]:
    """The position at the end, how many moves were legal and illegal, and the first of those."""
    board, moves = Board(task.puzzle.starting_at(start)), iter(attempts)
    legal, foul = board.play(moves)
    first, illegal = (Fault(legal, foul, board.position), 1) if foul else (None, 0)
    while task.skips and foul:
        played, foul = board.play(moves)
        legal, illegal = legal + played, illegal + bool(foul)
    return board.position, legal, illegal, first


def _nearest(solver: Solver, task: Task, position: Position) -> tuple[int | None, Position]:
    """The distance to the nearest goal, and that goal. A tie goes to the first."""
    puzzle, goals = task.puzzle, task.goals
    if position in goals:
        return 0, position
    distances = [
        solver.distance(RawPuzzle(puzzle.pegs, position, goal, puzzle.rules)) for goal in goals
    ]
    least = min((distance for distance in distances if distance is not None), default=None)
    return None if None in distances else least, goals[distances.index(least)]


def _is_at(solver: Solver, task: Task, position: Position, distance: int) -> bool:
    """To move a disk that was home is a detour. Asking how long might start a larger search."""
    puzzle = task.puzzle
    if (
        puzzle.pegs > 3
        and len(task.goals) == 1
        and puzzle.starting_at(position).disks_in_play > puzzle.disks_in_play
    ):
        return False
    return _nearest(solver, task, position)[0] == distance


def _first_detour(solver: Solver, task: Task, start: Position, attempts: Sequence[Attempt]) -> int:
    """A wasted move is never won back, so the first one is found by bisection."""
    distance = _nearest(solver, task, start)[0] or 0

    def strayed_within(moves: int) -> bool:
        position, played, _, _ = _play(task, start, attempts[:moves])
        return not _is_at(solver, task, position, distance - played)

    return bisect_left(range(len(attempts)), True, key=strayed_within)
