"""The names that the package itself offers."""

from hanoi_service.batches.library import Results, grade
from hanoi_service.batches.result import Result
from hanoi_service.datasets.puzzles import puzzles
from hanoi_service.errors import InputError
from hanoi_service.grading.reward import partial_reward, reward
from hanoi_service.grading.verdict import Choice, Diagnosis, Mistake, ReadAs, Verdict
from hanoi_service.grading.verify import verify
from hanoi_service.pictures.picture import Frames, Picture
from hanoi_service.playing.game import Game, GameStep
from hanoi_service.solving.hints import Hint, Option, hint
from hanoi_service.solving.solution import Moves, Solution, solve
from hanoi_service.unpickling import unpickle
from hanoi_service.writing.values import DiskMove, Move, Puzzle

__all__ = [
    "Choice",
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
    "ReadAs",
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
    "unpickle",
    "verify",
]
