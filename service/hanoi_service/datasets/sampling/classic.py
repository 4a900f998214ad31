"""Classic three-peg puzzles in a range of distances, counted and drawn evenly at any size.

The distance to a tower has a 1 for each disk that is off its aim (see `Gathering`). Between two
positions it is 1 plus the smaller of two sums of such numbers: the largest misplaced disk moves
once or twice. So the disks can be chosen from the largest down, like the digits of a number.

A sum's *slack* is how far it still lies below a bound, in units of the last digit. The digits to
come add less than 2, so only -1 (too large), 0, 1 and 2 (small enough) need telling apart. That
leaves few states, and the number of ways to finish from each is found once.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hanoi_service.core.puzzle import Position
from hanoi_service.datasets.sampling.pool import Chance, Drawn, Pool, Wanted
from hanoi_service.yielding import give_way


class _State(NamedTuple):
    apart: bool  # whether the largest misplaced disk has been chosen
    # The slacks of moving once and twice, within the greatest distance and below the least.
    within: tuple[int, int]
    below: tuple[int, int]


def exactly(wanted: Wanted, goal: Position, distance: int) -> Pool:
    """To a tower: the disks that are off their aim stand each on one of two pegs."""
    disks = wanted.disks

    def draw(chance: Chance) -> Drawn:
        aim, pegs = max(goal, default=0), bytearray()
        for bit, coin in zip(f"{distance:0{disks}b}", chance.octets(disks), strict=False):
            pegs.append((aim + 1 + coin % 2) % 3 if bit == "1" else aim)
            aim = _aim_after(aim, pegs[-1])
        return Drawn(bytes(pegs[::-1]), goal, distance)

    longest = 2**disks - 1
    return Pool(draw, 1 << distance.bit_count() if distance <= longest else 0, longest)


def in_range(wanted: Wanted) -> Pool:
    """To a tower or to any goal. The puzzles are numbered in the order of their choices."""
    disks, goal, longest = wanted.disks, wanted.goal, 2**wanted.disks - 1
    sides = 2 if goal is None else 1
    # The bounds of the sums, which between two positions leave out the largest disk's first move.
    least, most = (min(distance, longest + 1) - sides + 1 for distance in wanted.span)
    within, below = most >> disks, (least - 1) >> disks
    if goal is None:
        first = _State(False, (within, within), (below, below))
    else:
        first = _State(True, (within, -1), (below, -1))

    steps = []  # for each disk from the largest: the states, and where each choice leads from them
    states = {first}
    for bit in reversed(range(disks)):
        bits = most >> bit & 1, (least - 1) >> bit & 1
        steps.append({state: _after(state, *bits, sides) for state in states})
        states = set().union(*steps[-1].values())
        give_way()
    ways = [{state: int(_is_wanted(state, wanted.span[0])) for state in states}]
    for step in reversed(steps):
        ways.append({state: sum(map(ways[-1].__getitem__, step[state])) for state in step})
        give_way()
    size = ways.pop()[first]
    levels = list(zip(steps, reversed(ways), strict=True))

    def draw(chance: Chance) -> Drawn:
        rank, state, choices = chance.below(size), first, []
        for step, finishes in levels:
            choice, options = 0, step[state]
            while rank >= (passed := finishes[options[choice]]):
                rank -= passed
                choice += 1
            choices.append(choice)
            state = options[choice]
        if goal is None:
            return _pair(choices)
        target = max(goal, default=0)
        return Drawn(_placed(choices, target, (target + 1) % 3), goal)

    return Pool(draw, size, longest)


@cache
def _after(state: _State, most_bit: int, least_bit: int, sides: int) -> tuple[_State, ...]:
    """The state after each choice of a disk's place in the start, and in the goal if that is free.

    Until the two are apart, a place is a peg. Then 0 is the aim for moving once, 1 the aim for
    moving twice, which is always another peg, and 2 is neither.
    """
    states = []
    for places in product(range(3), repeat=sides):
        apart = state.apart or places[0] != places[1]
        if state.apart:
            digits = sides - places.count(0), sides - places.count(1)
        else:
            digits = 0, int(apart)
        within, below = (
            (_slack(once, bit, digits[0]), _slack(twice, bit, digits[1]))
            for (once, twice), bit in ((state.within, most_bit), (state.below, least_bit))
        )
        states.append(_State(apart, within, below))
    return tuple(states)


def _slack(before: int, bit: int, digit: int) -> int:
    return min(max(2 * before + bit - digit, -1), 2)


def _is_wanted(last: _State, least: int) -> bool:
    return max(last.within) >= 0 > max(last.below) if last.apart else least == 0


def _pair(choices: list[int]) -> Drawn:
    starts, goals = [choice // 3 for choice in choices], [choice % 3 for choice in choices]
    for index, (source, target) in enumerate(zip(starts, goals, strict=True)):
        if source != target:
            spare, smaller = 3 - source - target, index + 1
            return Drawn(
                _placed(starts[smaller:], spare, target) + bytes(starts[index::-1]),
                _placed(goals[smaller:], spare, source) + bytes(goals[index::-1]),
            )
    return Drawn(bytes(starts[::-1]), bytes(goals[::-1]))


def _placed(places: Sequence[int], once: int, twice: int) -> Position:
    """The pegs of disks whose places are given from the largest down, and its two aims."""
    pegs = bytearray()
    for place in places:
        pegs.append(peg := (once, twice, 3 - once - twice)[place])
        once, twice = _aim_after(once, peg), _aim_after(twice, peg)
    return bytes(pegs[::-1])


def _aim_after(aim: int, peg: int) -> int:
    """The next smaller disk's aim: the third peg, or the same one if the two are equal."""
    return -(aim + peg) % 3
