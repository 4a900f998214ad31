"""The names that the package itself offers."""

from hanoi_service.batches.functions import grade, puzzles, verify
from hanoi_service.batches.result import Result
from hanoi_service.batches.results import Results
from hanoi_service.errors import InputError
from hanoi_service.grading.diagnosis import Diagnosis
from hanoi_service.grading.reward_columns import partial_reward, reward
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.pictures.picture import Frames, Picture
from hanoi_service.playing.game import Game, GameStep
from hanoi_service.solving.functions import hint, solve
from hanoi_service.solving.positions import Hint, Option
from hanoi_service.solving.solution import Moves, Solution
from hanoi_service.writing.values import DiskMove, Move, Puzzle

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
