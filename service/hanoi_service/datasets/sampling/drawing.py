"""A seed's draws from a pool, without those that repeat or lie in the other split."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count, islice

from hanoi_service.datasets.sampling.chance import Chance
from hanoi_service.datasets.sampling.pool import Drawn, Pool, Wanted
from hanoi_service.datasets.sampling.split import split_of
from hanoi_service.yielding import give_way

_PATIENCE = 200  # repeats in a row, after which a pool that cannot be counted is taken to be empty
_FEW_PUZZLES = 20_000  # all of these can be drawn in a few seconds
_TRIAL_DRAWS = 2000
_TRIAL_HITS = 10


def draws(wanted: Wanted, pool: Pool, seed: int) -> Iterator[Drawn]:
    """They end only where they are distinct, and no more are found.

    A split must have a share of them, or its first puzzle never comes.
    """
    drawn = _endless(pool, seed)
    if not wanted.split:
        return _distinct(drawn, pool.size) if wanted.distinct else drawn
    if not wanted.distinct:
        return _in_split(drawn, wanted.split)
    # Both orders give the same puzzles. The first knows when it has them all, but keeps both sides.
    if pool.size is not None and pool.size <= _FEW_PUZZLES:
        return _in_split(_distinct(drawn, pool.size), wanted.split)
    return _distinct(_in_split(drawn, wanted.split), None)


def share_of_split(wanted: Wanted, pool: Pool, seed: int) -> float:
    """About how many of the draws lie in the split. Under one in 200 counts as none."""
    hits = 0
    for tried, drawn in enumerate(islice(_endless(pool, seed), _TRIAL_DRAWS), 1):
        hits += split_of(drawn.start, drawn.goal) == wanted.split
        if hits == _TRIAL_HITS:
            return hits / tried
    return 0.0


def _endless(pool: Pool, seed: int) -> Iterator[Drawn]:
    for index in count():
        give_way()
        yield pool.draw(Chance(seed, index))


def _in_split(puzzles: Iterator[Drawn], split: str) -> Iterator[Drawn]:
    return (drawn for drawn in puzzles if split_of(drawn.start, drawn.goal) == split)


def _distinct(puzzles: Iterator[Drawn], exist: int | None) -> Iterator[Drawn]:
    seen: set[bytes] = set()
    repeats = 0
    while repeats < _PATIENCE if exist is None else len(seen) < exist:
        drawn = next(puzzles)
        digest = blake2b(drawn.start + drawn.goal, digest_size=15).digest()
        if digest in seen or drawn.start == drawn.goal:
            repeats += 1
        else:
            seen.add(digest)
            repeats = 0
            yield drawn
