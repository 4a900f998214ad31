"""The positions that a text shows, as stacks or as strings."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.reading.lines import slices
from hanoi_service.reading.rows import BROKEN, MOVE, Run, filled, style
from hanoi_service.reading.tables import Table, table_under
from hanoi_service.reading.words import line_of
from hanoi_service.writing.names import PEGS

_PEG = r"\b(?:[A-Z]|(?i:peg|rod|tower|stick) ?\w|(?i:left|middle|right))"
_BRACKETED = re.compile(r"\[([\d,'\" ]*)\]")
_LABELLED = re.compile(rf"{_PEG} ?[:=(]([\d, ]*)(?![\d, ]*[\[>])")


class Shown(NamedTuple):
    line: int
    position: Position | None  # None if it is no position of this puzzle
    text: str


def shown_in(text: str, puzzle: RawPuzzle, order: str, moves: Container[int]) -> Iterator[Shown]:
    """A pile may have a line of its own, if no move is on it. A goal is left out."""
    pegs, disks, way = puzzle.pegs, puzzle.disks, -1 if order == "largest-first" else 1
    string = re.compile(rf"\b[A-{PEGS[pegs - 1]}]{{{disks}}}\b")
    table, waiting, is_goal, ways = None, list[str](), False, {True, False}
    for number, line in _lines(text):
        if not table and "to" in line.lower() and (table := table_under(line_of(line[:999]))):
            continue
        strings = string.findall(line) if disks > 2 or "pos" in line else []
        piles = [] if strings else _piles(line, table, pegs)
        is_goal = "goal" in line.lower() or (is_goal and bool(piles or strings))
        is_alone = len(piles) == 1 and number not in moves
        is_cut = len(waiting) > 1 and "".join(waiting).strip() and not is_alone
        yield from [Shown(number - 1, None, waiting[-1])] if is_cut else ()
        piles = waiting + piles if is_alone else piles
        waiting = piles if is_alone and len(piles) < pegs else []
        groups = (piles[at : at + pegs] for at in range(len(piles) % pegs, len(piles), pegs))
        positions = [_stacked(group, disks, ways) for group in groups if "".join(group)]
        positions += (bytes(map(PEGS.index, name[::way])) for name in strings)
        yield from (Shown(number, position, line) for position in positions[is_goal:])
        is_goal &= not positions


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for piece, first in slices(text, 2**12):
        if re.search(r"[\[:=,(|\t;]|[A-Z]{3}", piece):
            yield from (each for each in enumerate(piece.split("\n"), first) if each[1].strip())


def _piles(line: str, table: Table | None, pegs: int) -> list[str]:
    columns = [at for at, name in enumerate(table.headings if table else ()) if name == "stack"]
    if table and len(columns) == pegs < len(spans := table.cells(line)) and re.search(r"\d", line):
        return [line[slice(*spans[at])] if at < len(spans) else "" for at in columns]
    return _BRACKETED.findall(line) or _LABELLED.findall(line)


def _stacked(texts: list[str], disks: int, ways: set[bool]) -> Position | None:
    """`ways` holds the orders, top first or not, that all piles so far have kept."""
    piles = [[int(disk) for disk in re.findall(r"\d{1,9}", text)] for text in texts]
    pegs = {disk: peg for peg, pile in enumerate(piles) for disk in pile}
    kept = {way for way in ways if all(pile == sorted(pile, reverse=way) for pile in piles)}
    if (
        not kept
        or len(pegs) != disks
        or sum(map(len, piles)) != disks
        or max(pegs, default=0) > disks
    ):
        return None
    ways &= kept
    return bytes(pegs[disk] for disk in sorted(pegs))


def moves_between(positions: Iterable[Shown], start: Position) -> Run:
    """A repeated position is no move."""
    run, before = Run(layout="positions"), start
    for line, after, text in (shown for shown in positions if shown.position != before):
        moved = [disk for disk, peg in enumerate(after or ()) if peg != before[disk]]
        if after and len(moved) == 1:
            values = (str(moved[0] + 1), PEGS[before[moved[0]]], PEGS[after[moved[0]]], "")
            run.rows.append(filled(style(MOVE, "position"), ("", "", *values)))
        else:
            run.rows.append(filled(style(BROKEN, "position"), ("", "", "", "", "", text[:80])))
        run.lines.append(line)
        before = after or before
    return run
