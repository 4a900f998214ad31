"""Random puzzles. A seed must give the same ones in every release.

So nothing here may change what it draws, and each draw depends only on its seed and index, on true
distances and on the moves of solutions, which are promised too.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count, islice

from hanoi_service.core.puzzle import CLASSIC, MAX_PEGS, Position, RawPuzzle, is_tower
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets.sampling import classic, tabled, walked
from hanoi_service.datasets.sampling.pool import Chance, Drawn, Pool, Wanted, anywhere, solved
from hanoi_service.yielding import give_way

SPLITS = ("train", "test")

_ONE_TEST_IN = 10
# Few disks have few puzzles, so chance decides their share. This is the first number that makes
# it about a tenth at each size, for 3 to 8 disks on three pegs and 3 to 5 on four.
_SALT = b"3377"
_PATIENCE = 200  # repeats in a row, after which a pool that cannot be counted is taken to be empty
_FEW_PUZZLES = 20_000  # all of these can be drawn in a few seconds
_TRIAL_DRAWS = 2000
_TRIAL_HITS = 10


def pool_of(wanted: Wanted, solver: Solver) -> Pool:
    """The way to draw a kind of puzzle: an even one, wherever there is one."""
    start, goal, (least, most) = wanted.start, wanted.goal, wanted.span
    if start is not None and goal is not None:
        distance = solved(solver, wanted.puzzle(start, goal)).count
        return Pool(
            lambda _: Drawn(start, goal, distance), int(least <= distance <= most), distance
        )
    if start is not None:
        return _from_start(wanted, start, solver)
    if wanted.distances is None:
        # On more pegs, one table spares a search for each goal.
        listed = tabled.between_any(wanted, solver) if goal is None and wanted.pegs > 3 else None
        return listed or anywhere(wanted)
    if wanted.pegs == 3 and wanted.rules == CLASSIC and is_tower(goal or b""):
        if goal is not None and least == most:
            return classic.exactly(wanted, goal, least)
        return classic.in_range(wanted)
    if goal is None:
        return tabled.between_any(wanted, solver) or walked.between_any(wanted, solver)
    return tabled.to_goal(wanted, goal, solver) or walked.to_goal(wanted, goal, solver)


def _from_start(wanted: Wanted, start: Position, solver: Solver) -> Pool:
    """Played backwards, these are the puzzles to one goal, and one search serves them all."""
    backwards = wanted._replace(start=None, goal=start, rules=wanted.rules.reversed())
    pool = pool_of(backwards, solver)

    def draw(chance: Chance) -> Drawn:
        goal, _, distance, _ = pool.draw(chance)
        return Drawn(start, goal, distance or solved(solver, backwards.puzzle(goal, start)).count)

    return pool._replace(draw=draw)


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


def split_of(start: Position, goal: Position) -> str:
    """Whether a puzzle is for training or for testing. It keeps its side in every release.

    The side is a hash of what is left when all that a learner could ignore is taken away: the large
    disks that are home, the pegs' names, the direction, the rules and the number of pegs. Leaving
    out the rules keeps a cyclic puzzle beside its mirror image, whose rules run the other way.
    """
    in_play = RawPuzzle(MAX_PEGS, start, goal).disks_in_play
    start, goal = start[:in_play], goal[:in_play]
    essence = min(_renamed(start + goal), _renamed(goal + start))
    number = int.from_bytes(blake2b(essence, digest_size=8, salt=_SALT).digest())
    return "train" if number % _ONE_TEST_IN else "test"


def _renamed(pegs: bytes) -> bytes:
    """With the pegs numbered in the order in which they first appear."""
    order = bytes(dict.fromkeys(pegs))
    return pegs.translate(bytes.maketrans(order, bytes(range(len(order)))))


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
