from collections import Counter

import pytest

from hanoi_service.core import random_puzzles
from tests import oracles
from tests.letters import letters


def assert_even(draws, possible):
    tally = Counter(draws)
    assert set(tally) == set(possible)
    expected = len(draws) / len(possible)
    chi_square = sum((count - expected) ** 2 / expected for count in tally.values())
    assert chi_square < len(possible) + 5 * (2 * len(possible)) ** 0.5


def test_starts_are_even():
    draws = [letters(random_puzzles.to_tower(3, 2, 1, n).start) for n in range(5000)]
    assert_even(draws, oracles.all_positions(3))


def test_pairs_are_even():
    puzzles = [random_puzzles.between_any(2, 1, n) for n in range(8000)]
    assert_even([letters(start + goal) for _, start, goal in puzzles], oracles.all_positions(4))


@pytest.mark.parametrize("distance", range(16))
def test_starts_at_a_distance_are_even(distance):
    draws = [letters(random_puzzles.at_distance(4, 1, distance, 7, n).start) for n in range(1000)]
    distances = oracles.distances_to("BBBB")
    assert_even(draws, [start for start in distances if distances[start] == distance])
