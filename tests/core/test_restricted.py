import random
from collections import Counter
from functools import cache

import pytest

from hanoi_service.core.solvers.restricted import RestrictedSolution
from tests import oracles
from tests.letters import letters, moves, position, puzzle, solve

CYCLIC, ADJACENT = "AB,BC,CA", "AB,BA,BC,CB"
every_set_of_moves = pytest.mark.parametrize("allowed", oracles.CONNECTED)


def by_the_documented_rule(allowed):
    @cache
    def route(start, goal):
        if start == goal:
            return []
        disk, a, b, s, g = len(start), start[-1], goal[-1], start[:-1], goal[:-1]
        if a == b:
            return route(s, g)
        (c,) = set("ABC") - {a, b}
        on = {peg: peg * (disk - 1) for peg in "ABC"}
        ways = []
        if a + b in allowed:
            ways.append([*route(s, on[c]), (disk, a, b), *route(on[c], g)])
        if a + c in allowed and c + b in allowed:
            back = route(on[b], on[a])
            ways.append([*route(s, on[b]), (disk, a, c), *back, (disk, c, b), *route(on[a], g)])
        return min(ways, key=len)

    return route


@pytest.mark.slow
@every_set_of_moves
def test_every_pair_of_positions_gets_the_documented_route_which_is_shortest(allowed):
    route = by_the_documented_rule(allowed)
    for goal in oracles.all_positions(4):
        for start, distance in oracles.distances_to(goal, 3, allowed).items():
            solution = RestrictedSolution(puzzle(start, goal, 3, allowed))
            assert solution.count == distance
            assert moves(solution) == route(start, goal)


@every_set_of_moves
def test_every_question_agrees_with_a_replay(allowed):
    rng, positions = random.Random(allowed), oracles.all_positions(5)
    pairs = [rng.sample(positions, 2) for _ in range(4)]
    for start, goal in [*pairs, ("AAAAA", "CCCCC"), ("BBBBA", "CCCCA"), ("ABCAB", "ABCAB")]:
        solution = RestrictedSolution(puzzle(start, goal, 3, allowed))
        route = moves(solution)
        passed = oracles.replay(start, route)
        assert passed[-1] == goal and all(a + b in allowed for _, a, b in route)
        for after, reached in enumerate(passed):
            assert letters(solution.position(after)) == reached
            stop = min(after + 7, solution.count)
            assert moves(solution, after, stop, size=rng.choice([1, 4, 64])) == route[after:stop]
        located = {other: solution.locate(position(other)) for other in positions}
        assert located == dict.fromkeys(positions) | {at: n for n, at in enumerate(passed)}
        tally = Counter(disk for disk, _, _ in route)
        assert solution.per_disk() == [tally[disk] for disk in range(1, 6)]
        made = 0
        for smallest, largest, *pegs, length in solution.plan():
            before, after = passed[made], passed[made := made + length]
            source, target = (peg * (largest - smallest + 1) for peg in letters(pegs))
            assert before[smallest - 1 : largest] == source
            assert after == before[: smallest - 1] + target + before[largest:]
        assert made == solution.count


@pytest.mark.slow
@every_set_of_moves
def test_a_thousand_disks(allowed):
    """No move leads more than one closer, and the solution's own do: so counts are distances."""
    rng = random.Random(allowed)
    start, goal = ("".join(rng.choices("ABC", k=1000)) for _ in range(2))
    solution = solve(start, goal, 3, allowed)
    first = rng.randrange(solution.count - 300)
    here = letters(solution.position(first))
    there = oracles.replay(here, moves(solution, first, first + 300))[-1]
    assert solution.locate(position(there)) == first + 300
    onward = (oracles.play(there, move) for move in oracles.legal_moves(there, 3, allowed))
    assert min(solve(at, goal, 3, allowed).count for at in onward) == solution.count - first - 301
    assert sum(solution.per_disk()) == sum(p[-1] for p in solution.plan()) == solution.count


@every_set_of_moves
def test_a_tall_tower_gains_nothing_by_any_first_move(allowed):
    for source, target in ("AB", "BA", "AC", "CA", "BC", "CB"):
        start, goal = source * 200, target * 200
        onward = (oracles.play(start, move) for move in oracles.legal_moves(start, 3, allowed))
        shortest = min(solve(at, goal, 3, allowed).count for at in onward)
        assert solve(start, goal, 3, allowed).count == shortest + 1


def test_known_counts():
    """From OEIS A005665 and A024023."""
    counts = [solve("A" * disks, "B" * disks, 3, CYCLIC).count for disks in (1, 2, 3, 4, 30)]
    assert counts == [1, 5, 15, 43, 9807567290367]
    for disks in (0, 1, 28, 1000, 1001, 10_000):
        assert solve("A" * disks, "C" * disks, 3, ADJACENT).count == 3**disks - 1
