"""The recursion's calls and steps as rows of JSON."""

from collections.abc import Iterator
from itertools import permutations

from hanoi_service.core.recursion import Call, Recursion, calls_of, move_of, steps_of
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.rows import OBJECT_ENDS, Rows, one_by_one
from hanoi_service.writing.templates import digits

_CALLS_A_PIECE = 32  # a stack of 1,000 calls is 700 KB, too much to pin for each stalled client
_ROLES = {
    (source, target): f'"source":"{PEGS[source]}","target":"{PEGS[target]}","spare":"{PEGS[spare]}"'
    for source, target, spare in permutations(range(3))
}


def call_rows(recursion: Recursion, form: str) -> Rows:
    disks, end = recursion.disks, OBJECT_ENDS[form]

    def lines(start: int, stop: int) -> Iterator[str]:
        for _, call in zip(range(start, stop), recursion.calls(start), strict=False):
            yield _open_call(call, disks) + end

    return one_by_one(calls_of(disks), _call_width(disks), lines)


def step_rows(recursion: Recursion, form: str, with_stack: bool) -> Rows:
    disks, end = recursion.disks, OBJECT_ENDS[form]

    def lines(start: int, stop: int) -> Iterator[str]:
        written: list[str] = []  # the open calls
        row_end = ',"stack":[' if with_stack else end
        steps = zip(range(start + 1, stop + 1), recursion.steps(start), strict=False)
        for step, (event, made, stack) in steps:
            call, n, source, target, _, _ = stack[-1]
            yield (
                f'{{"step":"{step}","event":"{event}","depth":{len(stack)},"n":{n},'
                f'{_ROLES[source, target]},"moves_made":"{made}","call":"{call}"{row_end}'
            )
            if with_stack:
                # Between two steps, only the innermost call can have changed.
                del written[len(stack) - 1 :]
                written += (_open_call(call, disks) + "}" for call in stack[len(written) :])
                for at in range(0, len(written), _CALLS_A_PIECE):
                    yield "," * (at > 0) + ",".join(written[at : at + _CALLS_A_PIECE])
                yield "]" + end

    width = 2 * _call_width(disks) + with_stack * (disks + 1) * _call_width(disks)
    return one_by_one(steps_of(disks), width, lines)


def _open_call(call: Call, disks: int) -> str:
    """The call as a JSON object that lacks its closing brace."""
    number, n, source, target, _, _ = call
    move = f'"{move_of(call)}"' if n else "null"
    return (
        f'{{"call":"{number}","n":{n},{_ROLES[source, target]},'
        f'"depth":{disks - n + 1},"move":{move}'
    )


def _call_width(disks: int) -> int:
    return 80 + 2 * digits(calls_of(disks))
