"""Rewards as trainers call them: with completions, and a dataset's columns as keywords.

Only what the task asks for counts, so nothing is guessed.
"""

from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Any

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import Board
from hanoi_service.core.solvers import disks_in_reach, knows_every_distance
from hanoi_service.errors import InputError
from hanoi_service.grading.verdict import progress_of, score_of
from hanoi_service.questions.fields import is_blank
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.naming import NamedPuzzleInput
from hanoi_service.questions.operation import own_solver
from hanoi_service.reading.chats import as_data, chat_in, last_block
from hanoi_service.reading.scope import MAX_TEXT
from hanoi_service.reading.template import strict_attempts
from hanoi_service.writing.names import PEGS, position_named
from hanoi_service.writing.notation import AnswerForm

_OTHER_COLUMNS = sorted({*parameters(NamedPuzzleInput), "from_"} - {"pos", "goal"})


def reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """Each completion's score, from 0 to 1, for the moves in the `<answer>` block that ends it.

    A completion is text or a chat. The columns are those of `puzzles`, each a sequence or one value
    for all. Any others are passed over.

    >>> reward(["<answer>Move disk 1 from A to C</answer>", "A -> C"], pos="A", goal="C")
    [1.0, 0.0]
    """
    return _rewards(completions, columns, is_partial=False)


def partial_reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """Like `reward`, but a solution gets at least a half, and progress towards one gets less.

    >>> reply = "<answer>Move disk 1 from A to B</answer>"
    >>> partial_reward([reply], pos="A", goal="C", rules="cyclic")
    [0.25]
    """
    return _rewards(completions, columns, is_partial=True)


def _rewards(completions: Sequence[Any], columns: dict[str, Any], is_partial: bool) -> list[float]:
    if isinstance(completions, str | Mapping) or not isinstance(completions, Sized):
        raise InputError("completions is a list, with one for each row.", "completions")
    names = ("pos", "goal", *filter(columns.__contains__, _OTHER_COLUMNS))
    cells = [_cells(name, as_data(columns.get(name)), len(completions)) for name in names]
    rewards = []
    for completion, row in zip(completions, zip(*cells, strict=True), strict=True):
        try:
            task = _task(names, row)
        except TypeError:  # a cell holds a list, which cannot be a cache's key
            task = _checked.__wrapped__(names, row)
        rewards.append(_pay(completion, *task, is_partial))
    return rewards


def _pay(completion: Any, puzzle: RawPuzzle, form: AnswerForm, is_partial: bool) -> float:
    """Any solution beats any unfinished answer, and an illegal move halves what was gained."""
    if not isinstance(completion, str):
        completion = chat.last.text if (chat := chat_in(completion)) else ""
    block, goes_on = last_block(completion if len(completion) <= MAX_TEXT else "")
    if block is None or goes_on or (attempts := strict_attempts(block, *form)) is None:
        return 0.0
    board = Board(puzzle)
    length, foul = board.play(attempts)
    if not foul and board.position == puzzle.goal:
        score = score_of(own_solver.distance(puzzle) or 0, length)
        return (1 + score) / 2 if is_partial else score
    if not is_partial or not (shortest := own_solver.distance(puzzle)):
        return 0.0
    remaining = own_solver.distance(puzzle.starting_at(board.position))
    if remaining is None:  # it has moved large disks that were home
        return 0.0
    return progress_of(shortest, remaining) / (4 if foul else 2)


def _cells(name: str, column: Any, rows: int) -> list[Any]:
    """A column is any sequence, such as one of `datasets`, or else one value for all."""
    is_one = isinstance(column, str | Mapping) or not isinstance(column, Iterable | Sized)
    cells = [column] * rows if is_one else list(column)
    if len(cells) != rows:
        raise InputError(f"{name} has {len(cells)} values for {rows} completions.", name)
    return cells


@lru_cache(maxsize=1024)  # a trainer samples several completions for each row
def _task(names: tuple[str, ...], row: tuple[Any, ...]) -> tuple[RawPuzzle, AnswerForm]:
    """Rows mostly differ only in two strings of letters, so all else is checked once."""
    start, goal = row[:2]
    are_letters = type(start) is type(goal) is str and len(start) == len(goal)
    if are_letters and "to" not in names and "order" not in names:
        try:  # What suits two towers suits any start and goal.
            (pegs, _, _, rules), form = _checked(
                names, ("A" * len(start), "B" * len(goal), *row[2:])
            )
        except InputError:
            return _checked(names, row)
        if not (start + goal).strip(PEGS[:pegs]):
            return RawPuzzle(pegs, position_named(start), position_named(goal), rules), form
    return _checked(names, row)


@lru_cache(maxsize=256)
def _checked(names: tuple[str, ...], row: tuple[Any, ...]) -> tuple[RawPuzzle, AnswerForm]:
    given = {name: cell for name, cell in zip(names, row, strict=True) if not is_blank(cell)}
    question = from_keywords(NamedPuzzleInput, given)
    puzzle = question.puzzle
    if not knows_every_distance(puzzle):
        raise InputError(
            f"A reward needs distances. On {puzzle.pegs} pegs under these rules they are known "
            f"for up to {disks_in_reach(puzzle.pegs, puzzle.rules)} disks. Use fewer.",
            "pos",
            "pegs",
        )
    return puzzle, question.form
