"""Answers in layouts that are drawn at random, from parts that each occur in real ones."""

import random
from itertools import accumulate
from typing import NamedTuple

from tests import oracles
from tests.reading import patterns as known
from tests.reading.answers import written


def _from_one(patterns):
    """Those whose pegs are letters or count from 1, so that any two may share a text."""
    return [pattern for pattern in patterns if "{i}" not in pattern]


WITH_DISK = _from_one(known.WITH_DISK)
WITHOUT_DISK = _from_one(known.WITHOUT_DISK)
PATTERNS = WITH_DISK + WITHOUT_DISK

BEFORE = [
    "",
    "Tower of Hanoi\n\n",
    "Enter the number of disks: ",
    "Wie viele Scheiben? ",
    "请输入层数：",
    "Sure! We need 2^n - 1 moves.\n\n```\n",
    "<think>A -> B, or [[1,0,2],[2,0,1]]?</think>\n",
    "1. Move 2 disks from A to B.\n2. Move disk 3 from A to C.\n3. Move 2 disks to C.\n\nSo:\n",
    "## Solution\n\n<answer>\n",
]
AFTER = ["", "\n", "\n```\nDone!", "\n\nTotal: 7", "\n\nI hope that this helps."]
CHATTER = ["That was easy.", "Good, on we go!", "----------", "Weiter geht es."]


def _stacks(position):
    return [[d for d in range(len(position), 0, -1) if position[d - 1] == peg] for peg in "ABC"]


def _labelled(label, between):
    def draw(position):
        piles = (" ".join(map(str, stack)) for stack in _stacks(position))
        labels = (label.format(a=peg, x=at) for at, peg in enumerate("ABC", 1))
        return between.join(map(str.__add__, labels, piles))

    return draw


def _padded(position):
    return [stack + [0] * (len(position) - len(stack)) for stack in _stacks(position)]


def _grid(position):
    rows = reversed(list(zip(*_padded(position), strict=True)))
    return "\n".join(" ".join(map(str, row)) for row in rows)


DRAWINGS = [
    lambda position: f"State: {_stacks(position)}",
    lambda position: "\n".join(map(str, _stacks(position))),
    lambda position: " ".join(str(stack[::-1]) for stack in _stacks(position)),
    lambda position: str(dict(zip("ABC", _stacks(position), strict=True))),
    lambda position: str(tuple(map(tuple, _stacks(position)))),
    lambda position: "\n".join(map(str, _padded(position))),
    lambda position: _grid(position).replace("0", "|"),
    _grid,
    _labelled("{a}: ", "\n"),
    _labelled("Peg {x}: ", " | "),
    _labelled("Torre {a} = ", "\n"),
    _labelled("{x} | ", "\n"),
]


class Layout(NamedTuple):
    disks: int
    pattern: str
    before: str
    after: str
    between: str
    fillers: list[str]  # what follows each move of the solution

    def lines(self, moves):
        """Each move's text, which may take several lines."""
        return written(self.pattern, moves, "\0").split("\0")

    def text(self, lines):
        fillers = self.fillers + self.fillers[-1:] * len(lines)
        steps = (line + filler for line, filler in zip(lines, fillers, strict=False))
        return self.before + self.between.join(steps) + self.after


def layouts(seed, count, patterns=PATTERNS):
    """Each with the chance that drew it, and its shortest solution."""
    chance = random.Random(seed)
    for _ in range(count):
        pattern = chance.choice(patterns)
        disks = 3 if "size" in pattern else chance.randint(2, 4)
        moves = oracles.recursive(disks)
        positions = list(accumulate(moves, oracles.play, initial="A" * disks))[1:]
        draw = chance.choice(DRAWINGS)
        fillers = chance.choice(
            [
                [""] * len(moves),
                [""] * len(moves),
                ["\n" + draw(position) for position in positions],
                [chance.choice(["", "\n" + chance.choice(CHATTER)]) for _ in moves],
            ]
        )
        between = chance.choice(["\n"] * 6 + ["\n\n", "\r\n", " <br>", " ", ""])
        between = "\n" if any(fillers) else between
        before, after = chance.choice(BEFORE), chance.choice(AFTER)
        yield chance, Layout(disks, pattern, before, after, between, fillers), moves
