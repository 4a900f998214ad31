"""A puzzle that is played one move at a time."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any, Self, Unpack

from msgspec.structs import replace

from hanoi_service.datasets.prompts import statement
from hanoi_service.errors import InputError
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.referee import Turn
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.pictures.picture import Picture, picture_of
from hanoi_service.playing.step import Standing, Step, board_text, referee_for, text_after
from hanoi_service.questions.fields import Whole
from hanoi_service.questions.keywords import NameKeywords, PuzzleKeywords, from_keywords
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import NamedPuzzle, NamedPuzzleInput
from hanoi_service.questions.operation import own_solver
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.writing.names import position_named
from hanoi_service.writing.notation import ANSWER
from hanoi_service.writing.results import public
from hanoi_service.writing.values import Puzzle

_NAMING = ("notation", "peg_names", "disk_names", "disk_base", "peg_base", "max_turns")


class GameKeywords(PuzzleKeywords, NameKeywords, total=False):
    disk_base: int | None
    max_turns: int | None


class GameInput(NamedPuzzleInput):
    max_turns = Whole("The most turns that a game takes. Default: no limit.", 1, 2**53)


@public
@dataclass(slots=True, repr=False)
class GameStep(Step):
    """A turn of a game. `reward` and `gain` are None where a distance is out of reach."""

    reward: float | None
    gain: int | None
    done: bool

    def to_dict(self) -> dict[str, Any]:
        return Step.to_dict(self) | {"reward": self.reward, "gain": self.gain, "done": self.done}

    def __getstate__(self) -> tuple[Any, ...]:
        return self.puzzle, self.pos, *astuple(self)[2:]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        puzzle, pos, *rest = state
        raw_puzzle = from_keywords(PuzzleInput, {"puzzle": puzzle}).puzzle
        GameStep.__init__(self, raw_puzzle, position_named(pos), *rest)


@public
class Game(Standing):
    """Every action is a turn, legal or not. A game can be copied and pickled.

    >>> game = Game(disks=1)
    >>> game.step("B C").error.detail
    'Peg B has no disk to move.'
    >>> game.step("I choose [A C]").reward
    0.5
    """

    text: str
    remaining: int | None
    done: bool

    def __init__(
        self, puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[GameKeywords]
    ) -> None:
        """`puzzle` may be a whole row of `puzzles`."""
        self._begin(from_keywords(GameInput, {"puzzle": puzzle, **keywords}))

    def step(self, action: Any) -> GameStep:
        """Play one move, in any notation, or the move in a model's reply."""
        if self.done:
            raise InputError("The game is over. Call reset() or undo() to play on.", "action")
        referee, before = self._referee, self.remaining
        if isinstance(turn := referee.play(action), Mistake):
            return self._described(turn)
        self.raw_position, self.text = referee.position, text_after(self.text, turn, referee.names)
        self.remaining = after = self._to_goal(referee.position)
        reward = self.shortest and self.shortest / self.turns if after == 0 else 0.0
        gain = None if before is None or after is None else before - after
        return self._described(turn, reward, gain)

    def undo(self) -> GameStep:
        """Take back the last turn, legal or not, and describe the position before it."""
        if not self.turns:
            raise InputError("No turn has been taken, so there is none to undo.")
        self._referee.undo()
        return self._look()

    def reset(self) -> GameStep:
        """Go back to the start, and describe it."""
        self._referee.restart()
        return self._look()

    def verdict(self) -> Verdict:
        """What `verify` with `turns="all"` gives for the actions so far.

        Unlike a step, it can read pegs' numbers by a base that only a later action showed.
        """
        return Judge(own_solver, self._referee.task).on_turns(self._referee.settled().turns)

    def picture(self) -> Picture:
        return picture_of(self.raw_position, self.raw_puzzle.pegs, self._question.given)

    @property
    def prompt(self) -> str:
        """The task in English, asking for one move a turn.

        It shows no real move, so that a reply that quotes it gains none.
        """
        limit = f" You have at most {self.max_turns}." if self.max_turns else ""
        form = (
            "in square brackets: the peg that the disk leaves, a space, and the peg that it lands "
            "on."
        )
        if (template := self._referee.names.template) != ANSWER.template:
            form = f"like this, with the braces filled in:\n{template}"
        return (
            f"{self.task}\n\nReach the goal in as few turns as possible.{limit} An illegal move "
            "changes nothing, but it takes a turn. Make one move a turn, and end each reply with "
            f"that move between <answer> and </answer>, {form}"
        )

    @property
    def task(self) -> str:
        """The rules, the start and the goal alone, for a prompt of your own."""
        return statement(self.raw_puzzle, self._referee.names)

    @property
    def turns(self) -> int:
        return len(self._referee.turns)

    def _begin(self, question: NamedPuzzle) -> None:
        self._question, self.raw_puzzle = question, question.puzzle
        self.max_turns: int | None = question.given.get("max_turns")
        self._referee, self._to_goal = referee_for(question), own_solver.to_goal(question.puzzle)
        self.shortest = self._look().remaining

    def _look(self) -> GameStep:
        """Describes the referee's board from scratch."""
        self.raw_position = position = self._referee.position
        self.text = board_text(position, self.raw_puzzle.pegs, self._referee.names)
        self.remaining = self._to_goal(position)
        return self._described()

    def _described(
        self, turn: Turn | None = None, reward: float | None = 0.0, gain: int | None = 0
    ) -> GameStep:
        left = self.remaining
        self.done = done = left == 0 or len(self._referee.turns) == self.max_turns
        return GameStep(
            self.raw_puzzle, self.raw_position, turn, self.text, left, reward, gain, done
        )

    def __getstate__(self) -> tuple[Any, ...]:
        """The arguments, and the turns as they were played: a later reader could differ."""
        question = self._question
        return self.puzzle, naming_in(question.given), question.peg_base, self._referee.record()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        puzzle, keywords, peg_base, record = state
        question = from_keywords(GameInput, {"puzzle": puzzle, **keywords})
        self._begin(replace(question, peg_base=peg_base))
        self._referee.restore(record)
        self._look()

    def __copy__(self, memo: Any = None) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _referee=self._referee.copy())
        return twin

    __deepcopy__ = __copy__

    def __repr__(self) -> str:
        return f"<Game at {self.pos!r}, turns={self.turns}, remaining={self.remaining}>"


def naming_in(given: Arguments) -> Arguments:
    return {name: given[name] for name in _NAMING if name in given}
