"""/verify."""

import io
import re
from collections.abc import Iterable, Set
from functools import partial
from typing import Any, TextIO

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.grading import verify_schema as schemas
from hanoi_service.grading.transcripts import judge
from hanoi_service.grading.verdict import Verdict
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.reading.chats import as_data
from hanoi_service.reading.lists import is_one_move
from hanoi_service.reading.scope import MAX_TEXT, decoded, pieces_of
from hanoi_service.yielding import give_way

TOO_LARGE = "An answer is at most 64 MiB. Write it in a shorter notation, such as 1 3."
_PIECE, _HUGE = 2**17, 2**22  # characters
_EMOJI = re.compile("[\U00010000-\U0010ffff]")


@operation(schemas.VerifyInput, schemas.VerdictSchema, "grading")
def verify(arguments: Arguments, solver: Solver) -> Verdict:
    """Grade an answer

    Reads a list of moves in any common notation, and plays it: at most 64 MiB and 2^21 moves. A bad
    answer is a result, not an error. Where the reader cannot be sure, the outcome is `unread`.
    """
    return judge(_answer(arguments["moves"]), arguments, solver).verdict


def _answer(moves: Any) -> str | Iterable[Any]:
    """A door may put bytes, an open file, any sequence or a provider's object in `moves`."""
    if hasattr(moves, "read") and isinstance(moves.read(0), bytes):
        moves = moves.read(MAX_TEXT + 1)
    if isinstance(moves, str | bytes | bytearray) and len(moves) > MAX_TEXT:
        raise TooLarge(TOO_LARGE, "moves")
    if isinstance(moves, str):
        return moves
    if isinstance(moves, bytes | bytearray):
        moves = decoded(io.BytesIO(moves))
    if hasattr(moves, "read"):
        return _text_of(moves)
    if is_one_move(moves):
        return [moves]
    moves = as_data(moves)
    if not isinstance(moves, Iterable) or isinstance(moves, Set):
        raise InputError(
            "An answer is text, bytes, an open file, a list of moves or a chat.", "moves"
        )
    return moves.tolist() if hasattr(moves, "tolist") else moves


def _without_emoji(text: str) -> str:
    return text if text.isascii() else "".join(_EMOJI.sub("~", part) for part in pieces_of(text))


def _text_of(file: TextIO) -> str:
    """One emoji makes each character of a string take four bytes, so a huge text goes without."""
    text, is_huge = "", False
    for piece in iter(partial(file.read, _PIECE), ""):
        if not is_huge and len(text) > _HUGE:
            text, is_huge = _without_emoji(text), True
        text += _without_emoji(piece) if is_huge else piece
        if len(text) > MAX_TEXT:
            raise TooLarge(TOO_LARGE, "moves")
        give_way()
    return text
