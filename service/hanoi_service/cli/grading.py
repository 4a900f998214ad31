"""`hanoi grade` and `hanoi inspect`, the commands that take a batch's files."""

import io
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from threading import RLock
from typing import Any

from tqdm import tqdm

from hanoi_service.batches import zips
from hanoi_service.batches.files import BatchFiles, asks_for_rows
from hanoi_service.batches.grade import GradeInput
from hanoi_service.batches.result import as_json
from hanoi_service.batches.rows import BatchRow
from hanoi_service.batches.user_file import UserFile
from hanoi_service.cli import display, pool, summary
from hanoi_service.cli.files import files_named
from hanoi_service.cli.flags import Command
from hanoi_service.cli.output import for_people, write
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.questions.loading import Arguments, checked
from hanoi_service.questions.operation import result_json


def grade(command: Command) -> int:
    question = command.operation.load(
        command.arguments if command.format else _for_people(command.arguments)
    )
    grader = command.operation(question, Solver())
    given = [_ready(file, question.given) for file in files_named(command.files)]
    files = BatchFiles(given, question.given)
    rows = _with_progress(grader.rows_of(files), files)
    with closing(rows), closing(pool.graded(rows, question, command.jobs)) as lines:
        if command.format:
            write(grader.text(lines), b"\n" * (command.format == "json"))
        else:
            write(for_people(_result, line) for line in grader.text(lines) if line)
    for line in [*summary.tables(grader.summary, question.group_by), *files.warnings]:
        print(display.printable(line), file=sys.stderr)
    return 0


def inspect(command: Command) -> int:
    given = [_whole(file) if file.is_stream else file for file in files_named(command.files)]
    text = result_json(command.operation(BatchFiles(given, {})))
    write([text + b"\n" if command.format else for_people(_inspection, text)])
    return 0


def _ready(file: UserFile, arguments: Arguments) -> UserFile:
    """A pipe is graded as it comes if it surely holds rows. A zip lists its files at its end."""
    if not file.is_stream:
        return file
    pipe: Any = file.open()
    file = file._replace(open=lambda: pipe)
    holds_rows = asks_for_rows(arguments) or not file.name
    return file if holds_rows and not pipe.peek().startswith(zips.STARTS) else _whole(file)


def _whole(pipe: UserFile) -> UserFile:
    content = pipe.read(zips.MAX_BYTES + 1)
    if len(content) > zips.MAX_BYTES:
        raise InputError("This is too large to take from a pipe. Name its file.")
    return pipe._replace(open=partial(io.BytesIO, content), is_stream=False)


def _with_progress(rows: Iterable[BatchRow], files: BatchFiles) -> Generator[BatchRow, None, None]:
    """Shown only on a terminal that the results do not go to."""
    total, is_hidden = sum(file.size for file in files.files), sys.stdout.isatty() or None
    tqdm.set_lock(RLock())  # From Python 3.14 on, its own lock would start another process.
    with tqdm(
        total=total, unit="B", unit_scale=True, disable=is_hidden, delay=0.3, leave=False
    ) as bar:
        for row in rows:
            bar.update(row.size)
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
    names = [f"{one['name']} ({one['students']:,})" for one in inspection["file_names"]]
    for name, value in (inspection | {"file_names": names}).items():
        if value or name == "rows":
            yield f"{name}: {', '.join(value) if isinstance(value, list) else value}"
