"""The Gymnasium environment."""

import subprocess
import sys
from collections import defaultdict

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import hanoi_service as hanoi

NAME = "hanoi_service.gym:Hanoi-v0"


@pytest.mark.parametrize("puzzle", [{}, {"random_start": True}, {"pegs": 4, "rules": "cyclic"}])
def test_it_passes_gymnasiums_own_check(puzzle):
    check_env(gymnasium.make(NAME, disks=3, **puzzle).unwrapped)


def test_q_learning_finds_the_shortest_solution():
    env, random = gymnasium.make(NAME, disks=3, max_turns=200), np.random.default_rng(0)
    values = defaultdict(lambda: np.zeros(6))

    def episode(curiosity):
        state, done, turns = tuple(env.reset()[0]), False, 0
        while not done:
            explores = random.random() < curiosity or not values[state].any()
            action = random.integers(6) if explores else values[state].argmax()
            observation, reward, solved, truncated, _ = env.step(action)
            worth = reward + 0.8 * values[tuple(observation)].max()
            values[state][action] += 0.5 * (worth - values[state][action])
            state, done, turns = tuple(observation), solved or truncated, turns + 1
        return turns, reward

    for _ in range(400):
        episode(curiosity=0.3)
    assert episode(curiosity=0) == (7, 1)


def test_the_mask_marks_the_actions_that_change_the_position():
    env = gymnasium.make(NAME, disks=4, pegs=4, rules="adjacent", render_mode="ansi")
    env.action_space.seed(0)
    before, info = env.reset()
    for _ in range(300):
        action, mask = env.action_space.sample(), info["action_mask"]
        after, *_, info = env.step(action)
        assert mask[action] == (after != before).any()
        before = after
    pos = "".join("ABCD"[peg] for peg in after)
    assert env.render() == hanoi.Game(pos=pos, pegs=4).text


def test_running_out_of_turns_truncates():
    env = gymnasium.make(NAME, disks=2, max_turns=1)
    env.reset()
    assert env.step(0)[1:4] == (0, False, True)


def test_the_seed_draws_any_start_but_the_goal():
    env = gymnasium.make(NAME, disks=2, random_start=True)
    starts = [tuple(env.reset(seed=seed)[0]) for seed in [*range(100), 0]]
    assert starts[0] == starts[-1] and len(set(starts)) == 8 and (2, 2) not in starts


@pytest.mark.parametrize(("mode", "disks"), [("sync", 1), ("async", 1), ("sync", 64)])
def test_it_runs_as_a_vector(mode, disks):
    envs = gymnasium.make_vec(
        NAME, 2, mode, {"context": "spawn"} if mode == "async" else {}, disks=disks
    )
    envs.reset(seed=0)
    _, rewards, _, _, info = envs.step(np.array([2, 1]))
    assert info["remaining"][0] == 2**disks - 1 and rewards.tolist() == [0, disks == 1]
    assert envs.step(np.array([0, 0]))[0].shape == (2, disks)
    envs.close()


@pytest.mark.parametrize(
    "keywords",
    [
        {"disks": 0},
        {"pos": "CC"},
        {"pos": "AB", "random_start": True},
        {"pos": "ABCDE" * 4, "pegs": 5},
    ],
)
def test_a_puzzle_that_cannot_be_rewarded_as_asked_is_refused(keywords):
    with pytest.raises(hanoi.InputError):
        gymnasium.make(NAME, **keywords)


def test_the_library_does_not_import_gymnasium():
    program = (
        "import sys, hanoi_service as h; h.Game(disks=1); sys.exit('gymnasium' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_an_episode_may_start_anywhere_and_shows_its_mask():
    env = gymnasium.make(NAME, disks=3)
    observation, info = env.reset(options={"pos": "CBA"})
    assert (observation.tolist(), info["remaining"]) == ([2, 1, 0], hanoi.solve(pos="CBA").count)
    masks = env.get_wrapper_attr("action_masks")
    assert masks().dtype == bool and masks().tolist() == [0, 0, 1, 0, 1, 1]
    assert env.step(5)[4]["action_mask"].tolist() == masks().tolist() == [0, 1, 1, 1, 0, 0]
    assert env.reset()[0].tolist() == [0, 0, 0]
    for options in ({"pos": "CCC"}, {"pos": "AB"}, {"pos": "ABD"}, {"disks": 4}):
        with pytest.raises(hanoi.InputError):
            env.reset(options=options)
