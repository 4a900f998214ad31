"""A solution as rows, in any format or notation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from hanoi_service.core.solution import Motif, RawSolution
from hanoi_service.writing.encoder import (
    MIN_REPEAT,
    MIN_REPEATING,
    Marks,
    Repeat,
    encode,
    run_length,
)
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.row_source import Chunk, Rows
from hanoi_service.writing.templates import FORMATS, Template, header, text_template

# Consecutive moves and the number of the first. They are a Motif only if it is worth stamping.
Stretch: TypeAlias = tuple[int, Sequence[int]]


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

    return Rows(solution.count, width, chunks, header, solution.state_bytes)


def _rows(solution: RawSolution, template: Template, header: bytes = b"") -> Rows:
    def write(block: Sequence[int], number: int, marks: Marks) -> str:
        return template.write(block, number, marks[0])

    def runs(stretches: Iterable[Stretch]) -> Iterator[Chunk | Repeat]:
        for number, block in stretches:
            if isinstance(block, Motif):
                key = template.notation, template.end, block
                fields = (range(number, number + len(block)),) if template.numbers else ()
                yield Repeat(len(block), key, fields, partial(write, block, number))
            else:
                yield template.write(block, number).encode(), len(block)

    return solution_rows(solution, template.width(solution.count), runs, header)


def _stretches(solution: RawSolution, start: int, stop: int, size: int) -> Iterator[Stretch]:
    """The motifs of a long range, and all other blocks merged until they hold `size` moves."""
    is_long = stop - start >= MIN_REPEATING
    number = start + 1
    merged: list[int] = []
    for block in solution.blocks(start, stop, size):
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
