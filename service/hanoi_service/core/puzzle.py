"""Positions, moves and puzzles."""

from typing import NamedTuple, TypeAlias

MAX_DISKS = 1000
MAX_PEGS = 26

# The peg of each disk, smallest disk first. Every such string is a legal position.
Position: TypeAlias = bytes
# A source peg and a target peg.
Arc: TypeAlias = tuple[int, int]

_ONE_DISK = [bytes([peg]) for peg in range(MAX_PEGS)]


class RawMove(NamedTuple):
    disk: int
    source: int
    target: int


class Rules(NamedTuple):
    """Which moves between pegs are ruled out. `rules.py` makes them and applies them."""

    forbidden: frozenset[Arc]

    def reversed(self) -> "Rules":
        """The rules under which a solution may be played backwards."""
        return Rules(frozenset((target, source) for source, target in self.forbidden))


CLASSIC = Rules(frozenset())


class RawPuzzle(NamedTuple):
    pegs: int
    start: Position
    goal: Position
    rules: Rules = CLASSIC

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def towers(self) -> tuple[int, int] | None:
        """The source and target pegs, if start and goal are both full towers."""
        if not self.start:
            return 0, self.pegs - 1
        if is_tower(self.start) and is_tower(self.goal):
            return self.start[0], self.goal[0]
        return None

    @property
    def disks_in_play(self) -> int:
        """The largest misplaced disk. No shortest solution moves a larger one."""
        difference = int.from_bytes(self.start, "little") ^ int.from_bytes(self.goal, "little")
        return (difference.bit_length() + 7) // 8

    def starting_at(self, position: Position) -> "RawPuzzle":
        return RawPuzzle(self.pegs, position, self.goal, self.rules)


def tower(peg: int, disks: int) -> Position:
    return _ONE_DISK[peg] * disks


def is_tower(position: Position) -> bool:
    return position == position[:1] * len(position)


def stacks(position: Position, pegs: int) -> list[list[int]]:
    """The disks on each peg, bottom first."""
    result: list[list[int]] = [[] for _ in range(pegs)]
    for disk in range(len(position), 0, -1):
        result[position[disk - 1]].append(disk)
    return result


def after_move(position: Position, move: RawMove) -> Position:
    return position[: move.disk - 1] + _ONE_DISK[move.target] + position[move.disk :]
