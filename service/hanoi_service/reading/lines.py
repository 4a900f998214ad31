"""From lines to rows. Each shape of line is parsed once, and the rest is done a slice at a time."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from typing import NamedTuple

from hanoi_service.errors import TooLarge
from hanoi_service.reading.patterns import Pattern, learn
from hanoi_service.reading.phrases import clauses_of
from hanoi_service.reading.rows import BROKEN, JUNK, MOVE, ROWS, TALK, Clause, Memo, Row, Run
from hanoi_service.reading.tables import Table, row_of, table_under
from hanoi_service.reading.words import Line, line_of, shape_of
from hanoi_service.turns import give_way

MAX_MOVES = 2**21
MAX_IRREGULAR = 8 * 2**20

_SLICE, _LONG_LINE, _PIECE = 2**14, 6000, 280
_TAG = re.compile(r"</\w+>|<(?:li|[uo]l|p|td|tr|em|strong|code|answer)>")
_SEPARATOR = re.compile(r"<br ?/?>|\\n(?![a-z]{1,3}\b)|[\v\f\u2028]")
# Where a long line may be divided between two moves, best first.
_GAPS = (r"[\])};][,; ]*", r" (?=Move )", r"\D\. ", ", ", r"(?:>|→|\bto) ?\w+ ", r"\s", ",", "")
_BREAKS = [re.compile(f".*{gap}") for gap in _GAPS]


class Noise(Exception):
    """Thousands of short lines, nearly all different, from this line on."""


class Parsed(NamedTuple):
    line: Line
    clauses: tuple[Clause, ...]
    header_of: Table | None = None


class Sheet:
    """The rows of a text, or of the items of a list, as one `run`."""

    def __init__(self, pegs: int, peg_names: tuple[str, ...], patterns: Sequence[Pattern] = ()):
        self.run, self.patterns = Run(), list(patterns)
        self._pegs, self._peg_names, self._parsed = pegs, peg_names, _parser(peg_names)
        self._table: Table | None = None
        self._headers: dict[str, Table] = {}
        self._irregular = self._effort = 0

    def add(self, texts: Sequence[str], numbers: Sequence[int], are_items: bool = False) -> None:
        rows = self._rows_by_text(texts, are_items)
        headers, self._headers = self._headers, {}
        starts = [at for at, text in enumerate(texts) if text in headers] if headers else []
        for start, stop in pairwise([0, *starts, len(texts)]):
            if starts and start < stop:
                self._table = headers.get(texts[start], self._table)
                rows = self._rows_by_text(texts[start:stop], are_items)
            extend(self.run, rows, texts[start:stop], numbers[start:stop])
        self._headers.clear()
        if len(self.run.rows) > 99:
            self._check_cost(sum(map(len, texts)) + len(texts), rows, numbers[0])

    def _rows_by_text(self, texts: Sequence[str], are_items: bool) -> dict[str, tuple[Row, ...]]:
        distinct = list(dict.fromkeys(texts))
        shapes = shape_of("\n".join(distinct)).split("\n")
        clauses = self._clauses(distinct, shapes)
        for shape, said in clauses.items() if are_items else ():  # An item is one move, or broken.
            if not said or any(not more.style.is_loose for more in said[1:]):
                said = (self._parsed[shape].line.other(BROKEN),)
            clauses[shape] = said[:1]
        return {
            text: (ROWS[said[0].style, said[0].pick(text)],)
            if len(said) == 1
            else tuple([ROWS[style, pick(text)] for style, pick in said])
            for text, said in zip(distinct, map(clauses.__getitem__, shapes), strict=True)
        }

    def _clauses(self, texts: list[str], shapes: list[str]) -> dict[str, tuple[Clause, ...]]:
        clauses: dict[str, tuple[Clause, ...]] = {}
        unknown: dict[str, Line] = {}
        for shape, text in dict(zip(shapes, texts, strict=True)).items():
            self._effort += 1
            if self._table and (row := row_of(self._table, shape, self._peg_names)):
                clauses[shape] = (row,)
                continue
            line, clauses[shape], table = self._parsed[shape]
            if table:
                self._headers[text] = table
            elif len(clauses[shape]) == 1 and clauses[shape][0].style.kind in (BROKEN, JUNK, TALK):
                unknown[shape] = line
        self._apply(self.patterns, unknown, clauses)
        if unknown and not self._headers and len(self.patterns) < 3:
            lines = ((t, unknown[s]) for t, s in zip(texts, shapes, strict=True) if s in unknown)
            self.patterns += (learned := learn(islice(lines, 200), self._pegs)[:3])
            self._apply(learned, unknown, clauses)
        return clauses

    @staticmethod
    def _apply(
        patterns: list[Pattern], unknown: dict[str, Line], clauses: dict[str, tuple[Clause, ...]]
    ) -> None:
        for pattern in patterns:
            for shape, line in list(unknown.items()):
                give_way()
                if found := pattern.clauses(line):
                    clauses[shape] = found
                    del unknown[shape]

    def _check_cost(self, size: int, rows: dict[str, tuple[Row, ...]], line: int) -> None:
        """Time goes by the shapes that are parsed, and memory by the rows that differ."""
        distinct = set(chain.from_iterable(rows.values()))
        if len(distinct) > 500 or any(row.kind != MOVE for row in distinct):
            self._irregular += size
        if self._irregular > MAX_IRREGULAR:
            detail = "An answer is at most 8 MiB, unless it is only moves, all written alike."
            raise TooLarge(f"{detail} Send the moves alone.", "moves")
        self._effort = max(self._effort - size // 25, 0)
        if self._effort > 3000:
            raise Noise(line)


def sheet_of(
    text: str, pegs: int, peg_names: tuple[str, ...], known: Sequence[Pattern] = ()
) -> Run:
    """A pattern may begin at the end of the slice before it is learned. Then all is read again."""
    sheet, early = Sheet(pegs, peg_names, known), None
    for piece, first in slices(text):
        sheet.add(*_lines(piece, first))
        early = len(sheet.patterns) if early is None else early
    is_late = not known and len(sheet.patterns) > (early or 0)
    return sheet_of(text, pegs, peg_names, sheet.patterns) if is_late else sheet.run


def extend(
    run: Run, rows: dict[str, tuple[Row, ...]], texts: Sequence[str], lines: Sequence[int]
) -> None:
    found = list(map(rows.__getitem__, texts))
    run.rows += chain.from_iterable(found)
    is_one_each = set(map(len, rows.values())) == {1}
    run.lines.extend(lines if is_one_each else chain(*map(repeat, lines, map(len, found))))
    if len(run.rows) > MAX_MOVES:
        detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves. Grade it in parts, using pos."
        raise TooLarge(detail, "moves")


@lru_cache(maxsize=4)
def _parser(peg_names: tuple[str, ...]) -> Memo[str, Parsed]:
    def parse(shape: str) -> Parsed:
        table = table_under(line := line_of(shape, peg_names))
        return Parsed(line, (line.other(TALK, "header"),) if table else clauses_of(line), table)

    return Memo(parse, 2048)


def slices(text: str, size: int = _SLICE) -> Iterator[tuple[str, int]]:
    """Whole lines where they fit, and the number of the first. A long one is cut between moves."""
    at, number = 0, 1
    while at < len(text):
        stop = len(text) - text.endswith("\n")
        if stop > at + size and (stop := text.rfind("\n", at, at + size)) < 0:
            breaks = (gap.match(text, at + size - _PIECE // 2, at + size) for gap in _BREAKS)
            stop = next(filter(None, breaks)).end()
        yield text[at:stop], number
        stop += text.startswith("\n", stop)
        at, number = stop, number + text.count("\n", at, stop)
        give_way()


def _lines(piece: str, first: int) -> tuple[list[str], Sequence[int]]:
    texts = (_TAG.sub(" ", piece) if "<" in piece else piece).split("\n")
    has_long = len(piece) > _LONG_LINE and max(map(len, texts)) > _LONG_LINE
    if not has_long and not any(map(piece.__contains__, "<\\\v\f\u2028")):
        return texts, range(first, first + len(texts))
    parts = [
        (part, number)
        for number, text in enumerate(texts, first)
        for long in _SEPARATOR.split(text)
        for part, _ in (slices(long, _PIECE) if len(long) > _LONG_LINE else [(long, 0)])
    ]
    return [part for part, _ in parts], [number for _, number in parts]
