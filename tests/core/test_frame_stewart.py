import random
from collections import Counter
from itertools import permutations
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_service.core.solvers.frame_stewart import from_midway
from tests import oracles
from tests.letters import letters, moves, position, puzzle, solve


def towers(disks, pegs):
    return solve("A" * disks, ascii_uppercase[pegs - 1] * disks, pegs)


def by_the_documented_rule(disks, source, target, spares, counts):
    if len(disks) == 1:
        return [(disks[0], source, target)]
    pegs = len(spares) + 2
    if pegs == 3:
        moves = oracles.recursive(len(disks), source, target, spares)
        return [(disks[disk - 1], a, b) for disk, a, b in moves]
    splits = range(1, len(disks))
    k = min(splits, key=lambda k: 2 * counts[pegs][k] + counts[pegs - 1][len(disks) - k])
    return [
        *by_the_documented_rule(disks[:k], source, spares[0], target + spares[1:], counts),
        *by_the_documented_rule(disks[k:], source, target, spares[1:], counts),
        *by_the_documented_rule(disks[:k], spares[0], target, source + spares[1:], counts),
    ]


@pytest.mark.parametrize("pegs", [4, 5, 6, 8, 13, 26])
def test_the_closed_form_is_the_best_split(pegs):
    counts = [towers(disks, pegs).count for disks in range(151)]
    assert counts == oracles.frame_stewart_counts(150, pegs)


@pytest.mark.parametrize(("pegs", "most"), [(4, 7), (5, 5), (6, 5), (8, 4)])
def test_small_counts_are_shortest(pegs, most):
    for disks in range(most + 1):
        goal = ascii_uppercase[pegs - 1] * disks
        assert towers(disks, pegs).count == oracles.distances_to(goal, pegs)["A" * disks]


def test_known_counts():
    """From OEIS A007664 and the sample of UVa 10254."""
    assert [towers(disks, 4).count for disks in (15, 64)] == [129, 18433]


@pytest.mark.parametrize("pegs", [4, 5, 7, 26])
@pytest.mark.parametrize("disks", [1, 2, 3, 4, 7, 12, 31, 55])
def test_every_question_agrees_with_a_replay_of_the_documented_rule(pegs, disks):
    counts = {p: oracles.frame_stewart_counts(disks, p) for p in range(3, pegs + 1)}
    spares = "AD" + ascii_uppercase[4:pegs]
    route = by_the_documented_rule(range(1, disks + 1), "C", "B", spares, counts)
    solution = solve("C" * disks, "B" * disks, pegs)
    assert moves(solution) == moves(solution, size=4) == route
    positions = oracles.replay("C" * disks, route)
    assert positions[-1] == "B" * disks
    for after, reached in enumerate(positions):
        assert letters(solution.position(after)) == reached
        assert solution.locate(position(reached)) == after
    tally = Counter(disk for disk, _, _ in route)
    assert solution.per_disk() == [tally[disk + 1] for disk in range(disks)]


def test_the_split_rule_never_changes():
    """Clients keep page links."""
    written = " ".join(f"{disk}{a}{b}" for disk, a, b in moves(towers(5, 4)))
    assert written == "1AD 2AB 1DB 3AD 4AC 3DC 5AD 3CA 4CD 3AD 1BA 2BD 1AD"


def test_positions_off_the_route_are_not_located():
    solution = towers(5, 4)
    on_route = oracles.replay("AAAAA", moves(solution))
    for other in oracles.all_positions(5, 4):
        assert (solution.locate(position(other)) is None) == (other not in on_route)


@given(st.sampled_from([4, 5, 8, 26]), st.sampled_from([500, 1000]), st.data())
def test_far_windows_lead_from_one_position_to_the_next(pegs, disks, data):
    solution = towers(disks, pegs)
    start = data.draw(st.integers(0, solution.count - 1100))
    window = moves(solution, start, start + 1100)
    reached = oracles.replay(letters(solution.position(start)), window)[-1]
    assert reached == letters(solution.position(start + 1100))
    assert solution.locate(position(reached)) == start + 1100


def ways_to_d(disks, pegs):
    """The documented rule's moves and positions, for every order of the other pegs."""
    counts = {p: oracles.frame_stewart_counts(disks, p) for p in range(3, pegs + 1)}
    for source, *spares in permutations(ascii_uppercase[:pegs].replace("D", "")):
        route = by_the_documented_rule(range(1, disks + 1), source, "D", "".join(spares), counts)
        yield route, oracles.replay(source * disks, route)


@pytest.mark.parametrize(("pegs", "disks"), [(4, 6), (4, 17), (5, 5), (5, 13), (6, 8)])
def test_a_position_on_a_way_gets_the_rest_of_the_first_such_way(pegs, disks):
    rests = {}
    for route, positions in ways_to_d(disks, pegs):
        for made, reached in enumerate(positions[:-1]):
            rests.setdefault(reached, route[made:])
    for start, rest in rests.items():
        solution = from_midway(puzzle(start + "AB", "D" * disks + "AB", pegs))
        assert moves(solution, size=8) == rest
        tally = Counter(disk for disk, _, _ in rest)
        assert solution.per_disk() == [tally[disk + 1] for disk in range(disks + 2)]
        half = len(rest) // 2
        reached = oracles.replay(start + "AB", rest[:half])[-1]
        assert letters(solution.position(half)) == reached
        assert solution.locate(position(reached)) == half
        assert solution.proven_shortest == (pegs == 4)


@pytest.mark.parametrize(("pegs", "disks"), [(4, 7), (5, 5)])
def test_only_positions_on_a_way_are_taken_for_it_and_their_rest_is_shortest(pegs, disks):
    goal = "D" * disks
    heights = range(1, disks + 1) if pegs == 4 else [disks]
    on_a_way = {
        reached.ljust(disks, "D")
        for height in heights
        for _, positions in ways_to_d(height, pegs)
        for reached in positions
    }
    for start, distance in oracles.distances_to(goal, pegs).items():
        solution = from_midway(puzzle(start, goal, pegs))
        assert (solution and solution.count) == (distance if start in on_a_way else None)


@pytest.mark.parametrize("pegs", [4, 5, 9, 26])
def test_far_positions_of_a_thousand_disks_are_known_under_other_names(pegs):
    rng, whole = random.Random(pegs), towers(1000, pegs)
    for made in (1, rng.randrange(whole.count // 2), whole.count // 2 + 9):
        names = bytes(rng.sample(range(pegs), pegs)).ljust(256)
        start, goal = (letters(whole.position(n).translate(names)) for n in (made, whole.count))
        rest = solve(start, goal, pegs)
        assert rest.count == whole.count - made == sum(rest.per_disk())
        assert oracles.replay(start, moves(rest, 0, 50))[-1] == letters(rest.position(50))


def test_what_came_before_the_start_is_not_located():
    assert solve("B" + "A" * 19, "D" * 20, 4).locate(position("A" * 20)) is None
