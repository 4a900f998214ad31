"""Random choices that are the same in every release.

Python promises that only of `random.random()`, and NumPy of nothing, so they come from SHAKE-256.
"""

from functools import cache
from hashlib import shake_256

from hanoi_service.core.puzzle import Position


class Chance:
    """The choices for one draw. Each call gives a new one."""

    __slots__ = ("_key", "index", "seed")

    def __init__(self, seed: int, index: int, purpose: bytes = b"") -> None:
        self.seed, self.index = seed, index
        self._key = b"%d:%d%b" % (seed, index, purpose)

    def octets(self, count: int) -> bytes:
        key = self._key
        self._key += b"+"
        return shake_256(key).digest(count)

    def below(self, limit: int) -> int:
        """With 128 bits to spare, the remainder is even for any purpose."""
        return int.from_bytes(self.octets(limit.bit_length() // 8 + 17)) % limit

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def position(self, disks: int, pegs: int) -> Position:
        position = b""
        while len(position) < disks:
            position += self.octets(disks + 64).translate(*_to_pegs(pegs))
        return position[:disks]


@cache
def _to_pegs(pegs: int) -> tuple[bytes, bytes]:
    """The peg of each byte, and the bytes to drop so that the rest divide evenly."""
    return bytes(byte % pegs for byte in range(256)), bytes(range(256 - 256 % pegs, 256))
