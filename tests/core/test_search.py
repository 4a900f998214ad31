import random
from collections import Counter

import pytest

from hanoi_service.core.puzzle import is_tower
from hanoi_service.core.solvers import Solver, search
from tests import oracles
from tests.letters import letters, moves, position, puzzle, solve


def first_of_the_shortest(start, goal, pegs):
    distances, route = oracles.distances_to(goal, pegs), []
    while start != goal:
        legal = oracles.legal_moves(start, pegs)
        route.append(min(legal, key=lambda move: distances[oracles.play(start, move)]))
        start = oracles.play(start, route[-1])
    return route


@pytest.mark.parametrize(
    ("pegs", "disks"), [(4, 2), (4, 3), (4, 5), (5, 4), (6, 3), (7, 3), (8, 3)]
)
def test_routes_are_shortest_and_ties_go_to_the_first_move(pegs, disks):
    positions = oracles.all_positions(disks, pegs)
    for goal in random.Random(pegs).sample(positions, 3):
        for start in positions:
            if is_tower(position(start)) and is_tower(position(goal)):
                continue
            solution = solve(start, goal, pegs)
            assert moves(solution, size=3) == first_of_the_shortest(start, goal, pegs)
            assert solution.count == oracles.distances_to(goal, pegs)[start]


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


@pytest.mark.parametrize(("pegs", "disks"), [(4, 10), (5, 8), (6, 7), (7, 7), (8, 6)])
def test_the_reach_ends_at_2_to_the_20_positions_of_the_disks_in_play(pegs, disks):
    home = "C" * 50
    start, goal = "B" + "A" * (disks - 1) + home, "D" * disks + home
    assert oracles.replay(start, moves(solve(start, goal, pegs)))[-1] == goal
    assert solve("B" + start, "D" + goal, pegs) is None


def test_past_eight_pegs_only_a_solved_puzzle_is_in_reach():
    assert solve("AB", "CC", 9) is None
    assert solve("AB", "AB", 26).count == 0


class CountingSlot:
    taken = 0

    def __enter__(self):
        self.taken += 1

    def __exit__(self, *exception):
        pass


def test_one_search_serves_a_goal_until_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(search, "CACHE_BYTES", 150_000)
    solver = Solver(slot := CountingSlot())
    for start in ("BAAAAAAA", "CAAABAAB", "CAAABAAD"):
        solver.solve(puzzle(start, "D" * 8, 4))
    assert slot.taken == 1
    for goal in "BCD":
        solver.solve(puzzle("BAAAAAAA", goal * 8, 4))
    assert slot.taken == 4
