"""/verify. Its schema is in `question.py`, and its result in `verdict.py`."""

import io
from collections.abc import Iterable, Set
from typing import Any, Unpack

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.grading.question import VerifyInput, VerifyKeywords, VerifyQuestion
from hanoi_service.grading.transcripts import judge_answer
from hanoi_service.grading.verdict import Verdict
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.operation import operation, own_solver
from hanoi_service.reading.chats import as_data
from hanoi_service.reading.lists import is_one_move
from hanoi_service.reading.scope import MAX_TEXT, decoded

TOO_LARGE = "An answer is at most 64 MiB. Write it in a shorter notation, such as 1 3."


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
    return judge_answer(_text_or_items(answer), question, solver)


def _text_or_items(answer: Any) -> str | Iterable[Any]:
    """A door may hand over bytes, an open file, any sequence or a provider's object."""
    if hasattr(answer, "read"):
        answer = answer.read(MAX_TEXT + 1)
    if isinstance(answer, str | bytes | bytearray):
        if len(answer) > MAX_TEXT:
            raise TooLarge(TOO_LARGE, "moves")
        return answer if isinstance(answer, str) else decoded(io.BytesIO(answer)).read()
    if is_one_move(answer):
        return [answer]
    answer = as_data(answer)
    if not isinstance(answer, Iterable) or isinstance(answer, Set):
        raise InputError(
            "An answer is text, bytes, an open file, a list of moves or a chat.", "moves"
        )
    return answer.tolist() if hasattr(answer, "tolist") else answer
