"""The plain values between the steps of reading."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hanoi_service.turns import give_way

Span: TypeAlias = tuple[int, int]
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Kind(StrEnum):
    """What a row is. Each is one letter, so that a text's rows can be searched as a string."""

    MOVE = "M"
    BROKEN = "X"  # looks like a move, but is none
    JUNK = "?"  # neither a move nor plainly anything else
    TALK = "T"
    PLAN = "P"  # moves several disks
    DRAWING = "D"  # a position, a call trace, a rule across the page
    ELLIPSIS = "E"
    FRESH = "F"  # "Final answer:"
    LEAP = "L"  # a position that is not one move from the last


@dataclass(frozen=True, eq=False, slots=True)
class Style:
    """How a row is written. Make one with `styled`, so that equal ones are the same object."""

    kind: Kind
    form: str = ""  # the verdict's `read_as.notation`
    label: str = ""  # how it is numbered as a step, if it is
    is_heading: bool = False
    is_nested: bool = False  # indented, or behind a bullet
    is_loose: bool = False  # other words stand around the move
    is_hedged: bool = False  # they speak of it ("we must move") and do not make it
    lead: str = ""  # what a number before the pegs is if it never falls: "moves" or "disks"
    lands_on_disk: bool = False
    template: str | None = None


styled = lru_cache(maxsize=4096)(Style)


@dataclass(eq=False, slots=True)
class Row:
    """A move as it is written, or a line that is none. What it does not say is empty."""

    style: Style
    step: str = ""
    lead: str = ""
    disk: str = ""
    source: str = ""
    target: str = ""
    quote: str = ""
    kind: Kind = field(init=False)
    stretch: object = field(init=False)  # the same for moves in a row that need no closer look

    def __post_init__(self) -> None:
        self.kind = self.style.kind
        self.stretch = (self.style,) if self.step in ("0", "1") else self.style


class Clause(NamedTuple):
    """Where the fields of a row stand in every line of one shape."""

    style: Style
    pick: Callable[[str], Any]

    @staticmethod
    def of(style: Style, spans: dict[str, Span]) -> "Clause":
        """A count of five digits tells nothing, and without it the rows of a long answer repeat."""
        slices = [slice(0)] * 6
        for name, (start, stop) in spans.items():
            index = _FIELDS.index(name)
            if index > 1 or stop - start < 5:
                slices[index] = slice(start, min(stop, start + 80))
        return Clause(style, itemgetter(*slices))


_FIELDS = ("move", "lead", "disk", "from", "to", "quote")


@dataclass
class Run:
    """A candidate for the answer: its entries, and the line of each."""

    rows: list[Row]
    lines: Sequence[int]
    layout: str = "lines"
    cut_short: bool = False
    sequel: int | None = None  # the line where moves go on after the ellipsis
    cuts: list[int] = field(default_factory=list)  # rows at which another answer might begin
    for_disks: int | None = None  # how many its title speaks of
    whole: "Run | None" = None  # the same, with the mentions that were left out

    @cached_property
    def distinct(self) -> dict[Row, None]:
        """A long run has few different rows. They are in the order of their first appearance."""
        found: dict[Row, None] = {}
        for at in range(0, len(self.rows), 2**16):
            found |= dict.fromkeys(self.rows[at : at + 2**16])
            give_way()
        return found

    def count_lines(self) -> int:
        """How many different lines hold its entries."""
        count = 0
        for at in range(0, len(self.lines), 2**16):
            count += len(set(self.lines[max(at - 1, 0) : at + 2**16])) - (at > 0)
            give_way()
        return count

    def without(self, unwanted: set[int], keeps_whole: bool = False) -> "Run":
        kept = [at for at in range(len(self.rows)) if at not in unwanted]
        return replace(
            self,
            rows=[self.rows[at] for at in kept],
            lines=[self.lines[at] for at in kept],
            cuts=sorted({bisect_left(kept, cut) for cut in self.cuts} - {0, len(kept)}),
            whole=self if keeps_whole else None,
        )

    def part(self, start: int, stop: int) -> "Run":
        return Run(self.rows[start:stop], self.lines[start:stop], self.layout)


class Memo(dict[_Key, _Value]):
    """A bounded cache that `map` can consult at C speed."""

    def __init__(self, make: Callable[[_Key], _Value], size: int) -> None:
        self._make, self._size = make, size

    def __missing__(self, key: _Key) -> _Value:
        give_way()
        value = self._make(key)
        if len(self) >= self._size:
            self.clear()
        if not isinstance(key, str) or len(key) < 300:
            self[key] = value
        return value


ROWS: Memo[tuple[Style, Any], Row] = Memo(lambda key: Row(key[0], *key[1]), 2**15)
