"""A position as text, with a line for each peg."""

from collections.abc import Sequence

from hanoi_service.core.puzzle import Position, stacks


class BoardText:
    """A move rewrites only the ends of two lines, so that it costs the same at any size.

    >>> board = BoardText(bytes(3), "ABC", "123")
    >>> print(board.after(1, 0, 2))
    A: [3, 2]
    B: []
    C: [1]
    """

    __slots__ = ("_disk_names", "_lines", "_openings")

    def __init__(self, position: Position, pegs: Sequence[str], disks: Sequence[str]) -> None:
        self._disk_names = disks
        self._openings = [f"{peg}: [" for peg in pegs]
        self._lines = [  # without their closing brackets
            opening + ", ".join([disks[disk - 1] for disk in pile])
            for opening, pile in zip(self._openings, stacks(position, len(pegs)), strict=True)
        ]

    def __str__(self) -> str:
        return "]\n".join(self._lines) + "]"

    def after(self, disk: int, source: int, target: int) -> str:
        """Makes a legal move, and gives the text. No name holds a comma."""
        lines, openings, name = self._lines, self._openings, self._disk_names[disk - 1]
        lines[source] = lines[source].rpartition(", ")[0] or openings[source]
        line = lines[target]
        lines[target] = line + name if line == openings[target] else f"{line}, {name}"
        return "]\n".join(lines) + "]"
