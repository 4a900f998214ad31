"""What an operation is, to a door."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from marshmallow import Schema

from hanoi_service.core.solvers import Solver
from hanoi_service.pictures.asking import PictureFile, wants_picture
from hanoi_service.pictures.picture import MEDIA_TYPES as PICTURE_TYPES
from hanoi_service.questions.fields import OneOf
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import Arguments, check_required, parameters
from hanoi_service.yielding import give_way

_FEW_DISKS = 100


class Value(Protocol):
    """A result that the library hands out as it is."""

    def to_dict(self) -> dict[str, Any]: ...


Output: TypeAlias = dict[str, Any] | Value | Listing | PictureFile

_Result = TypeVar("_Result", covariant=True)


@dataclass(frozen=True)
class Operation(Generic[_Result]):
    """The function's name is the path and the subcommand, and its docstring describes both."""

    function: Callable[[Arguments, Solver], _Result]
    input: type[Schema]
    output: type[Schema]
    topic: str
    row: type[Schema] | None = None  # a line of its NDJSON

    def __call__(self, arguments: Arguments, solver: Solver) -> _Result:
        if not wants_picture(arguments):  # which needs no more than a puzzle
            check_required(self.input, arguments)
        if isinstance(disks := arguments.get("disks"), int) and disks > _FEW_DISKS:
            give_way()  # so that a crowded server can queue or refuse it before the work
        return self.function(arguments, solver)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").partition("\n")[0]

    @property
    def description(self) -> str:
        return inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[2].replace("\n", " ")

    @cached_property
    def formats(self) -> tuple[str, ...]:
        """The formats of data, from which a door may choose if none is named."""
        return tuple(format for format in self._choices if format not in PICTURE_TYPES)

    @cached_property
    def pictures(self) -> tuple[str, ...]:
        """The formats that are given only when they are named."""
        return tuple(format for format in self._choices if format in PICTURE_TYPES)

    @property
    def _choices(self) -> tuple[str, ...]:
        field = parameters(self.input).get("format")
        return tuple(field.choices) if isinstance(field, OneOf) else ("json",)


def operation(
    input: type[Schema], output: type[Schema], topic: str, row: type[Schema] | None = None
) -> Callable[[Callable[[Arguments, Solver], _Result]], Operation[_Result]]:
    return lambda function: Operation(function, input, output, topic, row)


def as_dict(result: dict[str, Any] | Value) -> dict[str, Any]:
    return result if isinstance(result, dict) else result.to_dict()
