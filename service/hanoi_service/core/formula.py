"""The binary move formula: moving a tower between two pegs with the help of a third.

`Transfer.move` is the formula. `Transfer.blocks` uses it to find any page, and fills most of that
page with the small disks' moves, which recur and so are worked out once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi_service.core.puzzle import Position
from hanoi_service.core.solution import Block, Motif, pack


class Transfer(NamedTuple):
    """The moves of `height` consecutive disks, leaving the `smaller` ones where they are."""

    height: int
    source: int
    target: int
    spare: int
    smaller: int

    @property
    def length(self) -> int:
        return (1 << self.height) - 1

    def move(self, number: int) -> int:
        """The lowest set bit of the number names the disk; the bits above count its past moves."""
        level = (number & -number).bit_length()
        source, target, _ = self._pegs(level, number >> level)
        return pack(self.smaller + level, source, target)

    def blocks(self, start: int, stop: int, size: int) -> Iterator[Block]:
        """The small disks repeat a motif, and a larger disk moves between two repeats."""
        level = min(self.height, size.bit_length() - 1)
        period = 1 << level
        for repeat in range(start >> level, ((stop - 1) >> level) + 1):
            first = repeat << level
            if start - first < period - 1:
                motif = _motif(level, *self._pegs(level, repeat), self.smaller)
                yield motif.cut(start - first, stop - first)
            if first + period <= stop:
                yield (self.move(first + period),)

    def position(self, after: int) -> Position:
        """Each bit of `after`, from the top, says whether the next smaller disk has crossed."""
        _, source, target, spare, _ = self
        pegs = bytearray()
        for bit in bin(after | 1 << self.height)[3:]:
            if bit == "1":
                pegs.append(target)
                source, spare = spare, source
            else:
                pegs.append(source)
                target, spare = spare, target
        return bytes(pegs[::-1])

    def moves_before(self, position: Position, crossed: bool) -> int:
        """The inverse of `position`, under any names of the pegs, given the largest disk's bit.

        Two neighbouring disks have the same bit exactly if they share a peg.
        """
        after = 0
        for larger, peg in pairwise(position[-1:] + position[::-1]):
            crossed ^= peg != larger
            after = after << 1 | crossed
        return after

    def per_disk(self, start: int) -> list[int]:
        """How often each disk moves from index `start` on, which may lie outside the transfer."""
        left = min(max(self.length - start, 0), self.length)
        return [(left + (1 << level)) >> (level + 1) for level in range(self.height)]

    def _pegs(self, level: int, past_moves: int) -> tuple[int, int, int]:
        """Source, target and spare of a disk's next move.

        Each disk goes round the three pegs, the opposite way to its neighbours in size.
        """
        height, source, target, spare, _ = self
        if (height - level) & 1:
            target, spare = spare, target
        turn = past_moves % 3
        return (source, target, spare, source, target)[turn : turn + 3]  # type: ignore[return-value]


@lru_cache(maxsize=2048)
def _motif(height: int, source: int, target: int, spare: int, smaller: int) -> Motif:
    """A whole small transfer, by the textbook recursion."""
    if not height:
        return Motif()
    clear = _motif(height - 1, source, spare, target, smaller)
    rebuild = _motif(height - 1, spare, target, source, smaller)
    return Motif((*clear, pack(smaller + height, source, target), *rebuild))
