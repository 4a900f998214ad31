import pickle
import random
from collections import Counter

import pytest

import hanoi_service as hanoi
from hanoi_service.core.puzzle import is_tower
from hanoi_service.core.solvers.breadth_first import position_of, state_of
from tests import oracles
from tests.letters import SOLVER, letters, moves, position, rules, solve

STAR = "AB,BA,AC,CA,AD,DA"


@pytest.mark.parametrize(
    ("pegs", "disks", "allowed"),
    [
        *[(4, 2, None), (4, 3, None), (4, 5, None), (5, 4, None), (6, 3, None), (7, 3, None)],
        *[(8, 3, None), (4, 4, STAR), (4, 4, "AB,BC,CD,DA"), (5, 3, "AB,BC,CA,CD,DE,EC,EB")],
    ],
)
def test_routes_are_shortest_and_ties_go_to_the_first_move(pegs, disks, allowed):
    positions = oracles.all_positions(disks, pegs)
    for goal in ["B" * disks, *random.Random(pegs).sample(positions, 2)]:
        for start in positions:
            if not allowed and is_tower(position(start)) and is_tower(position(goal)):
                continue
            solution = solve(start, goal, pegs, allowed)
            assert moves(solution, size=3) == oracles.first_shortest(start, goal, pegs, allowed)
            assert solution.count == oracles.distances_to(goal, pegs, allowed)[start]


@pytest.mark.parametrize(
    ("allowed", "target", "counts"),
    [
        ("AB,BA,BC,CB,CD,DC", "D", [3, 10, 19, 34, 57, 88, 123, 176, 253, 342]),
        ("AB,BC,CD,DA", "C", [2, 8, 18, 36, 66, 120, 210, 360, 618, 1052]),
    ],
    ids=["OEIS A160002", "OEIS A292764"],
)
def test_known_towers_under_other_rules(allowed, target, counts):
    assert [solve("A" * n, target * n, 4, allowed).count for n in range(1, 11)] == counts


@pytest.mark.parametrize(
    ("pegs", "goal", "allowed"),
    [
        *[(3, "BCAAC", allowed) for allowed in oracles.CONNECTED],
        *[(3, "", None), (4, "DBAB", None), (4, "CCAD", STAR)],
    ],
)
def test_a_table_holds_every_distance(pegs, goal, allowed):
    table = SOLVER.table(pegs, position(goal), rules(allowed, pegs))
    named = {letters(position_of(state, pegs, len(goal))): d for state, d in enumerate(table)}
    assert named == oracles.distances_to(goal, pegs, allowed)
    assert table[state_of(position(goal), pegs)] == 0


@pytest.mark.parametrize(("pegs", "disks"), [(3, 13), (4, 11), (9, 1)])
def test_there_is_no_table_past_2_to_the_20_positions_or_eight_pegs(pegs, disks):
    assert SOLVER.table(pegs, bytes(disks), rules(None)) is None


def test_every_question_agrees_with_a_replay():
    solution = solve("BACAD", "CCDAB", 4)
    route = moves(solution)
    positions = oracles.replay("BACAD", route)
    assert [letters(solution.position(after)) for after in range(len(positions))] == positions
    for other in oracles.all_positions(5, 4):
        expected = positions.index(other) if other in positions else None
        assert solution.locate(position(other)) == expected
    tally = Counter(disk for disk, _, _ in route)
    assert solution.per_disk() == [tally[disk] for disk in range(1, 6)]


@pytest.mark.parametrize(
    ("pegs", "disks", "allowed"),
    [(4, 10, STAR), (4, 15, None), (5, 8, None), (6, 7, None), (7, 7, None), (8, 6, None)],
)
def test_the_reach_counts_only_the_disks_in_play(pegs, disks, allowed):
    home = "C" * 50
    start, goal = "A" * (disks - 2) + "BA" + home, "D" * disks + home
    assert oracles.replay(start, moves(solve(start, goal, pegs, allowed)))[-1] == goal
    assert solve("B" + start, "C" + goal, pegs, allowed) is None


def test_a_pickle_leaves_the_table_behind():
    solution = hanoi.solve(pos="BACADAAABC", goal="CCDABBBDDA", pegs=4)
    pickled = pickle.dumps(solution)
    assert len(pickled) < 5000
    assert list(pickle.loads(pickled)) == list(solution)


def test_past_eight_pegs_there_is_no_search():
    assert solve("AB", "CD", 9) is None
    assert solve("AB", "AB", 26).count == 0
