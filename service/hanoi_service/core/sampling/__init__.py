"""Random puzzles. A seed must give the same ones in every release.

So nothing here may change what it draws, and each draw depends only on its seed and index, on true
distances and on the moves of solutions, which are promised too.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count

from hanoi_service.core.puzzle import CLASSIC, is_tower
from hanoi_service.core.sampling import classic, tabled, walked
from hanoi_service.core.sampling.anywhere import anywhere
from hanoi_service.core.sampling.chance import Chance
from hanoi_service.core.sampling.pool import Drawn, Pool, Wanted, solved
from hanoi_service.core.solvers import Solver
from hanoi_service.yielding import give_way

__all__ = ["Drawn", "Pool", "Wanted", "draws", "pool_of", "solved"]

_PATIENCE = 200  # repeats in a row, after which a pool that cannot be counted is taken to be empty


def pool_of(wanted: Wanted, solver: Solver) -> Pool:
    """The way to draw that kind of puzzle: an even one, wherever there is one."""
    goal, pegs = wanted.goal, wanted.pegs
    if wanted.distances is None:
        # On more pegs, one table spares a search for each goal.
        listed = tabled.between_any(wanted, solver) if goal is None and pegs > 3 else None
        return listed or anywhere(wanted)
    if pegs == 3 and wanted.rules == CLASSIC and (goal is None or is_tower(goal)):
        least, most = wanted.span
        if goal is not None and least == most:
            return classic.exactly(wanted, goal, least)
        return classic.in_range(wanted)
    if goal is None:
        return tabled.between_any(wanted, solver) or walked.between_any(wanted, solver)
    return tabled.to_goal(wanted, goal, solver) or walked.to_goal(wanted, goal, solver)


def draws(wanted: Wanted, pool: Pool, seed: int) -> Iterator[Drawn]:
    """A seed's puzzles. They end only where they are distinct, and no more are found."""
    seen: set[bytes] = set()
    repeats = 0
    for index in count():
        give_way()
        if wanted.distinct and (
            repeats == _PATIENCE if pool.size is None else len(seen) == pool.size
        ):
            return
        drawn = pool.draw(Chance(seed, index))
        if wanted.distinct:
            digest = blake2b(drawn.start + drawn.goal, digest_size=15).digest()
            if digest in seen or drawn.start == drawn.goal:
                repeats += 1
                continue
            seen.add(digest)
            repeats = 0
        yield drawn
