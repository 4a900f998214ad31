"""The members of output schemas."""

from typing import Any

from marshmallow import Schema, fields


def member(kind: Any, about: str, *args: Any, null: bool = False, **more: Any) -> Any:
    """A member that is always there, unless `optional`. Other keywords are JSON Schema."""
    required, name = not more.pop("optional", False), more.pop("name", None)
    metadata = {"description": about, **more}
    return kind(*args, required=required, allow_none=null, data_key=name, metadata=metadata)


def text(about: str, **more: Any) -> Any:
    return member(fields.String, about, **more)


def big(about: str, **more: Any) -> Any:
    return text(about, pattern="^[0-9]+$", **more)


def small(about: str, **more: Any) -> Any:
    return member(fields.Integer, about, **more)


def flag(about: str, **more: Any) -> Any:
    return member(fields.Boolean, about, **more)


def peg(about: str, **more: Any) -> Any:
    return text(about, pattern="^[A-Z]$", **more)


def position(about: str, **more: Any) -> Any:
    return text(f"{about}: the peg of each disk, smallest first.", pattern="^[A-Z]*$", **more)


def stacks() -> Any:
    about = "The disks on every peg, bottom first."
    return member(fields.Dict, about, fields.String(), fields.List(fields.Integer()))


def one(schema: type[Schema], about: str, **more: Any) -> Any:
    return member(fields.Nested, about, schema, **more)


def many(schema: type[Schema], about: str, **more: Any) -> Any:
    return member(fields.List, about, fields.Nested(schema), **more)
