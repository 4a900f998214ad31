"""Which puzzles are for testing and which for training. A puzzle keeps its side in every release.

The side is a hash of what is left when all that a learner could ignore is taken away: the large
disks that are home, the pegs' names, the direction, the rules and the number of pegs. Leaving out
the rules is what keeps a cyclic puzzle beside its mirror image, whose rules run the other way.
"""

from hashlib import blake2b

from hanoi_service.core.puzzle import MAX_PEGS, Position, RawPuzzle

SPLITS = ("train", "test")

_ONE_TEST_IN = 10
# Few disks have few puzzles, so chance decides their share. This is the first number that makes
# it about a tenth at each size, for 3 to 8 disks on three pegs and 3 to 5 on four.
_SALT = b"3377"


def split_of(start: Position, goal: Position) -> str:
    in_play = RawPuzzle(MAX_PEGS, start, goal).disks_in_play
    start, goal = start[:in_play], goal[:in_play]
    essence = min(_renamed(start + goal), _renamed(goal + start))
    number = int.from_bytes(blake2b(essence, digest_size=8, salt=_SALT).digest())
    return "train" if number % _ONE_TEST_IN else "test"


def _renamed(pegs: bytes) -> bytes:
    """With the pegs numbered in the order in which they first appear."""
    order = bytes(dict.fromkeys(pegs))
    return pegs.translate(bytes.maketrans(order, bytes(range(len(order)))))
