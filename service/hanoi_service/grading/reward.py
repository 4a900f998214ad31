"""Rewards for training. Only what the task asks for counts, so nothing is guessed.

The puzzle's distances must be known.
"""

from typing import Any

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import Board
from hanoi_service.core.solvers import Solver
from hanoi_service.grading.verdict import progress_of, score_of
from hanoi_service.reading.chats import chat_in, final_block
from hanoi_service.reading.scope import MAX_TEXT
from hanoi_service.reading.template import strict_attempts
from hanoi_service.writing.notation import AnswerForm


def full(completion: Any, puzzle: RawPuzzle, form: AnswerForm, solver: Solver) -> float:
    """The verdict's score."""
    if (attempts := _attempts(completion, form)) is None:
        return 0.0
    board = Board(puzzle)
    length, foul = board.play(attempts)
    if foul or board.position != puzzle.goal:
        return 0.0
    return score_of(solver.distance(puzzle) or 0, length)


def partial(completion: Any, puzzle: RawPuzzle, form: AnswerForm, solver: Solver) -> float:
    """Any solution beats any unfinished answer, and an illegal move halves what was gained."""
    if (attempts := _attempts(completion, form)) is None:
        return 0.0
    board = Board(puzzle)
    length, foul = board.play(attempts)
    shortest = solver.distance(puzzle) or 0
    if not foul and board.position == puzzle.goal:
        return (1 + score_of(shortest, length)) / 2
    remaining = solver.distance(puzzle.starting_at(board.position))
    if not shortest or remaining is None:  # it has moved large disks that were home
        return 0.0
    progress = progress_of(shortest, remaining)
    return progress / 4 if foul else progress / 2


def _attempts(completion: Any, form: AnswerForm) -> list[Attempt] | None:
    """The moves in the <answer> that ends the completion, if all of it is in that form."""
    if not isinstance(completion, str):
        completion = chat.last.text if (chat := chat_in(completion)) else ""
    if len(completion) > MAX_TEXT:
        return None
    block = final_block(completion)
    return None if block is None else strict_attempts(block, form.notation, form.is_list)
