"""One move at a time, beside GEM: along a shortest solution, with resets, the text and the distance."""

import json
import os
import subprocess
import time
from functools import partial
from itertools import permutations

import gymnasium

import hanoi_service as hanoi
from load.comparing import HEADER, compare, random
from load.meters import HERE

GEM = [".venv/gym/bin/python", HERE / "gem_steps.py"]
SECONDS = 0.2
MAX_MOVES = 4095
# Ten words a sentence.
TALK = [
    "I think that the smallest disk should be moved soon.",
    "Then a larger one will be free to follow it.",
    "This keeps us on the shortest way to the goal.",
    "Let me check the rules again before I answer you.",
]


def pairs(**puzzle):
    return [(move.from_, move.to) for move in hanoi.solve(**puzzle)[:MAX_MOVES]]


def replies(form, moves, words=()):
    """Talk is 200 words, drawn anew for each reply."""
    talk = (" ".join(random.choices(words, k=20)) + "\n" if words else "" for _ in moves)
    return [said + form.format(*move) for said, move in zip(talk, moves, strict=True)]


def timed(episode, steps):
    episodes, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        episode()
        episodes += 1
    return episodes * steps / (time.perf_counter() - began)


def game_rate(actions, **puzzle):
    game = hanoi.Game(**puzzle)

    def episode():
        game.reset()
        for action in actions:
            step = game.step(action)
            step.text, step.remaining  # noqa: B018

    measured = timed(episode, len(actions))
    assert game.remaining == game.shortest - len(actions)
    return measured


def gymnasium_rate(disks):
    env = gymnasium.make("hanoi_service.gym:Hanoi-v0", disks=disks, render_mode="ansi").unwrapped
    actions = list(map(list(permutations("ABC", 2)).index, pairs(disks=disks)))

    def episode():
        env.reset()
        for action in actions:
            env.step(action)
            env.render()

    measured = timed(episode, len(actions))
    assert env.game.solved
    return measured


def run(service, plain, scratch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(GEM, env=os.environ | {"PYTHONPATH": ".venv/gem"}, **pipes) as gem:

        def gem_rate(disks, words):
            actions = replies("\\boxed{{{} {}}}", pairs(disks=disks), words)
            print(json.dumps([disks, actions]), file=gem.stdin, flush=True)
            return float(gem.stdout.readline())

        def row(work, ours, disks, floor, words=()):
            compare(work, ours, "GEM", partial(gem_rate, disks, words), "steps/s", floor)

        def game_row(work, floor, words=(), **puzzle):
            ours = partial(game_rate, replies("[{} {}]", pairs(**puzzle), words), **puzzle)
            row(f"`Game.step`, {work}", ours, puzzle["disks"], floor, words)

        print(HEADER)
        game_row("7 disks", 0.95, disks=7)
        game_row("7 disks, after 200 words", 0.35, TALK, disks=7)
        game_row("64 disks", 0.7, disks=64)
        row("Gymnasium's step, 7 disks", partial(gymnasium_rate, 7), 7, 0.55)
