"""/verify."""

from typing import Any, TextIO

from hanoi_service.core.grading import Reason, grade
from hanoi_service.reading.entries import MAX_MOVES, TooManyMoves
from hanoi_service.reading.reader import Reading
from hanoi_service.web.ask import Ask
from hanoi_service.web.problems import Problem
from hanoi_service.web.puzzles import PuzzleReader, count_pegs
from hanoi_service.web.submissions import submission
from hanoi_service.writing.verdict import valid_moves, verdict

_MISREAD = (Reason.NO_MOVES, Reason.UNREADABLE, Reason.UNKNOWN_PEG)


def verify(ask: Ask) -> dict[str, Any]:
    """Grade an answer

    Send a JSON object with the puzzle and `moves`. Or put the puzzle in the query and send the
    answer itself, as the body or a form upload: at most 64 MiB and 2^21 moves, in almost any
    notation. A bad answer is a result, not an error. Where pegs are numbers, send `peg_base`.
    """
    with submission(ask) as sent:
        pegs = count_pegs(sent.arguments)
        reading = _read(sent.moves, pegs)
        reader = PuzzleReader(sent.arguments, reading.deciding_numbers(pegs))
        puzzle = reader.puzzle()
        base = reader.base() if reading.uses_numbers else None
        result = grade(ask.worker.solver, puzzle, reading.attempts(base or 0))
        answer = verdict(puzzle, reading, result, base)
        if sent.may_have_lost_lines and answer["error"] and answer["error"]["reason"] in _MISREAD:
            answer["error"]["detail"] += " If curl -d took out its line breaks, use --data-binary."
        if "moves" in sent.arguments.get("include", ()):
            answer["moves"] = valid_moves(puzzle, reading, result, base)
        return answer


def _read(moves: TextIO | list[Any], pegs: int) -> Reading:
    try:
        if isinstance(moves, list):
            return Reading.of_list(moves, pegs)
        return Reading.of_text(moves, pegs)
    except TooManyMoves:
        detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves. Grade it in parts, using pos."
        raise Problem(detail, "moves", status=413) from None
