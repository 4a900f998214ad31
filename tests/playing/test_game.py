"""A game, against a slow player that shares nothing with it."""

import copy
import pickle
from itertools import permutations
from random import Random

import pytest

import hanoi_service as hanoi

PUZZLES = [
    {"disks": 3},
    {"pos": "BCAAB", "goal": "CABAB"},
    {"disks": 3, "rules": "cyclic"},
    {"pos": "DBAC", "pegs": 4, "to": "C"},
]


def piles_of(pos, pegs):
    disks = range(len(pos), 0, -1)
    return {peg: [disk for disk in disks if pos[disk - 1] == peg] for peg in "ABCD"[:pegs]}


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_random_play_agrees_with_hints_and_with_the_transcript(puzzle):
    random, game, chat = Random(1), hanoi.Game(**puzzle, max_turns=60), []
    pegs = game.puzzle.pegs
    while not game.done:
        hint = hanoi.hint(**puzzle | {"pos": game.pos})
        options = {(option.from_, option.to): option for option in hint.options}
        assert game.legal_moves == [(option.disk, *pair) for pair, option in options.items()]
        pair = random.choice([*permutations("ABCD"[:pegs], 2), ("A", "A"), ("no", "idea")])
        chat.append({"role": "assistant", "content": "I choose [{} {}]".format(*pair)})
        before, step, option = game.pos, game.step(chat[-1]["content"]), options.get(pair)
        assert step.legal == (pair in options) == (step.error is None)
        assert (step.pos, step.remaining) == (
            (option.pos, option.count) if option else (before, hint.count)
        )
        assert step.gain == hint.count - step.remaining
        assert step.stacks == piles_of(step.pos, pegs)
        assert step.text == "\n".join(f"{peg}: {pile}" for peg, pile in step.stacks.items())
    verdict = game.verdict()
    assert verdict == hanoi.verify(chat, **puzzle, turns="all")
    assert (verdict.length, verdict.pos, verdict.score) == (len(chat), game.pos, step.reward)


def test_the_reward_comes_at_the_end_and_counts_every_turn():
    game = hanoi.Game(disks=2)
    steps = [game.step(action) for action in ("A A", "A B", "A C", "?", "B C")]
    assert [(step.reward, step.done) for step in steps] == [(0, False)] * 4 + [(3 / 5, True)]
    with pytest.raises(hanoi.InputError, match="over"):
        game.step("C A")


def test_undo_takes_back_any_turn():
    game = hanoi.Game(disks=2, max_turns=2)
    game.step("A B")
    assert game.step("A B").done
    assert (game.undo().pos, game.done, game.turns) == ("BA", False, 1)
    assert (game.undo().text, game.remaining) == ("A: [2, 1]\nB: []\nC: []", 3)
    with pytest.raises(hanoi.InputError, match="none to undo"):
        game.undo()


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_plays_on_alone(twin):
    game = hanoi.Game(disks=3, pegs=4)
    step = game.step("A B")
    other = twin(game)
    assert twin(step) == step
    assert other.step("A C").text == "A: [3]\nB: [1]\nC: [2]\nD: []"
    assert (game.step("A D").pos, game.turns, other.verdict().pos) == ("BDA", 2, "BCA")


@pytest.mark.parametrize(
    "names", [{}, {"peg_names": "C,B,A", "disk_names": "2,1,0"}, {"notation": "triple"}], ids=str
)
def test_every_move_that_is_handed_out_is_taken_back(names):
    hint = hanoi.hint(disks=3)
    moves = [
        hint.best,
        hint.options[1],
        hanoi.solve(disks=3)[0],
        hanoi.Game(disks=3).legal_moves[1],
    ]
    for move in moves + [move.to_dict() for move in moves if "peg_names" not in names]:
        assert hanoi.Game(disks=3, **names).step(move).played == (1, "A", "C"), move


def test_a_row_is_played_in_its_own_names():
    names = {"peg_names": "left,middle,right", "disk_names": "s,m", "notation": "list"}
    row = next(hanoi.puzzles(disks=2, from_="A", include=["prompt"], **names))
    for game in (hanoi.Game(row), hanoi.Game(**row)):
        assert "Peg left: m, s" in game.prompt
        assert game.step("[left middle]").text == "left: [m]\nmiddle: [s]\nright: []"
        assert not game.step(game.prompt).legal


def test_the_first_number_that_decides_the_peg_base_holds_for_the_game():
    game = hanoi.Game(disks=3)
    assert game.step([1, 2]).error.reason == "ambiguous"
    assert [game.step(pair).pos for pair in ([0, 2], [0, 1], [2, 1])] == ["CAA", "CBA", "BBA"]
    assert game.step([1, 3]).error.reason == "unknown-peg"
    game.reset()
    assert game.step([1, 3]).pos == "CAA"
    game.undo()
    assert game.step([0, 1]).pos == "BAA"


def test_distances_that_are_out_of_reach_are_none():
    game = hanoi.Game(pos="ABCDE" * 4, pegs=5)
    step = game.step("A B")
    assert (step.legal, step.remaining, step.gain, step.reward) == (True, None, None, 0)


def test_the_verdict_is_that_of_the_transcript_wherever_the_peg_base_shows():
    for actions in permutations(["1 2", "1 3", "2 3", "0 1", "A B"], 3):
        game, pair = hanoi.Game(disks=2), []
        game.step("0 2")
        game.undo()
        for action in actions:
            pair[:] = action.split()
            game.step(pair)
        assert game.verdict() == hanoi.verify(actions, disks=2, turns="all"), actions
