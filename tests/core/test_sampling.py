from collections import Counter
from itertools import islice

import pytest

from hanoi_service.core.sampling import Wanted, draws, pool_of, solved, tabled
from tests import oracles
from tests.letters import SOLVER, letters, position, rules


def wanted(disks, goal, distances=None, pegs=3, allowed=None, distinct=False):
    span = distances and range(distances[0], distances[1] + 1)
    return Wanted(disks, pegs, rules(allowed, pegs), goal and position(goal), span, distinct)


def drawn(kind, size, seed=1):
    return list(islice(draws(kind, pool_of(kind, SOLVER), seed), size))


def ends(puzzles):
    return [(letters(puzzle.start), letters(puzzle.goal)) for puzzle in puzzles]


def by_search(disks, goal, distances=None, pegs=3, allowed=None):
    least, most = distances or (0, pegs**disks)
    return {
        (start, end): distance
        for end in ([goal] if goal else oracles.all_positions(disks, pegs))
        for start, distance in oracles.distances_to(end, pegs, allowed).items()
        if least <= distance <= most
    }


LISTED = [
    (3, "CCC"),
    (2, None),
    (3, "DAB", None, 4),
    (2, None, None, 4),
    (4, "BBBB", (11, 11)),
    (4, "AAAA", (3, 12)),
    (3, None, (5, 5)),
    (3, None, (0, 2)),
    (4, None, (14, 99)),
    (4, "ABCA", (4, 9)),
    (4, "CCCC", (5, 40), 3, "AB,BC,CA"),
    (7, "ABCCCCC", (0, 9), 3, "AB,BC,CA"),
    (3, None, (20, 26), 3, "AB,BA,BC,CB"),
    (3, None, (5, 5), 4),
    (2, None, (3, 4), 4, "AB,BC,CD,DA"),
    (6, "DDDDDD", (2, 4), 4),
]


@pytest.mark.parametrize("kind", LISTED, ids=str)
def test_draws_are_even(kind):
    possible = by_search(*kind)
    puzzles = drawn(wanted(*kind), 25 * len(possible))
    tally = Counter(ends(puzzles))
    assert set(tally) == set(possible)
    chi_square = sum((count - 25) ** 2 / 25 for count in tally.values())
    assert chi_square < len(possible) + 5 * (2 * len(possible)) ** 0.5
    for pair, puzzle in zip(ends(puzzles), puzzles, strict=True):
        assert puzzle.distance in (None, possible[pair])


@pytest.mark.parametrize("kind", LISTED, ids=str)
def test_distinct_draws_give_each_unsolved_puzzle_once(kind):
    unsolved = sorted(pair for pair, distance in by_search(*kind).items() if distance)
    distinct = wanted(*kind)._replace(distinct=True)
    assert pool_of(distinct, SOLVER).size == len(unsolved)
    assert sorted(ends(drawn(distinct, 10**6))) == unsolved


@pytest.mark.parametrize("disks", range(6))
@pytest.mark.parametrize("peg", ["B", None])
def test_classic_puzzles_are_counted_in_every_range(disks, peg):
    goal = peg and peg * disks
    lengths = Counter(by_search(disks, goal).values())
    for least in range(2**disks):
        for most in range(least, 2**disks + 2):
            kind = Wanted(disks, 3, rules(None), peg and position(goal), range(least, most + 1))
            assert pool_of(kind, SOLVER).size == sum(lengths[n] for n in range(least, most + 1))


@pytest.mark.parametrize("goal", ["C" * 200, None])
@pytest.mark.parametrize("distances", [(1, 3), (3**100, 3**100 + 1), (2**200 - 2, 2**201)])
def test_classic_distances_are_exact_at_any_size(goal, distances):
    kind = wanted(200, goal, distances)
    for start, end, *_ in drawn(kind, 20):
        assert SOLVER.distance(kind.puzzle(start, end)) in kind.distances


@pytest.mark.parametrize(
    "kind",
    [
        (5, "CCCCC", (30, 90), 3, "AB,BC,CA"),
        (5, "ABCAB", (19, 19)),
        (4, "DDDD", (6, 6), 4),
        (5, None, (7, 9), 3, "AB,BC,CA,AC"),
        (4, None, (78, 99), 3, "AB,BA,BC,CB"),
        (4, None, (3, 3), 4),
        (4, None, (9, 9), 4),
    ],
    ids=str,
)
def test_puzzles_that_are_not_listed_have_their_distance(kind, monkeypatch):
    monkeypatch.setattr(tabled, "MAX_POSITIONS", 4)
    monkeypatch.setattr(tabled, "MAX_PAIRED_POSITIONS", 4)
    possible, distinct = by_search(*kind), wanted(*kind)._replace(distinct=True)
    assert pool_of(distinct, SOLVER).size is None
    puzzles = drawn(distinct, 100)
    assert len(set(ends(puzzles))) == len(puzzles) >= min(len(possible), 100) / 3
    for pair, (start, goal, distance, beyond) in zip(ends(puzzles), puzzles, strict=True):
        assert distance == possible[pair]
        assert solved(SOLVER, distinct.puzzle(start, beyond or goal)).position(distance) == goal


def test_puzzles_in_a_row_share_a_goal_where_each_takes_a_search():
    puzzles = ends(drawn(wanted(6, None, None, 4), 25))
    assert list(Counter(goal for _, goal in puzzles).values()) == [1, 3, 5, 7, 9]
    assert len({start for start, _ in puzzles}) == 25
