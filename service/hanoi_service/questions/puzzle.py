"""The puzzle, as most operations take it."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, post_load

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS, RawPuzzle
from hanoi_service.core.rules import named_rules
from hanoi_service.errors import nearest, shorten
from hanoi_service.questions.fields import OneOf, Parameter, Peg, PegCount, Whole, WrittenPosition
from hanoi_service.questions.loading import Arguments, Question
from hanoi_service.questions.puzzle_builder import PuzzleBuilder

# Defaults are told in words: Swagger UI sends every `default` along, and some exclude others.
ABOUT_DISKS = "How many disks. Disk 1 is the smallest. Default: the length of `pos` or `goal`."
ABOUT_PEG_BASE = (
    "Whether pegs written as numbers count from 0 or 1. Without it, the first number that is 0, "
    "or equal to `pegs`, decides. With `notation`, it numbers the pegs in moves too."
)
ABOUT_RULES = (
    "Which moves are allowed: `classic` (all, the default), `cyclic` (A to B to C and round to A), "
    "`adjacent` (between neighbours in the row), or a list such as `AB,BC,CA,AC`."
)

_ARROW = re.compile(r"-?>|→")
_MOVE = re.compile(r"[A-Z]{2}")
_MAX_RULES_LENGTH = 4000  # all 650 moves on 26 pegs fit, with arrows and spaces


class WrittenRules(Parameter):
    """A name, or the allowed moves in order, as pairs of letters with commas between them."""

    def __init__(self, description: str = ABOUT_RULES) -> None:
        super().__init__(description, {"type": "string", "maxLength": _MAX_RULES_LENGTH})

    def parse(self, value: Any) -> str:
        if isinstance(value, list) and all(isinstance(move, str) for move in value):
            value = ",".join(value)
        text = value.strip() if isinstance(value, str) and len(value) <= _MAX_RULES_LENGTH else ""
        if text.lower() in named_rules(3):
            return text.lower()
        joined = "".join(part.strip() for part in _ARROW.split(text))
        moves = sorted(set(re.findall(r"[^\s,;]+", joined.upper())))
        if not moves or not all(map(_MOVE.fullmatch, moves)):
            meant = nearest(text.lower(), named_rules(3))
            raise ValidationError(
                f"'{shorten(text)}' is not a set of rules. Did you mean {meant}?"
                if meant
                else "Use classic, cyclic or adjacent, or list the allowed moves by the letters of "
                "their pegs, such as AB,BC,CA,AC."
            )
        if idle := [move for move in moves if move[0] == move[1]]:
            raise ValidationError(f"{idle[0]} starts and ends on one peg. Leave it out.")
        return ",".join(moves)


class PuzzleQuestion(Question, frozen=True, kw_only=True):
    puzzle: RawPuzzle


class PuzzleInput(Schema):
    asks = PuzzleQuestion  # what it is loaded as

    disks = Whole(ABOUT_DISKS, 0, MAX_DISKS, example=3)
    pegs = PegCount("How many pegs, named A, B, C and so on. Default: 3.", 3, MAX_PEGS)
    rules = WrittenRules()
    source = Peg("The peg of a full starting tower. Default: A. Ignored with `pos`.", "from")
    to = Peg("The peg of a full goal tower. Default: the last peg.")
    pos = WrittenPosition(
        "Any start: the peg of each disk, smallest disk first, such as `CBBAA`. "
        "Or stacks, such as `[[3,2],[1],[]]`."
    )
    goal = WrittenPosition("Any goal, written like `pos`.")
    peg_base = Whole(ABOUT_PEG_BASE, 0, 1)
    order = OneOf(
        "How the positions that you send list their disks. Default: stacks `bottom-first`, and "
        "strings `smallest-first`. `top-first` turns stacks round, and `largest-first` strings. "
        "Answers and links keep the default.",
        ("bottom-first", "top-first", "smallest-first", "largest-first"),
    )

    @post_load
    def question(self, values: Arguments, **_: Any) -> Question:
        return self.asks.of(values, puzzle=PuzzleBuilder(values).puzzle())
