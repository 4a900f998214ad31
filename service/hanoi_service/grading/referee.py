"""Turns: reading each action, and playing it if it is legal."""

from typing import Any, TypeAlias

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import Board
from hanoi_service.grading.verdict import Mistake
from hanoi_service.reading.actions import BadAction, attempt_in

# The disk, the source and the target of the move that was played, or why none was.
Turn: TypeAlias = Attempt | Mistake


class Referee:
    def __init__(self, puzzle: RawPuzzle) -> None:
        self.puzzle = puzzle
        self.board = Board(puzzle)
        self.turns: list[Turn] = []

    def play(self, action: Any) -> Turn:
        attempt, number = attempt_in(action, self.puzzle), len(self.turns) + 1
        turn: Turn
        if isinstance(attempt, BadAction):
            turn = Mistake(number, None, *attempt)
        elif foul := self.board.play([attempt])[1]:
            turn = Mistake(number, None, foul.value, f"The move breaks a rule: {foul.value}.")
        else:
            turn = self.board.top(attempt[2]) or 0, attempt[1], attempt[2]
        self.turns.append(turn)
        return turn
