"""A graded answer, in the words and pegs of its author."""

from typing import Any

from hanoi_service.core.grading import Grade, Reason
from hanoi_service.core.puzzle import MAX_DISKS, Move, Puzzle, after_move
from hanoi_service.reading.reader import Reading
from hanoi_service.writing.names import (
    PEGS,
    decimal,
    numbered_move,
    peg_range,
    position_name,
    puzzle_fields,
)

MAX_ECHOED_MOVES = 10_000

_EXAMPLES = '"A -> C", "[1, 0, 2]" or "Move disk 1 from A to C"'
_ABSENCES = {
    "blank": "The answer is empty.",
    "excerpt": "The only list of moves begins with an ellipsis, so its first moves are missing.",
    "prose": f"No moves were found. Write them like {_EXAMPLES}.",
}


def verdict(puzzle: Puzzle, reading: Reading, grade: Grade, base: int | None) -> dict[str, Any]:
    error = _error(puzzle, reading, grade, base or 0)
    solved = error is None and grade.position == puzzle.goal
    wasted = grade.wasted
    first, last = (reading.line(0), reading.line(-1)) if reading.length else (None, None)
    return {
        "puzzle": puzzle_fields(puzzle),
        "valid": error is None,
        "solved": solved,
        "optimal": solved and (None if wasted is None else wasted <= 0),
        "length": reading.length,
        "valid_moves": grade.valid_moves,
        "error": error,
        "pos": position_name(grade.position),
        "shortest": decimal(grade.shortest),
        "remaining": decimal(grade.remaining),
        "wasted": decimal(wasted),
        "first_detour": grade.first_detour,
        "read_as": {
            "layout": reading.layout,
            "notation": reading.notation and reading.notation.name.lower().replace("_", "-"),
            "peg_base": base,
            "leading_numbers": reading.leading_numbers,
            "lines": first and [first, last],
            "skipped_lines": reading.skipped_lines,
            "cut_short": reading.cut_short,
        },
    }


def valid_moves(puzzle: Puzzle, reading: Reading, grade: Grade, base: int | None) -> list[Any]:
    """The first of the legal moves, as /moves would write them."""
    moves: list[Any] = []
    position = puzzle.start
    for _, sources, targets in reading.attempts(
        base or 0, min(grade.valid_moves, MAX_ECHOED_MOVES)
    ):
        for source, target in zip(sources, targets, strict=True):
            move = Move(position.index(source) + 1, source, target)
            position = after_move(position, move)
            moves.append(numbered_move(len(moves) + 1, move))
    return moves


def _error(puzzle: Puzzle, reading: Reading, grade: Grade, base: int) -> dict[str, Any] | None:
    index = grade.valid_moves
    if reading.absence and not (reading.absence == "blank" and puzzle.start == puzzle.goal):
        detail = _ABSENCES[reading.absence]
        return {"move": None, "line": None, "reason": Reason.NO_MOVES, "detail": detail}
    if grade.foul:
        reason, detail = grade.foul, _foul(puzzle, reading, grade, base)
    elif index < reading.length:
        reason, quote = Reason.UNREADABLE, reading.quote(index)
        if quote is None:
            detail = "This entry is not written like the other moves."
        else:
            printable = quote.encode(errors="replace").decode()  # JSON may hold lone surrogates
            detail = f'"{printable}" is not a move. Write moves like {_EXAMPLES}.'
    else:
        return None
    return {"move": index + 1, "line": reading.line(index), "reason": reason, "detail": detail}


def _foul(puzzle: Puzzle, reading: Reading, grade: Grade, base: int) -> str:
    disk, source, target = reading.written(grade.valid_moves)

    def index(peg: str) -> int:
        return PEGS.index(peg) if peg.isalpha() else int(peg) - base

    def top(peg: str) -> int:
        return grade.position.index(index(peg)) + 1

    match grade.foul:
        case Reason.UNKNOWN_PEG:
            peg = target if 0 <= index(source) < puzzle.pegs else source
            known = peg_range(puzzle.pegs, None if peg.isalpha() else base)
            return f"There is no peg {_said(peg)}: the pegs are {known}."
        case Reason.UNKNOWN_DISK:
            return (
                f"There is no disk {_said(disk)}: there are {puzzle.disks}, and 1 is the smallest."
            )
        case Reason.SAME_PEG:
            return f"The move starts and ends on peg {source}."
        case Reason.EMPTY_PEG:
            return f"Peg {source} has no disk to move."
        case Reason.NOT_ON_TOP:
            return f"Disk {disk} is not on top of peg {source}: disk {top(source)} is."
    return f"Disk {top(source)} cannot go on disk {top(target)}, on peg {target}."


def _said(name: object) -> str:
    """The reader keeps only that a number is negative, or too large for any puzzle."""
    return {"-1": "below 0", str(MAX_DISKS + 1): f"above {MAX_DISKS:,}"}.get(str(name), str(name))
