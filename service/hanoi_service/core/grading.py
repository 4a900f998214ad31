"""Judging a list of moves: where it first breaks a rule, and how much of it was wasted."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from hanoi_service.core.puzzle import MAX_DISKS, Position, Puzzle, stacks
from hanoi_service.core.solvers import Solver, knows_every_distance
from hanoi_service.turns import give_way

# Parallel lists of disks, sources and targets, as claimed: any of them may not exist.
Attempts: TypeAlias = tuple[Sequence[int], Sequence[int], Sequence[int]]

ANY_DISK = -(2**15)  # the move names no disk
_FLOOR = MAX_DISKS + 2  # under every stack, larger than any disk


class Reason(StrEnum):
    UNKNOWN_PEG = "unknown-peg"
    UNKNOWN_DISK = "unknown-disk"
    SAME_PEG = "same-peg"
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
    for batch in batches:
        before = position
        position, played = _play(puzzle.pegs, before, batch)
        if shortest is not None and first_detour is None and knows_every_distance(puzzle):
            left = shortest - made
            detour = _first_detour(
                solver, puzzle.starting_at(before), left, batch, position, played
            )
            first_detour = detour and made + detour
        made += played
        if played < len(batch[0]):
            foul = _foul(puzzle.pegs, position, *(column[played] for column in batch))
            break
        give_way()
    remaining = solver.distance(puzzle.starting_at(position))
    return Grade(made, position, foul, shortest, remaining, first_detour)


def _play(pegs: int, position: Position, attempts: Attempts) -> tuple[Position, int]:
    """The position after the legal moves at the head of the attempts, and how many those are."""
    piles = {peg: [_FLOOR, *disks] for peg, disks in enumerate(stacks(position, pegs))}
    played = 0
    try:
        for claimed, source, target in zip(*attempts, strict=True):
            giving, taking = piles[source], piles[target]
            disk = giving[-1]
            if disk >= taking[-1] or (claimed != disk and claimed != ANY_DISK):
                break
            taking.append(giving.pop())
            played += 1
    except KeyError:  # no such peg
        pass
    reached = bytearray(position)
    for peg, pile in piles.items():
        for disk in pile[1:]:
            reached[disk - 1] = peg
    return bytes(reached), played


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
        head = attempts[0][:moves], attempts[1][:moves], attempts[2][:moves]
        return strayed(*_play(puzzle.pegs, puzzle.start, head))

    return bisect_left(range(played), True, key=strayed_within) if strayed(end, played) else None


def _foul(pegs: int, position: Position, disk: int, source: int, target: int) -> Reason:
    """The first rule that an illegal move breaks."""
    if not (0 <= source < pegs and 0 <= target < pegs):
        return Reason.UNKNOWN_PEG
    if disk != ANY_DISK and not 1 <= disk <= len(position):
        return Reason.UNKNOWN_DISK
    if source == target:
        return Reason.SAME_PEG
    if source not in position:
        return Reason.EMPTY_PEG
    if disk not in (ANY_DISK, position.index(source) + 1):
        return Reason.NOT_ON_TOP
    return Reason.LARGER_ON_SMALLER
