"""The verdict on a chat: on its last message, or on all its turns."""

from collections.abc import Iterable
from typing import Any

from hanoi_service.core.replay import Task
from hanoi_service.core.rules import Foul
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.grading import mistakes, policy
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.policy import Judged
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import Choice, Mistake, ReadAs, Verdict
from hanoi_service.grading.verify_schema import task_of
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.puzzle_builder import OpenBase
from hanoi_service.reading.actions import OPEN_BASE
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.entries import Run, Said, check_length
from hanoi_service.reading.names import Given, settle
from hanoi_service.reading.objects import unpacked
from hanoi_service.writing.names import PEGS
from hanoi_service.yielding import give_way

_FOR_ONE_TEXT = ("lines", "check")
_SKIPPED = Said("", "A", "A")  # stands for a bad action, since it is illegal in every position
_WHICH_TURNS = Mistake(
    None,
    None,
    "ambiguous",
    "The last message does not solve the puzzle, and the chat gets further as one move a turn. "
    "Say which is meant, with turns=all or turns=last.",
    (
        Choice("Each turn is one move", {"turns": "all"}),
        Choice("The last message is the answer", {"turns": "last"}),
    ),
)


def judge(answer: Any, arguments: Arguments, solver: Solver) -> Judged:
    """As `policy.judge`, for an answer that may be a chat or another object."""
    is_about_text = not arguments.keys().isdisjoint(("notation", *_FOR_ONE_TEXT))
    answer = unpacked(answer, only_chats=is_about_text)
    if isinstance(answer, Chat) and not answer.replies:
        detail = answer.flaw or "The chat holds no reply from the assistant."
        reason = "unreadable" if answer.flaw else "no-moves"
        return _unread(Mistake(None, None, reason, detail), arguments, solver)
    if arguments.get("turns") == "all":
        return _by_turns(_actions_in(answer), arguments, solver)
    if not isinstance(answer, Chat):
        return policy.judge(answer, arguments, solver)
    judged = _by_last_message(answer, arguments, solver)
    if _gets_further(answer, judged.verdict, arguments, solver):
        return _unread(_WHICH_TURNS, arguments, solver)
    return judged


def judge_actions(actions: list[Any], task: Task, arguments: Arguments, solver: Solver) -> Judged:
    """It is `unread` only if no action named a move."""
    turns = _turns_of(actions, task, arguments)
    judge = Judge(solver, task, echoes_moves="moves" in arguments.get("include", ()))
    bad = [turn for turn in turns if isinstance(turn, Mistake)]
    if bad and len(bad) == len(turns) and not any(turn.reason in list(Foul) for turn in bad):
        return Judged(judge.unread(mistakes.OPEN_BASE if _has_open_base(bad) else bad[0]), task)
    said = {turn: _said(turn) for turn in turns}
    run = Run([said[turn] for turn in turns], [0] * len(turns))
    names = settle(run.moves, task.puzzle, Given())
    verdict = judge.verdict(run, names)._replace(read_as=ReadAs("turns"))
    if bad:  # which left no moves to diagnose
        return Judged(verdict._replace(error=bad[0]), task)
    return Judged(verdict, task, run, names)


def _said(turn: Turn) -> Said:
    return _SKIPPED if isinstance(turn, Mistake) else Said("", PEGS[turn[1]], PEGS[turn[2]])


def _by_last_message(chat: Chat, arguments: Arguments, solver: Solver) -> Judged:
    judged = policy.judge(chat.last.answer, arguments, solver)
    if not chat.last.cut_short:
        return judged
    read_as = judged.verdict.read_as._replace(cut_short=True)
    return judged._replace(verdict=judged.verdict._replace(read_as=read_as))


def _gets_further(chat: Chat, by_last: Verdict, arguments: Arguments, solver: Solver) -> bool:
    is_told = arguments.get("on_doubt") == "guess" or arguments.keys() & {"turns", *_FOR_ONE_TEXT}
    if by_last.solved or is_told or len(chat.replies) < 2:
        return False
    by_turns = _by_turns(chat.actions, arguments | {"on_illegal": "skip"}, solver).verdict
    return by_turns.solved or by_turns.valid_moves > by_last.valid_moves


def _actions_in(answer: Any) -> list[Any]:
    """A list is a list of actions, and a text is one."""
    if isinstance(answer, Chat):
        return answer.actions
    return [answer] if isinstance(answer, str) else list(answer)


def _by_turns(actions: list[Any], arguments: Arguments, solver: Solver) -> Judged:
    if refused := [name for name in _FOR_ONE_TEXT if name in arguments]:
        raise InputError(
            f"{refused[0]} is for one text. Leave it out, or use turns=last.", *refused
        )
    check_length(len(actions))
    try:
        task = task_of({"on_illegal": "skip"} | arguments)
    except OpenBase:
        return _unread(mistakes.OPEN_BASE, arguments, solver)
    return policy.diagnosed(judge_actions(actions, task, arguments, solver), arguments, solver)


def _turns_of(actions: list[Any], task: Task, arguments: Arguments) -> list[Turn]:
    referee = _played(actions, task, arguments)
    if _has_open_base(referee.turns):  # A later action may have decided it.
        is_guessed = referee.peg_base is None and arguments.get("on_doubt") == "guess"
        if (peg_base := 1 if is_guessed else referee.peg_base) is not None:
            referee = _played(actions, task, arguments | {"peg_base": peg_base})
    return referee.turns


def _played(actions: Iterable[Any], task: Task, arguments: Arguments) -> Referee:
    referee = Referee(task.puzzle, arguments)
    for action in actions:
        if referee.position in task.goals:
            break
        referee.play(action)
        give_way()
    return referee


def _has_open_base(turns: Iterable[Turn]) -> bool:
    return any(isinstance(turn, Mistake) and turn.detail == OPEN_BASE.detail for turn in turns)


def _unread(error: Mistake, arguments: Arguments, solver: Solver) -> Judged:
    verdict = policy.unread(arguments, solver, error.detail)._replace(error=error)
    return Judged(verdict, policy.judge("", arguments, solver).task)
