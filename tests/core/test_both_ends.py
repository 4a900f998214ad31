import random

import pytest

from hanoi_service.core.solution import TableSolution, walk
from hanoi_service.core.solvers import Solver, both_ends, breadth_first
from hanoi_service.solving.hints import hint_for
from tests import oracles
from tests.letters import letters, moves, puzzle

PLENTY = 10**9


def route(start, goal, small=8):
    posed = puzzle(start, goal, 4)
    return moves(TableSolution(posed, both_ends.search(posed, PLENTY, small=small).moves))


def pairs(disks, count):
    """Random ones, and those near towers, which have the most ties."""
    chance = random.Random(disks)
    for _ in range(count):
        scattered = chance.choice([1, disks // 2, disks - 1, disks - 1])
        yield [
            "".join(chance.choices("ABCD", k=scattered)).ljust(disks, peg)
            for peg in chance.sample("ABCD", 2)
        ]


@pytest.mark.parametrize("disks", [5, 6])
def test_routes_are_the_first_shortest(disks):
    for start, goal in pairs(disks, 8):
        assert route(start, goal, small=4) == oracles.first_shortest(start, goal, 4)


@pytest.mark.parametrize(("disks", "small"), [(7, 4), (8, 5), (9, 4), (9, 8), (10, 4)])
def test_routes_across_many_gates_are_those_of_a_plain_search(disks, small):
    for start, goal in pairs(disks, 6):
        posed = puzzle(start, goal, 4)
        plain = list(walk(posed, breadth_first.search(4, posed.goal).to_goal))
        assert both_ends.search(posed, PLENTY, small=small).moves == plain


@pytest.mark.slow
@pytest.mark.parametrize(("disks", "count"), [(9, 41), (12, 81), (16, 161), (19, 257)])
def test_towers_take_the_frame_stewart_number(disks, count):
    """OEIS A007664. The last does not fit in a byte."""
    found = route("B" * disks, "C" * disks)
    assert (len(found), oracles.replay("B" * disks, found)[-1]) == (count, "C" * disks)


def test_the_way_back_is_as_long():
    for start, goal in pairs(14, 4):
        there, back = route(start, goal), route(goal, start)
        assert len(there) == len(back)
        assert (oracles.replay(start, there)[-1], oracles.replay(goal, back)[-1]) == (goal, start)


def test_one_large_move_may_be_all():
    assert route("CDCDA", "CDCDB", small=4) == [(5, "A", "B")]


def test_a_search_stops_at_its_budget_and_reports_as_it_goes():
    posed, reports = puzzle("B" * 16, "C" * 16, 4), []
    found = both_ends.search(posed, 3 * 10**6, lambda *report: reports.append(report))
    assert found.moves is None
    assert reports == sorted(reports)
    assert 0 < reports[-1][0] == found.at_least < 161
    assert 2 * 10**6 < reports[-1][1] <= 3 * 10**6


def test_a_route_is_searched_for_once_and_a_hint_never_is():
    start, goal, reports = "CDCDCDCDCDCDCDBA", "CDCDCDCDCDCDCDDB", []
    solver = Solver(progress=lambda *report: reports.append(report))
    assert hint_for(solver, puzzle(start, goal, 4)).count is None
    assert not reports
    found, searched = solver.route(puzzle(start, goal, 4)), len(reports)
    assert solver.route(puzzle(start + "AB", goal + "AB", 4)) == found
    assert len(reports) == searched > 0
    played = [(disk, *letters(pegs)) for disk, *pegs in found.moves]
    assert oracles.replay(start, played)[-1] == goal
