"""Random three-peg puzzles, spread evenly. A seed must give the same puzzles in every release.

Python promises that only of `random.random()`, so the bits come from SHAKE-256 instead.
"""

from hashlib import shake_256

from hanoi_service.core.puzzle import Position, Puzzle, tower

_MOD_3 = bytes(byte % 3 for byte in range(256))


def between_any(disks: int, seed: int, index: int) -> Puzzle:
    pegs = _random_pegs(2 * disks, seed, index)
    return Puzzle(3, pegs[:disks], pegs[disks:])


def to_tower(disks: int, target: int, seed: int, index: int) -> Puzzle:
    return Puzzle(3, _random_pegs(disks, seed, index), tower(target, disks))


def at_distance(disks: int, target: int, distance: int, seed: int, index: int) -> Puzzle:
    """The bits of a distance to a tower are the disks off their aim, each on one of two pegs."""
    aim = target
    pegs = bytearray()
    for bit, coin in zip(f"{distance:0{disks}b}", _random_bytes(disks, seed, index), strict=False):
        peg = (aim + 1 + coin % 2) % 3 if bit == "1" else aim
        pegs.append(peg)
        aim = -(aim + peg) % 3  # the third peg, or the same one if the two are equal
    return Puzzle(3, bytes(pegs[::-1]), tower(target, disks))


def _random_pegs(count: int, seed: int, index: int) -> Position:
    size = count
    while True:
        size += 64
        # Without 255, the byte values divide evenly by three.
        pegs = _random_bytes(size, seed, index).translate(_MOD_3, b"\xff")
        if len(pegs) >= count:
            return pegs[:count]


def _random_bytes(count: int, seed: int, index: int) -> bytes:
    return shake_256(b"%d:%d" % (seed, index)).digest(count)
