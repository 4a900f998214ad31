"""The recursion's calls and steps as rows of JSON, or as the indented lines of the command.

For the encoder, the first field is the row's own number, the second a number of moves, and a
step's third the number of its call.
"""

from collections.abc import Callable, Iterator
from functools import partial

from hanoi_service.recursion.tree import Call, Recursion, calls_of, move_of, steps_of
from hanoi_service.writing.encoder import (
    MIN_REPEAT,
    MIN_REPEATING,
    NO_MARKS,
    Marks,
    Repeat,
    encode,
    run_length,
)
from hanoi_service.writing.row_source import (
    FOR_PEOPLE,
    OBJECT_ENDS,
    Chunk,
    Rows,
    digits,
    one_by_one,
)

_CALLS_A_PIECE = 32  # a stack of 1,000 calls is 700 KB, too much to pin for each stalled client
_ROWS_A_MOVE = {"calls": 2, "steps": 6}


def call_rows(recursion: Recursion, format: str) -> Rows:
    disks = recursion.disks
    write, end = (_call_line, "\n") if format == FOR_PEOPLE else (_open_call, OBJECT_ENDS[format])

    def lines(start: int, stop: int, marks: Marks = NO_MARKS) -> Iterator[str]:
        for _, call in zip(range(start, stop), recursion.calls(start), strict=False):
            yield write(call, disks, marks) + end

    rows = one_by_one(calls_of(disks), _call_width(disks), lines)
    return _repeating(rows, recursion, format, lines, ("calls", "moves"))


def step_rows(recursion: Recursion, format: str, with_stack: bool) -> Rows:
    disks, for_people = recursion.disks, format == FOR_PEOPLE
    end = OBJECT_ENDS.get(format, "")
    before_stack = ',"stack":[' if with_stack else end

    def as_open(call: Call) -> str:
        if for_people:
            return f"    open: {_as_code(call)}\n"
        return "," * (call[1] < disks) + _open_call(call, disks) + "}"

    def lines(start: int, stop: int, marks: Marks = NO_MARKS) -> Iterator[str]:
        written: list[str] = []  # the open calls
        at_step, at_moves, at_call, _ = marks
        steps = zip(range(start + 1, stop + 1), recursion.steps(start), strict=False)
        for step, (event, made, stack) in steps:
            number, n, source, target, spare, _ = call = stack[-1]
            if for_people:
                yield f"{at_step}{step}. {_indented(call, disks)} {event}\n"
            else:
                yield (
                    f'{{"step":"{at_step}{step}","event":"{event}","depth":{len(stack)},"n":{n},'
                    f'"source":"{source}","target":"{target}","spare":"{spare}",'
                    f'"moves_made":"{at_moves}{made}","call":"{at_call}{number}"{before_stack}'
                )
            if with_stack:
                # Between two steps, only the innermost call can have changed.
                del written[len(stack) - 1 :]
                written += map(as_open, stack[len(written) :])
                for at in range(0, len(written), _CALLS_A_PIECE):
                    yield "".join(written[at : at + _CALLS_A_PIECE])
                if not for_people:
                    yield "]" + end

    rows = one_by_one(steps_of(disks), (2 + with_stack * (disks + 1)) * _call_width(disks), lines)
    counters = ("steps",) if for_people else ("steps", "moves", "calls")
    return rows if with_stack else _repeating(rows, recursion, format, lines, counters)


def _repeating(
    rows: Rows,
    recursion: Recursion,
    format: str,
    lines: Callable[[int, int, Marks], Iterator[str]],
    counters: tuple[str, ...],
) -> Rows:
    """The same rows, but a long range stamps whole subtrees. `counters` name their fields."""

    def write(start: int, stop: int, marks: Marks) -> str:
        return "".join(lines(start, stop, marks))

    def runs(start: int, stop: int, size: int, chunk_bytes: int) -> Iterator[Chunk | Repeat]:
        a_move = _ROWS_A_MOVE[counters[0]]
        for tree in recursion.subtrees((size // a_move).bit_length() - 1, start // a_move):
            fields = tuple(getattr(tree, name) for name in counters)
            first, last = fields[0].start - 1, fields[0].stop - 1
            if last > stop:
                break
            if first >= start:
                yield from rows.chunks(start, first, chunk_bytes)
                key = format, counters, tree.shape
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
    number, n, source, target, spare, _ = call
    move = f'"{marks[1]}{move_of(call)}"' if n else "null"
    return (
        f'{{"call":"{marks[0]}{number}","n":{n},"source":"{source}","target":"{target}",'
        f'"spare":"{spare}","depth":{disks - n + 1},"move":{move}'
    )


def _call_line(call: Call, disks: int, marks: Marks) -> str:
    line, move = f"{marks[0]}{call[0]}. {_indented(call, disks)}", move_of(call)
    return f"{line} makes move {marks[1]}{move}" if move else line


def _indented(call: Call, disks: int) -> str:
    return "  " * (disks - call[1]) + _as_code(call)


def _as_code(call: Call) -> str:
    _, n, source, target, spare, _ = call
    return f"hanoi({n}, {source}, {target}, {spare})"


def _call_width(disks: int) -> int:
    return 80 + 2 * digits(calls_of(disks))
