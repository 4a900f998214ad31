"""A solution as rows, in any format or notation. A line is joined from pieces in tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import TypeAlias

from hanoi_service.core.puzzle import MAX_DISKS, RawMove
from hanoi_service.core.solution import Motif, RawSolution, unpack
from hanoi_service.writing.encoder import (
    MIN_REPEAT,
    MIN_REPEATING,
    NO_MARKS,
    Marks,
    Repeat,
    encode,
    run_length,
)
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.row_source import OBJECT_ENDS, Chunk, Rows, digits

# Consecutive moves and the number of the first. They are a Motif only if it is worth stamping.
Stretch: TypeAlias = tuple[int, Sequence[int]]

# What a template may keep of the moves that it has written. Only many pegs have so many moves.
_FORMAT_BYTES = 2**21
_TEXT_BYTES = 2**17
_ENTRY_OVERHEAD = 100


class Template:
    """A notation and what ends its lines, ready for writing.

    Between its move numbers, a line has parts that depend on the move alone.
    """

    def __init__(self, notation: Notation, end: str, table_bytes: int = _FORMAT_BYTES) -> None:
        self.notation, self.end = notation, end
        texts = (notation.template + end).split("{move}")
        self.numbers = len(texts) - 1
        parts = [notation._replace(template=text) for text in texts]
        peg = _longest(notation.peg_names)
        disk = _longest(notation.disk_names) + 1 if notation.disk_names else MAX_DISKS
        widest = RawMove(disk, peg, peg)
        self._width = sum(len(part.line(0, widest).encode()) for part in parts)
        most = table_bytes // (self._width + _ENTRY_OVERHEAD * len(parts))
        self._parts = [_PieceTable(part, most) if part.slots else part.template for part in parts]

    def width(self, last_number: int) -> int:
        """No line up to that move has more bytes than this."""
        return self._width + self.numbers * digits(last_number)

    def write(
        self, block: Sequence[int], number: int, marks: Marks = NO_MARKS, ends: Sequence[str] = ()
    ) -> str:
        """The lines from move `number` on, with a mark before each number and `ends` after each."""
        parts = [part if isinstance(part, str) else part.texts(block) for part in self._parts]
        tails = [parts.pop(), ends] if ends else [parts.pop()]
        # Move numbers in the same thousand share all but their last three digits.
        pieces = []
        thousand, low = divmod(number, 1000)
        done = 0
        while lines := min(1000 - low, len(block) - done):
            cut, lead = slice(done, done + lines), f"{marks[0]}{thousand or ''}"
            last_three = _below_1000(3 if thousand else 0)[low : low + lines]
            columns: list[Sequence[str]] = []
            for head in parts:
                columns += [head + lead] if isinstance(head, str) else [head[cut], lead]
                columns.append(last_three)
            columns += [tail if isinstance(tail, str) else tail[cut] for tail in tails]
            pieces.append(_interleave(columns, lines))
            thousand, low, done = thousand + 1, 0, done + lines
        return "".join(pieces)


class _PieceTable(dict[int, str]):
    """Keeps the text of the moves that it has met."""

    def __init__(self, notation: Notation, most: int) -> None:
        self._notation, self._most = notation, most

    def __missing__(self, move: int) -> str:
        if len(self) > self._most:
            self.clear()
        return self.setdefault(move, self._notation.line(0, unpack(move)))

    def texts(self, block: Sequence[int]) -> tuple[str, ...]:
        found = itemgetter(*block)(self)
        return found if len(block) > 1 else (found,)


def _longest(names: Sequence[str]) -> int:
    """The index of the name with the most bytes."""
    sizes = [len(name.encode()) for name in names]
    return sizes.index(max(sizes))


def _interleave(columns: Sequence[Sequence[str]], lines: int) -> str:
    """Lines from their columns. A column that is one string is the same on every line."""
    cells = [column if isinstance(column, str) else "" for column in columns] * lines
    for index, column in enumerate(columns):
        if not isinstance(column, str):
            cells[index :: len(columns)] = column
    return "".join(cells)


@cache
def _below_1000(width: int) -> list[str]:
    return [str(number).zfill(width) for number in range(1000)]


_OBJECT = Notation('{"move":"{move}","disk":{disk},"from":"{from}","to":"{to}"')

FORMATS = {
    **{format: Template(_OBJECT, end) for format, end in OBJECT_ENDS.items()},
    "csv": Template(Notation("{move},{disk},{from},{to}"), "\r\n"),
}


@lru_cache(maxsize=32)
def text_template(notation: Notation) -> Template:
    return Template(notation, "\n", _TEXT_BYTES)


def header(format: str, *more_columns: str) -> bytes:
    """What comes before the first move. Only CSV has anything."""
    if format != "csv":
        return b""
    return (",".join(("move", "disk", "from", "to", *more_columns)) + FORMATS[format].end).encode()


def move_rows(solution: RawSolution, format: str) -> Rows:
    return _rows(solution, FORMATS[format], header(format))


def text_rows(solution: RawSolution, notation: Notation) -> Rows:
    return _rows(solution, text_template(notation))


def solution_rows(
    solution: RawSolution,
    width: int,
    runs: Callable[[Iterable[Stretch]], Iterable[Chunk | Repeat]],
    header: bytes,
) -> Rows:
    """A row for each move, where `runs` gives the text of the stretches."""

    def chunks(start: int, stop: int, chunk_bytes: int) -> Iterator[Chunk]:
        size = run_length(width, chunk_bytes)
        enough = max(chunk_bytes // width // size, 1) * size
        return encode(runs(_stretches(solution, start, stop, size)), enough)

    return Rows(solution.count, width, chunks, header)


def _rows(solution: RawSolution, template: Template, header: bytes = b"") -> Rows:
    def runs(stretches: Iterable[Stretch]) -> Iterator[Chunk | Repeat]:
        for number, block in stretches:
            if isinstance(block, Motif):
                key = template.notation, template.end, block
                fields = (range(number, number + len(block)),) if template.numbers else ()
                yield Repeat(len(block), key, fields, partial(template.write, block, number))
            else:
                yield template.write(block, number).encode(), len(block)

    return solution_rows(solution, template.width(solution.count), runs, header)


def _stretches(solution: RawSolution, start: int, stop: int, size: int) -> Iterator[Stretch]:
    """The motifs of a long range, and all other blocks merged until they hold `size` moves."""
    is_long = stop - start >= MIN_REPEATING
    number = start + 1
    merged: list[int] = []
    for block in solution.blocks(start, stop, size) if start < stop else ():
        recurs = is_long and isinstance(block, Motif) and len(block) >= MIN_REPEAT
        if not recurs:
            merged += block
        if merged and (recurs or len(merged) >= size):
            yield number, merged
            number, merged = number + len(merged), []
        if recurs:
            yield number, block
            number += len(block)
    if merged:
        yield number, merged
