"""From a text or a JSON list to the moves that it claims."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.grading import ANY_DISK, Attempts
from hanoi_service.reading.entries import (
    LETTER,
    MAX_MOVES,
    Found,
    Kind,
    Lead,
    Memo,
    Notation,
    TooManyMoves,
    unpacked,
)
from hanoi_service.reading.lines import LineReader
from hanoi_service.reading.lists import ListFinder, item
from hanoi_service.turns import give_way
from hanoi_service.writing.names import PEGS

_BATCH = 8192
_EMPTY_LIST = re.compile(r"[^\[\d]{0,20}\[\s*\]\W*")
_BLANK = re.compile(r"[\W0]*")
# Forms that differ only in how many numbers they hold, so that one is a damaged copy of another.
_FAMILIES = (
    (Notation.TRIPLE, Notation.PAIR, Notation.ROW),
    (Notation.BRACKETED_TRIPLE, Notation.BRACKETED_PAIR),
)


class Reading:
    """The entries of an answer, of which the first `readable` are moves."""

    def __init__(self, found: Found, quotes: list[str], absence: str | None = None) -> None:
        entries, self._lines, self.layout, self.cut_short = found
        if len(entries) > MAX_MOVES:
            raise TooManyMoves
        self._entries, self._quotes = entries, quotes
        self.length = len(entries)
        # Why no moves were found: "blank", "excerpt" or "prose". An empty list is not absent.
        self.absence = None if self.length else absence
        tally = np.bincount(entries["notation"], minlength=len(Notation))
        tally[Notation.NONE] = 0
        self.notation = Notation(int(tally.argmax())) if tally.any() else None
        broken = (entries["kind"] >= Kind.BROKEN) | self._misshapen(tally)
        self.readable = int(broken.argmax()) if broken.any() else self.length
        give_way()
        self._disks, self.leading_numbers = self._settle_leading_numbers()
        self._is_move = ~broken

    @staticmethod
    def of_text(text: TextIO, pegs: int) -> "Reading":
        quotes: list[str] = []
        finder = ListFinder(text, pegs, quotes)
        if found := finder.last_list():
            return Reading(found, quotes)
        if finder.excerpt:
            return Reading(Found(unpacked(b""), None, "list", True), quotes, "excerpt")
        text.seek(0)
        lines = LineReader(pegs, quotes)
        found = lines.read(text)
        text.seek(0)
        head = text.read(100)
        is_all = not text.read(1)
        if is_all and (_EMPTY_LIST.fullmatch(head) or (lines.table and "\n" not in head.strip())):
            return Reading(found, quotes)
        return Reading(found, quotes, "blank" if is_all and _BLANK.fullmatch(head) else "prose")

    @staticmethod
    def of_list(items: list[Any], pegs: int) -> "Reading":
        quotes: list[str] = []
        memo = Memo(lambda text: [item(text, pegs)], quotes)
        packed = bytearray()
        for start in range(0, len(items), 1000):
            packed += memo.packed(map(_as_text, items[start : start + 1000]))
            give_way()
        return Reading(Found(unpacked(packed), None, "list", False), quotes)

    @property
    def uses_numbers(self) -> bool:
        """Whether a move that will be judged names a peg by number."""
        judged = self._entries[: self.readable]
        return bool((np.minimum(judged["source"], judged["target"]) < LETTER).any())

    def deciding_numbers(self, pegs: int) -> Iterator[int]:
        """The first peg number that is 0 or `pegs`, if there is one."""
        source, target = self._entries["source"], self._entries["target"]
        decides = self._is_move & (
            (source == 0) | (source == pegs) | (target == 0) | (target == pegs)
        )
        if decides.any():
            yield from (int(source[decides.argmax()]), int(target[decides.argmax()]))

    def attempts(self, base: int, stop: int | None = None) -> Iterator[Attempts]:
        """The readable moves, in batches, with pegs counted from 0."""
        stop = self.readable if stop is None else stop
        for start in range(0, stop, _BATCH):
            batch = slice(start, min(start + _BATCH, stop))
            sources, targets = (
                (pegs - np.where(pegs >= LETTER, LETTER, base)).tolist()
                for pegs in (self._entries["source"][batch], self._entries["target"][batch])
            )
            yield self._disks[batch].tolist(), sources, targets

    def written(self, index: int) -> tuple[int | None, str, str]:
        """A move's disk, if it names one, and its pegs as the answer calls them."""
        entry, disk = self._entries[index], int(self._disks[index])
        source, target = (
            PEGS[peg - LETTER] if peg >= LETTER else str(peg)
            for peg in (int(entry["source"]), int(entry["target"]))
        )
        return None if disk == ANY_DISK else disk, source, target

    def quote(self, index: int) -> str | None:
        """The text of a broken entry. One that only has too few or too many numbers has none."""
        entry = self._entries[index]
        return (
            self._quotes[entry["disk"]]
            if entry["kind"] >= Kind.BROKEN and entry["disk"] >= 0
            else None
        )

    def line(self, index: int) -> int | None:
        return None if self._lines is None else int(self._lines[index])

    @property
    def skipped_lines(self) -> int:
        if self._lines is None or not self.length:
            return 0
        steps = np.diff(self._lines)
        return int(steps.sum() - np.count_nonzero(steps))

    def _misshapen(self, tally: NDArray[np.intp]) -> NDArray[np.bool_]:
        """`[2,0]` among triples has lost a number: it is no move from peg 2 to peg 0."""
        misshapen = np.zeros(self.length, np.bool_)
        for family in _FAMILIES:
            if np.count_nonzero(tally[list(family)]) > 1:
                notation = np.where(self._entries["source"] < LETTER, self._entries["notation"], 0)
                usual = max(family, key=lambda form: np.count_nonzero(notation == form))
                misshapen |= np.isin(notation, family) & (notation != usual)
        return misshapen

    def _settle_leading_numbers(self) -> tuple[NDArray[np.int16], str | None]:
        """Before a colon they number the moves unless they fall; otherwise they must count up."""
        disks, meaning = self._entries["disk"].copy(), None
        for lead in (Lead.BARE, Lead.COLON):
            if (led := self._entries["lead"] == lead).any():
                numbers = disks[led]
                steps = np.diff(numbers)
                counts_up = len(steps) > 1 and numbers[0] <= 1 and (steps[:900] == 1).all()
                meaning = "disks"
                if (steps >= 0).all() and (lead == Lead.COLON or counts_up):
                    disks[led], meaning = ANY_DISK, "moves"
        return disks, meaning


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "[[[...]]]"
