"""What a legal move is: the rules allow its two pegs, and its disk is the smallest on both."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.core.puzzle import MAX_DISKS, Arc, Position, RawMove, RawPuzzle, Rules, stacks

ANY_DISK = -(2**15)  # a move that names no disk takes the top one
ANY_PEG = -(2**15)  # a move that names no source takes its disk from where it lies

_FLOOR = MAX_DISKS + 2  # the top of an empty peg, larger than any disk


# A disk, a source and a target, as claimed: any of them may not exist. The target may be an `Onto`.
Attempt: TypeAlias = tuple[int, int, Any]


class Onto(NamedTuple):
    """A target that is named by the disk on top of it."""

    disk: int


class Foul(StrEnum):
    """The ways to break a rule, in the order that they are looked for."""

    UNKNOWN_PEG = "unknown-peg"
    UNKNOWN_DISK = "unknown-disk"
    SAME_PEG = "same-peg"
    FORBIDDEN_MOVE = "forbidden-move"
    EMPTY_PEG = "empty-peg"
    NOT_ON_TOP = "not-on-top"
    LARGER_ON_SMALLER = "larger-on-smaller"


def allowing(allowed: Iterable[Arc], pegs: int) -> Rules:
    return Rules(frozenset(permutations(range(pegs), 2)).difference(allowed))


@lru_cache
def named_rules(pegs: int) -> dict[str, Rules]:
    every = list(permutations(range(pegs), 2))
    return {
        "classic": allowing(every, pegs),
        "cyclic": allowing(((a, b) for a, b in every if b == (a + 1) % pegs), pegs),
        "adjacent": allowing(((a, b) for a, b in every if abs(a - b) == 1), pegs),
    }


@lru_cache(maxsize=32)
def arcs(rules: Rules, pegs: int) -> tuple[Arc, ...]:
    """The pegs that a disk may move between, in (source, target) order."""
    return tuple(arc for arc in permutations(range(pegs), 2) if arc not in rules.forbidden)


def cut_off(rules: Rules, pegs: int) -> Arc | None:
    """Two pegs with no way from the first to the second. Without such, every puzzle is solvable."""
    ways = set(arcs(rules, pegs))
    for via, source, target in product(range(pegs), repeat=3):  # Warshall's method
        if (source, via) in ways and (via, target) in ways:
            ways.add((source, target))
    return min(allowing(ways, pegs).forbidden, default=None)


def legal_moves(puzzle: RawPuzzle) -> Iterator[RawMove]:
    """Every legal move from the start, in (source, target) order."""
    tops = [puzzle.start.find(peg) + 1 or _FLOOR for peg in range(puzzle.pegs)]
    for source, target in arcs(puzzle.rules, puzzle.pegs):
        if tops[source] < tops[target]:
            yield RawMove(tops[source], source, target)


class Board:
    """A puzzle being played, by moves as they are claimed: any disk or peg may not exist."""

    def __init__(self, puzzle: RawPuzzle) -> None:
        self._forbidden = puzzle.rules.forbidden
        self._pegs_of = bytearray(b"\0" + puzzle.start)  # by disk, which counts from 1
        piles = enumerate(stacks(puzzle.start, puzzle.pegs))
        self._piles = {peg: [_FLOOR, *pile] for peg, pile in piles}

    @property
    def position(self) -> Position:
        return bytes(self._pegs_of[1:])

    def play(self, moves: Iterable[Attempt]) -> tuple[int, Foul | None]:
        """Make (disk, source, target) moves up to the first illegal one: how many, and its foul.

        That move changes nothing, and an iterator can be played on from the one after it.
        """
        piles, pegs_of, forbidden = self._piles, self._pegs_of, self._forbidden
        played = 0
        for claimed, source, target in moves:
            try:
                if source == ANY_PEG and claimed > 0:
                    source = pegs_of[claimed]
                giving, taking = piles[source], piles[target]
            except LookupError:
                if foul := self._land(claimed, source, target):
                    return played, foul
                played += 1
                continue
            disk = giving[-1]
            if (
                disk >= taking[-1]
                or (claimed != disk and claimed != ANY_DISK)
                or (forbidden and (source, target) in forbidden)
            ):
                return played, self._foul(claimed, source, target)
            taking.append(giving.pop())
            pegs_of[disk] = target
            played += 1
        return played, None

    def _land(self, disk: int, source: int, target: int | Onto) -> Foul | None:
        """Nothing lands on a disk that is covered, unless by the moving disk, which then stays."""
        if not isinstance(target, Onto):
            return self._foul(disk, source, target)
        if not 1 <= target.disk < len(self._pegs_of) or self._is_unknown(disk):
            return Foul.UNKNOWN_DISK
        peg = self._pegs_of[target.disk]
        if self._piles[peg][-1] not in (target.disk, disk):
            return Foul.NOT_ON_TOP
        return self.play([(disk, source, peg)])[1]

    def _is_unknown(self, disk: int) -> bool:
        return disk != ANY_DISK and not 1 <= disk < len(self._pegs_of)

    def _foul(self, disk: int, source: int, target: int) -> Foul:
        """The first rule that an illegal move breaks."""
        source_unnamed = source == ANY_PEG and disk != ANY_DISK
        if target not in self._piles or not (source in self._piles or source_unnamed):
            return Foul.UNKNOWN_PEG
        if self._is_unknown(disk):
            return Foul.UNKNOWN_DISK
        if source == target:
            return Foul.SAME_PEG
        if (source, target) in self._forbidden:
            return Foul.FORBIDDEN_MOVE
        if (top := self._piles[source][-1]) == _FLOOR:
            return Foul.EMPTY_PEG
        if disk not in (ANY_DISK, top):
            return Foul.NOT_ON_TOP
        return Foul.LARGER_ON_SMALLER
