"""/grade and /inspect. The worker only keeps a batch's bytes, and passes them on.

One job splits the batch into shares of rows, and each later job grades some rows. So a grader keeps
nothing of a batch: others take their turns between its jobs, a slow client holds no grader, and one
that dies loses one job.
"""

import io
import pickle
import time
from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Response, request

from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.grade import GradeQuestion, Grader, grade_batch
from hanoi_service.batches.inspect import InspectInput, Inspection, inspect_files
from hanoi_service.batches.user_file import UserFile
from hanoi_service.core.solvers import Busy, Solver
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.graders import QUICK_SECONDS, Body, Overrun, Routine, Write, shares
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


class _Plan(NamedTuple):
    question: GradeQuestion
    shares: dict[range, range]  # the numbers of some rows, and where they lie in the spool
    head: bytes  # of the response
    warnings: list[str]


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
    is_large = rows.size > LARGE_BYTES or sum(map(len, plan.shares)) > SMALL_ROWS
    if is_large and body.size <= LARGE_BYTES:  # or else it already counts as an upload
        hold(limits().uploads)
    format = plan.question.format
    headers = UNCACHED | UNBUFFERED | download_headers("hanoi-results", format)
    results = hold(closing(_results(plan, rows, limits().disk)))
    return stream(results, headers, MEDIA_TYPES[format], is_long=False)


def _results(plan: _Plan, rows: Spool, disk: Cap) -> Generator[bytes, None, None]:
    def output_of(routine: Routine, body: Body, seconds: float) -> Generator[bytes, None, Any]:
        with closing(Spool(disk, OUTPUT_IN_MEMORY)) as output:
            value = in_grader(routine, body, output, seconds)
            yield from output.pieces()
        return value

    def graded(
        numbers: range, seconds: float, failure: InputError | None = None
    ) -> Generator[bytes, None, int]:
        routine = partial(_write_lines, plan.question, numbers, seconds, failure)
        pickled_marks = yield from output_of(routine, rows.pieces(place), seconds)
        marks.write(b"".join(pickled_marks))
        return len(pickled_marks)

    with closing(Spool(disk, OUTPUT_IN_MEMORY)) as marks:
        yield plan.head
        for left, place in plan.shares.items():
            # Rows are graded together while they are quick. One by one, a failure has one cause.
            with suppress(Overrun, ChildProcessError):
                while left[1:] and (count := (yield from graded(left, QUICK_SECONDS))):
                    left = left[count:]
            for number in left:
                alone = partial(graded, range(number, number + 1), seconds_for(len(place)))
                try:
                    yield from alone()
                except Overrun as error:
                    yield from alone(InputError(error.detail, "moves"))
                except ChildProcessError as error:
                    yield from alone(InputError(f"{error} Send this row again.", "row"))
        if plan.question.format == "json":
            routine = partial(_write_tail, plan.question, plan.warnings)
            yield from output_of(routine, marks.pieces(), SPLIT_SECONDS)


# The rest runs in a grader.


def _files(
    query: Arguments, boundary: str | None, body: Body, is_own: bool
) -> tuple[list[UserFile], Arguments]:
    """A form's fields add to the query."""
    uploads, fields = uploads_in(body, boundary, MAX_ROWS, TooLarge(_TOO_LARGE, "body"))
    if not uploads:
        raise InputError("The form holds no file. Upload one for each answer.", "body")
    files = [UserFile(name, partial(io.BytesIO, data), is_own=is_own) for name, data in uploads]
    return files, gathered(query.items(), fields)


def _inspection(query: Arguments, boundary: str | None, body: Body, _: Solver) -> Inspection:
    files, arguments = _files(query, boundary, body, is_own=True)
    load(InspectInput, arguments)
    return inspect_files(BatchFiles(files, {}, MAX_ROW_CHARACTERS))


def _split(
    query: Arguments, boundary: str | None, defaults: Arguments, body: Body, write: Write
) -> _Plan:
    files, arguments = _files(query, boundary, body, is_own=False)
    question: GradeQuestion = grade_batch.load(defaults | arguments)
    grader = Grader(question, solver_for(SPLIT_SECONDS))
    batch, places = BatchFiles(files, question.given, MAX_ROW_CHARACTERS), {}
    count = written = 0
    for share in shares(grader.rows_of(batch), _SHARE_WEIGHT):
        if (count := max(share)) > MAX_ROWS:
            raise TooLarge(_TOO_LARGE, "body")
        write(pickled := pickle.dumps(share))
        places[range(min(share), count + 1)] = range(written, written + len(pickled))
        written += len(pickled)
    if count * len(question.group_by) > MAX_GROUPS:
        grader.count_groups(batch.rows(), MAX_GROUPS)
    return _Plan(question, places, grader.head(), batch.warnings)


def _write_lines(
    question: GradeQuestion,
    numbers: range,
    seconds: float,
    failure: InputError | None,
    body: Body,
    write: Write,
) -> list[bytes]:
    """As many as are made without holding the first back. It returns their marks, pickled."""
    share = pickle.loads(b"".join(body))
    grader, lines = Grader(question, solver_for(seconds)), []
    due = time.monotonic() + _HELD_SECONDS
    with suppress(Busy):
        for number in numbers:
            row = share.pop(number)
            lines.append(grader.line(number, row._replace(failure=failure) if failure else row))
            if time.monotonic() > due:
                break
    write(b"".join(text for text, _ in lines))
    return [pickle.dumps(mark) for _, mark in lines]


def _write_tail(question: GradeQuestion, warnings: list[str], body: Body, write: Write) -> None:
    marks, grader = io.BytesIO(b"".join(body)), Grader(question, solver_for(SPLIT_SECONDS))
    grader.warnings = warnings
    with suppress(EOFError):
        while True:
            grader.tally.add(pickle.load(marks))
    write(grader.tail())
