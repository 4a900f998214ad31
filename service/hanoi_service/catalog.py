"""All operations, for the command and the OpenAPI document. Each is loaded when it is asked for."""

from pkgutil import resolve_name
from typing import Any

from hanoi_service.questions.operation import Operation

HOMES = {
    "count": "solving.count:count_moves",
    "solve": "solving.solve:summarise",
    "moves": "solving.moves:list_moves",
    "position": "solving.positions:find_position",
    "locate": "solving.positions:find_in_solution",
    "hint": "solving.hints:find_hint",
    "step": "playing.step:play_step",
    "puzzles": "datasets.puzzles:list_puzzles",
    "calls": "recursion.calls:list_calls",
    "trace": "recursion.calls:list_steps",
    "verify": "grading.verify:grade_answer",
    "grade": "batches.grade:grade_batch",
    "inspect": "batches.inspect:inspect_files",
}
GRADINGS = ("verify", "grade", "inspect")  # these also read a file


def operation_named(name: str) -> Operation[..., Any]:
    operation: Operation[..., Any] = resolve_name(f"hanoi_service.{HOMES[name]}")
    return operation
