"""A puzzle that is played one move at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, Unpack

from msgspec.structs import replace

from hanoi_service.datasets.prompts import statement
from hanoi_service.errors import InputError
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.pictures.picture import Picture, picture_of
from hanoi_service.playing.step import Step, board_text, referee_for, text_after
from hanoi_service.questions.fields import Whole
from hanoi_service.questions.keywords import NameKeywords, PuzzleKeywords, from_keywords
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import NamedPuzzle, NamedPuzzleInput
from hanoi_service.questions.operation import own_solver
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.writing.names import PEGS, position_name, position_named
from hanoi_service.writing.notation import ANSWER
from hanoi_service.writing.results import public
from hanoi_service.writing.values import DiskMove, Puzzle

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
        turn = self.played or self.error
        return (
            self.puzzle,
            self.pos,
            turn,
            self.text,
            self.remaining,
            self.reward,
            self.gain,
            self.done,
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        puzzle, pos, turn, *rest = state
        raw_puzzle = from_keywords(PuzzleInput, {"puzzle": puzzle}).puzzle
        GameStep.__init__(self, raw_puzzle, position_named(pos), turn and _raw(turn), *rest)


@public
class Game:
    """Every action is a turn, legal or not. A game can be copied and pickled.

    >>> game = Game(disks=1)
    >>> game.step("B C").error.detail
    'Peg B has no disk to move.'
    >>> game.step("I choose [A C]").reward
    0.5
    """

    _start: GameStep
    _last: GameStep

    def __init__(
        self, puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[GameKeywords]
    ) -> None:
        """`puzzle` may be a whole row of `puzzles`."""
        self._begin(from_keywords(GameInput, {"puzzle": puzzle, **keywords}))

    def step(self, action: Any) -> GameStep:
        """Play one move, in any notation, or the move in a model's reply."""
        last = self._last
        if last.done:
            raise InputError("The game is over. Call reset() or undo() to play on.", "action")
        turn = self._referee.play(action)
        position, text, remaining = last.raw_position, last.text, last.remaining
        gain: int | None = 0
        if not isinstance(turn, Mistake):
            position, text = self._referee.position, text_after(text, turn, self._referee.names)
            before, remaining = remaining, self._to_goal(position)
            gain = None if before is None or remaining is None else before - remaining
        reward: float | None = 0.0
        done = len(self._referee.turns) == self.max_turns
        if remaining == 0:
            reward, done = self.shortest and self.shortest / self.turns, True
        self._last = GameStep(self._puzzle, position, turn, text, remaining, reward, gain, done)
        return self._last

    def undo(self) -> GameStep:
        """Take back the last turn, legal or not, and describe the position before it."""
        if not self.turns:
            raise InputError("No turn has been taken, so there is none to undo.")
        self._referee.undo()
        return self._look()

    def reset(self) -> GameStep:
        """Go back to the start, and describe it."""
        self._referee.restart()
        self._last = self._start
        return self._last

    def verdict(self) -> Verdict:
        """What `verify` with `turns="all"` gives for the actions so far.

        Unlike a step, it can read pegs' numbers by a base that only a later action showed.
        """
        return Judge(own_solver, self._referee.task).on_turns(self._referee.settled().turns)

    def picture(self) -> Picture:
        return picture_of(self._last.raw_position, self._puzzle.pegs, self._question.given)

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
        return len(self._referee.turns)

    def _begin(self, question: NamedPuzzle) -> None:
        self._question, self._puzzle = question, question.puzzle
        self.max_turns: int | None = question.given.get("max_turns")
        self._referee, self._to_goal = referee_for(question), own_solver.to_goal(question.puzzle)
        self._start = self._look()
        self.shortest = self._start.remaining

    def _look(self) -> GameStep:
        """Describes the referee's board from scratch."""
        position = self._referee.position
        text = board_text(position, self._puzzle.pegs, self._referee.names)
        remaining = self._to_goal(position)
        done = remaining == 0 or self.turns == self.max_turns
        self._last = GameStep(self._puzzle, position, None, text, remaining, 0.0, 0, done)
        return self._last

    def __getstate__(self) -> dict[str, Any]:
        """The arguments, and the turns as they were played: a later reader could differ."""
        referee = self._referee
        return pickled_state(self.puzzle, self._question.given, referee.first_base, referee)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._begin(
            replace(from_keywords(GameInput, state["keywords"]), peg_base=state["peg_base"])
        )
        _restore(self._referee, state["played"])
        self._look()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _referee=self._referee.copy())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Game at {self.pos!r}, turns={self.turns}, remaining={self.remaining}>"


def pickled_state(
    puzzle: Puzzle, given: Arguments, peg_base: int | None, referee: Any
) -> dict[str, Any]:
    keywords = {name: given[name] for name in _NAMING if name in given} | {"puzzle": puzzle}
    return {"keywords": keywords, "peg_base": peg_base, "played": _record_of(referee)}


def _record_of(referee: Referee) -> dict[str, Any]:
    """What a referee has seen, in public values."""
    return {
        "turns": [
            turn if isinstance(turn, Mistake) else DiskMove.of(turn) for turn in referee.turns
        ],
        "pos": position_name(referee.position),
        "peg_base": referee.peg_base,
        "decided_in": referee.decided_in,
        "by_base": list(map(_record_of, referee.by_base)),
    }


def _restore(referee: Referee, record: dict[str, Any]) -> Referee:
    referee.by_base = [_restore(referee.copy(), other) for other in record["by_base"]]
    referee.turns = list(map(_raw, record["turns"]))
    referee.count_from(record["peg_base"], record["decided_in"])
    referee.set_up(position_named(record["pos"]))
    return referee


def _raw(turn: DiskMove | Mistake) -> Turn:
    if isinstance(turn, Mistake):
        return turn
    return turn.disk, PEGS.index(turn.from_), PEGS.index(turn.to)
