"""The library's keywords, for editors and type checkers. `make openapi` writes this file."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict


class PuzzleKeywords(TypedDict, total=False):
    disks: int | None
    pegs: int | None
    rules: str | None
    from_: str | int | None
    to: str | int | None
    pos: str | Sequence[Any] | Mapping[Any, Any] | None
    goal: str | Sequence[Any] | Mapping[Any, Any] | None
    peg_base: int | None
    order: str | None


class PuzzlesKeywords(TypedDict, total=False):
    disks: str | int | None
    pegs: int | None
    rules: str | None
    size: int | None
    seed: str | int | None
    goals: str | None
    distance: str | int | None
    distinct: bool | None
    split: str | None
    from_: str | int | None
    pos: str | Sequence[Any] | Mapping[Any, Any] | None
    to: str | int | None
    goal: str | Sequence[Any] | Mapping[Any, Any] | None
    peg_base: int | None
    notation: str | None
    peg_names: str | Sequence[Any] | None
    disk_names: str | Sequence[Any] | None
    include: Sequence[Any] | None


class VerifyKeywords(TypedDict, total=False):
    disks: int | None
    pegs: int | None
    rules: str | None
    from_: str | int | None
    to: str | int | None
    pos: str | Sequence[Any] | Mapping[Any, Any] | None
    goal: str | Sequence[Any] | Mapping[Any, Any] | None
    peg_base: int | None
    order: str | None
    notation: str | None
    peg_names: str | Sequence[Any] | None
    disk_base: int | None
    disk_names: str | Sequence[Any] | None
    lines: str | None
    on_illegal: str | None
    on_doubt: str | None
    turns: str | None
    check: str | None
    include: Sequence[Any] | None


class GradeKeywords(TypedDict, total=False):
    disks: int | None
    pegs: int | None
    rules: str | None
    from_: str | int | None
    to: str | int | None
    pos: str | Sequence[Any] | Mapping[Any, Any] | None
    goal: str | Sequence[Any] | Mapping[Any, Any] | None
    peg_base: int | None
    order: str | None
    notation: str | None
    peg_names: str | Sequence[Any] | None
    disk_base: int | None
    disk_names: str | Sequence[Any] | None
    lines: str | None
    on_illegal: str | None
    on_doubt: str | None
    turns: str | None
    check: str | None
    include: Sequence[Any] | None
    answer_field: str | None
    id_field: str | None
    disks_field: str | None
    group_by: str | Sequence[Any] | None
    keep: str | Sequence[Any] | None


class GameKeywords(TypedDict, total=False):
    disks: int | None
    pegs: int | None
    rules: str | None
    from_: str | int | None
    to: str | int | None
    pos: str | Sequence[Any] | Mapping[Any, Any] | None
    goal: str | Sequence[Any] | Mapping[Any, Any] | None
    peg_base: int | None
    order: str | None
    notation: str | None
    peg_names: str | Sequence[Any] | None
    disk_names: str | Sequence[Any] | None
    disk_base: int | None
    max_turns: int | None
