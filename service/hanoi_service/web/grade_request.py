"""/grade and /inspect. The worker only keeps a batch's bytes, and passes them on.

One job splits the batch into shares of rows, and each later job grades some rows. So a grader keeps
nothing of a batch: others take their turns between its jobs, a slow client holds no grader, and one
that dies loses one job.
"""

import io
import pickle
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Response, request

from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.grade import GradeQuestion, Grader, WrittenResult, grade_batch
from hanoi_service.batches.inspect import InspectInput, Inspection, inspect_files
from hanoi_service.batches.rows import BatchRow
from hanoi_service.batches.user_file import UserFile
from hanoi_service.core.solvers import Solver
from hanoi_service.core.solvers.table_cache import Busy
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.graders import QUICK_SECONDS, Body, Overrun, Task, Write, shares
from hanoi_service.questions.loading import Arguments, gathered, load
from hanoi_service.web.arguments import query_pairs, with_format
from hanoi_service.web.bodies import LARGE_BYTES, Spool, form_boundary, receive, uploads_in
from hanoi_service.web.in_grader import (
    OUTPUT_IN_MEMORY,
    in_grader,
    large_response,
    seconds_for,
    solver_for,
)
from hanoi_service.web.limits import SLOT, Cap, hold, limits
from hanoi_service.web.responses import MEDIA_TYPES, UNBUFFERED, UNCACHED
from hanoi_service.web.sending import download_headers, stream

MAX_ROWS = MAX_GROUPS = 100_000
MAX_BYTES = 256 * 2**20
MAX_ROW_CHARACTERS = 4 * 2**20  # a longer answer is sent as a file of its own
SMALL_ROWS = 1000  # past this, a batch counts against the cap on uploads
SPLIT_SECONDS = 120  # whatever its size, since a small zip may hold the largest batch

_TOO_LARGE = f"A batch is at most {MAX_ROWS:,} rows and 256 MiB. Split it, or use hanoi grade."
_SHARE_WEIGHT = 2**18
_HELD_SECONDS = 0.1  # how long a result may wait for others of its share
_FAILURES = Overrun, ChildProcessError


class _Share(NamedTuple):
    numbers: range  # of its rows
    pickled: range  # where they lie in the batch's spool


class _Plan(NamedTuple):
    question: GradeQuestion
    shares: list[_Share]
    head: bytes  # of the response
    warnings: list[str]
    is_large: bool


def inspect_response() -> Response:
    with receive(MAX_BYTES, _TOO_LARGE) as body:
        work = partial(_inspection, gathered(query_pairs(request.environ)), form_boundary())
        return large_response(work, body, UNCACHED, SPLIT_SECONDS)


def grade_response() -> Response:
    """The whole batch is split first, since no refusal can follow the first result."""
    split = partial(
        _split,
        gathered(query_pairs(request.environ)),
        form_boundary(),
        with_format(grade_batch, {}, request.environ),
    )
    rows = hold(closing(Spool(limits().disk, OUTPUT_IN_MEMORY)))
    with closing(hold(receive(MAX_BYTES, _TOO_LARGE))) as body, limits().waiting.held(SLOT):
        plan: _Plan = in_grader(split, body.pieces(), rows, SPLIT_SECONDS)
    if plan.is_large and body.size <= LARGE_BYTES:  # or else it already counts as an upload
        hold(limits().uploads)
    format = plan.question.format
    headers = UNCACHED | UNBUFFERED | download_headers("hanoi-results", format)
    results = hold(closing(_results(plan, rows, limits().disk)))
    return stream(results, headers, MEDIA_TYPES[format], is_long=False)


def _results(plan: _Plan, rows: Spool, disk: Cap) -> Generator[bytes, None, None]:
    def output_of(task: Task, body: Body, seconds: float) -> Generator[bytes, None, Any]:
        with closing(Spool(disk, OUTPUT_IN_MEMORY)) as output:
            value = in_grader(task, body, output, seconds)
            yield from output.pieces()
        return value

    def graded(
        share: _Share, numbers: range, seconds: float, failure: InputError | None = None
    ) -> Generator[bytes, None, int]:
        task = partial(_write_lines, plan.question, numbers, seconds, failure)
        count, pickled_marks = yield from output_of(task, rows.pieces(share.pickled), seconds)
        marks.write(pickled_marks)
        return int(count)

    def alone(share: _Share, number: int) -> Iterator[bytes]:
        attempt = partial(graded, share, range(number, number + 1), seconds_for(len(share.pickled)))
        try:
            yield from attempt()
        except Overrun as error:
            yield from attempt(InputError(error.detail, "moves"))
        except ChildProcessError as error:
            yield from attempt(InputError(f"{error} Send this row again.", "row"))

    with closing(Spool(disk, OUTPUT_IN_MEMORY)) as marks:
        yield plan.head
        for share in plan.shares:
            # Rows are graded together while they are quick. One by one, a failure has one cause.
            left = share.numbers
            with suppress(*_FAILURES):
                while left[1:] and (count := (yield from graded(share, left, QUICK_SECONDS))):
                    left = left[count:]
            for number in left:
                yield from alone(share, number)
        if plan.question.format == "json":
            task = partial(_write_tail, plan.question, plan.warnings)
            yield from output_of(task, marks.pieces(), SPLIT_SECONDS)


# The rest runs in a grader.


def _files(
    query: Arguments, boundary: str | None, body: Body, is_own: bool
) -> tuple[list[UserFile], Arguments]:
    """A form's fields add to the query."""
    uploads, fields = uploads_in(body, boundary, MAX_ROWS, TooLarge(_TOO_LARGE, "body"))
    if not uploads:
        raise InputError("The form holds no file. Upload one for each answer.", "body")
    files = [UserFile(name, partial(io.BytesIO, data), len(data), is_own) for name, data in uploads]
    return files, gathered(query.items(), fields)


def _inspection(query: Arguments, boundary: str | None, body: Body, _: Solver) -> Inspection:
    files, arguments = _files(query, boundary, body, is_own=True)
    load(InspectInput, arguments)
    with BatchFiles(files, {}, MAX_ROW_CHARACTERS) as batch:
        return inspect_files(batch)


def _split(
    query: Arguments, boundary: str | None, defaults: Arguments, body: Body, write: Write
) -> _Plan:
    files, arguments = _files(query, boundary, body, is_own=False)
    question: GradeQuestion = grade_batch.load(defaults | arguments)
    grader, parts = Grader(question, solver_for(SPLIT_SECONDS)), list[_Share]()
    count = written = 0
    with BatchFiles(files, question.given, MAX_ROW_CHARACTERS) as batch:
        for share in shares(grader.rows_of(batch), _SHARE_WEIGHT):
            numbers = range(count + 1, max(share) + 1)
            if (count := numbers[-1]) > MAX_ROWS:
                raise TooLarge(_TOO_LARGE, "body")
            write(pickled := pickle.dumps(share))
            parts.append(_Share(numbers, range(written, written := written + len(pickled))))
        if count * len(question.group_by) > MAX_GROUPS:
            grader.count_groups(batch.rows(), MAX_GROUPS)
        is_large = count > SMALL_ROWS or sum(file.size for file in batch.files) > LARGE_BYTES
        return _Plan(question, parts, grader.head(), batch.warnings, is_large)


def _write_lines(
    question: GradeQuestion,
    numbers: range,
    seconds: float,
    failure: InputError | None,
    body: Body,
    write: Write,
) -> tuple[int, bytes]:
    """As many as are made without holding the first back: their count, and their marks."""
    share: dict[int, BatchRow] = pickle.loads(b"".join(body))
    grader, lines = Grader(question, solver_for(seconds)), list[WrittenResult]()
    due = time.monotonic() + _HELD_SECONDS
    with suppress(Busy):
        for number in numbers:
            lines.append(grader.line(number, share.pop(number), failure))
            if time.monotonic() > due:
                break
    write(b"".join(text for text, _ in lines))
    return len(lines), pickle.dumps([mark for _, mark in lines])


def _write_tail(question: GradeQuestion, warnings: list[str], body: Body, write: Write) -> None:
    marks, grader = io.BytesIO(b"".join(body)), Grader(question, solver_for(SPLIT_SECONDS))
    grader.warnings = warnings
    with suppress(EOFError):
        while True:
            for mark in pickle.load(marks):
                grader.tally.add(mark)
    write(grader.tail())
