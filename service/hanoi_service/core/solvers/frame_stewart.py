"""Tower to tower on four or more pegs, by the Frame-Stewart method, from any point of the way.

Park the smallest disks on a spare peg, move the rest without that peg, and bring them back. The
parts form a tree whose leaves are three-peg transfers, and each question descends it by lengths.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from math import comb
from operator import add
from typing import Any

from hanoi_service.core.cache import Cache
from hanoi_service.core.formula import Transfer
from hanoi_service.core.puzzle import Position, RawPuzzle, is_tower, tower
from hanoi_service.core.solution import BLOCK_SIZE, Block, Motif, RawSolution, pack, unpack

_motifs: Cache["Branch", Motif] = Cache(200_000, len)  # moves, at 40 bytes each


@lru_cache(maxsize=4096)
def _length_and_split(disks: int, pegs: int) -> tuple[int, int]:
    """The number of moves, and the fewest disks (at least one) to park that achieve it.

    Exactly comb(t + pegs - 3, t) disks can move 2**t times each; fill those classes in turn. Of
    each class, comb(t + pegs - 4, t) disks fit among the ones that are not parked.
    """
    length = parked = t = 0
    while disks:
        size = min(disks, comb(t + pegs - 3, t))
        length += size << t
        parked += max(size - comb(t + pegs - 4, t), 0)
        disks -= size
        t += 1
    return length, max(parked, 1)


class Branch:
    """A node of the tree. It answers the same questions as the `Transfer` in a leaf."""

    def __init__(
        self, height: int, source: int, target: int, spares: tuple[int, ...], smaller: int
    ) -> None:
        self.height, self.source, self.target = height, source, target
        self.spares, self.smaller = spares, smaller
        self.length, self.parked = _length_and_split(height, len(spares) + 2)

    def blocks(self, start: int, stop: int, size: int) -> Iterator[Block]:
        if self.length <= size:
            yield _motif(self).cut(start, stop)
            return
        for part in _parts(self):
            length = part.length
            if start < length:
                yield from part.blocks(max(start, 0), min(stop, length), size)
            if stop <= length:
                return
            start, stop = start - length, stop - length

    def position(self, after: int) -> Position:
        park, cross, rebuild = _parts(self)
        if after <= park.length:
            return park.position(after) + tower(self.source, cross.height)
        after -= park.length
        if after <= cross.length:
            return tower(park.target, park.height) + cross.position(after)
        return rebuild.position(after - cross.length) + tower(self.target, cross.height)

    def moves_before(self, position: Position, crossed: bool) -> int:
        park, cross, rebuild = _parts(self)
        small, large = position[: self.parked], position[self.parked :]
        if not is_tower(large):
            return park.length + cross.moves_before(large, crossed)
        if crossed:
            return park.length + cross.length + rebuild.moves_before(small, small[-1] == large[0])
        return park.moves_before(small, small[-1] != large[0])

    def per_disk(self, start: int) -> list[int]:
        if start >= self.length:
            return [0] * self.height
        park, cross, rebuild = _parts(self)
        there = park.per_disk(start)
        back = there if start <= 0 else rebuild.per_disk(start - park.length - cross.length)
        return [*map(add, there, back), *cross.per_disk(start - park.length)]


@lru_cache(maxsize=8192)
def _tree(
    height: int, source: int, target: int, spares: tuple[int, ...], smaller: int
) -> Branch | Transfer:
    if height <= 1 or len(spares) == 1:
        return Transfer(height, source, target, spares[0], smaller)
    return Branch(height, source, target, spares, smaller)


# Cached here, not on the branch: a branch that held its parts would keep its whole tree alive.
@lru_cache(maxsize=4096)
def _parts(branch: Branch) -> tuple[Branch | Transfer, ...]:
    """Park on the first spare peg; the peg that falls idle takes its place among the spares.

    Page links depend on this rule and on the split, so neither may ever change.
    """
    source, target, parked, smaller = branch.source, branch.target, branch.parked, branch.smaller
    parking, others = branch.spares[0], branch.spares[1:]
    return (
        _tree(parked, source, parking, (target, *others), smaller),
        _tree(branch.height - parked, source, target, others, smaller + parked),
        _tree(parked, parking, target, (source, *others), smaller),
    )


def _motif(branch: Branch) -> Motif:
    """A whole small tree: the moves of its shape, with its own pegs and disks."""
    if motif := _motifs.get(branch):
        return motif
    import numpy as np  # here, since it is slow to load and a count needs none

    disks, sources, targets = _shape(branch.height, len(branch.spares) + 2)
    pegs: Any = np.array((branch.source, branch.target, *branch.spares))
    moves: Any = pack(disks + branch.smaller, pegs[sources], pegs[targets])
    return _motifs.keep(branch, Motif(moves.tolist()))


@lru_cache(maxsize=256)
def _shape(height: int, pegs: int) -> Any:
    """Arrays of the disks, sources and targets, as the smallest disks go from peg 0 to peg 1."""
    import numpy as np

    parts = _parts(Branch(height, 0, 1, tuple(range(2, pegs)), 0))
    blocks = [block for part in parts for block in part.blocks(0, part.length, part.length)]
    moves: Any = np.concatenate(blocks)
    return unpack(moves)


class FrameStewartSolution(RawSolution):
    """The rest of the way of a tower of the smallest disks, after `made` moves."""

    def __init__(self, puzzle: RawPuzzle, height: int, pegs: Sequence[int], made: int = 0) -> None:
        """`pegs` are the source, the target and the spares."""
        self._tree = _tree(height, pegs[0], pegs[1], tuple(pegs[2:]), 0)
        self._made = made
        self.puzzle = puzzle
        self.count = self._tree.length - made
        # Proved for four pegs by Bousch (2014), and only presumed for more.
        self.proven_shortest = puzzle.pegs == 4

    def blocks(self, start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[Block]:
        return self._tree.blocks(self._made + start, self._made + stop, size)

    def position(self, after: int) -> Position:
        return self._tree.position(self._made + after) + self.puzzle.goal[self._tree.height :]

    def per_disk(self) -> list[int]:
        return self._tree.per_disk(self._made) + [0] * (self.puzzle.disks - self._tree.height)

    def _moves_before(self, position: Position) -> int:
        return _moves_along(self._tree, position[: self._tree.height]) - self._made


def between_towers(puzzle: RawPuzzle, source: int, target: int) -> RawSolution:
    spares = (peg for peg in range(puzzle.pegs) if peg not in (source, target))
    return FrameStewartSolution(puzzle, puzzle.disks, (source, target, *spares))


def from_midway(puzzle: RawPuzzle) -> RawSolution | None:
    """The rest of a way that passes through the start, with the other pegs in any order.

    Links depend on which way that is: the tallest tower's, with the first order that fits.
    """
    target = puzzle.goal[0]
    for height in _heights(puzzle):
        position = puzzle.start[:height]
        others = [peg for peg in range(puzzle.pegs) if peg != target]
        model = _tree(height, others[0], target, tuple(others[1:]), 0)
        made = _moves_along(model, position)
        pairs = {*zip(model.position(made), position, strict=True), (target, target)}
        names = dict(pairs)
        if len(pairs) == len(names) == len(set(names.values())):
            unused = (peg for peg in others if peg not in names.values())
            source, *spares = (names[peg] if peg in names else next(unused) for peg in others)
            return FrameStewartSolution(puzzle, height, (source, target, *spares), made)
    return None


def _heights(puzzle: RawPuzzle) -> list[int]:
    """The towers at the top of the goal that hold all disks in play, and are worth trying."""
    in_play = puzzle.disks_in_play
    tallest = puzzle.disks - len(puzzle.goal.lstrip(puzzle.goal[:1]))
    if tallest < in_play:
        return []
    if puzzle.pegs > 4:  # where the lower ones are too many
        return [tallest]
    # A tower that parks all disks in play ends with the way of a lower one.
    lower = takewhile(lambda h: _length_and_split(h, 4)[1] < in_play, range(in_play, tallest))
    return [tallest, *reversed(list(lower))]


def _moves_along(tree: Branch | Transfer, position: Position) -> int:
    return tree.moves_before(position, position[-1:] == tower(tree.target, 1))
