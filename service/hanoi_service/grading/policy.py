"""From an answer to its verdict. A verdict needs evidence, and without it the answer is `unread`.

Legality never picks a reading: the text alone does. Play can only cast doubt on a failure.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.core.replay import Task
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.grading import mistakes
from hanoi_service.grading.diagnosis import diagnosed
from hanoi_service.grading.doubts import doubt
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.verdict import UNREAD, Choice, Mistake, Verdict
from hanoi_service.reading import scope
from hanoi_service.reading.entries import Flaw, Run, Unread
from hanoi_service.reading.free_text import Reading
from hanoi_service.reading.names import Names, settle, unknown_disk, without_signs
from hanoi_service.reading.reader import read

GUESS = Choice("Grade the likeliest reading", {"on_doubt": "guess"})
_MAX_TRIED = 2**14  # characters in all, where an answer is read again for each choice
_CUT_OFF = "The thinking is never closed, so the reply was probably cut off. "
_SEQUEL = "The puzzle is solved, but the answer goes on after an ellipsis. Write out every move."


class _Judged(NamedTuple):
    """A verdict, and the likeliest reading, which an `unread` answer may have too."""

    verdict: Verdict
    task: Task
    run: Run
    names: Names


def judge(answer: str | Iterable[Any], question: VerifyQuestion, solver: Solver) -> Verdict:
    is_thinking = False
    if isinstance(answer, str):
        answer, is_thinking = scope.split_thinking(scope.plain(answer))
    verdict, task, run, names = _judged(answer, question, solver)
    if error := verdict.error:
        detail = _CUT_OFF * is_thinking + without_signs(error.detail, question.options.given)
        is_unread = error.reason in UNREAD
        choices = error.choices if is_unread else _more_disks(run, names, question)
        if isinstance(answer, str | list | tuple) and len(answer) * len(choices) <= _MAX_TRIED:
            choices = tuple(_working(choices, answer, question, solver))
        choices += (GUESS,) if is_unread and run.moves else ()
        verdict = verdict._replace(error=error._replace(detail=detail, choices=choices))
    if is_thinking:
        return cut_short(verdict)
    if not verdict.is_diagnosed or run.cut_short or run.broken or names.unchecked:
        return verdict
    return diagnosed(verdict, task, list(map(names.attempts.__getitem__, run.moves)), solver)


def cut_short(verdict: Verdict) -> Verdict:
    """Such moves get no diagnosis, since they may look like a bug that is not there."""
    return verdict._replace(read_as=verdict.read_as._replace(cut_short=True), diagnosis=None)


def unread(error: Mistake, question: VerifyQuestion, solver: Solver) -> Verdict:
    """The verdict on an answer that cannot be read at all."""
    return Judge.of(question, solver).unread(error)


def _judged(answer: str | Iterable[Any], question: VerifyQuestion, solver: Solver) -> _Judged:
    task, options = question.task, question.options
    try:
        reading = read(answer, options)
        names = settle(reading.run.moves, task.puzzle, options.given)
    except Unread as error:
        reading, names = Reading(Run()), settle([], task.puzzle, options.given)
        # 0 is a count of no moves.
        is_empty = isinstance(answer, str) and scope.answer_in(answer).strip() in ("", "0")
        if not (is_empty and task.puzzle.start in task.goals):
            verdict = unread(mistakes.of_unread(error, task.puzzle.pegs), question, solver)
            return _Judged(verdict, task, reading.run, names)
    if question.is_base_open and names.peg_base is not None and not names.is_base_open:
        question = question.told({"peg_base": names.peg_base})
    return _Judged(_on_reading(reading, names, question, solver), question.task, reading.run, names)


def _on_reading(
    reading: Reading, names: Names, question: VerifyQuestion, solver: Solver
) -> Verdict:
    run, options, judge = reading.run, question.options, Judge.of(question, solver)
    if guesses := question.on_doubt == "guess":
        if run.moves and run.flaw and run.flaw.reason in UNREAD:
            run = run._replace(flaw=None, broken=0)  # All that could not be read is passed over.
    elif question.is_base_open or names.is_base_open:
        return judge.unread(mistakes.OPEN_BASE)
    elif reading.rivals:
        return judge.unread(mistakes.rivals(run.lines, *(each.lines for each in reading.rivals)))
    elif names.unchecked:
        at = run.moves.index(names.unchecked[0])
        if not run.flaw or at < run.flaw.moves:
            run = run._replace(flaw=Flaw(at, run.lines[at], unknown_disk(run.moves[at])))
    if options.checks_positions and run.layout != "positions":
        run = run._replace(flaw=judge.wrong_position(run, names, reading.shown) or run.flaw)
    verdict = judge.on_run(run, names)
    if verdict.solved and run.sequel and not guesses:
        return judge.on_run(run._replace(flaw=Flaw(len(run.moves), run.sequel, _SEQUEL)), names)
    is_told = guesses or options.notation or options.only_a_list or not run.moves
    if verdict.solved or verdict.outcome == "unread" or is_told:
        return verdict
    if options.lines:  # The user has said what the answer is, though not what its words mean.
        run = run._replace(breaks=(), irregular=None)
    error = doubt(run, verdict, judge.task, options.given)
    return judge.unread(error) if error else verdict


def _working(
    choices: Iterable[Choice], answer: Any, question: VerifyQuestion, solver: Solver
) -> Iterator[Choice]:
    """Those that lead to a verdict. One that would leave some doubt also says to guess."""
    for label, parameters in choices:
        with suppress(InputError):
            verdict, _, run, _ = _judged(answer, question.told(parameters), solver)
            if verdict.outcome != "unread":
                yield Choice(label, parameters)
            elif run.moves:
                yield Choice(label, parameters | GUESS.parameters)


def _more_disks(run: Run, names: Names, question: VerifyQuestion) -> tuple[Choice, ...]:
    """An illegal answer may be meant for a taller tower."""
    if question.given.keys() & {"pos", "goal", "disk_names"}:
        return ()
    puzzle, length = question.puzzle, len(run.moves)
    largest = max((disk for disk, _, _ in names.attempts.values()), default=0)
    disks = max(largest, length.bit_length() if puzzle.pegs == 3 else 0)
    fits = max(puzzle.disks, 1) < disks <= MAX_DISKS and (puzzle.pegs > 3 or length == 2**disks - 1)
    return (Choice(f"{disks} disks", {"disks": disks}),) if fits else ()
