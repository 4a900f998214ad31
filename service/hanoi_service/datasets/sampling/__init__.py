"""Random puzzles. A seed must give the same ones in every release.

So nothing here may change what it draws, and each draw depends only on its seed and index, on true
distances and on the moves of solutions, which are promised too.
"""

from hanoi_service.core.puzzle import CLASSIC, Position, is_tower
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets.sampling import classic, tabled, walked
from hanoi_service.datasets.sampling.pool import Chance, Drawn, Pool, Wanted, anywhere, solved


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
