"""What an operation is, to a door: a schema, a function of its question, and a result.

The function raises InputError for a question that it cannot take. It knows neither HTTP nor
terminals.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

import msgspec
from marshmallow import Schema

from hanoi_service.core.solvers import Solver
from hanoi_service.questions.fields import OneOf
from hanoi_service.questions.loading import Arguments, load, parameters
from hanoi_service.writing.results import to_dict

PICTURE_FORMATS = ("svg", "png", "gif")

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result", covariant=True)

own_solver = Solver()  # for the library, so that all its functions share their searches


class PictureFile(NamedTuple):
    content: bytes
    format: str
    stem: str  # of its name


@dataclass(frozen=True)
class Operation(Generic[_Given, _Result]):
    """`name` is the path and the subcommand, and the function's docstring describes both."""

    function: Callable[_Given, _Result]
    name: str
    input: type[Schema]
    output: type
    topic: str
    row: type | None  # a line of its NDJSON

    def load(self, arguments: Arguments) -> Any:
        return load(self.input, arguments)

    def __call__(self, *given: _Given.args, **named: _Given.kwargs) -> _Result:
        return self.function(*given, **named)

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").partition("\n")[0]

    @property
    def description(self) -> str:
        return inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[2].replace("\n", " ")

    @cached_property
    def formats(self) -> tuple[str, ...]:
        """The formats of data, from which a door may choose if none is named."""
        return tuple(format for format in self._choices if format not in PICTURE_FORMATS)

    @property
    def pictures(self) -> tuple[str, ...]:
        """The formats that are given only when they are named."""
        return tuple(format for format in self._choices if format in PICTURE_FORMATS)

    @property
    def _choices(self) -> Iterable[str]:
        field = parameters(self.input).get("format")
        return field.choices if isinstance(field, OneOf) else ("json",)


def operation(
    name: str, input: type[Schema], output: type, topic: str, row: type | None = None
) -> Callable[[Callable[_Given, _Result]], Operation[_Given, _Result]]:
    return lambda function: Operation(function, name, input, output, topic, row)


def result_json(result: Any) -> bytes:
    """Any result but a listing or a picture."""
    if not isinstance(result, dict):
        result = result.to_dict() if hasattr(result, "to_dict") else to_dict(result)
    return msgspec.json.encode(result)
