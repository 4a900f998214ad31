"""The verdict on a chat: on its last message, or on all its turns."""

from typing import Any

from msgspec.structs import replace

from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.grading import mistakes, policy
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import UNREAD, Choice, Mistake, Verdict
from hanoi_service.reading.actions import OPEN_BASE
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.entries import check_length
from hanoi_service.reading.objects import unpacked

_FOR_ONE_TEXT = ("lines", "check")
_BAD_TURN = (ANY_DISK, 0, 0)  # illegal in every position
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


def judge_answer(answer: Any, question: VerifyQuestion, solver: Solver) -> Verdict:
    """As `policy.judge`, for an answer that may be a chat or another object."""
    is_about_text = not question.given.keys().isdisjoint(("notation", *_FOR_ONE_TEXT))
    answer = unpacked(answer, only_chats=is_about_text)
    if isinstance(answer, Chat):
        return _on_chat(answer, question, solver)
    if question.turns == "all":  # A list is a list of actions, and a text is one.
        return _on_actions([answer] if isinstance(answer, str) else list(answer), question, solver)
    return policy.judge(answer, question, solver)


def judge_turns(judge: Judge, turns: list[Turn]) -> Verdict:
    """It is `unread` only if no action named a move."""
    bad = [turn for turn in turns if isinstance(turn, Mistake)]
    if bad and len(bad) == len(turns) and all(turn.reason in UNREAD for turn in bad):
        is_base_open = any(turn.detail == OPEN_BASE.detail for turn in bad)
        return judge.unread(mistakes.OPEN_BASE if is_base_open else bad[0])
    return judge.on_turns(_attempts(turns), bad[0] if bad else None)


def _on_chat(chat: Chat, question: VerifyQuestion, solver: Solver) -> Verdict:
    if not chat.replies:
        detail = chat.flaw or "The chat holds no reply from the assistant."
        reason = "unreadable" if chat.flaw else "no-moves"
        return policy.unread(Mistake(None, None, reason, detail), question, solver)
    if question.turns == "all":
        return _on_actions(chat.actions, question, solver)
    by_last = policy.judge(chat.last.answer, question, solver, chat.last.cut_short)
    is_told = question.turns or question.on_doubt == "guess" or _for_one_text(question)
    if by_last.solved or is_told or len(chat.replies) < 2:
        return by_last
    by_turns = _on_actions(chat.actions, replace(question, on_illegal="skip"), solver)
    if by_turns.solved or by_turns.valid_moves > by_last.valid_moves:
        return policy.unread(_WHICH_TURNS, question, solver)
    return by_last


def _on_actions(actions: list[Any], question: VerifyQuestion, solver: Solver) -> Verdict:
    """Each action is a turn, and play ends once the puzzle is solved."""
    if refused := _for_one_text(question):
        raise InputError(
            f"{refused[0]} is for one text. Leave it out, or use turns=last.", *refused
        )
    check_length(len(actions))
    if question.is_base_open:
        return policy.unread(mistakes.OPEN_BASE, question, solver)
    task = question.task._replace(skips=question.on_illegal != "stop")
    referee = Referee(task, question.form.notation, question.peg_base)
    for action in actions:
        if referee.settled().position in task.goals:
            break
        referee.play(action)
    turns = referee.settled(1 if question.on_doubt == "guess" else None).turns
    verdict = judge_turns(Judge.of(question, solver)._replace(task=task), turns)
    if "diagnosis" in question.include:  # A bad turn leaves no list of moves to diagnose.
        return policy.diagnosed(verdict, task, [] if verdict.error else _attempts(turns), solver)
    return verdict


def _attempts(turns: list[Turn]) -> list[Attempt]:
    return [_BAD_TURN if isinstance(turn, Mistake) else (ANY_DISK, *turn[1:]) for turn in turns]


def _for_one_text(question: VerifyQuestion) -> list[str]:
    return [name for name in _FOR_ONE_TEXT if name in question.given]
