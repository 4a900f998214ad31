"""`hanoi grade` and `hanoi inspect`, the commands that take a batch's files."""

import io
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from hanoi_service.batches import zips
from hanoi_service.batches.batch_row import BatchRow
from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.grade_schema import GradeInput
from hanoi_service.batches.sheet import as_json
from hanoi_service.batches.user_file import UserFile
from hanoi_service.cli import display, pool, summary
from hanoi_service.cli.files import files_named, standard_input
from hanoi_service.cli.flags import Command
from hanoi_service.cli.output import for_people, write
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.loading import Arguments, checked
from hanoi_service.questions.operation import result_json

MAX_ROW = 2**28  # only so that a stray quote cannot draw a whole file into memory


def grade(command: Command) -> int:
    question = command.operation.load(
        command.arguments if command.format else _for_people(command.arguments)
    )
    grader = command.operation(question, Solver())
    given = [_whole(file) if _is_piped_zip(file) else file for file in files_named(command.files)]
    with BatchFiles(given, question.given, MAX_ROW) as files:
        grader.warnings = files.warnings
        rows = _with_progress(grader.checked(files.rows()), files)
        with closing(rows), closing(pool.graded(rows, question, command.jobs)) as lines:
            if command.format:
                write(grader.text(lines), b"\n" * (command.format == "json"))
            else:
                write(for_people(_result, line) for line in grader.text(lines) if line)
    for line in [*summary.tables(grader.summary, grader.group_by), *files.warnings]:
        print(display.printable(line), file=sys.stderr)
    return 0


def inspect(command: Command) -> int:
    given = [_whole(file) if file.is_stream else file for file in files_named(command.files)]
    with BatchFiles(given, {}, MAX_ROW) as files:
        text = result_json(command.operation(files))
    write([text + b"\n" if command.format else for_people(_inspection, text)])
    return 0


def _is_piped_zip(file: UserFile) -> bool:
    return not file.name and zips.is_zip(standard_input().peek())


def _whole(pipe: UserFile) -> UserFile:
    """A zip lists its files at its end, so it cannot be read as it comes."""
    content = pipe.read(zips.MAX_BYTES + 1)
    if len(content) > zips.MAX_BYTES:
        raise InputError("This is too large to take from a pipe. Name its file.")
    return pipe._replace(open=partial(io.BytesIO, content), is_stream=False)


def _with_progress(rows: Iterable[BatchRow], files: BatchFiles) -> Generator[BatchRow, None, None]:
    """Shown only on a terminal that the results do not go to."""
    options: dict[str, Any] = {"total": len(files.files), "unit": " files"}
    if files.hold_rows:
        sizes = (
            Path(file.name).stat().st_size for file in files.files if file.is_own and file.name
        )
        options = {"total": sum(sizes) or None, "unit": "B", "unit_scale": True}
    with tqdm(disable=sys.stdout.isatty() or None, delay=0.3, leave=False, **options) as bar:
        for row in rows:
            bar.update(row.size if files.hold_rows else 1)
            yield row


def _for_people(arguments: Arguments) -> Arguments:
    include = checked(GradeInput, "include", arguments.get("include", ""))
    if unshown := {"input", "answer"}.intersection(include):
        raise InputError(f"--include {min(unshown)} needs --format json or ndjson.", "include")
    return arguments | {"format": "ndjson", "include": [*include, "diagnosis"]}


def _result(result: dict[str, Any]) -> Iterator[str]:
    kept = (f"{name}={as_json(value).decode()}" for name, value in result.get("kept", {}).items())
    yield " ".join([*display.result(result), *kept])


def _inspection(inspection: dict[str, Any]) -> Iterator[str]:
    for name, value in inspection.items():
        if value != []:
            yield f"{name}: {', '.join(value) if isinstance(value, list) else value}"
