"""/step."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle, stacks
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solvers import Solver
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import Mistake
from hanoi_service.operations.operation import operation
from hanoi_service.schemas import step as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.notation import disk_names_of, peg_names_of
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder
from hanoi_service.writing.board import BoardText
from hanoi_service.writing.names import PEGS, decimal, position_name, puzzle_fields
from hanoi_service.writing.values import Puzzle


class DiskMove(NamedTuple):
    """A move that has no number. Disk 1 is the smallest."""

    disk: int
    from_: str
    to: str

    @staticmethod
    def of(move: Attempt) -> "DiskMove":
        return DiskMove(move[0], PEGS[move[1]], PEGS[move[2]])

    def to_dict(self) -> dict[str, Any]:
        return {"disk": self.disk, "from": self.from_, "to": self.to}


@dataclass(slots=True, repr=False)
class Step:
    """What an action did, and where the disks stand. What few callers read is made on demand."""

    _puzzle: RawPuzzle
    _position: Position
    _turn: Turn | None
    text: str
    remaining: int | None

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(self._puzzle)

    @property
    def legal(self) -> bool:
        return not isinstance(self._turn, Mistake)

    @property
    def played(self) -> DiskMove | None:
        turn = self._turn
        return None if turn is None or isinstance(turn, Mistake) else DiskMove.of(turn)

    @property
    def error(self) -> Mistake | None:
        return self._turn if isinstance(self._turn, Mistake) else None

    @property
    def pos(self) -> str:
        return position_name(self._position)

    @property
    def stacks(self) -> dict[str, list[int]]:
        return dict(zip(PEGS, stacks(self._position, self._puzzle.pegs), strict=False))

    @property
    def solved(self) -> bool:
        return self._position == self._puzzle.goal

    @property
    def legal_moves(self) -> list[DiskMove]:
        return list(map(DiskMove.of, legal_moves(self._puzzle.starting_at(self._position))))

    def to_dict(self) -> dict[str, Any]:
        played, error = self.played, self.error
        return {
            "puzzle": puzzle_fields(self._puzzle),
            "legal": not error,
            "played": played and played.to_dict(),
            "error": error and {"reason": error.reason, "detail": error.detail},
            "pos": self.pos,
            "stacks": self.stacks,
            "text": self.text,
            "remaining": decimal(self.remaining),
            "solved": self.solved,
            "legal_moves": [move.to_dict() for move in self.legal_moves],
        }


@operation(schemas.StepInput, schemas.StepResultSchema, "positions")
def step(arguments: Arguments, solver: Solver) -> Step:
    """Play one move

    Reads one move from `action`, plays it if it is legal, and describes the position. A bad action
    is a result, not an error. To play on, send the result's `pos` with the next action.
    """
    puzzle = PuzzleBuilder(arguments).puzzle()
    referee = Referee(puzzle)
    turn = referee.play(arguments["action"]) if "action" in arguments else None
    position = referee.board.position
    pegs = peg_names_of(arguments, puzzle.pegs) or PEGS[: puzzle.pegs]
    base = arguments.get("disk_base", 1)
    disks = disk_names_of(arguments, puzzle.disks) or [*map(str, range(base, puzzle.disks + base))]
    text = str(BoardText(position, pegs, disks))
    return Step(puzzle, position, turn, text, solver.distance(puzzle.starting_at(position)))
