"""What each command does, and its exit status."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hanoi_service.cli import display
from hanoi_service.cli.flags import Command
from hanoi_service.cli.output import for_people, search_progress, standard_input, write
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import gathered
from hanoi_service.questions.operation import PictureFile, result_json
from hanoi_service.writing.row_source import FOR_PEOPLE

_CHUNK_BYTES = 512 * 1024


def run(command: Command) -> int:
    name = command.operation.name
    if name in ("grade", "inspect"):
        from hanoi_service.cli import grading  # here, so that the other commands start sooner

        return grading.grade(command) if name == "grade" else grading.inspect(command)
    return _verify(command) if name == "verify" else _answer(command)


def _answer(command: Command) -> int:
    operation, arguments, format, _, _ = command
    if not format and "txt" in operation.formats:
        format = "txt"
    if len(operation.formats) > 1:
        arguments = arguments | {"format": format or "ndjson"}
    question = operation.load(arguments)
    if not format and operation.name in ("calls", "trace"):
        question = replace(question, format=(format := FOR_PEOPLE))
    with search_progress() as progress:
        result = operation(question, Solver(progress=progress))
    if not format and operation.name == "puzzles":  # each piece holds whole rows
        rows = (row for piece in _text(result) for row in piece.splitlines())
        write(for_people(display.puzzle, row) for row in rows)
    else:
        _show(operation.name, result, format)
    return 0


def _verify(command: Command) -> int:
    operation, arguments, format, files, _ = command
    if len(files) + ("moves" in arguments) > 1:
        raise InputError("verify takes one answer. For many, use hanoi grade.")
    question = operation.load(
        gathered(arguments.items(), [("include", "diagnosis")] * (not format))
    )
    with ExitStack() as opened:
        answer = question.moves
        if files and files != ["-"]:
            answer = opened.enter_context(Path(files[0]).open("rb"))
        elif answer is None:
            answer = standard_input()
        verdict = operation(answer, question, Solver())
    with suppress(BrokenPipeError):  # the status is the verdict, whether or not anyone reads on
        _show(operation.name, verdict, format)
    return 0 if verdict.solved else 1


def _show(name: str, result: Any, format: str | None) -> None:
    text = _text(result)
    if format:
        write(text, b"\n" * (format == "json"))
    else:
        write([for_people(getattr(display, name), b"".join(text))])


def _text(result: Any) -> Iterable[bytes]:
    if isinstance(result, Listing):
        return result.text(result.chunks(_CHUNK_BYTES))
    if isinstance(result, PictureFile):
        if result.format != "svg" and sys.stdout.isatty():
            cure = f"Send it to a file: add > hanoi.{result.format}"
            raise InputError(f"A terminal cannot show a {result.format.upper()}. {cure}")
        return [result.content]
    return [result_json(result)]
