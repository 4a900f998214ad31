"""What a player is shown: the task, the board and the moves."""

from functools import lru_cache

from hanoi_service.core.puzzle import Position, RawPuzzle, stacks
from hanoi_service.datasets.prompts import statement
from hanoi_service.writing.notation import ANSWER, Notation


class BoardText:
    """A line for each peg. A move rewrites only the ends of two, which is quick at any size.

    >>> print(BoardText(bytes(3), 3, Notation("")).after(1, 0, 2))
    A: [3, 2]
    B: []
    C: [1]
    """

    __slots__ = ("_disk_names", "_lines", "_openings")

    def __init__(self, position: Position, pegs: int, names: Notation) -> None:
        self._disk_names = disks = _disk_names(names, len(position))
        self._openings = [f"{peg}: [" for peg in names.peg_names[:pegs]]
        self._lines = [  # without their closing brackets
            opening + ", ".join([disks[disk - 1] for disk in pile])
            for opening, pile in zip(self._openings, stacks(position, pegs), strict=True)
        ]

    def __str__(self) -> str:
        return "]\n".join(self._lines) + "]"

    def copy(self) -> "BoardText":
        twin = object.__new__(BoardText)
        twin._disk_names, twin._openings = self._disk_names, self._openings
        twin._lines = self._lines.copy()
        return twin

    def after(self, disk: int, source: int, target: int) -> str:
        """Makes a legal move, and gives the text. No name holds a comma."""
        lines, openings, name = self._lines, self._openings, self._disk_names[disk - 1]
        lines[source] = lines[source].rpartition(", ")[0] or openings[source]
        line = lines[target]
        lines[target] = line + name if line == openings[target] else f"{line}, {name}"
        return "]\n".join(lines) + "]"


def prompt(puzzle: RawPuzzle, names: Notation, max_turns: int | None) -> str:
    """It shows no real move, so that a reply that quotes it gains none."""
    limit = f" You have at most {max_turns}." if max_turns else ""
    form = (
        "in square brackets: the peg that the disk leaves, a space, and the peg that it lands on."
    )
    if names.template != ANSWER.template:
        form = f"like this, with the braces filled in:\n{names.template}"
    return (
        f"{statement(puzzle, names)}\n\n"
        f"Reach the goal in as few turns as possible.{limit} An illegal move changes nothing, but "
        "it takes a turn. Make one move a turn, and end each reply with that move between "
        f"<answer> and </answer>, {form}"
    )


@lru_cache(maxsize=16)
def _disk_names(names: Notation, disks: int) -> list[str]:
    return [names.disk_name(disk) for disk in range(1, disks + 1)]
