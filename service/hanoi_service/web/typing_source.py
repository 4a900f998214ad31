"""Writes keywords.py from the input schemas, as part of `make openapi`."""

from typing import Any

from marshmallow import Schema

from hanoi_service.batches.grade_schema import GradeInput
from hanoi_service.datasets.puzzles_schema import PuzzlesInput
from hanoi_service.grading.verify_schema import VerifyInput
from hanoi_service.playing.step_schema import GameInput
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.puzzle import PuzzleInput

_HEAD = '''\
"""The library's keywords, for editors and type checkers. `make openapi` writes this file."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict
'''
_SCHEMAS = (PuzzleInput, PuzzlesInput, VerifyInput, GradeInput, GameInput)
_NOT_KEYWORDS = ("moves", "format")
_TYPES = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "array": "Sequence[Any]",
    "object": "Mapping[Any, Any]",
}


def source() -> str:
    return "\n\n".join([_HEAD, *map(_class, _SCHEMAS)])


def _class(schema: type[Schema]) -> str:
    lines = [f"class {schema.__name__.removesuffix('Input')}Keywords(TypedDict, total=False):"]
    for name, field in parameters(schema).items():
        if name not in _NOT_KEYWORDS:
            lines.append(f"    {name}{'_' * (name == 'from')}: {_type(dict(field.metadata))}")
    return "\n".join(lines) + "\n"


def _type(json_schema: dict[str, Any]) -> str:
    forms = json_schema.get("oneOf") or json_schema.get("anyOf") or [json_schema]
    return " | ".join([*dict.fromkeys(_TYPES[form["type"]] for form in forms), "None"])


if __name__ == "__main__":
    print(source(), end="")
