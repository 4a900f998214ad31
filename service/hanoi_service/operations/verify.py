"""/verify: read the candidates, grade them, and abstain where they disagree."""

import io
import re
from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import Any, TextIO

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.grading import mistakes
from hanoi_service.grading.choosing import choose
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.verdict import Verdict
from hanoi_service.operations.operation import operation
from hanoi_service.reading.names import Given, peg_numbers
from hanoi_service.reading.positions import moves_between
from hanoi_service.reading.reader import Options, candidates
from hanoi_service.reading.rows import MOVE, Run
from hanoi_service.reading.runs import is_mention
from hanoi_service.reading.scope import MAX_TEXT, decoded, folded, pieces_of
from hanoi_service.schemas import verify as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.notation import notation_of, peg_names_of
from hanoi_service.schemas.puzzle_builder import count_pegs
from hanoi_service.writing.notation import numbered_pegs
from hanoi_service.yielding import give_way

TOO_LARGE = "An answer is at most 64 MiB. Write it in a shorter notation, such as 1 3."
_EMOJI = re.compile("[\U00010000-\U0010ffff]")


@operation(schemas.VerifyInput, schemas.VerdictSchema, "grading")
def verify(arguments: Arguments, solver: Solver) -> Verdict:
    """Grade an answer

    Reads a list of moves in almost any notation and language, and plays it: at most 64 MiB and 2^21
    moves. A bad answer is a result, not an error. Where pegs are numbers, give `peg_base`.
    """
    options = _options(arguments)
    runs, text = candidates(_answer(arguments["moves"]), options)
    task, peg_base = schemas.task_of(arguments, peg_numbers(runs))
    disk_base = arguments.get("disk_base", 1 if "notation" in arguments else None)
    judge = Judge(solver, task, arguments, text, Given(peg_base, options.peg_names, disk_base))
    if "notation" not in arguments and _may_be_positions(runs, text):
        runs = _positions_alone(judge, runs)
    if runs:
        return choose(judge, runs)
    if task.puzzle.start in task.goals and text.strip() in ("", "0"):  # 0 is a count of no moves
        return judge.verdict(Run())
    return judge.unread(mistakes.no_moves(text))


def _may_be_positions(runs: list[Run], text: str) -> bool:
    """There is hardly a move, or they are like `[3, 2]`, and `[]` has lines of its own."""
    rows = [row for run in runs for row in run.rows[:20]]
    if sum(row.kind == MOVE for row in rows) < 3:
        return all(map(is_mention, runs))
    is_bracketed = rows[0].form.startswith("bracketed") and runs[0].layout == "lines"
    return is_bracketed and text.count("\n[]\n") > 1


def _positions_alone(judge: Judge, mentions: list[Run]) -> list[Run]:
    """In prose, a first and a last position only illustrate."""
    steps = moves_between(judge.positions(), judge.task.puzzle.start)
    moves = sum(row.kind == MOVE for row in steps.distinct)
    is_bare = not re.search("[a-z]{4}", judge.text[:9999]) and "\n" in judge.text.strip()
    return [steps] if moves > bool(mentions) or (steps.rows and is_bare) else mentions


def _options(arguments: Arguments) -> Options:
    pegs = count_pegs(arguments)
    names, written = peg_names_of(arguments, pegs) or (), arguments.get("notation")
    notation = notation_of(arguments, pegs, reading=True) if written not in (None, "list") else None
    if notation and not names and notation.peg_names[0].isdecimal():  # a notation of numbers
        first = arguments.get("peg_base", int(notation.peg_names[0]))
        names = numbered_pegs(first)[:pegs]
        notation = notation._replace(peg_names=names)
    names = names if notation else tuple(map(folded, names))
    return Options(pegs, names, notation, written == "list", arguments.get("lines"))


def _answer(moves: Any) -> str | Iterable[Any]:
    """A door may put bytes, an open file or any sequence in `moves`."""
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
    if not isinstance(moves, Iterable) or isinstance(moves, Mapping | Set):
        raise InputError("An answer is text, bytes, an open file or a list of moves.", "moves")
    return moves.tolist() if hasattr(moves, "tolist") else moves


def _text_of(file: TextIO) -> str:
    """One emoji makes each character of a string take four bytes, so a huge text goes without."""
    text, is_huge = "", False
    for piece in iter(partial(file.read, 2**17), ""):
        if not is_huge and (is_huge := len(text) > 2**22):
            text = "".join(_EMOJI.sub("~", part) for part in pieces_of(text))
        text += _EMOJI.sub("~", piece) if is_huge and not piece.isascii() else piece
        if len(text) > MAX_TEXT:
            raise TooLarge(TOO_LARGE, "moves")
        give_way()
    return text
