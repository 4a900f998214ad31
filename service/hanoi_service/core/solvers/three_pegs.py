"""The shortest solution between any two positions on three pegs, under the classic rules.

The smaller disks gather into a tower, the largest misplaced disk crosses, and the tower scatters to
the goal. That disk moves once or twice, whichever is shorter (Romik, "Shortest Paths in the Tower
of Hanoi Graph and Finite Automata"). The pegs are 0, 1 and 2, so the third of two is 3 - a - b.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_service.core.formula import Transfer
from hanoi_service.core.puzzle import Position, RawPuzzle, tower
from hanoi_service.core.solution import BLOCK_SIZE, Block, Piece, RawSolution


class Leg(NamedTuple):
    """A stretch of a solution that follows a transfer, from where the last leg ended to `end`."""

    origin: int  # the number of moves before the transfer, if it were made from its beginning
    end: int
    transfer: Transfer
    larger: Position  # where the larger disks stand meanwhile


class Gathering:
    """The shortest way from a position to a tower. Played backwards, it scatters the tower.

    Each disk has an aim: the peg where it must stand for the next larger one to reach its own. A
    disk that is not on its aim moves there once and the smaller ones follow, which takes
    2**(disk - 1) moves. So the bits of `length` are the disks that move, and each one's *turn* is
    the second half of a transfer.
    """

    def __init__(self, position: Position, peg: int) -> None:
        # The smallest disks that already form a tower move as one.
        rest = position.lstrip(position[:1])
        top = len(position) - len(rest)
        aims = []
        length = 0
        for stands in reversed(rest):
            aims.append(peg)
            length += length
            if stands != peg:
                length += 1
                peg = 3 - peg - stands
        length <<= top
        if top and position[0] != peg:
            length += (1 << top) - 1
        self.position, self.top, self.length = position, top, length
        self._aims = [*aims, peg]  # from the largest disk down to the top tower

    def made_by(self, disk: int) -> int:
        """The number of moves at the end of a disk's turn."""
        return self.length & ((1 << disk) - 1) if disk >= self.top else 0

    def turns(self, disks: range) -> Iterator[tuple[int, int, int]]:
        """Those of the disks that move, each with its source and target."""
        for disk in filter(None, disks):  # with no disks, the top one is 0
            stands, aim = self.position[disk - 1], self._aims[len(self.position) - disk]
            if stands != aim:
                yield disk, stands, aim

    def pieces(self) -> Iterator[Piece]:
        for disk, stands, aim in self.turns(range(self.top, len(self.position) + 1)):
            if disk == self.top:
                yield 1, disk, stands, aim, (1 << disk) - 1
            else:
                yield disk, disk, stands, aim, 1
                yield 1, disk - 1, 3 - stands - aim, aim, (1 << (disk - 1)) - 1


class ThreePegSolution(RawSolution):
    def __init__(self, puzzle: RawPuzzle) -> None:
        self.puzzle = puzzle
        self.count = 0
        self._largest = disk = puzzle.disks_in_play
        if not disk:
            return
        start, goal = puzzle.start[: disk - 1], puzzle.goal[: disk - 1]
        source, target = puzzle.start[disk - 1], puzzle.goal[disk - 1]
        spare = 3 - source - target
        self._gathering, self._scattering = Gathering(start, spare), Gathering(goal, spare)
        self._moves_twice = False
        self.count = self._gathering.length + 1 + self._scattering.length

        # Moving twice sends the next smaller disk from the target to the source. That can pay only
        # if it starts or ends that way, and neither starts nor ends on the spare peg.
        if start and (start[-1] == target or goal[-1] == source) and start[-1] != spare != goal[-1]:
            gathering, scattering = Gathering(start, target), Gathering(goal, source)
            count = gathering.length + (1 << (disk - 1)) + 1 + scattering.length
            if count < self.count:
                self._gathering, self._scattering, self.count = gathering, scattering, count
                self._moves_twice = True

    def legs(self, start: int) -> Iterator[Leg]:
        """The legs, from one that begins at or before index `start`."""
        gathering, scattering, count = self._gathering, self._scattering, self.count
        if start < gathering.length:
            disks = range(max(start.bit_length(), gathering.top), self._largest)
            for disk, source, target in gathering.turns(disks):
                end, transfer = gathering.made_by(disk), _transfer(disk, source, target)
                yield Leg(end - transfer.length, end, transfer, self.puzzle.start[disk:])
        if start < count - scattering.length:
            yield from self._crossing()
        left = min(count - start, scattering.length)
        first = max(left.bit_length(), scattering.top)
        while scattering.made_by(first) < left:
            first += 1
        for disk, target, source in scattering.turns(range(first, scattering.top - 1, -1)):
            origin, end = count - scattering.made_by(disk), count - scattering.made_by(disk - 1)
            yield Leg(origin, end, _transfer(disk, source, target), self.puzzle.goal[disk:])

    def _crossing(self) -> Iterator[Leg]:
        disk, made = self._largest, self._gathering.length
        source, target = self.puzzle.start[disk - 1], self.puzzle.goal[disk - 1]
        home = self.puzzle.goal[disk:]
        if self._moves_twice:
            spare, end = 3 - source - target, made + (1 << (disk - 1))
            yield Leg(made, made + 1, _transfer(1, source, spare, disk - 1), home)
            yield Leg(made + 1, end, _transfer(disk - 1, target, source), tower(spare, 1) + home)
            made, source = end, spare
        yield Leg(made, made + 1, _transfer(1, source, target, disk - 1), home)

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        for origin, end, transfer, _ in self.legs(start):
            if start < end:
                yield from transfer.blocks(start - origin, min(stop, end) - origin, size)
                start = end
            if stop <= end:
                return

    def position(self, after: int) -> Position:
        if after == self.count:
            return self.puzzle.goal
        origin, _, transfer, larger = next(leg for leg in self.legs(after) if after < leg.end)
        return tower(transfer.spare, transfer.smaller) + transfer.position(after - origin) + larger

    def per_disk(self) -> list[int]:
        # In a piece each disk moves twice as often as the next larger, so mark the two ends.
        marks = [0] * (self.puzzle.disks + 1)
        for smallest, largest, _, _, length in self.plan():
            marks[largest] += 1
            marks[smallest - 1] -= length + 1
        for disk in range(self.puzzle.disks - 1, 0, -1):
            marks[disk] += 2 * marks[disk + 1]
        return marks[1:]

    def plan(self) -> Iterator[Piece]:
        if not self.count:
            return
        yield from self._gathering.pieces()
        for _, _, transfer, _ in self._crossing():
            height, source, target, _, smaller = transfer
            yield smaller + 1, smaller + height, source, target, transfer.length
        for smallest, largest, source, target, length in reversed([*self._scattering.pieces()]):
            yield smallest, largest, target, source, length

    def _moves_before(self, position: Position) -> int:
        return ThreePegSolution(RawPuzzle(3, self.puzzle.start, position)).count


def _transfer(height: int, source: int, target: int, smaller: int = 0) -> Transfer:
    return Transfer(height, source, target, 3 - source - target, smaller)
