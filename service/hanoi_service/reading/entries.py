"""The plain values between the steps of reading."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from hanoi_service.errors import TooLarge, shorten

MAX_MOVES = 2**21
SAMPLE = 255  # moves or clauses, which are enough to show how a text is written
ENOUGH = 200  # characters, of a line or beside a move, which show what it is
ONTO = "onto "  # before a target that is a disk
EXAMPLES = '"A -> C", "[1, 0, 2]" or "Move disk 1 from A to C"'
NO_PEG = -1  # what a name means that no peg has

_QUOTED, _REMEMBERED = 60, 300  # characters
_LONG_NUMBER = re.compile(r"[1-9][0-9]{2,8}")  # It is no peg, so its digits change no reading.
_MASK = "\N{MATHEMATICAL BOLD DIGIT NINE}"  # a digit that answers do not use
_Result = TypeVar("_Result")


class Said(NamedTuple):
    """A move in its author's words. What it leaves unsaid is empty."""

    disk: str = ""  # several labels, as in "the largest disk (disk 3)", have commas between them
    source: str = ""
    target: str = ""


class Entry(NamedTuple):
    """A move that a finder found, and what else its clause says."""

    said: Said
    form: str  # the verdict's `read_as.notation`
    step: str = ""  # the number that it begins with
    numbers: tuple[str, ...] = ()  # those that no word explains
    wording: str = ""  # the words that the reader does not know
    is_mention: bool = False  # it is spoken of, as in "we must move", and not made
    remark: str = ""  # the unknown words after the move, but for any in brackets after a named disk

    def unmasked(self, mask: str, number: str) -> "Entry":
        return self._replace(
            said=Said(*[name.replace(mask, number) for name in self.said]),
            step=self.step.replace(mask, number),
            numbers=tuple(each.replace(mask, number) for each in self.numbers),
        )


class Clause(NamedTuple):
    """A line, or one of its sentences."""

    line: int
    text: str
    entries: Sequence[Entry] = ()


class Flaw(NamedTuple):
    """Something that cannot be played, after the first `moves` moves."""

    moves: int
    line: int
    detail: str
    reason: str = "unreadable"


class Run(NamedTuple):
    """Moves that could be the answer, and the line of each (0 in a list that is no text)."""

    moves: Sequence[Said] = ()
    lines: Sequence[int] = ()
    layout: str = "lines"
    form: str | None = None
    template: str | None = None
    leading_numbers: str | None = None
    flaw: Flaw | None = None  # the first
    broken: int = 0  # how many entries are no moves
    cut_short: bool = False
    sequel: int | None = None  # the line of the last move, if moves follow an ellipsis
    breaks: Sequence[int] = ()  # the lines of moves with an unusual gap before them
    irregular: int | None = None  # the first line at which a move may have been missed


class Unread(Exception):
    """There is no reading at all. `names` are pegs that nothing tells apart."""

    def __init__(self, reason: str, detail: str, names: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.reason, self.detail, self.names = reason, detail, names


def check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves. Grade it in parts, using pos."
        raise TooLarge(detail, "moves")


def quoted(text: str, length: int = _QUOTED) -> str:
    short = shorten(text.strip(), length)
    return f'"{short.encode(errors="replace").decode()}"'  # A lone surrogate cannot be sent.


def remembered(function: Callable[..., _Result]) -> Callable[..., _Result]:
    """Answers repeat a few short lines, so what was made of each is kept. Long ones are not."""
    cached = lru_cache(4096)(function)
    return lambda text, *more: (cached if len(text) <= _REMEMBERED else function)(text, *more)


def masked(text: str) -> tuple[str, str, str]:
    """The text with a mask for its first long number, the mask, and the number.

    Numbered moves all differ, but their masked texts repeat, and so are remembered.
    """
    number = "" if _MASK in text else "".join(_LONG_NUMBER.findall(text, 0, _REMEMBERED)[:1])
    mask = _MASK * len(number)
    return text.replace(number, mask), mask, number
