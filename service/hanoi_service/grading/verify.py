"""/verify: of a text or a list, of a chat's last message, or of all its turns.

Its schema is in `question.py`, and its result in `verdict.py`.
"""

import io
import re
from collections.abc import Iterable, Set
from typing import Any, TextIO, Unpack

from msgspec.structs import replace

from hanoi_service.core.rules import ANY_DISK
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.grading import policy
from hanoi_service.grading.diagnosis import diagnosed
from hanoi_service.grading.documents import document_in
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.mistakes import OPEN_BASE
from hanoi_service.grading.question import VerifyInput, VerifyKeywords, VerifyQuestion
from hanoi_service.grading.referee import Referee
from hanoi_service.grading.verdict import Choice, Mistake, Verdict
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.operation import operation, own_solver
from hanoi_service.reading.chats import DRAFT, Chat, as_data
from hanoi_service.reading.entries import check_length
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.scope import MAX_TEXT, decoded

TOO_LARGE = "An answer is at most 64 MiB. Write it in a shorter notation, such as 1 3."
_HUGE = 8 * 2**20  # characters
_EMOJI = re.compile("[\U00010000-\U0010ffff]")
_FOR_ONE_TEXT = ("lines", "check")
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


def verify(moves: Any, **keywords: Unpack[VerifyKeywords]) -> Verdict:
    """Grade an answer: text, bytes, an open file, a list of moves, or a provider's chat.

    Only moves are read from it, so it cannot change the puzzle. A bad answer is a verdict, not an
    exception.

    >>> verify("1 3, 1 3", disks=2).error.detail
    'Disk 2 cannot go on disk 1, on peg 3.'
    """
    return grade_answer(moves, from_keywords(VerifyInput, keywords), own_solver)


@operation("verify", VerifyInput, Verdict, "grading")
def grade_answer(answer: Any, question: VerifyQuestion, solver: Solver) -> Verdict:
    """Grade an answer

    Reads a list of moves in any common notation, and plays it: at most 64 MiB and 2^21 moves. A bad
    answer is a result, not an error. Where the reader cannot be sure, the outcome is `unread`.
    """
    is_about_text = not question.given.keys().isdisjoint(("notation", *_FOR_ONE_TEXT))
    answer = unpacked(_text_or_items(answer, question), only_chats=is_about_text)
    if isinstance(answer, str) and (document := document_in(answer)):
        return policy.unread(Mistake(None, None, "no-moves", document), question, solver)
    if isinstance(answer, Chat):
        verdict = _on_chat(answer, question, solver)
        return policy.cut_short(verdict) if answer.last.cut_short else verdict
    if question.turns == "all":  # A list is a list of actions, and a text is one.
        return _on_actions([answer] if isinstance(answer, str) else list(answer), question, solver)
    return policy.judge(answer, question, solver)


def _text_or_items(answer: Any, question: VerifyQuestion) -> str | Iterable[Any]:
    """A door may hand over bytes, an open file, any sequence or a provider's object."""
    if isinstance(answer, io.TextIOBase):
        answer = _text_in(answer, question)
    elif hasattr(answer, "read"):
        answer = answer.read(MAX_TEXT + 1)
    if isinstance(answer, str | bytes | bytearray):
        if len(answer) > MAX_TEXT:
            raise TooLarge(TOO_LARGE, "moves")
        if isinstance(answer, str):
            return answer
        return _text_in(decoded(io.BytesIO(answer)), question)
    if hasattr(answer, "from_"):  # one of our own moves
        return [answer]
    answer = as_data(answer)
    if not isinstance(answer, Iterable) or isinstance(answer, Set):
        raise InputError(
            "An answer is text, bytes, an open file, a list of moves or a chat.", "moves"
        )
    return answer


def _text_in(file: io.TextIOBase | TextIO, question: VerifyQuestion) -> str:
    """One emoji makes each character of a string take four bytes, so a huge text goes without.

    They stay if the question has one, since then they may be names.
    """
    text, is_huge = "", False
    while len(text) <= MAX_TEXT and (piece := file.read(_HUGE)):
        is_huge = is_huge or len(piece) == _HUGE
        if is_huge and not piece.isascii() and not _EMOJI.search(str(question.given)):
            piece = _EMOJI.sub("~", piece)
        text += piece  # which grows in place, where a join would hold it twice
    return text


def _on_chat(chat: Chat, question: VerifyQuestion, solver: Solver) -> Verdict:
    if not chat.replies:
        return policy.unread(Mistake(None, None, *chat.why_unread), question, solver)
    if question.turns == "all":
        return _on_actions(chat.actions, question, solver)
    is_told = question.on_doubt == "guess" or "lines" in question.given
    if chat.last.is_draft and not is_told:
        error = Mistake(None, None, *DRAFT.why_unread, (policy.GUESS,))
        return policy.unread(error, question, solver)
    by_last = policy.judge(chat.last.answer, question, solver)
    is_told = is_told or "turns" in question.given or "check" in question.given
    if by_last.solved or is_told or len(chat.replies) < 2:
        return by_last
    by_turns = _on_actions(chat.actions, replace(question, on_illegal="skip"), solver)
    if by_turns.solved or by_turns.valid_moves > by_last.valid_moves:
        return policy.unread(_WHICH_TURNS, question, solver)
    return by_last


def _on_actions(actions: list[Any], question: VerifyQuestion, solver: Solver) -> Verdict:
    """Each action is a turn, and play ends once the puzzle is solved."""
    if refused := [name for name in _FOR_ONE_TEXT if name in question.given]:
        detail = f"{refused[0]} is for one text. Leave it out, or use turns=last."
        raise InputError(detail, *refused)
    check_length(len(actions))
    if question.is_base_open:
        return policy.unread(OPEN_BASE, question, solver)
    task = question.task._replace(skips=question.on_illegal != "stop")
    referee = Referee(task, question.form.notation, question.peg_base)
    for action in actions:
        if referee.settled().position in task.goals:
            break
        referee.play(action)
    turns = referee.settled(1 if question.on_doubt == "guess" else None).turns
    verdict = Judge(solver, task, include=question.include).on_turns(turns)
    if verdict.error or not verdict.is_diagnosed:  # A bad turn leaves no list of moves to diagnose.
        return verdict
    unnamed: list[Any] = [(ANY_DISK, *turn[1:]) for turn in turns]
    return diagnosed(verdict, task, unnamed, solver)
