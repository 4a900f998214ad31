"""The names of pegs, positions, moves and puzzles."""

from string import ascii_uppercase
from typing import Any

from hanoi_service.core.puzzle import Move, Position, Puzzle, is_tower

PEGS = ascii_uppercase
TO_LETTERS = bytes.maketrans(bytes(range(len(PEGS))), PEGS.encode())


def position_name(position: Position) -> str:
    return position.translate(TO_LETTERS).decode()


def move_fields(move: Move) -> dict[str, Any]:
    return {"disk": move.disk, "from": PEGS[move.source], "to": PEGS[move.target]}


def numbered_move(number: int, move: Move | None) -> dict[str, Any] | None:
    return move and {"move": str(number), **move_fields(move)}


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle in its shortest form: a tower is named by its peg."""
    pegs, start, goal, _ = puzzle
    fields: dict[str, Any] = {"disks": len(start), "pegs": pegs}
    if is_tower(start):
        fields["from"] = PEGS[start[0] if start else 0]
    else:
        fields["pos"] = position_name(start)
    if is_tower(goal):
        fields["to"] = PEGS[goal[0] if goal else pegs - 1]
    else:
        fields["goal"] = position_name(goal)
    return fields


def decimal(number: int | None) -> str | None:
    """A number that may pass 2^53 travels as a string, or JavaScript and jq would round it."""
    return None if number is None else str(number)


def peg_range(pegs: int, base: int | None) -> str:
    """The pegs that there are, as numbers from `base` or else as letters."""
    return f"A to {PEGS[pegs - 1]}" if base is None else f"{base} to {base + pegs - 1}"
