"""All operations, from which the routes, the subcommands and the OpenAPI document are made."""

from hanoi_service.batches import grade, inspect
from hanoi_service.datasets import puzzles
from hanoi_service.grading import verify
from hanoi_service.playing import step
from hanoi_service.questions.operation import Operation, Output
from hanoi_service.recursion import calls as recursion
from hanoi_service.solving import moves, positions
from hanoi_service.solving import solve as solving

# These are answered from their arguments alone.
QUESTIONS: tuple[Operation[Output], ...] = (
    solving.count,
    solving.solve,
    moves.moves,
    positions.position,
    positions.locate,
    positions.hint,
    step.step,
    puzzles.puzzles,
    recursion.calls,
    recursion.trace,
)
# These also read a file.
GRADINGS: tuple[Operation[object], ...] = (verify.verify, grade.grade, inspect.inspect)
