"""From lines to rows. Each shape of line is parsed once, and the rest is done a slice at a time."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from typing import TypeAlias

from hanoi_service.errors import TooLarge
from hanoi_service.reading.patterns import Pattern, learn
from hanoi_service.reading.phrases import clauses_of
from hanoi_service.reading.rows import BROKEN, JUNK, MOVE, TALK, Clause, Row, Run, filled
from hanoi_service.reading.tables import Table, row_of, table_under
from hanoi_service.reading.words import Line, line_of, shape_of
from hanoi_service.yielding import give_way

MAX_MOVES = 2**21
MAX_IRREGULAR = 8 * 2**20

RowsByText: TypeAlias = dict[str, tuple[Row, ...]]

_LONG_LINE, _PIECE = 4000, 280
_TAG = re.compile(r"</\w+>|<(?:li|[uo]l|p|td|tr|em|strong|code|answer)>")
_SEPARATOR = re.compile(r"<br ?/?>|\\n(?![a-z]{1,3}\b)|[\v\f\u2028]")
# Where a long line may be divided between two moves, best first.
_GAPS = (r"[\])};][,; ]*", r" (?=Move )", r"\D\. ", ", ", r"(?:>|→|\bto) ?\w+ ", r"\s", ",", "")
_BREAKS = [re.compile(f".*{gap}") for gap in _GAPS]


class Noise(Exception):
    """Thousands of short lines, nearly all different, from this line on."""


class Sheet:
    """The rows of a text, or of the items of a list, as one `run`."""

    def __init__(self, pegs: int, peg_names: tuple[str, ...], are_items: bool = False) -> None:
        self.run, self._pegs, self._names, self._are_items = Run(), pegs, peg_names, are_items
        self._patterns: list[Pattern] = []
        self._table: Table | None = None
        self._irregular = self._effort = 0

    def read(self, text: str) -> Run:
        for piece, first in slices(text):
            self.add(*_lines(piece, first))
        return self.run

    def add(self, texts: Sequence[str], numbers: Sequence[int]) -> None:
        rows, headers = self._rows_by_text(texts)
        starts = [at for at, text in enumerate(texts) if text in headers] if headers else []
        for start, stop in pairwise([0, *starts, len(texts)]):
            if starts and start < stop:
                self._table = headers.get(texts[start], self._table)
                rows, _ = self._rows_by_text(texts[start:stop])
            extend(self.run, rows, texts[start:stop], numbers[start:stop])
        if len(self.run.rows) > 999 or len(texts) > 999:
            self._check_cost(sum(map(len, texts)) + len(texts), rows, numbers[0])

    def _rows_by_text(self, texts: Sequence[str]) -> tuple[RowsByText, dict[str, Table]]:
        distinct = list(dict.fromkeys(texts))
        shapes = shape_of("\n".join(distinct)).split("\n")
        clauses, headers = self._clauses(distinct, shapes)
        return {
            text: (filled(said[0].style, said[0].pick(text)),)
            if len(said) == 1
            else tuple([filled(style, pick(text)) for style, pick in said])
            for text, said in zip(distinct, map(clauses.__getitem__, shapes), strict=True)
        }, headers

    def _clauses(
        self, texts: list[str], shapes: list[str]
    ) -> tuple[dict[str, Sequence[Clause]], dict[str, Table]]:
        clauses, headers, unknown = dict[str, Sequence[Clause]](), {}, {}
        for shape, text in dict(zip(shapes, texts, strict=True)).items():
            if self._table and (row := row_of(self._table, shape, self._names)):
                clauses[shape] = [row]
                continue
            line, said, table = (_cached if len(shape) < 300 else _parse)(shape, self._names)
            self._effort += (6 + len(line.classes)) * (len(shape) < 200)
            is_broken = self._are_items and len(said) != 1  # An item is one move.
            clauses[shape] = said = [line.other(BROKEN)] if is_broken else said
            if table:
                headers[text] = table
            elif len(said) == 1 and said[0].style.kind in (BROKEN, JUNK, TALK):
                unknown[shape] = line
        if unknown and not (headers or self._patterns):
            lines = ((t, unknown[s]) for t, s in zip(texts, shapes, strict=True) if s in unknown)
            self._patterns = learn(islice(lines, 200), self._pegs)[:3]
        for shape, line in unknown.items() if self._patterns else ():
            found = [*filter(None, (pattern.clauses(line) for pattern in self._patterns))]
            clauses[shape] = max([clauses[shape], *found], key=_certainty)
        return clauses, headers

    def _check_cost(self, size: int, rows: RowsByText, line: int) -> None:
        """Time goes by the words of the shapes parsed, and memory by the rows that differ."""
        distinct = set(chain.from_iterable(rows.values()))
        kinds = {row.kind for row in distinct}
        self._irregular += size * (len(distinct) > 500 or kinds != {MOVE})
        if self._irregular > MAX_IRREGULAR:
            detail = "An answer is at most 8 MiB, unless it is only moves, all written alike."
            raise TooLarge(f"{detail} Send the moves alone.", "moves")
        self._effort = max(self._effort - size // 2, 0)
        if self._effort > 30_000:
            raise Noise(line)


def _certainty(said: Sequence[Clause]) -> int:
    return (TALK, JUNK, BROKEN, MOVE).index(said[0].style.kind)


def extend(run: Run, rows: RowsByText, texts: Sequence[str], lines: Sequence[int]) -> None:
    found = list(map(rows.__getitem__, texts))
    run.rows += chain.from_iterable(found)
    is_one_each = set(map(len, rows.values())) == {1}
    repeated = chain.from_iterable(map(repeat, lines, map(len, found)))
    run.lines.extend(lines if is_one_each else repeated)
    if len(run.rows) > MAX_MOVES:
        detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves. Grade it in parts, using pos."
        raise TooLarge(detail, "moves")


def _parse(shape: str, peg_names: tuple[str, ...]) -> tuple[Line, list[Clause], Table | None]:
    give_way()
    table = table_under(line := line_of(shape, peg_names))
    return line, [line.other(TALK, "header")] if table else clauses_of(line), table


_cached = lru_cache(maxsize=1024)(_parse)


def slices(text: str, size: int = 2**15) -> Iterator[tuple[str, int]]:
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
    has_long = any(piece.find("\n", at - 2000, at) < 0 for at in range(2000, len(piece), 2000))
    if not has_long and not any(map(piece.__contains__, "<\\\v\f\u2028")):
        return texts, range(first, first + len(texts))
    parts = [
        (part, number)
        for number, text in enumerate(texts, first)
        for long in _SEPARATOR.split(text)
        for part, _ in (slices(long, _PIECE) if len(long) > _LONG_LINE else [(long, 0)])
    ]
    return [part for part, _ in parts], [number for _, number in parts]
