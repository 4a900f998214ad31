"""/step, and the board as text."""

from dataclasses import dataclass
from typing import Annotated, Any

from hanoi_service.core.puzzle import Position, RawPuzzle, stacks
from hanoi_service.core.replay import Task
from hanoi_service.core.rules import Attempt, legal_moves
from hanoi_service.core.solvers import Solver
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import MOVE_REASONS, Mistake
from hanoi_service.questions.fields import HANDED_OUT, Written
from hanoi_service.questions.naming import NamedPuzzle, NamedPuzzleInput
from hanoi_service.questions.operation import operation
from hanoi_service.writing.names import named_stacks, position_name
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.results import Big, Letters, to_dict
from hanoi_service.writing.values import DiskMove, Puzzle

_OTHER = {"title": "ActionObject", "type": "object", "additionalProperties": True}


class StepInput(NamedPuzzleInput):
    action = Written(
        "One move in any notation: text, a pair, a triple, a move object, or a model's whole "
        "reply, such as `I choose [A C]`. Without it, the start is described.",
        [
            {"type": "string"},
            {"type": "array", "items": {}},
            {"type": "object", "anyOf": [*HANDED_OUT, _OTHER]},
        ],
        'Must be text, a list or an object, such as "A C" or ["A", "C"].',
        example="A C",
    )


class BadActionSchema:
    """What is wrong with an action.

    Attributes:
        reason: The rule that it breaks, or why it was not read.
        detail: The same, for people.
    """

    reason: Annotated[str, MOVE_REASONS]
    detail: str


class StepResultSchema:
    """What an action did, and where the disks stand.

    Attributes:
        legal: False for a bad action, which changes nothing.
        played: The move that was made.
        pos: The position, to send with the next action: the peg of each disk, smallest first.
        stacks: The disks on every peg, bottom first.
        text: The same as text, with a line for each peg, in the names that are given.
        remaining: The distance from `pos` to the goal, unless that takes a search out of reach.
        solved: Whether `pos` is the goal.
        legal_moves: Every legal move from `pos`.
    """

    puzzle: Puzzle
    legal: bool
    played: DiskMove | None
    error: BadActionSchema | None
    pos: Letters
    stacks: dict[str, list[int]]
    text: str
    remaining: Big | None
    solved: bool
    legal_moves: list[DiskMove]


class Standing:
    """Where the disks stand, which a step and a game both tell. It is named only on demand."""

    __slots__ = ()
    raw_puzzle: RawPuzzle
    raw_position: Position

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(self.raw_puzzle)

    @property
    def pos(self) -> str:
        return position_name(self.raw_position)

    @property
    def stacks(self) -> dict[str, list[int]]:
        return named_stacks(self.raw_position, self.raw_puzzle.pegs)

    @property
    def solved(self) -> bool:
        return self.raw_position == self.raw_puzzle.goal

    @property
    def legal_moves(self) -> list[DiskMove]:
        return list(map(DiskMove.of, legal_moves(self.raw_puzzle.starting_at(self.raw_position))))


@dataclass(slots=True, repr=False)
class Step(Standing):
    """What a `StepResultSchema` describes."""

    raw_puzzle: RawPuzzle
    raw_position: Position
    turn: Turn | None
    text: str
    remaining: int | None

    @property
    def legal(self) -> bool:
        return not self.error

    @property
    def played(self) -> DiskMove | None:
        return None if isinstance(self.turn, Mistake | None) else DiskMove.of(self.turn)

    @property
    def error(self) -> Mistake | None:
        return self.turn if isinstance(self.turn, Mistake) else None

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self, StepResultSchema)

    def __repr__(self) -> str:
        did = f"error={self.error.reason!r}" if self.error else f"played={self.played}"
        return f"<Step {did}, pos={self.pos!r}, remaining={self.remaining}>"


@operation("step", StepInput, StepResultSchema, "positions")
def play_step(question: NamedPuzzle, solver: Solver) -> Step:
    """Play one move

    Reads one move from `action`, plays it if it is legal, and describes the position. A bad action
    is a result, not an error. To play on, send the result's `pos` with the next action.
    """
    puzzle, referee, action = question.puzzle, referee_for(question), question.given.get("action")
    turn = None if action is None else referee.play(action)
    position = referee.position
    text = board_text(position, puzzle.pegs, referee.names)
    return Step(puzzle, position, turn, text, solver.distance(puzzle.starting_at(position)))


def referee_for(question: NamedPuzzle) -> Referee:
    task = Task(question.puzzle, (question.puzzle.goal,), skips=True)
    return Referee(task, question.form.notation, question.peg_base)


def board_text(position: Position, pegs: int, names: Notation) -> str:
    """A line for each peg.

    >>> print(board_text(bytes([2, 0, 0]), 3, Notation("")))
    A: [3, 2]
    B: []
    C: [1]
    """
    piles = zip(names.peg_names, stacks(position, pegs), strict=False)
    return "\n".join(f"{peg}: [{', '.join(map(names.disk_name, pile))}]" for peg, pile in piles)


def text_after(text: str, move: Attempt, names: Notation) -> str:
    """A legal move rewrites only the ends of two lines, which is quick at any size."""
    disk, source, target = move
    lines, end = text.split("\n"), names.disk_name(disk) + "]"
    lines[source] = lines[source].removesuffix(end).removesuffix(", ") + "]"
    rest = lines[target][:-1]
    lines[target] = rest + end if rest == names.peg_names[target] + ": [" else f"{rest}, {end}"
    return "\n".join(lines)
