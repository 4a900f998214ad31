"""The plain values between the steps of reading."""

from array import array
from collections.abc import Callable, MutableSequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate, compress
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.yielding import in_turns

Span: TypeAlias = tuple[int, int]
_numbers = partial(array, "i")  # a ninth of the memory of a list

# The kinds of row. Each is one letter, so that the rows of a text can be searched as a string.
MOVE = "M"
BROKEN = "X"  # looks like a move, but is none
JUNK = "?"  # neither a move nor plainly anything else
TALK = "T"
PLAN = "P"  # moves several disks
DRAWING = "D"  # a position, a call, or a rule across the page
ELLIPSIS = "E"
FRESH = "F"  # "Final answer:"


class Row(NamedTuple):
    """A move as it is written, or a line that is none. What it does not say is empty."""

    kind: str
    form: str = ""  # the verdict's `read_as.notation`
    template: str | None = None
    label: str = ""  # the way that it is numbered as a step
    is_heading: bool = False
    is_nested: bool = False  # indented, or behind a bullet
    is_loose: bool = False  # other words stand around the move
    is_hedged: bool = False  # they speak of it ("we must move") and do not make it
    is_onto: bool = False  # its target is the disk that it lands on
    leads_with: str = ""  # what `lead` is if it never falls: "moves" or "disks"
    stretch: object = None  # the same for moves that need no closer look when they are in a row
    step: str = ""
    lead: str = ""  # a number before the pegs that no word explains
    disk: str = ""
    source: str = ""
    target: str = ""
    quote: str = ""

    # A long answer is a few rows, met again and again: they are told apart by identity.
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[misc]


style = lru_cache(maxsize=4096)(Row)  # a row with no values yet, which many lines share


class Clause(NamedTuple):
    """Where the values of a row stand in every line of one shape."""

    style: Row
    pick: Callable[[str], Any]


def clause(style: Row, spans: dict[str, Span]) -> Clause:
    """A count of five digits tells nothing, and without it the rows of a long answer repeat."""
    slices = dict.fromkeys(("move", "lead", "disk", "from", "to", "quote"), slice(0))
    for name, (start, stop) in spans.items():
        if stop - start < 5 or name not in ("move", "lead"):
            slices[name] = slice(start, min(stop, start + 80))
    return Clause(style, itemgetter(*slices.values()))


@dataclass(eq=False)
class Run:
    """A candidate for the answer: its entries, and the line of each."""

    rows: list[Row] = field(default_factory=list)
    lines: MutableSequence[int] = field(default_factory=_numbers)
    layout: str = "lines"
    cut_short: bool = False
    sequel: int | None = None  # a line on which it goes on, after it was cut short
    cuts: MutableSequence[int] = field(default_factory=_numbers)  # where another answer might begin
    section: int = 0  # how often the answer began afresh before it
    whole: "Run | None" = None  # the same, with the mentions that were left out

    @cached_property
    def distinct(self) -> dict[Row, None]:
        return dict.fromkeys(in_turns(self.rows))

    def part(self, start: int, stop: int) -> "Run":
        return Run(self.rows[start:stop], self.lines[start:stop], self.layout)

    def mask(self, test: Callable[[Row], object]) -> bytearray:
        """A byte for each row, 1 where it passes."""
        passing = set(filter(test, self.distinct))
        return bytearray(map(passing.__contains__, in_turns(self.rows)))

    def keeping(self, mask: bytearray) -> "Run":
        rows, places = (
            list(compress(in_turns(self.rows), mask)),
            _numbers(accumulate(in_turns(mask))),
        )
        cuts = _numbers(places[cut - 1] for cut in in_turns(self.cuts) if cut and places[cut - 1])
        return replace(
            self, rows=rows, lines=_numbers(compress(in_turns(self.lines), mask)), cuts=cuts
        )


@lru_cache(maxsize=2**13)
def filled(style: Row, values: tuple[str, ...]) -> Row:
    return Row._make((*style[:-7], (style,) if values[0] == "1" else style, *values))
