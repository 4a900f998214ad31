"""All operations, from which the routes, the subcommands and the OpenAPI document are made."""

from hanoi_service.operations import (
    grade,
    inspect,
    moves,
    positions,
    puzzles,
    recursion,
    solving,
    step,
    verify,
)
from hanoi_service.operations.operation import Operation, Output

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
