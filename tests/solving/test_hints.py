import random

import pytest

from hanoi_service.solving.hints import hint_for
from hanoi_service.writing.names import position_named
from tests import oracles
from tests.letters import SOLVER, puzzle


@pytest.mark.parametrize(
    ("pegs", "allowed"),
    [*[(3, allowed) for allowed in oracles.CONNECTED], (4, None), (4, "AB,BC,CD,DA,CB")],
)
def test_every_option_has_its_true_distance(pegs, allowed):
    positions = oracles.all_positions(4, pegs)
    goal = random.Random(allowed or "").choice(positions)
    distances = oracles.distances_to(goal, pegs, allowed)
    for start in positions:
        hint = hint_for(SOLVER, puzzle(start, goal, pegs, allowed))
        distance, best, options = hint.count, hint.best, hint.options
        onward = [oracles.play(start, move) for move in oracles.legal_moves(start, pegs, allowed)]
        assert distance == distances[start]
        assert [(o.pos, o.count, o.best) for o in options] == [
            (reached, distances[reached], distances[reached] < distance) for reached in onward
        ]
        assert best in ([(1, o.disk, o.from_, o.to) for o in options if o.best] or [None])


@pytest.mark.parametrize(("pegs", "disks", "count"), [(4, 20, 289), (5, 20, 111), (9, 12, 31)])
def test_hints_lead_past_the_reach_of_the_search(pegs, disks, count):
    rng, playing = random.Random(pegs), puzzle("A" * disks, "D" * disks, pegs)
    for left in range(count, 0, -1):
        hint = hint_for(SOLVER, playing)
        assert hint.count == left
        chosen = rng.choice([option for option in hint.options if option.best])
        playing = playing.starting_at(position_named(chosen.pos))
    assert playing.start == playing.goal


def test_the_mirror_image_of_the_best_move_is_best_too():
    options = hint_for(SOLVER, puzzle("A" * 21, "D" * 21, 4)).options
    best = {option.pos[0]: option.best for option in options}
    assert best["B"] and best["C"]
