from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from hanoi_service.datasets.sampling import split_of
from tests import oracles
from tests.letters import position


def side(start, goal):
    return split_of(position(start), position(goal))


def canonical(start, goal, pegs):
    """The first of all spellings of the puzzle, without its large disks that are home."""
    while start and start[-1] == goal[-1]:
        start, goal = start[:-1], goal[:-1]
    letters = "ABCDEFGH"[:pegs]
    renamings = (str.maketrans(letters, "".join(order)) for order in permutations(letters))
    return min((start.translate(names), goal.translate(names)) for names in renamings)


@pytest.mark.parametrize(("pegs", "most_disks"), [(3, 4), (4, 3), (5, 2)])
def test_puzzles_with_one_canonical_form_are_on_one_side(pegs, most_disks):
    sides = {}
    for disks in range(most_disks + 1):
        for start, goal in product(oracles.all_positions(disks, pegs), repeat=2):
            found = side(start, goal)
            assert (
                sides.setdefault(canonical(start, goal, pegs), found) == found == side(goal, start)
            )
    assert set(sides.values()) == {"train", "test"}


def test_a_large_puzzle_keeps_its_side_in_disguise():
    random, letters = Random(1), "ABCDEFGH"
    for _ in range(300):
        disks = random.randrange(400)
        start, goal, home = ("".join(random.choices(letters, k=disks)) for _ in range(3))
        names = str.maketrans(letters, "".join(random.sample(letters, 8)))
        assert side(start, goal) == side(*((end + home).translate(names) for end in (start, goal)))


@pytest.mark.parametrize(("pegs", "disks"), [*product([3], range(3, 10)), (4, 3), (4, 6), (5, 6)])
def test_about_a_tenth_are_for_testing(pegs, disks):
    sides = Counter(side(start, "A" * disks) for start in oracles.all_positions(disks, pegs))
    assert 0.07 < sides["test"] / sides.total() < 0.15


def test_a_puzzle_keeps_its_side_in_every_release():
    starts = oracles.all_positions(4, 3)
    assert (
        " ".join(sorted(start for start in starts if side(start, "CCCC") == "test"))
        == "AAAC AACA AACC ABAA ABBA BAAB BABB BBBC BBCB BBCC"
    )
    assert [disks for disks in range(40) if side("A" * disks, "C" * disks) == "test"] == [
        2,
        3,
        10,
        21,
        35,
        37,
        38,
    ]
