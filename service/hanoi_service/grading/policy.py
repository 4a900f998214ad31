"""From an answer to its verdict. A verdict needs evidence, and without it the answer is `unread`.

Legality never picks a reading: the text alone does. Play can only cast doubt on a failure.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.core.replay import Attempt, Onto, Task
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.grading import mistakes
from hanoi_service.grading.diagnosis import diagnose
from hanoi_service.grading.doubts import doubt
from hanoi_service.grading.judging import Judge, attempts_of
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.verdict import UNREAD, Choice, Mistake, Verdict
from hanoi_service.reading import marks, scope
from hanoi_service.reading.entries import Flaw, Run, Unread
from hanoi_service.reading.free_text import Options, Reading
from hanoi_service.reading.names import Names, settle, unknown_disk, without_signs
from hanoi_service.reading.reader import read
from hanoi_service.writing.names import PEGS

_GUESS = Choice("Grade the likeliest reading", {"on_doubt": "guess"})
_MAX_TRIED = 2**15  # characters of an answer that is read again for each choice
_CUT_OFF = "The thinking is never closed, so the reply was probably cut off. "
_SEQUEL = "The puzzle is solved, but the answer goes on after an ellipsis. Write out every move."


class _Judged(NamedTuple):
    """A verdict, and the likeliest reading, which an `unread` answer may have too."""

    verdict: Verdict
    task: Task
    run: Run = Run()
    names: Names | None = None

    @property
    def claimed(self) -> list[Attempt]:
        """That reading's moves. Empty if some could not be read, or land on a disk."""
        if not self.names or self.names.unchecked or self.run.broken:
            return []
        attempts = list(attempts_of(self.run, self.names))
        return [] if any(isinstance(move[2], Onto) for move in set(attempts)) else attempts


def judge(
    answer: str | Iterable[Any],
    question: VerifyQuestion,
    solver: Solver,
    is_cut_short: bool = False,
) -> Verdict:
    """`is_cut_short` says that the model's provider cut the reply off."""
    is_thinking = False
    if isinstance(answer, str):
        answer, is_thinking = scope.split_thinking(scope.plain(answer))
    judged = _judged(answer, question, solver)
    verdict = judged.verdict
    if error := verdict.error:
        detail = _CUT_OFF * is_thinking + without_signs(error.detail, question.options.given)
        choices = _choices(error, judged, answer, question, solver)
        verdict = verdict._replace(error=error._replace(detail=detail, choices=choices))
    if is_thinking or is_cut_short:
        verdict = verdict._replace(read_as=verdict.read_as._replace(cut_short=True))
    if "diagnosis" in question.include:
        return diagnosed(verdict, judged.task, judged.claimed, solver)
    return verdict


def diagnosed(verdict: Verdict, task: Task, claimed: list[Attempt], solver: Solver) -> Verdict:
    """Moves that were cut short get no diagnosis: they may look like a bug that is not there."""
    if verdict.solved or verdict.read_as.cut_short:
        return verdict._replace(is_diagnosed=True)
    called = enumerate(verdict.read_as.peg_names or [None] * verdict.puzzle.pegs)
    names = [name or PEGS[peg] for peg, name in called]
    return verdict._replace(diagnosis=diagnose(solver, task, claimed, names), is_diagnosed=True)


def unread(error: Mistake, question: VerifyQuestion, solver: Solver) -> Verdict:
    """The verdict on an answer that cannot be read at all."""
    verdict = Judge.of(question, solver).unread(error)
    return verdict._replace(is_diagnosed="diagnosis" in question.include)


def _judged(answer: str | Iterable[Any], question: VerifyQuestion, solver: Solver) -> _Judged:
    task, options, is_open = question.task, question.options, question.is_base_open
    judge = Judge.of(question, solver)
    try:
        reading = read(answer, options)
        names = settle(reading.run.moves, task.puzzle, options.given)
    except Unread as error:
        if not (task.puzzle.start in task.goals and _is_empty(answer)):
            return _Judged(judge.unread(mistakes.of_unread(error, task.puzzle.pegs)), task)
        reading, names = Reading(Run()), settle([], task.puzzle, options.given)
    if is_open and names.peg_base is not None and not names.is_base_open:
        task, is_open = question.told({"peg_base": names.peg_base}).task, False
        judge = judge._replace(task=task)
    if question.on_doubt == "guess":
        verdict = judge.verdict(
            _checked(judge, _guessed(reading.run), names, reading, options), names
        )
    elif is_open or names.is_base_open:
        verdict = judge.unread(mistakes.OPEN_BASE)
    else:
        verdict = _unless_in_doubt(judge, reading, names, options)
    return _Judged(verdict, task, reading.run, names)


def _is_empty(answer: Any) -> bool:
    """0 is a count of no moves."""
    return isinstance(answer, str) and marks.answers(answer)[0].strip() in ("", "0")


def _unless_in_doubt(judge: Judge, reading: Reading, names: Names, options: Options) -> Verdict:
    run = reading.run
    if reading.rivals:
        runs = (each for each in (run, *reading.rivals) if each.lines)
        return judge.unread(mistakes.rivals([(each.lines[0], each.lines[-1]) for each in runs]))
    if names.unchecked:
        at = run.moves.index(names.unchecked[0])
        if not run.flaw or at < run.flaw.moves:
            run = run._replace(flaw=Flaw(at, run.lines[at], unknown_disk(run.moves[at])))
    verdict = judge.verdict(_checked(judge, run, names, reading, options), names)
    if verdict.solved and run.sequel:
        return judge.verdict(run._replace(flaw=Flaw(len(run.moves), run.sequel, _SEQUEL)), names)
    is_told = options.notation or options.only_a_list or not run.moves
    if verdict.solved or verdict.outcome == "unread" or is_told:
        return verdict
    if options.lines:  # The user has said what the answer is, though not what its words mean.
        run = run._replace(breaks=(), irregular=None)
    error = doubt(run, verdict, judge.task, options.given)
    return judge.unread(error) if error else verdict


def _guessed(run: Run) -> Run:
    """With all that could not be read passed over."""
    is_doubt = run.flaw and run.flaw.reason in UNREAD
    return run._replace(flaw=None, broken=0) if is_doubt and run.moves else run


def _checked(judge: Judge, run: Run, names: Names, reading: Reading, options: Options) -> Run:
    if not options.checks_positions or run.layout == "positions":
        return run
    return run._replace(flaw=judge.wrong_position(run, names, reading.shown) or run.flaw)


def _choices(
    error: Mistake, judged: _Judged, answer: Any, question: VerifyQuestion, solver: Solver
) -> tuple[Choice, ...]:
    """Every choice leads to a verdict. One that would leave some doubt also says to guess."""
    is_unread = error.reason in UNREAD
    choices = list(error.choices if is_unread else _more_disks(judged, question))
    if isinstance(answer, str | list | tuple) and len(answer) <= _MAX_TRIED:
        tried = (_working(choice, answer, question, solver) for choice in choices)
        choices = list(filter(None, tried))
    if is_unread and judged.run.moves:
        choices.append(_GUESS)
    return tuple(choices)


def _working(
    choice: Choice, answer: Any, question: VerifyQuestion, solver: Solver
) -> Choice | None:
    with suppress(InputError):
        judged = _judged(answer, question.told(choice.parameters), solver)
        if judged.verdict.outcome != "unread":
            return choice
        if judged.run.moves:
            return choice._replace(parameters=choice.parameters | _GUESS.parameters)
    return None


def _more_disks(judged: _Judged, question: VerifyQuestion) -> tuple[Choice, ...]:
    """An illegal answer may be meant for a taller tower."""
    puzzle, length = judged.task.puzzle, len(judged.run.moves)
    if not judged.names or not question.given.keys().isdisjoint(("pos", "goal", "disk_names")):
        return ()
    largest = max((disk for disk, _, _ in judged.names.attempts.values()), default=0)
    disks = max(largest, length.bit_length() if puzzle.pegs == 3 else 0)
    fits = max(puzzle.disks, 1) < disks <= MAX_DISKS and (puzzle.pegs > 3 or length == 2**disks - 1)
    return (Choice(f"{disks} disks", {"disks": disks}),) if fits else ()
