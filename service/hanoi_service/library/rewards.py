"""Reward functions as trainers call them: with completions, and a dataset's columns as keywords."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.core.puzzle import RawPuzzle, Rules
from hanoi_service.core.solvers import disks_in_reach, knows_every_distance
from hanoi_service.errors import InputError
from hanoi_service.grading import reward as policy
from hanoi_service.library.arguments import as_sent, from_keywords
from hanoi_service.library.solver import solver
from hanoi_service.schemas.loading import parameters
from hanoi_service.schemas.notation import answer_form_of
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder
from hanoi_service.schemas.puzzles import TaskInput
from hanoi_service.schemas.row import is_empty
from hanoi_service.writing.names import FROM_LETTERS, PEGS
from hanoi_service.writing.tasks import AnswerForm

_Task: TypeAlias = tuple[RawPuzzle, AnswerForm]

_OTHER_COLUMNS = (*(name for name in parameters(TaskInput) if name not in ("pos", "goal")), "from_")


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
    return [policy.full(one, *task, solver) for one, task in _with_tasks(completions, columns)]


def partial_reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """Like `reward`, but a solution gets at least a half, and progress towards one gets less.

    >>> reply = "<answer>Move disk 1 from A to B</answer>"
    >>> partial_reward([reply], pos="A", goal="C", rules="cyclic")
    [0.25]
    """
    return [policy.partial(one, *task, solver) for one, task in _with_tasks(completions, columns)]


def _with_tasks(
    completions: Sequence[Any], columns: Mapping[str, Any]
) -> Iterator[tuple[Any, _Task]]:
    if isinstance(completions, str | Mapping):
        raise InputError("completions is a list, with one for each row.", "completions")
    names = tuple(filter(columns.__contains__, _OTHER_COLUMNS))
    cells = [_cells(name, columns.get(name), len(completions)) for name in ("pos", "goal", *names)]
    for completion, row in zip(completions, zip(*cells, strict=True), strict=True):
        yield completion, _task(row[0], row[1], names, row[2:])


def _cells(name: str, column: Any, rows: int) -> Sequence[Any]:
    column = column if type(column) is list else as_sent(column)
    if not isinstance(column, list):
        return [column] * rows
    if len(column) != rows:
        raise InputError(f"{name} has {len(column)} values for {rows} completions.", name)
    return column


def _task(start: Any, goal: Any, names: tuple[str, ...], others: tuple[Any, ...]) -> _Task:
    """Rows mostly differ only in two strings of letters, so all else is checked once."""
    if type(start) is type(goal) is str and len(start) == len(goal):
        try:
            kind = _kind(len(start), names, others)
        except TypeError:  # a cell holds a list, which cannot be a cache's key
            kind = None
        if kind and not (start + goal).strip(PEGS[: kind.pegs]):
            ends = start.encode().translate(FROM_LETTERS), goal.encode().translate(FROM_LETTERS)
            return RawPuzzle(kind.pegs, *ends, kind.rules), kind.form
    return _checked({"pos": start, "goal": goal, **dict(zip(names, others, strict=True))})


@lru_cache(maxsize=256)
def _kind(disks: int, names: tuple[str, ...], others: tuple[Any, ...]) -> _Kind | None:
    """None unless the other columns suit every start and goal of that many disks."""
    if "to" in names or "order" in names:
        return None
    farthest = {"pos": "A" * disks, "goal": "B" * disks}
    try:
        puzzle, form = _checked(farthest | dict(zip(names, others, strict=True)))
    except InputError:
        return None
    return _Kind(puzzle.pegs, puzzle.rules, form)


def _checked(row: dict[str, Any]) -> _Task:
    arguments = from_keywords(
        TaskInput, {name: row[name] for name in row if not is_empty(row[name])}
    )
    puzzle = PuzzleBuilder(arguments).puzzle()
    if not knows_every_distance(puzzle):
        raise InputError(
            f"A reward needs distances. On {puzzle.pegs} pegs under these rules they are known "
            f"for up to {disks_in_reach(puzzle.pegs, puzzle.rules)} disks. Use fewer.",
            "pos",
            "pegs",
        )
    return puzzle, answer_form_of(arguments, puzzle.pegs, puzzle.disks)
