"""The one step of /step, games and transcripts: read an action, and play it if it is legal."""

from copy import copy
from typing import Any, Self, TypeAlias

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle, after_move
from hanoi_service.core.replay import Attempt, Onto, Task, play
from hanoi_service.core.rules import Board, Foul
from hanoi_service.grading.mistakes import foul_detail
from hanoi_service.grading.verdict import Mistake
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import answer_form_of
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.reading.actions import BadAction, read_action, wording_of

# The disk, the source and the target of the move that was played, or why none was.
Turn: TypeAlias = Attempt | Mistake


class Referee:
    """Without a `peg_base`, the first action whose numbers decide it does so for all the rest."""

    position: Position
    _board: Board

    def __init__(self, puzzle: RawPuzzle, arguments: Arguments) -> None:
        self.puzzle = puzzle
        self.names = answer_form_of(arguments, puzzle.pegs, puzzle.disks).notation
        peg_base = PuzzleBuilder(arguments).known_base()
        self._first_wording = wording_of(puzzle, self.names, peg_base)
        self.restart()

    @property
    def peg_base(self) -> int | None:
        return self._wording.given.peg_base

    def restart(self) -> None:
        self.turns: list[Turn] = []
        self._wording, self._decided_in = self._first_wording, 0
        self._set_up(self.puzzle.start)

    def play(self, action: Any) -> Turn:
        claim = read_action(action, self._wording)
        if isinstance(claim, BadAction):
            return self._refused(*claim)
        attempt, peg_base = claim
        if peg_base is not None:
            self._wording = wording_of(self.puzzle, self.names, peg_base)
            self._decided_in = len(self.turns) + 1
        before, target = self.position, attempt[2]
        if type(target) is Onto:
            foul = self._land(attempt)
            target = self._board.peg_of(target) or 0
        else:
            _, foul = self._board.play((attempt,))
        if foul:
            detail = foul_detail(self.puzzle, before, attempt, foul, self._wording.given)
            return self._refused(foul.value, detail)
        self.position = after = self._board.position
        index = after.index(target)  # of the smallest disk there, which is the one that moved
        self.turns.append(turn := (index + 1, before[index], target))
        return turn

    def undo(self) -> None:
        if len(self.turns) == self._decided_in:
            self._wording, self._decided_in = self._first_wording, 0
        turn = self.turns.pop()
        if not isinstance(turn, Mistake):
            disk, source, target = turn
            self._set_up(after_move(self.position, RawMove(disk, target, source)))

    def copy(self) -> Self:
        twin = copy(self)
        twin.turns = self.turns.copy()
        twin._set_up(self.position)
        return twin

    def _refused(self, reason: str, detail: str) -> Mistake:
        self.turns.append(mistake := Mistake(len(self.turns) + 1, None, reason, detail))
        return mistake

    def _land(self, attempt: Attempt) -> Foul | None:
        """Plays a move whose target is a disk."""
        position, _, _, fault = play(Task(self.puzzle, ()), self.position, [attempt], onto=True)
        self._set_up(position)
        return fault.foul if fault else None

    def _set_up(self, position: Position) -> None:
        self.position, self._board = position, Board(self.puzzle.starting_at(position))
