"""/verify."""

import io
from dataclasses import dataclass
from typing import Any

from hanoi_service.core.grading import grade
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import TooLarge
from hanoi_service.operations.operation import operation
from hanoi_service.reading.entries import MAX_MOVES, TooManyMoves
from hanoi_service.reading.reader import Reading
from hanoi_service.reading.source import decoded
from hanoi_service.schemas import verify as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder, count_pegs
from hanoi_service.writing.verdict import valid_moves, verdict


@dataclass(frozen=True)
class Verdict:
    members: dict[str, Any]

    @property
    def solved(self) -> bool:
        return bool(self.members["solved"])

    def to_dict(self) -> dict[str, Any]:
        return self.members


@operation(schemas.VerifyInput, schemas.Verdict, "grading")
def verify(arguments: Arguments, solver: Solver) -> Verdict:
    """Grade an answer

    Reads a list of moves in almost any notation, and plays it: at most 64 MiB and 2^21 moves. A bad
    answer is a result, not an error. Where pegs are numbers, give `peg_base`.
    """
    pegs = count_pegs(arguments)
    reading = _read(arguments["moves"], pegs)
    builder = PuzzleBuilder(arguments, reading.deciding_numbers(pegs))
    puzzle = builder.puzzle()
    base = builder.base() if reading.uses_numbers else None
    result = grade(solver, puzzle, reading.attempts(base or 0))
    members = verdict(puzzle, reading, result, base)
    if "moves" in arguments.get("include", ()):
        members["moves"] = valid_moves(puzzle, reading, result, base)
    return Verdict(members)


def _read(moves: Any, pegs: int) -> Reading:
    """A door may put bytes or an open file in `moves`, beside what the schema takes."""
    try:
        if isinstance(moves, list):
            return Reading.of_list(moves, pegs)
        if isinstance(moves, io.IOBase) and not (
            isinstance(moves, io.TextIOBase) and moves.seekable()
        ):
            moves = moves.read()
        if isinstance(moves, bytes):
            moves = decoded(io.BytesIO(moves))
        if isinstance(moves, str):
            moves = io.StringIO(moves, newline=None)
        return Reading.of_text(moves, pegs)
    except TooManyMoves:
        detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves. Grade it in parts, using pos."
        raise TooLarge(detail, "moves") from None
