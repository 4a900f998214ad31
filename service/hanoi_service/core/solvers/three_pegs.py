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
    """One transfer of a solution."""

    offset: int  # the number of moves before it
    transfer: Transfer
    larger: Position  # where the larger disks stand meanwhile


class Gathering:
    """The shortest way from a position to a tower. Played backwards, it scatters the tower.

    Each disk has an aim: the peg where it must stand for the next larger one to reach its own. A
    disk that is not on its aim moves there once and the smaller ones follow, which takes
    2**(disk - 1) moves. So the bits of `length` are the disks that move.
    """

    __slots__ = ("aim", "aims", "length", "position", "top")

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
        self.position, self.top, self.aim, self.aims = position, top, peg, aims
        self.length = length

    def legs(self, start: int, larger: Position) -> Iterator[Leg]:
        """The legs, from one that begins at or before index `start`."""
        for disk in range(max(start.bit_length(), self.top), len(self.position) + 1):
            yield from self._legs_of(disk, larger)

    def legs_backwards(self, start: int, end: int, larger: Position) -> Iterator[Leg]:
        """The same for the scattering, which ends after move `end` of the solution."""
        moves_left = min(end - start, self.length)
        first = moves_left.bit_length()
        while self.length & ((1 << first) - 1) < moves_left:
            first += 1
        for disk in range(max(first, self.top), self.top - 1, -1):
            for offset, forwards, waiting in reversed(self._legs_of(disk, larger)):
                height, source, target, spare, smaller = forwards
                backwards = Transfer(height, target, source, spare, smaller)
                yield Leg(end - offset - forwards.length, backwards, waiting)

    def pieces(self) -> Iterator[Piece]:
        """The legs, without the cost of placing the larger disks."""
        position, top = self.position, self.top
        if top and position[0] != self.aim:
            yield 1, top, position[0], self.aim, (1 << top) - 1
        for disk, aim in enumerate(reversed(self.aims), top + 1):
            if (stands := position[disk - 1]) != aim:
                yield disk, disk, stands, aim, 1
                yield 1, disk - 1, 3 - stands - aim, aim, (1 << (disk - 1)) - 1

    def _legs_of(self, disk: int, larger: Position) -> tuple[Leg, ...]:
        if not self.length >> (disk - 1) & 1:
            return ()
        stands, larger = self.position[disk - 1], self.position[disk:] + larger
        if disk == self.top:
            return (Leg(0, _tower_moves(disk, stands, self.aim), larger),)
        aim = self.aims[len(self.position) - disk]
        offset = self.length & ((1 << (disk - 1)) - 1)
        return (
            Leg(offset, _disk_moves(disk, stands, aim), larger),
            Leg(offset + 1, _tower_moves(disk - 1, 3 - stands - aim, aim), tower(aim, 1) + larger),
        )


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

    def legs(self, start: int = 0) -> Iterator[Leg]:
        """The transfers that the solution is stitched from, from one at or before index `start`."""
        if not self.count:
            return
        last = self._largest - 1
        if start < self._gathering.length:
            yield from self._gathering.legs(start, self.puzzle.start[last:])
        if start < self.count - self._scattering.length:
            yield from self._crossing()
        if self._scattering.length:
            yield from self._scattering.legs_backwards(start, self.count, self.puzzle.goal[last:])

    def _crossing(self) -> Iterator[Leg]:
        disk, offset = self._largest, self._gathering.length
        source, target = self.puzzle.start[disk - 1], self.puzzle.goal[disk - 1]
        home = self.puzzle.goal[disk:]
        if self._moves_twice:
            spare = 3 - source - target
            yield Leg(offset, _disk_moves(disk, source, spare), home)
            yield Leg(offset + 1, _tower_moves(disk - 1, target, source), tower(spare, 1) + home)
            offset, source = offset + (1 << (disk - 1)), spare
        yield Leg(offset, _disk_moves(disk, source, target), home)

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        for offset, transfer, _ in self.legs(start):
            end = offset + transfer.length
            if start < end:
                yield from transfer.blocks(max(start - offset, 0), min(stop, end) - offset, size)
            if stop <= end:
                return

    def position(self, after: int) -> Position:
        if after == self.count:
            return self.puzzle.goal
        offset, transfer, larger = next(
            leg for leg in self.legs(after) if after < leg.offset + leg.transfer.length
        )
        return tower(transfer.spare, transfer.smaller) + transfer.position(after - offset) + larger

    def per_disk(self) -> list[int]:
        # In a transfer each disk moves twice as often as the next larger, so mark the two ends.
        marks = [0] * (self.puzzle.disks + 1)
        for _, transfer, _ in self.legs():
            marks[transfer.smaller + transfer.height] += 1
            marks[transfer.smaller] -= 1 << transfer.height
        for disk in range(self.puzzle.disks - 1, 0, -1):
            marks[disk] += 2 * marks[disk + 1]
        return marks[1:]

    def plan(self) -> Iterator[Piece]:
        if not self.count:
            return
        yield from self._gathering.pieces()
        for _, transfer, _ in self._crossing():
            height, source, target, _, smaller = transfer
            yield smaller + 1, smaller + height, source, target, transfer.length
        for smallest, largest, source, target, length in reversed([*self._scattering.pieces()]):
            yield smallest, largest, target, source, length

    def _moves_before(self, position: Position) -> int:
        return ThreePegSolution(RawPuzzle(3, self.puzzle.start, position)).count


def _disk_moves(disk: int, source: int, target: int) -> Transfer:
    return Transfer(1, source, target, 3 - source - target, disk - 1)


def _tower_moves(height: int, source: int, target: int) -> Transfer:
    return Transfer(height, source, target, 3 - source - target)
