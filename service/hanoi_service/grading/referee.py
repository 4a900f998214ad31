"""The one step of /step, games and transcripts: read an action, and play it if it is legal."""

from copy import copy
from typing import Any, Self, TypeAlias

from hanoi_service.core.puzzle import Position, RawMove, after_move
from hanoi_service.core.replay import Task
from hanoi_service.core.rules import Attempt, Board, Onto
from hanoi_service.grading.mistakes import foul_detail
from hanoi_service.grading.verdict import Mistake
from hanoi_service.reading.actions import OPEN_BASE, BadAction, read_action, wording_of
from hanoi_service.writing.names import position_name, position_named
from hanoi_service.writing.notation import Notation

# The disk, the source and the target of the move that was played, or why none was.
Turn: TypeAlias = Attempt | Mistake
# All that a referee has seen, in plain values, for a pickle.
Record: TypeAlias = tuple[Any, ...]


class Referee:
    """Without a `peg_base`, the first action whose numbers decide it does so for all the rest.

    An earlier action such as `1 2` is a bad turn, but the verdict can still count it. For that,
    from the first such action on, two more referees follow the game, one for each base.
    """

    position: Position
    _board: Board

    def __init__(self, task: Task, names: Notation, peg_base: int | None) -> None:
        self.task, self.names, self.first_base = task, names, peg_base
        self.restart()

    def restart(self) -> None:
        self.turns: list[Turn] = []
        self.by_base: list[Referee] = []
        self._count_from(self.first_base, 0)
        self._set_up(self.task.puzzle.start)

    def play(self, action: Any) -> Turn:
        claim = read_action(action, self._wording)
        if self.by_base or claim is OPEN_BASE:
            self._play_by_base(action)
        if isinstance(claim, BadAction):
            return self._refused(*claim)
        attempt, peg_base = claim
        if peg_base is not None:
            self._count_from(peg_base, len(self.turns) + 1)
        before, target = self.position, attempt[2]
        _, foul = self._board.play((attempt,))
        if foul:
            puzzle = self.task.puzzle.starting_at(before)
            detail = foul_detail(puzzle, attempt, foul, self.names, self.peg_base)
            return self._refused(foul.value, detail)
        if type(target) is Onto:
            target = before[target.disk - 1]
        self.position = after = self._board.position
        index = after.index(target)  # of the smallest disk there, which is the one that moved
        self.turns.append(turn := (index + 1, before[index], target))
        return turn

    def undo(self) -> None:
        if len(self.turns) == self.decided_in:
            self._count_from(self.first_base, 0)
        turn = self.turns.pop()
        if not isinstance(turn, Mistake):
            disk, source, target = turn
            self._set_up(after_move(self.position, RawMove(disk, target, source)))
        for other in self.by_base:
            if len(other.turns) > len(self.turns):
                other.undo()

    def settled(self, default_base: int | None = None) -> "Referee":
        """The referee who has read every turn by the base that is now known."""
        base = default_base if self.peg_base is None else self.peg_base
        return self.by_base[base] if self.by_base and base is not None else self

    def copy(self) -> Self:
        return copy(self).restore(self.record())

    def record(self) -> Record:
        by_base = [other.record() for other in self.by_base]
        return [*self.turns], position_name(self.position), self.peg_base, self.decided_in, by_base

    def restore(self, record: Record) -> Self:
        self.turns, pos, peg_base, decided_in, by_base = record
        self.by_base = [copy(self).restore(other) for other in by_base]
        self._count_from(peg_base, decided_in)
        self._set_up(position_named(pos))
        return self

    def _count_from(self, peg_base: int | None, decided_in: int) -> None:
        """`decided_in` is the turn that showed the base, or 0."""
        self.peg_base, self.decided_in = peg_base, decided_in
        self._wording = wording_of(self.task.puzzle, self.names, peg_base)

    def _set_up(self, position: Position) -> None:
        self.position, self._board = position, Board(self.task.puzzle.starting_at(position))

    def _play_by_base(self, action: Any) -> None:
        if not self.by_base:
            self.by_base = [self.copy(), self.copy()]
            for base, other in enumerate(self.by_base):
                other._count_from(base, 0)
        for other in self.by_base:
            if other.position not in self.task.goals:
                other.play(action)

    def _refused(self, reason: str, detail: str) -> Mistake:
        self.turns.append(mistake := Mistake(len(self.turns) + 1, None, reason, detail))
        return mistake
