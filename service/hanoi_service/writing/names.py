"""The names of pegs, positions, moves and puzzles."""

from decimal import Decimal
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from hanoi_service.core.puzzle import CLASSIC, Position, RawPuzzle, Rules, is_tower, stacks
from hanoi_service.core.rules import arcs, named_rules

PEGS = ascii_uppercase
TO_LETTERS = bytes.maketrans(bytes(range(len(PEGS))), PEGS.encode())
FROM_LETTERS = bytes.maketrans(PEGS.encode(), bytes(range(len(PEGS))))

_LONG = 10**600  # str() refuses an int of 4,300 digits, or of as few as 640 if Python is so set


def position_name(position: Position) -> str:
    return position.translate(TO_LETTERS).decode()


def position_named(letters: str) -> Position:
    return letters.encode().translate(FROM_LETTERS)


def named_stacks(position: Position, pegs: int) -> dict[str, list[int]]:
    return dict(zip(PEGS, stacks(position, pegs), strict=False))


@lru_cache(maxsize=32)
def rules_name(rules: Rules, pegs: int) -> str:
    """The name of the rules, or else the moves that they allow."""
    names = (name for name, named in named_rules(pegs).items() if named == rules)
    return next(names, ",".join(PEGS[a] + PEGS[b] for a, b in arcs(rules, pegs)))


def puzzle_fields(puzzle: RawPuzzle) -> dict[str, Any]:
    """The puzzle in its shortest form: a tower is named by its peg."""
    pegs, start, goal, rules = puzzle
    fields: dict[str, Any] = {"disks": len(start), "pegs": pegs}
    if rules != CLASSIC:
        fields["rules"] = rules_name(rules, pegs)
    if is_tower(start):
        fields["from"] = PEGS[start[0] if start else 0]
    else:
        fields["pos"] = position_name(start)
    if is_tower(goal):
        fields["to"] = PEGS[goal[0] if goal else pegs - 1]
    else:
        fields["goal"] = position_name(goal)
    return fields


def decimal(number: int) -> str:
    """A number that may pass 2^53 travels as a string, or JavaScript and jq would round it."""
    return str(number if number < _LONG else Decimal(number))


def peg_range(pegs: int, base: int | None) -> str:
    """The pegs that there are, as numbers from `base` or else as letters."""
    return f"A to {PEGS[pegs - 1]}" if base is None else f"{base} to {base + pegs - 1}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
