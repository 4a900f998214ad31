"""The verdict on an answer, as the library hands it out and as the service sends it."""

from typing import Any, NamedTuple

from hanoi_service.grading.diagnosis import Diagnosis
from hanoi_service.grading.verify_schema import Outcome
from hanoi_service.pictures.notebook import verdict_html
from hanoi_service.writing.names import decimal
from hanoi_service.writing.values import Move, Puzzle


class Choice(NamedTuple):
    """A way to settle a doubt: send the same answer again, with these parameters."""

    label: str
    parameters: dict[str, str | int]


class Mistake(NamedTuple):
    """The first bad move, or why the answer was not read."""

    move: int | None
    line: int | None
    reason: str
    detail: str
    choices: tuple[Choice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        members = self._asdict()
        if choices := members.pop("choices"):
            members["choices"] = [choice._asdict() for choice in choices]
        return members


class ReadAs(NamedTuple):
    """How the answer was understood."""

    layout: str = "lines"
    notation: str | None = None
    template: str | None = None
    peg_names: list[str | None] | None = None
    peg_base: int | None = None
    disk_base: int = 1
    leading_numbers: str | None = None
    lines: list[int] | None = None
    skipped_lines: int = 0
    cut_short: bool = False


class Verdict(NamedTuple):
    """What an answer achieves. A distance is None where it is out of reach."""

    puzzle: Puzzle
    outcome: Outcome
    score: float | None
    progress: float | None
    valid: bool
    solved: bool
    optimal: bool | None
    length: int
    valid_moves: int
    illegal_moves: int | None  # with on_illegal="skip"
    error: Mistake | None
    pos: str
    shortest: int | None
    remaining: int | None
    wasted: int | None
    first_detour: int | None
    read_as: ReadAs
    moves: list[Move] | None = None  # with include="moves"
    diagnosis: Diagnosis | None = None
    is_diagnosed: bool = False  # with include="diagnosis"

    def to_dict(self) -> dict[str, Any]:
        members = self._asdict() | {
            "puzzle": self.puzzle.to_dict(),
            "error": self.error and self.error.to_dict(),
            "shortest": decimal(self.shortest),
            "remaining": decimal(self.remaining),
            "wasted": decimal(self.wasted),
            "read_as": self.read_as._asdict(),
            "moves": None if self.moves is None else [move.to_dict() for move in self.moves],
            "diagnosis": self.diagnosis and self.diagnosis._asdict(),
        }
        for name in ("illegal_moves", "moves"):
            if members[name] is None:
                del members[name]
        if not members.pop("is_diagnosed"):
            del members["diagnosis"]
        return members

    def _repr_html_(self) -> str:
        return verdict_html(self.to_dict())
