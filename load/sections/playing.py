"""One move at a time, beside GEM: along a shortest solution, with resets, the text and the distance."""

import json
import os
import subprocess
import time
from functools import partial
from itertools import permutations
from urllib.parse import quote

import gymnasium

import hanoi_service as hanoi
from load.comparing import HEADER, compare, position, random
from load.meters import HERE
from load.sections.pages import checked_rate, rate

GEM = [".venv/gym/bin/python", HERE / "gem_steps.py"]
SECONDS = 0.2
MAX_MOVES = 4095
# Ten words a sentence.
PLAIN_TALK = [
    "I think that the smallest disk should be moved soon.",
    "Then a larger one will be free to follow it.",
    "This keeps us on the shortest way to the goal.",
    "Let me check the rules again before I answer you.",
]
PEG_TALK = [*PLAIN_TALK, "Peg A holds disk 2, and peg B is free."]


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

        def row(work, ours, disks, target=None, words=()):
            compare(work, ours, "GEM", partial(gem_rate, disks, words), "steps/s", target)

        def game_row(work, target=None, words=(), **puzzle):
            ours = partial(game_rate, replies("[{} {}]", pairs(**puzzle), words), **puzzle)
            row(f"`Game.step`, {work}", ours, puzzle["disks"], target, words)

        print(HEADER)
        for disks in (3, 7, 12):
            game_row(f"{disks} disks", 1.3, disks=disks)
            game_row(f"{disks} disks, after 200 words", 0.5, PLAIN_TALK, disks=disks)
            row(f"Gymnasium's step, {disks} disks", partial(gymnasium_rate, disks), disks, 1)
        game_row("7 disks, after 200 words that name pegs", words=PEG_TALK, disks=7)
        game_row("64 disks", disks=64)
        game_row("12 disks, any goal", disks=12, goal=position(11) + "C")
        game_row("7 disks, cyclic", disks=7, rules="cyclic")
        game_row("64 disks, adjacent", disks=64, rules="adjacent")
        game_row("8 disks, 4 pegs", disks=8, pegs=4)
        game_row("12 disks, 4 pegs", disks=12, pegs=4)
        game_row("20 disks, 4 pegs", disks=20, pegs=4)

    def new_step():
        action = quote("[{} {}]".format(*random.sample("ABC", 2)))
        return f"/step?pos={position(16)}&action={action}"

    ours, bare = partial(checked_rate, service, new_step, 0), partial(rate, plain, lambda: "/bare")
    compare("A new `/step`, 16 disks", ours, "bare view", bare, "requests/s", 0.45)
