"""/step."""

from dataclasses import dataclass
from typing import Any

from hanoi_service.core.puzzle import Position, RawPuzzle, stacks
from hanoi_service.core.rules import legal_moves
from hanoi_service.core.solvers import Solver
from hanoi_service.grading.referee import Referee, Turn
from hanoi_service.grading.verdict import Mistake
from hanoi_service.playing import step_schema as schemas
from hanoi_service.playing.board_text import BoardText
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.writing.names import PEGS, decimal, position_name, puzzle_fields
from hanoi_service.writing.values import DiskMove, Puzzle


@dataclass(slots=True, repr=False)
class Step:
    """What an action did, and where the disks stand. What few callers read is made on demand."""

    raw_puzzle: RawPuzzle
    raw_position: Position
    turn: Turn | None
    text: str
    remaining: int | None

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(self.raw_puzzle)

    @property
    def legal(self) -> bool:
        return not isinstance(self.turn, Mistake)

    @property
    def played(self) -> DiskMove | None:
        turn = self.turn
        return None if turn is None or isinstance(turn, Mistake) else DiskMove.of(turn)

    @property
    def error(self) -> Mistake | None:
        return self.turn if isinstance(self.turn, Mistake) else None

    @property
    def pos(self) -> str:
        return position_name(self.raw_position)

    @property
    def stacks(self) -> dict[str, list[int]]:
        return dict(zip(PEGS, stacks(self.raw_position, self.raw_puzzle.pegs), strict=False))

    @property
    def solved(self) -> bool:
        return self.raw_position == self.raw_puzzle.goal

    @property
    def legal_moves(self) -> list[DiskMove]:
        return list(map(DiskMove.of, legal_moves(self.raw_puzzle.starting_at(self.raw_position))))

    def to_dict(self) -> dict[str, Any]:
        played, error = self.played, self.error
        return {
            "puzzle": puzzle_fields(self.raw_puzzle),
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

    def __repr__(self) -> str:
        did = f"error={self.error.reason!r}" if self.error else f"played={self.played}"
        return f"<Step {did}, pos={self.pos!r}, remaining={self.remaining}>"


@operation(schemas.StepInput, schemas.StepResultSchema, "positions")
def step(arguments: Arguments, solver: Solver) -> Step:
    """Play one move

    Reads one move from `action`, plays it if it is legal, and describes the position. A bad action
    is a result, not an error. To play on, send the result's `pos` with the next action.
    """
    puzzle = PuzzleBuilder(arguments).puzzle()
    referee = Referee(puzzle, arguments)
    turn = referee.play(arguments["action"]) if "action" in arguments else None
    position = referee.position
    text = str(BoardText(position, puzzle.pegs, referee.names))
    return Step(puzzle, position, turn, text, solver.distance(puzzle.starting_at(position)))
