"""Judging a list of moves: where it first breaks a rule, and how much of it was wasted."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.core.rules import ANY_PEG, Board, Foul
from hanoi_service.core.solvers import Solver, knows_every_distance

# A disk, a source and a target, as claimed: any of them may not exist.
Attempt: TypeAlias = tuple[int, int, int]

_BATCH = 4096


class Onto(int):
    """A target that is named by the disk on top of it."""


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


def grade(solver: Solver, task: Task, attempts: Iterable[Attempt], onto: bool = False) -> Grade:
    """`onto` says whether any target is an `Onto`."""
    puzzle, attempts = task.puzzle, iter(attempts)
    shortest, goal = _nearest(solver, task, puzzle.start)
    seeks_detour = shortest is not None and knows_every_distance(puzzle)
    position, legal, illegal, fault, first_detour = puzzle.start, 0, 0, None, None
    while (task.skips or not fault) and (batch := list(islice(attempts, _BATCH))):
        before = position
        position, played, faults, first = play(task, before, batch, onto)
        if seeks_detour and not _is_at(solver, task, position, (shortest or 0) - legal - played):
            first_detour = legal + illegal + _first_detour(solver, task, before, batch, onto)
            seeks_detour = False
        fault = fault or (first and first._replace(attempt=legal + first.attempt))
        legal, illegal = legal + played, illegal + faults
    remaining, goal = _nearest(solver, task, position)
    return Grade(legal, illegal, fault, position, goal, shortest, remaining, first_detour)


def reach(task: Task, attempts: Iterable[Attempt]) -> tuple[int, bool]:
    """How many attempts come before the first illegal one, and whether they all solve the task."""
    board = Board(task.puzzle)
    legal, foul = board.play(_landed(board, attempts))
    return legal, not foul and board.position in task.goals


def replay(task: Task, attempts: Iterable[Attempt]) -> Iterator[Position]:
    """The position after each attempt, which an illegal one leaves as it was."""
    board = Board(task.puzzle)
    for attempt in _landed(board, attempts):
        if board.play([attempt])[1] and not task.skips:
            return
        yield board.position


def play(
    task: Task, start: Position, attempts: Sequence[Attempt], onto: bool
) -> tuple[Position, int, int, Fault | None]:
    """The position at the end, how many moves were legal and illegal, and the first of those."""
    board = Board(task.puzzle.starting_at(start))
    moves = _landed(board, attempts) if onto else iter(attempts)
    legal, foul = board.play(moves)
    if not foul:
        return board.position, legal, 0, None
    disk, _, target = attempts[legal]
    if isinstance(target, Onto) and foul is Foul.UNKNOWN_PEG:
        is_unknown = None in (board.peg_of(disk), board.peg_of(target))
        foul = Foul.UNKNOWN_DISK if is_unknown else Foul.NOT_ON_TOP
    first, illegal = Fault(legal, foul, board.position), 1
    while task.skips and foul:
        played, foul = board.play(moves)
        legal, illegal = legal + played, illegal + bool(foul)
    return board.position, legal, illegal, first


def _landed(board: Board, attempts: Iterable[Attempt]) -> Iterator[Attempt]:
    """Nothing lands on a disk that is covered, unless by the moving disk, which then stays."""
    for disk, source, target in attempts:
        if isinstance(target, Onto):
            peg = board.peg_of(target)
            target = peg if peg is not None and board.top(peg) in (target, disk) else ANY_PEG
        yield disk, source, target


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


def _first_detour(
    solver: Solver, task: Task, start: Position, attempts: Sequence[Attempt], onto: bool
) -> int:
    """A wasted move is never won back, so the first one is found by bisection."""
    distance = _nearest(solver, task, start)[0] or 0

    def strayed_within(moves: int) -> bool:
        position, played, _, _ = play(task, start, attempts[:moves], onto)
        return not _is_at(solver, task, position, distance - played)

    return bisect_left(range(len(attempts)), True, key=strayed_within)
