"""Seeks texts that make the library raise, or take too long: python -m load.fuzz

Each text repeats a few pieces, of real answers or of our own patterns, between a head and a tail.
It is tried at one size and at ten times that. Times are CPU time. Keep each find as a test, in
tests/reading/test_costs.py.
"""

import argparse
import gc
import json
import random
import re
import signal
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import hanoi_service as hanoi
from tests.reading.layouts import layouts

# Few texts take over 2 s a megabyte. To refuse those would refuse long right answers too.
SECONDS_A_MEGABYTE, SECONDS_IF_SHORT = 5, 0.5
SECONDS_A_ROW = 0.0003  # A row of a batch, or a turn, is an answer of its own, however short.
SIZES = (3_000, 10_000, 30_000)  # characters of the smaller text
GROWTH = 30  # far more than ten times as long
NOISE = 0.05  # seconds, below which growth says nothing
PATIENCE = 10  # seconds, after which a call is stopped
RUNS = (1, 1, 1, 1, 2, 8, 40, 185, 1900)  # how often a piece comes in a row
COUNTER = "\0n"  # stands for the number of the repeat, so that no cache has seen the line
MEMORIES = []  # the reader's caches, which would make a second try quicker than the first

FRAMES = [
    ("", ""),
    ("<answer>", "</answer>"),
    ("<answer>[", "]</answer>"),
    ("moves = [[1,0,2],", "[1,0,2]]"),
    ("[" * 8 + "{", "}" + "]" * 8),
    ('{"moves": [', "]}"),
    ('[{"role": "assistant", "content": "', '"}]'),
    ("1. A -> C\n2. A -> B\n3. C -> B\n", "\nFinal answer: A -> C"),
    ("disk,from,to\n1,A,C\n", "\n"),
    ("id,disks,answer\n1,3,", "\n"),
]
MARKS = [*" \n\t,.;:-=>*#|[](){}<\"'`\\&_1A", ", ", ". ", "\n\n", "\r\n", "→", COUNTER]


def verify(text, **parameters):
    hanoi.verify(text, **{"disks": 3} | parameters)


def verify_lines(text, **parameters):
    verify(text.split("\n"), **parameters)


def verify_turns(text):
    verify_lines(text, turns="all")
    return text.count("\n")


def verify_value(text):
    with suppress(ValueError, RecursionError):
        text = json.loads(text)
    verify(text)


def reward(text, **parameters):
    hanoi.reward([text, f"<answer>{text}</answer>"], pos="AAA", goal="CCC", **parameters)


def step(text, **parameters):
    hanoi.Game(disks=3, **parameters).step(text)


def grade(text, name):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_text(text, errors="replace")
        return len(list(hanoi.grade(path, disks=3)))


DOORS = [
    *[partial(verify)] * 6,
    partial(verify, disks=2, include="moves,diagnosis", on_illegal="skip"),
    partial(verify, check="positions", pegs=4),
    partial(verify, lines="2-", on_doubt="guess"),
    partial(verify, peg_names="L,Middle peg,R", disk_names="a,big,c"),
    partial(verify, notation="list"),
    partial(verify, notation="list", peg_names="L,M,R"),
    partial(verify, notation="{_}{disk} {_}{from}{_}{to}"),
    partial(verify_lines),
    partial(verify_lines, notation="sentence"),
    partial(verify_turns),
    partial(verify_value),
    partial(reward),
    partial(reward, notation="list"),
    *[partial(step)] * 2,
    partial(step, notation="arrow"),
    *(partial(grade, name=name) for name in ("rows.csv", "rows.jsonl", "rows.json", "one.txt")),
]


class Pump(NamedTuple):
    head: str
    unit: list[tuple[str, int]]  # each piece, and how often it comes in a row
    tail: str

    def text(self, size):
        unit = "".join(piece * count for piece, count in self.unit)
        repeats = range(1, max(size // len(unit), 1) + 1)
        return self.head + "".join(unit.replace(COUNTER, str(n)) for n in repeats) + self.tail


def pieces_of_patterns():
    """The words and marks in every pattern that the package has loaded."""
    modules = [module for name, module in sys.modules.items() if name.startswith("hanoi_service.")]
    values = (value for module in modules for value in vars(module).values())
    patterns = {found for value in values if type(found := getattr(value, "pattern", 0)) is str}
    literal = re.sub(r"\\[A-Za-z]|\(\?P?<?\w*[>:=!]|\\", " ", " ".join(sorted(patterns)))
    return sorted(set(re.findall(r"\w+|\S", literal)))


def pumps(seed):
    chance = random.Random(seed)
    answers = [layout.text(layout.lines(moves)) for _, layout, moves in layouts(seed, 300)]
    words = pieces_of_patterns()

    def piece():
        answer = chance.choice(answers)
        start = chance.randrange(len(answer))
        line = chance.choice(answer.splitlines(keepends=True))
        part = answer[start : start + chance.choice((2, 5, 12, 40))]
        counted = re.sub(r"\d+", COUNTER, line, count=1)
        word, mark = chance.choice(words), chance.choice(MARKS)
        return chance.choice([line, counted, part, part, word, f"{word} ", mark, mark])

    while True:
        head, tail = chance.choice(FRAMES) if chance.random() < 0.6 else (piece(), piece())
        pieces = [piece() for _ in range(chance.randint(1, 4))]
        unit = [(each, chance.choice(RUNS) if len(each) < 5 else 1) for each in pieces]
        yield chance.choice(DOORS), Pump(head, unit, tail), chance.choice(SIZES)


def seconds_for(door, text):
    """And the seconds that are allowed for rows or turns, which a door counts if it has them."""
    for memory in MEMORIES:
        memory.cache_clear()
    began, rows = time.process_time(), 0
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    try:
        with suppress(hanoi.InputError, TimeoutError):
            rows = door(text) or 0
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - began, rows * SECONDS_A_ROW


def fault_of(door, pump, size):
    times = []
    for text in (pump.text(size), pump.text(10 * size)):
        try:
            seconds, for_rows = seconds_for(door, text)
        except Exception as error:
            return f"{len(text):,} characters raise {error!r:.200}"
        times.append(seconds)
        megabytes = len(text.encode(errors="replace")) / 1e6
        if seconds > max(SECONDS_IF_SHORT, SECONDS_A_MEGABYTE * megabytes) + for_rows:
            return f"{len(text):,} characters take {seconds:.2f} s"
    if times[1] > max(NOISE, GROWTH * times[0]) and len(text) > 5 * len(pump.text(size)):
        return f"{len(text):,} characters take {times[1]:.2f} s, and a tenth {times[0]:.4f} s"
    return None


def is_memory(value):
    return type(value) is type(cache(id)) and value.__module__.startswith("hanoi_service.reading")


def _stop(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=3000, help="texts to try, at most")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time, at most")
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, _stop)
    for door in DOORS:  # so that modules are loaded
        seconds_for(door, "Title\n1. A -> C\nDone")
    MEMORIES.extend(each for each in gc.get_objects() if is_memory(each))
    tried = finds = 0
    for door, pump, size in pumps(options.seed):
        if tried == options.count or time.process_time() > options.seconds:
            break
        tried += 1
        if fault_of(door, pump, size) and (
            fault := fault_of(door, pump, size)
        ):  # twice is no noise
            finds += 1
            print(f"{door.func.__name__} {door.keywords}: {fault}\n  {pump}", flush=True)
    print(f"{finds} finds in {tried} texts")
    return bool(finds)


if __name__ == "__main__":
    sys.exit(main())
