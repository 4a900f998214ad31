"""The positions that a text shows, as stacks or as strings."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, Puzzle
from hanoi_service.reading.lines import slices
from hanoi_service.reading.rows import BROKEN, MOVE, ROWS, Memo, Run, style
from hanoi_service.reading.tables import Table, table_under
from hanoi_service.reading.words import line_of
from hanoi_service.writing.names import PEGS

_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_LABELLED = re.compile(
    r"\b(?:[A-Z]|(?i:peg|rod|tower|stick) ?\w|(?i:left|middle|right))"
    r" ?[:=(]([\d, ]*)(?![\d, ]*[\[>])"
)
_GOAL = re.compile(r"(?i)goal|target (?:state|pos|conf)")


class Shown(NamedTuple):
    line: int
    position: Position | None  # None if it is no position of this puzzle
    text: str


def shown_in(
    text: str, puzzle: Puzzle, order: str | None, base: int | None, moves: Container[int]
) -> Iterator[Shown]:
    """A pile may have a line of its own, if no move is on it. A goal is left out."""
    pegs, disks, stacked = puzzle.pegs, puzzle.disks, _Stacker(puzzle.disks, order)
    first = str(int(not re.search(r"\b0", text[:999])) if base is None else base)
    string = re.compile(rf"\b[A-{PEGS[pegs - 1]}]{{{disks}}}\b|^\W*\b(\d{{{disks}}})\W*$")
    table, waiting, is_goal = None, list[str](), False
    for number, line in _lines(text):
        if not table and "to" in line.lower() and (table := table_under(line_of(line[:999]))):
            continue
        strings = list(string.finditer(line)) if disks > 2 or "pos" in line else []
        piles = [] if strings else _piles(line, table, pegs)
        is_goal = bool(_GOAL.search(line) or (is_goal and (piles or strings)))
        if len(piles) == 1 and number not in moves:
            piles = waiting = waiting[: len(waiting) % pegs] + piles
        elif waiting:
            yield from [Shown(number - 1, None, " ".join(waiting))] * (1 < len(waiting) < pegs)
            waiting = []
        positions = [
            stacked[(*piles[at : at + pegs],)] for at in range(len(piles) % pegs, len(piles), pegs)
        ]
        for found in strings:
            name = (found[1] or found[0])[:: -1 if order == "largest-first" else 1]
            places = [ord(peg) - ord(first if found[1] else "A") for peg in name]
            positions.append(bytes(places) if {*places} <= {*range(pegs)} else None)
        yield from (Shown(number, position, line) for position in positions[is_goal:])
        is_goal &= not positions


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for piece, first in slices(text, 2**12):
        if re.search(r"[\[:=,(|\t;]|[A-Z\d]{3}", piece):
            yield from (each for each in enumerate(piece.split("\n"), first) if each[1].strip())


def _piles(line: str, table: Table | None, pegs: int) -> list[str]:
    if table and table.headings.count("stack") == pegs and len(cells := table.cells(line)) > pegs:
        texts = zip(
            table.headings, [line[slice(*cell)] for cell in cells] + [""] * pegs, strict=False
        )
        return [text for heading, text in texts if heading == "stack"] * bool(
            re.search(r"\d", line)
        )
    return _BRACKETED.findall(line) or _LABELLED.findall(line)


class _Stacker(Memo[tuple[str, ...], Position | None]):
    """The first position settles what the disks are called, and which end of a pile is its top."""

    def __init__(self, disks: int, order: str | None) -> None:
        super().__init__(self._position, 999)
        self._disks, self._sizes = disks, dict[str, int]()
        self._top_first = order in ("top-first", "smallest-first") if order else None

    def _position(self, texts: tuple[str, ...]) -> Position | None:
        are_numbers = re.search(r"\d", "".join(texts))
        piles = [
            re.findall(r"\d+" if are_numbers else r"[^,'\"\s-][^,'\"]*", text) for text in texts
        ]
        labels = [label for pile in piles for label in pile]
        if not self._sizes and len(labels) == self._disks:
            ranked = sorted(labels, key=lambda n: (len(n), n)) if are_numbers else labels[::-1]
            self._sizes = {label: size for size, label in enumerate(ranked)}
        if not len(labels) == self._disks == len(self._sizes) or {*labels} != self._sizes.keys():
            return None
        stacks = [[self._sizes[label] for label in pile] for pile in piles]
        if self._top_first is None and len(tallest := max(stacks, key=len)) > 1:
            self._top_first = tallest[0] < tallest[1]
        if any(stack != sorted(stack, reverse=not self._top_first) for stack in stacks):
            return None
        places = sorted((size, peg) for peg, stack in enumerate(stacks) for size in stack)
        return bytes(peg for _, peg in places)


def moves_between(positions: Iterable[Shown], start: Position) -> Run:
    """A repeated position is no move."""
    run, before = Run(layout="positions"), start
    for line, after, text in (shown for shown in positions if shown.position != before):
        moved = [disk for disk, peg in enumerate(after or ()) if peg != before[disk]]
        if after and len(moved) == 1:
            values = (str(moved[0] + 1), PEGS[before[moved[0]]], PEGS[after[moved[0]]], "")
            run.rows.append(ROWS[style(MOVE, "position"), ("", "", *values)])
        else:
            run.rows.append(ROWS[style(BROKEN, "position"), ("", "", "", "", "", text[:80])])
        run.lines.append(line)
        before = after or before
    return run
