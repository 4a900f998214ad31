"""The one step of /step, games and transcripts: read an action, and play it if it is legal."""

from copy import copy
from typing import Any, Self, TypeAlias

from hanoi_service.core.puzzle import Position, RawMove, RawPuzzle, after_move
from hanoi_service.core.replay import Attempt, Onto, Task, play
from hanoi_service.core.rules import Board, Foul
from hanoi_service.grading.mistakes import foul_detail
from hanoi_service.grading.verdict import Mistake
from hanoi_service.reading.actions import BadAction, read_action, wording_of
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.notation import answer_form_of
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder

# The disk, the source and the target of the move that was played, or why none was.
Turn: TypeAlias = Attempt | Mistake


class Referee:
    """Without a `peg_base`, the first action whose numbers decide it does so for all the rest."""

    position: Position
    _board: Board

    def __init__(self, puzzle: RawPuzzle, arguments: Arguments) -> None:
        self.puzzle = puzzle
        self.names = answer_form_of(arguments, puzzle.pegs, puzzle.disks).notation
        self._given_base = PuzzleBuilder(arguments).known_base()
        self.restart()

    def restart(self) -> None:
        self.turns: list[Turn] = []
        self._set_up(self.puzzle.start)
        self._count_from(self._given_base)

    def play(self, action: Any) -> Turn:
        claim = read_action(action, self._wording)
        turn: Turn
        if isinstance(claim, BadAction):
            turn = Mistake(len(self.turns) + 1, None, *claim)
        else:
            attempt, peg_base = claim
            if peg_base is not None:
                self._count_from(peg_base, decided_in=len(self.turns) + 1)
            turn = self._made(attempt)
        self.turns.append(turn)
        return turn

    def undo(self) -> None:
        if len(self.turns) == self._decided_in:
            self._count_from(None)
        turn = self.turns.pop()
        if not isinstance(turn, Mistake):
            disk, source, target = turn
            self._set_up(after_move(self.position, RawMove(disk, target, source)))

    def copy(self) -> Self:
        twin = copy(self)
        twin.turns = self.turns.copy()
        twin._set_up(self.position)
        return twin

    def _made(self, attempt: Attempt) -> Turn:
        before = self.position
        foul = (
            self._landing(attempt) if type(attempt[2]) is Onto else self._board.play((attempt,))[1]
        )
        if foul:
            detail = foul_detail(self.puzzle, before, attempt, foul, self._wording.given)
            return Mistake(len(self.turns) + 1, None, foul.value, detail)
        self.position = after = self._board.position
        target = after[attempt[2] - 1] if type(attempt[2]) is Onto else attempt[2]
        index = after.index(target)  # of the smallest disk there, which is the one that moved
        return index + 1, before[index], target

    def _landing(self, attempt: Attempt) -> Foul | None:
        """Plays a move whose target is a disk."""
        position, _, _, fault = play(Task(self.puzzle, ()), self.position, [attempt], onto=True)
        self._set_up(position)
        return fault.foul if fault else None

    def _set_up(self, position: Position) -> None:
        self.position, self._board = position, Board(self.puzzle.starting_at(position))

    def _count_from(self, peg_base: int | None, decided_in: int | None = None) -> None:
        self.peg_base, self._decided_in = peg_base, decided_in
        self._wording = wording_of(self.puzzle, self.names, peg_base)
