"""A puzzle that is played one move at a time."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, Self, Unpack

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Task
from hanoi_service.datasets.prompts import statement
from hanoi_service.errors import InputError
from hanoi_service.grading.referee import Referee
from hanoi_service.grading.transcripts import judge_actions
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.pictures.asking import picture_of
from hanoi_service.pictures.picture import Picture
from hanoi_service.playing.board_text import BoardText, prompt
from hanoi_service.playing.step import Step
from hanoi_service.playing.step_schema import GameInput
from hanoi_service.questions.keywords import GameKeywords
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.questions.python_values import from_keywords
from hanoi_service.questions.solver import solver
from hanoi_service.writing.values import DiskMove, Puzzle

_MUTABLE = frozenset((list, dict))


@dataclass(slots=True, repr=False)
class GameStep(Step):
    """A turn of a game. `reward` and `gain` are None where a distance is out of reach."""

    reward: float | None
    gain: int | None
    done: bool

    def to_dict(self) -> dict[str, Any]:
        return Step.to_dict(self) | {"reward": self.reward, "gain": self.gain, "done": self.done}


class Game:
    """Every action is a turn, legal or not. A game can be copied and pickled.

    >>> game = Game(disks=1)
    >>> game.step("B C").error.detail
    'Peg B has no disk to move.'
    >>> game.step("I choose [A C]").reward
    0.5
    """

    _start: GameStep
    _start_text: BoardText
    _last: GameStep

    def __init__(
        self, puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[GameKeywords]
    ) -> None:
        """`puzzle` may be a whole row of `puzzles`."""
        self._arguments = arguments = from_keywords(GameInput, {"puzzle": puzzle, **keywords})
        self.max_turns: int | None = arguments.get("max_turns")
        self._begin(PuzzleBuilder(arguments).puzzle())

    def step(self, action: Any) -> GameStep:
        """Play one move, in any notation, or the move in a model's reply."""
        last = self._last
        if last.done:
            raise InputError("The game is over. Call reset() or undo() to play on.", "action")
        turn = self._referee.play(action)
        # The caller may change a list later, such as a chat that grows.
        self._actions.append(action.copy() if type(action) in _MUTABLE else action)
        position, text, remaining = last.raw_position, last.text, last.remaining
        gain: int | None = 0
        if not isinstance(turn, Mistake):
            position = self._referee.position
            text, remaining = self._board_text.after(*turn), self._to_goal(position)
            before = last.remaining
            gain = None if before is None or remaining is None else before - remaining
        reward: float | None = 0.0
        done = len(self._actions) == self.max_turns
        if remaining == 0:
            reward, done = self.shortest and self.shortest / self.turns, True
        self._last = GameStep(self._puzzle, position, turn, text, remaining, reward, gain, done)
        return self._last

    def undo(self) -> GameStep:
        """Take back the last turn, legal or not, and describe the position before it."""
        if not self.turns:
            raise InputError("No turn has been taken, so there is none to undo.")
        self._referee.undo()
        self._actions.pop()
        return self._look()

    def reset(self) -> GameStep:
        """Go back to the start, and describe it."""
        self._referee.restart()
        self._actions.clear()
        self._last, self._board_text = self._start, self._start_text.copy()
        return self._last

    def verdict(self) -> Verdict:
        """What `verify` with `turns="all"` gives for the actions so far.

        Unlike a step, it can read pegs' numbers by a base that only a later action showed.
        """
        task = Task(self._puzzle, (self._puzzle.goal,), skips=True)
        return judge_actions(self._actions, task, self._arguments, solver).verdict

    def picture(self) -> Picture:
        return picture_of(self._last.raw_position, self._puzzle.pegs, self._arguments)

    @property
    def prompt(self) -> str:
        """The task in English, asking for one move a turn."""
        return prompt(self._puzzle, self._referee.names, self.max_turns)

    @property
    def task(self) -> str:
        """The rules, the start and the goal alone, for a prompt of your own."""
        return statement(self._puzzle, self._referee.names)

    @property
    def puzzle(self) -> Puzzle:
        return self._last.puzzle

    @property
    def pos(self) -> str:
        return self._last.pos

    @property
    def stacks(self) -> dict[str, list[int]]:
        return self._last.stacks

    @property
    def text(self) -> str:
        return self._last.text

    @property
    def remaining(self) -> int | None:
        return self._last.remaining

    @property
    def legal_moves(self) -> list[DiskMove]:
        return self._last.legal_moves

    @property
    def solved(self) -> bool:
        return self._last.solved

    @property
    def done(self) -> bool:
        return self._last.done

    @property
    def turns(self) -> int:
        return len(self._actions)

    def _begin(self, puzzle: RawPuzzle) -> None:
        self._puzzle, self._to_goal = puzzle, solver.to_goal(puzzle)
        self._referee = Referee(puzzle, self._arguments)
        self._actions: list[Any] = []
        self._start = self._look()
        self._start_text, self.shortest = self._board_text.copy(), self._start.remaining

    def _look(self) -> GameStep:
        """Describes the referee's board from scratch."""
        position = self._referee.position
        self._board_text = BoardText(position, self._puzzle.pegs, self._referee.names)
        text, remaining = str(self._board_text), self._to_goal(position)
        done = remaining == 0 or self.turns == self.max_turns
        self._last = GameStep(self._puzzle, position, None, text, remaining, 0.0, 0, done)
        return self._last

    def __getstate__(self) -> dict[str, Any]:
        """Shares nothing that a turn changes, and leaves the solver's tables behind."""
        state = vars(self) | {"_referee": self._referee.copy(), "_actions": self._actions.copy()}
        del state["_to_goal"], state["_board_text"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._to_goal = solver.to_goal(self._puzzle)
        self._look()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy(self)

    def __repr__(self) -> str:
        return f"<Game at {self.pos!r}, turns={self.turns}, remaining={self.remaining}>"
