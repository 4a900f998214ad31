"""Reward functions as trainers call them: with completions, and a dataset's columns as keywords."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.core.puzzle import RawPuzzle, Rules
from hanoi_service.core.solvers import Solver, disks_in_reach, knows_every_distance
from hanoi_service.errors import InputError
from hanoi_service.grading import reward as policy
from hanoi_service.questions.fields import is_blank
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.naming import NamedPuzzle, NamedPuzzleInput
from hanoi_service.questions.operation import own_solver
from hanoi_service.writing.names import PEGS, position_named
from hanoi_service.writing.notation import AnswerForm

_RowTask: TypeAlias = tuple[RawPuzzle, AnswerForm]

_OTHER_COLUMNS = (
    *(name for name in parameters(NamedPuzzleInput) if name not in ("pos", "goal")),
    "from_",
)


class _Kind(NamedTuple):
    """What the rows of a dataset have in common."""

    pegs: int
    rules: Rules
    form: AnswerForm


def reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """Each completion's score, from 0 to 1, for the moves in its `<answer>` block.

    A completion is text or a chat. The columns are those of `puzzles`, each a list or one value
    for all. Any others are passed over.

    >>> reward(["<answer>Move disk 1 from A to C</answer>", "A -> C"], pos="A", goal="C")
    [1.0, 0.0]
    """
    return _rewards(policy.full, completions, columns)


def partial_reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """Like `reward`, but a solution gets at least a half, and progress towards one gets less.

    >>> reply = "<answer>Move disk 1 from A to B</answer>"
    >>> partial_reward([reply], pos="A", goal="C", rules="cyclic")
    [0.25]
    """
    return _rewards(policy.partial, completions, columns)


def _rewards(
    pay: Callable[[Any, RawPuzzle, AnswerForm, Solver], float],
    completions: Sequence[Any],
    columns: Mapping[str, Any],
) -> list[float]:
    if isinstance(completions, str | Mapping) or not isinstance(completions, Sized):
        raise InputError("completions is a list, with one for each row.", "completions")
    names = ("pos", "goal", *filter(columns.__contains__, _OTHER_COLUMNS))
    cells = [_cells(name, columns.get(name), len(completions)) for name in names]
    rewards = []
    for completion, row in zip(completions, zip(*cells, strict=True), strict=True):
        try:
            puzzle, form = _task(names, row)
        except TypeError:  # a cell holds a list, which cannot be a cache's key
            puzzle, form = _checked(names, row)
        rewards.append(pay(completion, puzzle, form, own_solver))
    return rewards


def _cells(name: str, column: Any, rows: int) -> Sequence[Any]:
    """A column is any sequence, such as one of `datasets`, or else one value for all."""
    if hasattr(column, "tolist"):
        column = column.tolist()
    if isinstance(column, str | Mapping) or not isinstance(column, Iterable):
        return [column] * rows
    if len(cells := list(column)) != rows:
        raise InputError(f"{name} has {len(cells)} values for {rows} completions.", name)
    return cells


@lru_cache(maxsize=1024)  # a trainer samples several completions for each row
def _task(names: tuple[str, ...], row: tuple[Any, ...]) -> _RowTask:
    """Rows mostly differ only in two strings of letters, so all else is checked once."""
    start, goal = row[:2]
    if type(start) is type(goal) is str and len(start) == len(goal):
        kind = _kind(len(start), names, row[2:])
        if kind and not (start + goal).strip(PEGS[: kind.pegs]):
            ends = position_named(start), position_named(goal)
            return RawPuzzle(kind.pegs, *ends, kind.rules), kind.form
    return _checked(names, row)


@lru_cache(maxsize=256)
def _kind(disks: int, names: tuple[str, ...], others: tuple[Any, ...]) -> _Kind | None:
    """None unless the other columns suit every start and goal of that many disks."""
    if "to" in names or "order" in names:
        return None
    try:
        puzzle, form = _checked(names, ("A" * disks, "B" * disks, *others))
    except InputError:
        return None
    return _Kind(puzzle.pegs, puzzle.rules, form)


def _checked(names: tuple[str, ...], row: tuple[Any, ...]) -> _RowTask:
    given = {name: cell for name, cell in zip(names, row, strict=True) if not is_blank(cell)}
    question: NamedPuzzle = from_keywords(NamedPuzzleInput, given)
    puzzle = question.puzzle
    if not knows_every_distance(puzzle):
        raise InputError(
            f"A reward needs distances. On {puzzle.pegs} pegs under these rules they are known "
            f"for up to {disks_in_reach(puzzle.pegs, puzzle.rules)} disks. Use fewer.",
            "pos",
            "pegs",
        )
    return puzzle, question.form
