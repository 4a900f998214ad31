"""The verdict on an answer, as the library hands it out and as the service sends it."""

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

from hanoi_service.core.rules import Foul
from hanoi_service.pictures.notebook import verdict_html
from hanoi_service.writing.results import UNSENT, Asked, Big, Letters, Omitted, public, to_dict
from hanoi_service.writing.values import Move, Puzzle

Outcome: TypeAlias = Literal["optimal", "solved", "unfinished", "illegal", "unread"]
OUTCOMES = get_args(Outcome)
UNREAD = ("no-moves", "unreadable", "ambiguous")
MOVE_REASONS = (*UNREAD, *map(str, Foul))
_KINDS = ("other-goal", "other-size", "swapped", "disk-numbers", "other-start", "recursion")


@public
class Choice(NamedTuple):
    """A way to settle a doubt: send the same answer again, with these parameters.

    Attributes:
        label: The choice, for people.
        parameters: What to add to the request, such as `lines`, `peg_base` or `on_doubt`.
    """

    label: str
    parameters: dict[str, Any]


@public
class Mistake(NamedTuple):
    """The first bad move, or why the answer was not read.

    Attributes:
        move: The number of the first bad move. Null if none was read.
        line: Its line in the text, from 1. Null for a list of moves.
        reason: The rule that it breaks, or why it was not read.
        detail: The same, for people.
        choices: Other ways to ask, where one may be meant.
    """

    move: int | None
    line: int | None
    reason: Annotated[str, (*MOVE_REASONS, "not-one-move", "wrong-position")]
    detail: str
    choices: Omitted[tuple[Choice, ...]] = ()

    def to_dict(self) -> dict[str, Any]:
        return to_dict(self)


@public
class ReadAs(NamedTuple):
    """How the answer was understood.

    Attributes:
        layout: Where the moves stood.
        notation: How most of them were written.
        template: A typical move's text, as `notation` would give it.
        peg_names: What each peg was called, or null for one that no move names.
        peg_base: What the first peg was called, if pegs were numbers.
        disk_base: What the smallest disk was called.
        leading_numbers: What a number before the pegs meant: `moves` or `disks`.
        lines: The first and last line read as moves.
        skipped_lines: Headings, comments and positions passed over between those lines.
        cut_short: Whether the moves end at `...`, or they or the thinking are cut off.
    """

    layout: Annotated[str, ("list", "lines", "table", "positions", "turns")] = "lines"
    notation: str | None = None
    template: str | None = None
    peg_names: list[str | None] | None = None
    peg_base: int | None = None
    disk_base: int = 1
    leading_numbers: str | None = None
    lines: list[int] | None = None
    skipped_lines: int = 0
    cut_short: bool = False


@public
class Diagnosis(NamedTuple):
    """The bug behind a failed answer.

    Attributes:
        kind: What keeps the answer from being right.
        detail: The same, for people.
    """

    kind: Annotated[str, _KINDS]
    detail: str


@public
class Verdict(NamedTuple):
    """What an answer achieves. A distance is null where it takes a search that is out of reach.

    Attributes:
        outcome: The verdict in a word. `unread` says nothing of the author's reasoning.
        score: `shortest` / `length` if solved, else 0. Null if solved and `shortest` is unknown.
        progress: 1 - `remaining` / `shortest`, at least 0, where known. 0 if `unread`.
        valid: Whether there is a move list, and every move in it is legal.
        solved: Whether it reaches the goal, with no illegal move unless skipped.
        optimal: Whether it is solved, and no solution is shorter. Null if that is unknown.
        length: How many moves were read, broken ones included.
        valid_moves: How many come before the first bad one. With `on_illegal=skip`, how many are
            legal.
        illegal_moves: With `on_illegal=skip`, how many were skipped.
        pos: The position after the valid moves: the peg of each disk, smallest first.
        shortest: The length of the shortest solution.
        remaining: The distance from `pos` to the goal.
        wasted: `valid_moves` + `remaining` - `shortest`, where those are known.
        first_detour: The first legal move known not to bring the goal closer.
        moves: With `include=moves`, the first 10,000 valid moves.
        diagnosis: With `include=diagnosis`. Null if no known bug fits.
    """

    puzzle: Puzzle
    outcome: Outcome
    score: float | None
    progress: float | None
    valid: bool
    solved: bool
    optimal: bool | None
    length: int
    valid_moves: int
    illegal_moves: Omitted[int | None]
    error: Mistake | None
    pos: Letters
    shortest: Big | None
    remaining: Big | None
    wasted: Big | None
    first_detour: int | None
    read_as: ReadAs
    moves: Omitted[list[Move] | None] = None
    diagnosis: Asked[Diagnosis] = None
    is_diagnosed: Annotated[bool, UNSENT] = False

    def to_dict(self) -> dict[str, Any]:
        sent = to_dict(self)
        if self.is_diagnosed:
            sent.setdefault("diagnosis")
        return sent

    def _repr_html_(self) -> str:
        return verdict_html(self.to_dict())


def score_of(shortest: int, length: int) -> float:
    """Of an answer that solves the puzzle."""
    return min(shortest / length, 1.0) if length else 1.0


def progress_of(shortest: int, remaining: int) -> float:
    """Of an answer to a puzzle that was not solved from the start."""
    return max(shortest - remaining, 0) / shortest
