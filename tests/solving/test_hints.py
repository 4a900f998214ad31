import random

import pytest

from hanoi_service.solving.hints import hint
from tests import oracles
from tests.letters import SOLVER, letters, puzzle


@pytest.mark.parametrize(
    ("pegs", "allowed"),
    [*[(3, allowed) for allowed in oracles.CONNECTED], (4, None), (4, "AB,BC,CD,DA,CB")],
)
def test_every_option_has_its_true_distance(pegs, allowed):
    positions = oracles.all_positions(4, pegs)
    goal = random.Random(allowed or "").choice(positions)
    distances = oracles.distances_to(goal, pegs, allowed)
    for start in positions:
        distance, best, options = hint(SOLVER, puzzle(start, goal, pegs, allowed))
        onward = [oracles.play(start, move) for move in oracles.legal_moves(start, pegs, allowed)]
        assert distance == distances[start]
        assert [(letters(o.position), o.distance, o.best) for o in options] == [
            (reached, distances[reached], distances[reached] < distance) for reached in onward
        ]
        assert best in ([option.move for option in options if option.best] or [None])


@pytest.mark.parametrize(("pegs", "disks", "count"), [(4, 20, 289), (5, 20, 111), (9, 12, 31)])
def test_hints_lead_past_the_reach_of_the_search(pegs, disks, count):
    rng, playing = random.Random(pegs), puzzle("A" * disks, "D" * disks, pegs)
    for left in range(count, 0, -1):
        distance, _, options = hint(SOLVER, playing)
        assert distance == left
        chosen = rng.choice([option for option in options if option.best])
        playing = playing.starting_at(chosen.position)
    assert playing.start == playing.goal


def test_the_mirror_image_of_the_best_move_is_best_too():
    options = hint(SOLVER, puzzle("A" * 21, "D" * 21, 4)).options
    best = {letters(option.position)[0]: option.best for option in options}
    assert best["B"] and best["C"]
