"""Puzzles at any distance: each disk on a random peg."""

from math import isqrt

from hanoi_service.datasets.sampling.chance import Chance
from hanoi_service.datasets.sampling.pool import Drawn, Pool, Wanted


def anywhere(wanted: Wanted) -> Pool:
    disks, pegs, goal = wanted.disks, wanted.pegs, wanted.goal

    def draw(chance: Chance) -> Drawn:
        if goal is not None:
            return Drawn(chance.position(disks, pegs), goal)
        if pegs == 3:
            both = chance.position(2 * disks, pegs)
            return Drawn(both[:disks], both[disks:])
        # Each new goal takes a search, so 1, 3, 5 and so on draws in a row share one.
        shared = Chance(chance.seed, isqrt(chance.index), b"goal")
        return Drawn(chance.position(disks, pegs), shared.position(disks, pegs))

    positions = pegs**disks
    return Pool(draw, (positions - 1) * (positions if goal is None else 1))
