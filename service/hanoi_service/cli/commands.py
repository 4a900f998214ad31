"""What each command does, and its exit status."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from pathlib import Path

import msgspec

from hanoi_service.cli import display
from hanoi_service.cli.flags import Command
from hanoi_service.core.solvers import Solver
from hanoi_service.cpu_count import usable_cores
from hanoi_service.errors import InputError
from hanoi_service.operations.listing import Listing
from hanoi_service.operations.operation import Output, as_dict

_CHUNK_BYTES = 512 * 1024


def run(command: Command) -> int:
    return {"verify": _verify, "grade": _grade}.get(command.operation.name, _answer)(command)


def _answer(command: Command) -> int:
    operation, arguments, format, _, _ = command
    if not format and "txt" in operation.formats:
        format = "txt"
    if len(operation.formats) > 1:
        arguments = arguments | {"format": format or "ndjson"}
    result = operation(arguments, Solver())
    if not format and (show := display.ROWS.get(operation.name)):
        _write(_for_people(show, row) for row in _lines(_text(result)))
    else:
        _show(operation.name, result, format)
    return 0


def _verify(command: Command) -> int:
    operation, arguments, format, files, _ = command
    if len(files) + ("moves" in arguments) > 1:
        raise InputError("verify takes one answer. For many, use hanoi grade.")
    name = files[0] if files else "-"
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        verdict = operation({"moves": file} | arguments, Solver())
    _show(operation.name, verdict, format)
    return 0 if verdict.solved else 1


def _grade(command: Command) -> int:
    # Imported here, so that the other commands start sooner.
    from hanoi_service.cli import grading, pool

    operation, arguments, format, files, jobs = command
    arguments = arguments | {"format": format or "ndjson"}
    grader = operation(arguments, Solver())
    rows = grading.rows_in(files, arguments, grader.answer_field)
    text = grader.text(pool.graded(rows, arguments, jobs or usable_cores()))
    with closing(text):
        if format:
            _write(text, b"\n" * (format == "json"))
        else:
            _write(_for_people(display.result, line) for line in text)
    table = display.summary(grader.summary.to_dict(), grader.group_by)
    print(*map(display.printable, table), sep="\n", file=sys.stderr)
    return 0


def _show(name: str, result: Output, format: str | None) -> None:
    text = _text(result)
    if format:
        _write(text, b"\n" * (format == "json"))
    else:
        _write([_for_people(display.RESULTS[name], b"".join(text))])


def _text(result: Output) -> Iterable[bytes]:
    if isinstance(result, Listing):
        return result.text(result.chunks(_CHUNK_BYTES))
    return [msgspec.json.encode(as_dict(result))]


def _lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for piece in pieces:
        *lines, rest = (rest + piece).split(b"\n")
        yield from lines


def _for_people(show: display.Show, text: bytes) -> bytes:
    lines = map(display.printable, show(json.loads(text)))
    return "".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace")


def _write(pieces: Iterable[bytes], end: bytes = b"") -> None:
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.buffer.write(end)
    sys.stdout.buffer.flush()
