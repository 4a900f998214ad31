"""Choosing the way to draw a kind of puzzle: an even one, wherever there is one."""

from hanoi_service.core.puzzle import CLASSIC, Position, Rules, is_tower
from hanoi_service.core.solvers import Solver
from hanoi_service.datasets.sampling import classic, tabled, walked
from hanoi_service.datasets.sampling.anywhere import anywhere
from hanoi_service.datasets.sampling.chance import Chance
from hanoi_service.datasets.sampling.pool import Drawn, Pool, Wanted, solved


def pool_of(wanted: Wanted, solver: Solver) -> Pool:
    start, goal = wanted.start, wanted.goal
    if start is not None and goal is not None:
        return _one_puzzle(wanted, start, goal, solver)
    if start is not None:
        return _from_start(wanted, start, solver)
    if wanted.distances is None:
        # On more pegs, one table spares a search for each goal.
        listed = tabled.between_any(wanted, solver) if goal is None and wanted.pegs > 3 else None
        return listed or anywhere(wanted)
    if _is_counted(wanted):
        least, most = wanted.span
        if goal is not None and least == most:
            return classic.exactly(wanted, goal, least)
        return classic.in_range(wanted)
    if goal is None:
        return tabled.between_any(wanted, solver) or walked.between_any(wanted, solver)
    return tabled.to_goal(wanted, goal, solver) or walked.to_goal(wanted, goal, solver)


def counting_bytes(wanted: Wanted) -> int:
    """The most memory that `pool_of` takes and keeps, beside the solver's tables."""
    return classic.counting_bytes(wanted) if wanted.distances and _is_counted(wanted) else 0


def _is_counted(wanted: Wanted) -> bool:
    fixed = wanted.goal or wanted.start or b""
    return wanted.pegs == 3 and wanted.rules == CLASSIC and is_tower(fixed)


def _one_puzzle(wanted: Wanted, start: Position, goal: Position, solver: Solver) -> Pool:
    distance, (least, most) = solved(solver, wanted.puzzle(start, goal)).count, wanted.span
    return Pool(lambda _: Drawn(start, goal, distance), int(least <= distance <= most), distance)


def _from_start(wanted: Wanted, start: Position, solver: Solver) -> Pool:
    """Played backwards, these are the puzzles to one goal, and one search serves them all."""
    turned = Rules(frozenset((target, source) for source, target in wanted.rules.forbidden))
    backwards = wanted._replace(start=None, goal=start, rules=turned)
    pool = pool_of(backwards, solver)

    def draw(chance: Chance) -> Drawn:
        goal, _, distance, _ = pool.draw(chance)
        return Drawn(start, goal, distance or solved(solver, backwards.puzzle(goal, start)).count)

    return pool._replace(draw=draw)
