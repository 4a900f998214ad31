from collections import Counter
from itertools import accumulate, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles
from tests.letters import letters, moves, position, solve


@pytest.mark.slow
@pytest.mark.parametrize("disks", range(6))
def test_every_pair_of_positions_gets_a_legal_and_shortest_route(disks):
    for goal in oracles.all_positions(disks):
        for start, distance in oracles.distances_to(goal).items():
            solution = solve(start, goal)
            route = moves(solution)
            assert solution.count == len(route) == distance
            assert oracles.replay(start, route)[-1] == goal


@pytest.mark.slow
@pytest.mark.parametrize("disks", range(5))
def test_every_question_agrees_with_a_replay(disks):
    for goal in oracles.all_positions(disks):
        for start in oracles.all_positions(disks):
            solution = solve(start, goal)
            route = moves(solution)
            for after, reached in enumerate(oracles.replay(start, route)):
                assert letters(solution.position(after)) == reached
                assert solution.locate(position(reached)) == after
                assert moves(solution, after, size=2) == route[after:]
            tally = Counter(disk for disk, _, _ in route)
            assert solution.per_disk() == [tally[disk + 1] for disk in range(disks)]


def test_positions_off_the_route_are_not_located():
    solution = solve("CCAB", "AACC")
    on_route = oracles.replay("CCAB", moves(solution))
    for other in oracles.all_positions(4):
        assert (solution.locate(position(other)) is None) == (other not in on_route)


def test_a_tie_moves_the_largest_disk_once():
    ties = 0
    for goal in oracles.all_positions(4):
        for start in oracles.all_positions(4):
            if start[-1] != goal[-1]:
                (spare,) = set("ABC") - {start[-1], goal[-1]}
                to_spare = oracles.distances_to(spare * 3)
                once = to_spare[start[:3]] + 1 + to_spare[goal[:3]]
                twice = oracles.distances_to(goal[-1] * 3)[start[:3]] + 9
                twice += oracles.distances_to(start[-1] * 3)[goal[:3]]
                ties += once == twice
                assert solve(start, goal).per_disk()[-1] == (1 if once <= twice else 2)
    assert ties


@pytest.mark.parametrize("pegs", list(permutations("ABC")))
def test_towers_move_as_in_the_recursion(pegs):
    assert moves(solve(pegs[0] * 13, pegs[1] * 13)) == oracles.recursive(13, *pegs)


@pytest.mark.parametrize("disks", range(12))
def test_towers_move_as_the_two_rules_say(disks):
    assert moves(solve("A" * disks, "C" * disks)) == oracles.two_rules(disks)


@given(st.sampled_from([64, 65, 1000]), st.data())
def test_far_windows_of_a_tower(disks, data):
    landmark = data.draw(st.integers(0, 2**disks) | st.integers(5, disks).map(lambda n: 2**n))
    start = min(max(landmark - 10, 0), 2**disks - 21)
    expected = [oracles.nth_move(disks, start + n) for n in range(1, 21)]
    assert moves(solve("A" * disks, "C" * disks), start, start + 20) == expected


@given(st.sampled_from([20, 64, 1000]), st.randoms(use_true_random=True))
def test_the_joins_of_a_long_solution_are_legal_and_bring_the_goal_closer(disks, random):
    start, goal = ("".join(random.choices("ABC", k=disks)) for _ in range(2))
    solution = solve(start, goal)
    join = random.choice([0, *accumulate(piece[-1] for piece in solution.plan())])
    first, stop = max(join - 5, 0), min(join + 5, solution.count)
    reached = oracles.replay(letters(solution.position(first)), moves(solution, first, stop))[-1]
    assert reached == letters(solution.position(stop))
    assert solve(reached, goal).count == solution.count - stop
    assert solution.locate(position(reached)) == stop
    assert sum(solution.per_disk()) == solution.count
