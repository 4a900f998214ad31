"""The positions that a text shows, as stacks or as strings."""

import re
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, Puzzle
from hanoi_service.reading.lines import slices
from hanoi_service.reading.rows import ROWS, Kind, Memo, Run, styled
from hanoi_service.reading.tables import Table, table_under
from hanoi_service.reading.words import line_of, shape_of
from hanoi_service.writing.names import PEGS

_PILES = [
    re.compile(pile)
    for pile in (
        r"\[([^\[\]]*)\]",
        r"(?:\b[A-Z]|(?i:peg|rod|tower|stick) ?\w|(?i:left|middle|right))"
        r" ?[:=]([\d, ]*)(?=$|[-|;A-Za-z])",
        r"\(([\d, ]*)\)",
    )
]
_AIM = re.compile(r"(?i)goal|target (?:state|pos|conf)")


class Shown(NamedTuple):
    line: int
    position: Position | None  # None if it is no position of this puzzle
    text: str


def shown_in(text: str, puzzle: Puzzle, order: str | None, peg_base: int | None) -> Iterator[Shown]:
    """Each peg's pile may stand on a line of its own."""
    stacker, table = _Stacker(puzzle, order), None
    string = re.compile(
        rf"(?<![\w.])(?:[A-{PEGS[puzzle.pegs - 1]}]{{{puzzle.disks}}}"
        rf"|\d{{{puzzle.disks}}}(?![\d.:)]))\b"
    )
    base = peg_base if peg_base is not None else int(not re.search(r"\b0", text[:999]))
    waiting: list[str] = []
    is_aim = False
    for piece, first, _ in slices(text):
        for number, line in enumerate(piece.split("\n"), first):
            if "to" in line.lower() and not table:
                table = table_under(line_of(shape_of(line[:999])), ())
                if table:
                    continue
            piles = _piles(line, table, puzzle.pegs)
            if waiting and len(piles) != 1 and line.strip():
                yield Shown(number - 1, None, "")
                waiting = []
            is_aim = bool(_AIM.search(line)) or (
                is_aim and bool(waiting or (piles and "[[" not in line))
            )
            if len(piles) == 1:
                waiting += piles
                piles, waiting = (waiting, []) if len(waiting) == puzzle.pegs else ([], waiting)
            elif not piles and (puzzle.disks > 2 or "pos" in line):
                for name in string.findall(line):
                    if name.isalpha() or not re.search("[a-z]{5}", line):
                        pegs = [ord(peg) - 65 if peg.isalpha() else int(peg) - base for peg in name]
                        is_real = all(0 <= peg < puzzle.pegs for peg in pegs)
                        yield Shown(
                            number,
                            bytes(pegs[:: -1 if order == "largest-first" else 1])
                            if is_real
                            else None,
                            line,
                        )
            for at in range(len(piles) % puzzle.pegs, len(piles), puzzle.pegs):
                if not is_aim:
                    yield Shown(number, stacker[tuple(piles[at : at + puzzle.pegs])], line)
                is_aim = False


def _piles(line: str, table: Table | None, pegs: int) -> list[str]:
    if table and len(table.stacks) == pegs and table.head.match(line):
        cells = [line[start:stop] for start, stop in table.cells(line)] + [""] * table.stacks[-1]
        return [cells[column] for column in table.stacks]
    return next(filter(None, (pile.findall(line) for pile in _PILES)), [])


class _Stacker(Memo[tuple[str, ...], Position | None]):
    """The first position settles what the disks are called, and which end of a pile is its top."""

    def __init__(self, puzzle: Puzzle, order: str | None) -> None:
        super().__init__(self._position, 999)
        self._disks, self._sizes = puzzle.disks, dict[str, int]()
        self._top_first = {"top-first": True, "bottom-first": False}.get(order or "")

    def _position(self, texts: tuple[str, ...]) -> Position | None:
        piles = [
            re.findall(r"\d+" if re.search(r"\d", "".join(texts)) else r"[^,'\"\s-][^,'\"]*", text)
            for text in texts
        ]
        labels = [label for pile in piles for label in pile]
        if not self._sizes and len(labels) == self._disks:
            ranked = (
                sorted(labels, key=lambda label: (len(label), label))
                if "".join(labels).isdigit()
                else labels[::-1]
            )
            self._sizes = {label: size for size, label in enumerate(ranked)}
        if len(labels) != self._disks or set(labels) != self._sizes.keys():
            return None
        position = bytearray(self._disks)
        for peg, pile in enumerate(piles):
            sizes = [self._sizes[label] for label in pile]
            if self._top_first is None and len(sizes) > 1:
                self._top_first = sizes[0] < sizes[1]
            if sizes != sorted(sizes, reverse=not self._top_first):
                return None
            for size in sizes:
                position[size] = peg
        return bytes(position)


def moves_between(positions: Iterator[Shown], start: Position, text: str) -> Run | None:
    """A repeated position is no move. Nothing can be told after one that is no position."""
    run, before = Run([], lines := array("i"), "positions"), start
    seen: set[Position] = set()  # a single one only illustrates
    for line, position, quote in positions:
        if position and len(seen) < 2:
            seen.add(position)
        if position == before:
            continue
        moved = [
            disk
            for disk, (a, b) in enumerate(zip(before, position or before, strict=True))
            if a != b
        ]
        if position and len(moved) == 1:
            disk = moved[0]
            said = ("", "", str(disk + 1), PEGS[before[disk]], PEGS[position[disk]], "")
            run.rows.append(ROWS[styled(Kind.MOVE, "position"), said])
        else:
            run.rows.append(ROWS[styled(Kind.LEAP), ("", "", "", "", "", quote[:80])])
        lines.append(line)
        before = position or before
    has_moves = any(row.kind is Kind.MOVE for row in run.distinct)
    return run if has_moves or (len(seen) > 1 and not re.search("[a-z]{4}", text[:9999])) else None
