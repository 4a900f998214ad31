"""Writing answers for the reader's tests, and checking what was read."""

import hanoi_service as hanoi
from tests import oracles

THREE = oracles.recursive(3)


def written(pattern, moves=THREE, between="\n", names=("left", "middle", "right")):
    """In the pattern: n numbers the move, d is its disk, and its pegs are a b, i j, x y or p q."""
    lines = []
    for n, (d, a, b) in enumerate(moves, 1):
        i, j = "ABC".index(a), "ABC".index(b)
        pegs = {"i": i, "j": j, "x": i + 1, "y": j + 1, "p": names[i], "q": names[j]}
        size = ("small", "medium", "large")[min(d, 3) - 1]
        lines.append(pattern.format(n=n, d=d, a=a, b=b, size=size, **pegs))
    return between.join(lines)


def read(text, disks=3, peg_base=1, **more):
    return hanoi.verify(text, disks=disks, peg_base=peg_base, include="moves", **more)


class Unsure(str):
    """A right answer, or a part of one, on which the reader abstains."""

    __slots__ = ()


def assert_reads(text, moves=THREE, parts=(), **more):
    """None, where the text or one of its parts is `Unsure`: then it must be unread."""
    verdict = read(text, **{"disks": max(moves)[0], **more})
    if any(isinstance(part, Unsure) for part in (text, *parts)):
        assert verdict.outcome == "unread"
        return None
    assert verdict.error is None, f"{verdict.error}"
    assert [move[1:] for move in verdict.moves] == list(moves)
    assert verdict.length == len(moves)
    return verdict


def base_of(pattern):
    return 0 if "{i}" in pattern or "{j}" in pattern else 1
