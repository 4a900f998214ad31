"""The answer of one row of a batch: its verdict, and its text for showing."""

import io
from typing import Any

from hanoi_service.batches.batch_row import LongRow
from hanoi_service.batches.sheet import as_json
from hanoi_service.batches.user_file import UserFile
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.grading.policy import unread
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.grading.verify import grade_answer
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.scope import decoded

_MAX_SHOWN_FILE = 4 * 2**20


def verdict_on(answer: Any, question: VerifyQuestion, solver: Solver) -> Verdict:
    """A problem is left out of the mean, so whatever is wrong with the answer alone is `unread`."""
    try:
        return _verified(answer, question, solver)
    except InputError as error:
        if "moves" not in error.errors:
            raise
        return unread(Mistake(None, None, "unreadable", error.detail), question, solver)


def _verified(answer: Any, question: VerifyQuestion, solver: Solver) -> Verdict:
    if isinstance(answer, InputError):
        raise answer
    if isinstance(answer, LongRow):
        cure = "Grade a longer answer as a file of its own."
        raise InputError(f"A row is at most {answer.limit:,} characters. {cure}", "moves")
    if isinstance(answer, UserFile):
        with decoded(answer.open()) as text:
            return grade_answer(text, question, solver)
    return grade_answer(answer, question, solver)


def shown(value: Any) -> Any:
    """A field as JSON can hold it. A file that is one answer is its text, unless it is large."""
    if isinstance(value, bytes) and len(value) <= _MAX_SHOWN_FILE:
        return decoded(io.BytesIO(value)).read()
    return None if isinstance(value, bytes | UserFile | LongRow | InputError) else value


def text_of(answer: Any) -> str | None:
    """Of a chat, only what is graded."""
    said = unpacked(shown(answer), only_chats=True)
    if isinstance(said, Chat):
        said = said.last.answer
    return said if isinstance(said, str | None) else as_json(said).decode()
