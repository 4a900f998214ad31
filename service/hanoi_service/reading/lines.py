"""From lines to rows. Each shape of line is parsed once, and the rest is done a slice at a time."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from typing import NamedTuple

from hanoi_service.errors import TooLarge
from hanoi_service.reading.patterns import Pattern, learn
from hanoi_service.reading.phrases import clauses_of
from hanoi_service.reading.rows import ROWS, Clause, Kind, Memo, Row
from hanoi_service.reading.tables import Table, table_under
from hanoi_service.reading.words import Line, line_of, shape_of
from hanoi_service.turns import give_way

MAX_MOVES = 2**21
MAX_IRREGULAR = 8 * 2**20

_SLICE, _MAX_LINE, _MAX_PATTERNS = 2**15, 4000, 4
_SEPARATOR = re.compile(r"<br ?/?>|\\n(?![a-z]{1,3}\b)|[\v\f\u2028]")
_TAG = re.compile(r"</\w+>|<(?:li|[uo]l|p|td|tr|em|strong|code|answer)>")
# Where a long line may be divided between two moves, best first.
_BREAKS = [
    re.compile(f".*{gap}")
    for gap in (
        r"[\])};][,; ]*",
        r" (?=Move )",
        r"\D\. ",
        ", ",
        r"(?:>|→|\bto) ?\w+ ",
        r"\s",
        ",",
        "",
    )
]


class Parsed(NamedTuple):
    line: Line
    clauses: tuple[Clause, ...]
    is_unknown: bool  # only a pattern could make a move of it
    header_of: Table | None


class Sheet:
    """The rows of a text, or of a list's items, and the line of each."""

    def __init__(self, pegs: int, peg_names: tuple[str, ...], are_items: bool = False) -> None:
        self.rows: list[Row] = []
        self.lines = array("i")
        self._pegs, self._parsed, self._are_items = pegs, _parser(peg_names), are_items
        self._patterns: list[Pattern] = []
        self._table: Table | None = None
        self._headers: dict[str, Table] = {}
        self._irregular = 0

    def read(self, text: str) -> "Sheet":
        for piece, number, ahead in slices(text):
            self.add(*_lines(piece, number), ahead)
        return self

    def add(self, texts: Sequence[str], numbers: Sequence[int], ahead: str = "") -> None:
        """`ahead` is some text that follows, so that a pattern is known from its first line."""
        rows = self._rows_by_text(texts, ahead)
        headers = (
            [at for at, text in enumerate(texts) if text in self._headers] if self._headers else []
        )
        for start, stop in pairwise([0, *headers, len(texts)]):
            part = texts[start:stop]
            if headers and part:
                self._table = self._headers.get(part[0], self._table)
                rows = self._rows_by_text(part, "")
            self.extend(rows, part, numbers[start:stop])
        self._headers.clear()

    def extend(
        self, rows: dict[str, tuple[Row, ...]], texts: Sequence[str], numbers: Sequence[int]
    ) -> None:
        found = list(map(rows.__getitem__, texts))
        self.rows += chain.from_iterable(found)
        if set(map(len, rows.values())) == {1}:
            self.lines.extend(numbers)
        else:
            self.lines.extend(chain.from_iterable(map(repeat, numbers, map(len, found))))
        if len(self.rows) > MAX_MOVES:
            detail = f"An answer is at most 2^21 ({MAX_MOVES:,}) moves or other lines."
            raise TooLarge(f"{detail} Grade it in parts, using pos.", "moves")

    def _rows_by_text(self, texts: Sequence[str], ahead: str) -> dict[str, tuple[Row, ...]]:
        distinct = list(dict.fromkeys(texts))
        shapes = shape_of("\n".join(distinct)).split("\n")
        clauses = self._clauses(distinct, shapes, ahead)
        rows = {
            text: (ROWS[said[0].style, said[0].pick(text)],)
            if len(said) == 1
            else tuple([ROWS[style, pick(text)] for style, pick in said])
            for text, said in zip(distinct, map(clauses.__getitem__, shapes), strict=True)
        }
        if len(self.rows) > 999 or len(texts) > 99 or ahead:
            self._count_irregular(texts, set(chain.from_iterable(rows.values())))
        return rows

    def _clauses(
        self, texts: list[str], shapes: list[str], ahead: str
    ) -> dict[str, tuple[Clause, ...]]:
        clauses: dict[str, tuple[Clause, ...]] = {}
        unknown = {}
        for shape in dict.fromkeys(shapes):
            if self._table and (clause := self._table.clause(shape)):
                clauses[shape] = (clause,)
                continue
            line, clauses[shape], is_unknown, header_of = self._parsed[shape]
            if header_of:
                self._headers[texts[shapes.index(shape)]] = header_of
            elif is_unknown:
                unknown[shape] = line
            elif self._are_items and (
                not clauses[shape] or any(not more.style.is_loose for more in clauses[shape][1:])
            ):
                clauses[shape] = (line.other(Kind.BROKEN),)
        self._apply_patterns(unknown, clauses)
        if unknown and not self._headers and len(self._patterns) < _MAX_PATTERNS:
            samples = (
                (text, unknown[shape])
                for text, shape in zip(texts, shapes, strict=True)
                if shape in unknown
            )
            following = ((text, self._parsed[shape_of(text)]) for text in ahead.split("\n")[:20])
            sample = chain(
                islice(samples, 300),
                ((text, parsed.line) for text, parsed in following if parsed.is_unknown),
            )
            self._patterns += learn(sample, self._pegs)[:_MAX_PATTERNS]
            self._apply_patterns(unknown, clauses)
        return clauses

    def _apply_patterns(
        self, unknown: dict[str, Line], clauses: dict[str, tuple[Clause, ...]]
    ) -> None:
        for pattern in self._patterns:
            for shape, line in list(unknown.items()):
                give_way()
                if found := pattern.clauses(line):
                    clauses[shape] = found
                    if found[0].style.kind is Kind.MOVE:
                        del unknown[shape]

    def _count_irregular(self, texts: Sequence[str], rows: set[Row]) -> None:
        if len(rows) > 999 or any(row.style.kind is not Kind.MOVE for row in rows):
            self._irregular += sum(map(len, texts))
        if self._irregular > MAX_IRREGULAR:
            detail = "An answer is at most 8 MiB, unless it is only moves, all written alike."
            raise TooLarge(f"{detail} Send the moves alone.", "moves")


@lru_cache(maxsize=8)
def _parser(peg_names: tuple[str, ...]) -> Memo[str, Parsed]:
    def parse(shape: str) -> Parsed:
        line = line_of(shape, peg_names)
        if table := table_under(line, peg_names):
            return Parsed(line, (line.other(Kind.TALK, "header"),), False, table)
        clauses = clauses_of(line)
        kinds = {clause.style.kind for clause in clauses}
        return Parsed(line, clauses, kinds in ({Kind.BROKEN}, {Kind.JUNK}, {Kind.TALK}), None)

    return Memo(parse, 4096)


def slices(text: str) -> Iterator[tuple[str, int, str]]:
    """Whole lines where they fit a slice, the number of the first, and a little of what follows."""
    at, number = 0, 1
    while at < len(text):
        stop = len(text) - text.endswith("\n")
        if stop > at + _SLICE and (stop := text.rfind("\n", at, at + _SLICE)) < 0:
            stop = _break(text, at + _SLICE)
        following = stop + text.startswith("\n", stop)
        yield text[at:stop], number, text[following : following + 999]
        at, number = following, number + text.count("\n", at, following)
        give_way()


def _lines(piece: str, number: int) -> tuple[list[str], Sequence[int]]:
    if "<" in piece:
        piece = _TAG.sub(" ", piece)
    texts = piece.split("\n")
    has_separators = any(mark in piece for mark in "<\\\v\f\u2028")
    if not has_separators and (len(piece) <= _MAX_LINE or max(map(len, texts)) <= _MAX_LINE):
        return texts, range(number, number + len(texts))
    parts = [
        (part, line)
        for line, text in enumerate(texts, number)
        for long in _SEPARATOR.split(text)
        for part in (_divided(long) if len(long) > _MAX_LINE else (long,))
    ]
    return [part for part, _ in parts], [line for _, line in parts]


def _divided(text: str) -> Iterator[str]:
    at = 0
    while len(text) > at + _MAX_LINE:
        yield text[at : (at := _break(text, at + _MAX_LINE))]
    yield text[at:]


def _break(text: str, limit: int) -> int:
    return next(filter(None, (gap.match(text, limit - 999, limit) for gap in _BREAKS))).end()
