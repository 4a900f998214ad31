"""The recursion's calls and steps as rows of JSON, or as the indented lines of the command.

For the encoder, the first field is the row's own number, the second a number of moves, and a
step's third the number of its call.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from hanoi_service.recursion.tree import Call, Recursion, Subtree, calls_of, move_of, steps_of
from hanoi_service.writing.encoder import (
    MIN_REPEAT,
    MIN_REPEATING,
    NO_MARKS,
    Marks,
    Repeat,
    encode,
    run_length,
)
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.row_source import OBJECT_ENDS, Chunk, Rows, one_by_one
from hanoi_service.writing.templates import digits

FOR_PEOPLE = "lines"  # a format that only the command asks for

_CALLS_A_PIECE = 32  # a stack of 1,000 calls is 700 KB, too much to pin for each stalled client
_ROLES = {
    (source, target): f'"source":"{PEGS[source]}","target":"{PEGS[target]}","spare":"{PEGS[spare]}"'
    for source, target, spare in permutations(range(3))
}
_ARGUMENTS = {
    (source, target): f"{PEGS[source]}, {PEGS[target]}, {PEGS[spare]}"
    for source, target, spare in permutations(range(3))
}


def call_rows(recursion: Recursion, format: str) -> Rows:
    disks = recursion.disks
    write, end = (_call_line, "\n") if format == FOR_PEOPLE else (_open_call, OBJECT_ENDS[format])

    def lines(start: int, stop: int, marks: Marks = NO_MARKS) -> Iterator[str]:
        for _, call in zip(range(start, stop), recursion.calls(start), strict=False):
            yield write(call, disks, marks) + end

    def subtrees(start: int, size: int) -> Iterator[Subtree]:
        *_, made = next(recursion.calls(start))
        return recursion.subtrees((size // 2).bit_length() - 1, made)

    rows = one_by_one(calls_of(disks), _call_width(disks), lines)
    return _repeating(rows, format, lines, subtrees, lambda tree: (tree.calls, tree.moves))


def step_rows(recursion: Recursion, format: str, with_stack: bool) -> Rows:
    def subtrees(start: int, size: int) -> Iterator[Subtree]:
        _, made, _ = next(recursion.steps(start))
        return recursion.subtrees((size // 6).bit_length() - 1, made)

    def counters(tree: Subtree) -> tuple[range, ...]:
        return (tree.steps,) if format == FOR_PEOPLE else (tree.steps, tree.moves, tree.calls)

    if format == FOR_PEOPLE:
        lines = partial(_step_lines, recursion, with_stack)
    else:
        lines = partial(_step_objects, recursion, with_stack, OBJECT_ENDS[format])
    disks = recursion.disks
    width = 2 * _call_width(disks) + with_stack * (disks + 1) * _call_width(disks)
    rows = one_by_one(steps_of(disks), width, lines)
    return rows if with_stack else _repeating(rows, format, lines, subtrees, counters)


def _step_objects(
    recursion: Recursion, with_stack: bool, end: str, start: int, stop: int, marks: Marks = NO_MARKS
) -> Iterator[str]:
    written: list[str] = []  # the open calls
    disks, row_end = recursion.disks, ',"stack":[' if with_stack else end
    at_step, at_moves, at_call, _ = marks
    steps = zip(range(start + 1, stop + 1), recursion.steps(start), strict=False)
    for step, (event, made, stack) in steps:
        call, n, source, target, _, _ = stack[-1]
        yield (
            f'{{"step":"{at_step}{step}","event":"{event}","depth":{len(stack)},"n":{n},'
            f'{_ROLES[source, target]},"moves_made":"{at_moves}{made}",'
            f'"call":"{at_call}{call}"{row_end}'
        )
        if with_stack:
            # Between two steps, only the innermost call can have changed.
            del written[len(stack) - 1 :]
            written += (_open_call(call, disks) + "}" for call in stack[len(written) :])
            for at in range(0, len(written), _CALLS_A_PIECE):
                yield "," * (at > 0) + ",".join(written[at : at + _CALLS_A_PIECE])
            yield "]" + end


def _step_lines(
    recursion: Recursion, with_stack: bool, start: int, stop: int, marks: Marks = NO_MARKS
) -> Iterator[str]:
    written: list[str] = []  # the open calls
    steps = zip(range(start + 1, stop + 1), recursion.steps(start), strict=False)
    for step, (event, _, stack) in steps:
        yield f"{marks[0]}{step}. {_indented(stack[-1], recursion.disks)} {event}\n"
        if with_stack:
            del written[len(stack) - 1 :]
            written += (f"    open: {_as_code(call)}\n" for call in stack[len(written) :])
            yield "".join(written)


def _repeating(
    rows: Rows,
    format: str,
    lines: Callable[[int, int, Marks], Iterator[str]],
    subtrees: Callable[[int, int], Iterator[Subtree]],
    counters: Callable[[Subtree], tuple[range, ...]],
) -> Rows:
    """The same rows, but a long range stamps its `subtrees(start, size)`, of up to `size` rows."""

    def write(start: int, stop: int, marks: Marks) -> str:
        return "".join(lines(start, stop, marks))

    def runs(start: int, stop: int, size: int, chunk_bytes: int) -> Iterator[Chunk | Repeat]:
        for tree in subtrees(start, size):
            fields = counters(tree)
            first, last = fields[0].start - 1, fields[0].stop - 1
            if last > stop:
                break
            if first >= start:
                yield from rows.chunks(start, first, chunk_bytes)
                key = format, len(fields), tree.shape
                yield Repeat(last - first, key, fields, partial(write, first, last))
                start = last
        yield from rows.chunks(start, stop, chunk_bytes)

    def chunks(start: int, stop: int, chunk_bytes: int) -> Iterator[Chunk]:
        size = run_length(rows.width, chunk_bytes)
        if stop - start < MIN_REPEATING or size < MIN_REPEAT:
            return rows.chunks(start, stop, chunk_bytes)
        return encode(runs(start, stop, size, chunk_bytes), size * 2 // 3)

    return rows._replace(chunks=chunks)


def _open_call(call: Call, disks: int, marks: Marks = NO_MARKS) -> str:
    """The call as a JSON object that lacks its closing brace."""
    number, n, source, target, _, _ = call
    move = f'"{marks[1]}{move_of(call)}"' if n else "null"
    return (
        f'{{"call":"{marks[0]}{number}","n":{n},{_ROLES[source, target]},'
        f'"depth":{disks - n + 1},"move":{move}'
    )


def _call_line(call: Call, disks: int, marks: Marks) -> str:
    line, move = f"{marks[0]}{call[0]}. {_indented(call, disks)}", move_of(call)
    return f"{line} makes move {marks[1]}{move}" if move else line


def _indented(call: Call, disks: int) -> str:
    return "  " * (disks - call[1]) + _as_code(call)


def _as_code(call: Call) -> str:
    _, n, source, target, _, _ = call
    return f"hanoi({n}, {_ARGUMENTS[source, target]})"


def _call_width(disks: int) -> int:
    return 80 + 2 * digits(calls_of(disks))
