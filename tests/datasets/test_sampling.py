from collections import Counter
from itertools import islice
from random import Random

import pytest

from hanoi_service.datasets import sampling
from hanoi_service.datasets.sampling import draws, pool_of, split_of, tabled
from hanoi_service.datasets.sampling.pool import Wanted, solved
from hanoi_service.datasets.sampling.walked import Nearby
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


def goals_by_search(start, distances=None, pegs=3, allowed=None):
    """How far each position is from the start, by a search that goes forwards."""
    found, frontier = {start: 0}, [start]
    for here in frontier:
        for move in oracles.legal_moves(here, pegs, allowed):
            if (there := oracles.play(here, move)) not in found:
                found[there] = found[here] + 1
                frontier.append(there)
    least, most = distances or (0, len(found))
    return {goal: distance for goal, distance in found.items() if least <= distance <= most}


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


@pytest.mark.parametrize(
    "allowed", [None, "AB,BC,CA", "AB,BA,BC,CB", "AB,BC,CA,AC", "AB,BA,BC,CA,AC"]
)
def test_nearby_starts_have_their_true_distance_or_are_out_of_range(allowed):
    random = Random(allowed)
    for goal in "CCCCCCC", "ABCABBA":
        distances = oracles.distances_to(goal, 3, allowed)
        for start in random.sample(sorted(distances.keys() - {goal}), 150):
            puzzle = wanted(7, goal, None, 3, allowed).puzzle(position(start), position(goal))
            nearby = Nearby(puzzle, SOLVER)
            for disks in reversed(range(1, puzzle.disks_in_play)):
                smallest = "".join(random.choices("ABC", k=disks))
                true = distances[smallest + start[disks:]]
                least = true + random.choice([0, 0, 1, -1, 50, -50])
                most = least + random.choice([0, 1, 60])
                found = nearby.distance_within(position(smallest), least, most)
                assert found == (true if least <= true <= most else None)


@pytest.mark.parametrize("kind", [kind for kind in LISTED if kind[1]], ids=str)
def test_from_one_start_each_goal_in_range_is_drawn_once(kind):
    disks, start, *others = kind
    expected = {
        (start, goal): distance
        for goal, distance in goals_by_search(start, *others).items()
        if distance
    }
    from_start = wanted(disks, None, *others)._replace(start=position(start), distinct=True)
    puzzles = drawn(from_start, 10**6)
    assert len(puzzles) == len(expected)
    assert dict(zip(ends(puzzles), (one.distance for one in puzzles), strict=True)) == expected


@pytest.mark.parametrize("few", [0, 10**6])
def test_the_splits_share_out_the_draws(few, monkeypatch):
    monkeypatch.setattr(sampling, "_FEW_PUZZLES", few)
    for distinct in False, True:
        kind = wanted(6, "CCCCCC", distinct=distinct)
        both = drawn(kind, 500)
        for split in "train", "test":
            own = [one for one in both if split_of(one.start, one.goal) == split]
            assert drawn(kind._replace(split=split), len(own)) == own


def test_puzzles_in_a_row_share_a_goal_where_each_takes_a_search():
    puzzles = ends(drawn(wanted(6, None, None, 4), 25))
    assert list(Counter(goal for _, goal in puzzles).values()) == [1, 3, 5, 7, 9]
    assert len({start for start, _ in puzzles}) == 25
