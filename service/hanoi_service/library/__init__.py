"""The Python door. The package itself offers these names."""

from hanoi_service.errors import InputError
from hanoi_service.library.functions import hint, puzzles, solve, verify
from hanoi_service.library.sequences import Moves, Solution
from hanoi_service.operations.positions import Hint, Option
from hanoi_service.operations.values import Move, Puzzle
from hanoi_service.operations.verdict import Verdict

__all__ = [
    "Hint",
    "InputError",
    "Move",
    "Moves",
    "Option",
    "Puzzle",
    "Solution",
    "Verdict",
    "hint",
    "puzzles",
    "solve",
    "verify",
]
