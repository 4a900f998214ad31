"""The names that the package itself offers."""

from hanoi_service.errors import InputError
from hanoi_service.grading.diagnosis import Diagnosis
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.library.functions import grade, puzzles, verify
from hanoi_service.library.game import Game, GameStep
from hanoi_service.library.results import Results
from hanoi_service.library.rewards import partial_reward, reward
from hanoi_service.library.sequences import Moves, Solution
from hanoi_service.library.solving import hint, solve
from hanoi_service.operations.batch_result import Result
from hanoi_service.operations.positions import Hint, Option
from hanoi_service.pictures.picture import Frames, Picture
from hanoi_service.writing.turns import DiskMove
from hanoi_service.writing.values import Move, Puzzle

__all__ = [
    "Diagnosis",
    "DiskMove",
    "Frames",
    "Game",
    "GameStep",
    "Hint",
    "InputError",
    "Mistake",
    "Move",
    "Moves",
    "Option",
    "Picture",
    "Puzzle",
    "Result",
    "Results",
    "Solution",
    "Verdict",
    "grade",
    "hint",
    "partial_reward",
    "puzzles",
    "reward",
    "solve",
    "verify",
]
