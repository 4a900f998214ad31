"""Receiving a batch of answers, and sending its results as they are made."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from enum import IntEnum

from flask import Response, request

from hanoi_service.batches.batch_row import BatchRow
from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.grade import Grader, WrittenResult, grade_batch
from hanoi_service.batches.grade_schema import GradeQuestion
from hanoi_service.batches.inspect import InspectInput
from hanoi_service.batches.user_file import UserFile
from hanoi_service.core.solvers import Busy, SearchNeeded
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.questions.loading import Arguments, gathered, load
from hanoi_service.web.arguments import query_pairs, with_format
from hanoi_service.web.bodies import receive, spool
from hanoi_service.web.limits import Limits, hold
from hanoi_service.web.multipart import Form, Upload, answers_among
from hanoi_service.web.problems import HttpError
from hanoi_service.web.responses import MEDIA_TYPES, UNBUFFERED, UNCACHED
from hanoi_service.web.sending import CHUNK_BYTES, download_headers, stream
from hanoi_service.yielding import give_way

MAX_ROWS = MAX_GROUPS = 100_000
MAX_BYTES = 256 * 2**20
MAX_ROW_CHARACTERS = 4 * 2**20  # a longer answer is sent as a file of its own
# A batch within both is no more work than a small answer, and needs no upload slot.
SMALL_ROWS, SMALL_BYTES = 1000, 2**20

_TOO_LARGE = f"A batch is at most {MAX_ROWS:,} rows and 256 MiB. Split it, or use hanoi grade."
_UNQUEUED_ROW = 2048  # grading one takes less memory than any stream has claimed
# What to claim of the worker's memory.
_ROW_COPIES, _BYTES_A_FILE, _BYTES_A_GROUP, _FILES_A_CLAIM = 8, 1000, 1000, 100
_UNCOUNTED_GROUPS = 20_000  # up to here, it is quicker to claim for a group in every row
_HELD_SECONDS = 0.1  # how long a result may wait for others to share its chunk
_RETRY_SECONDS = 0.1


class _Search(IntEnum):
    NONE = 0
    SHORT = 1
    LONG = 2


# All batches together run one long search and one short, so other requests wait behind no more.
_turns = {_Search.SHORT: threading.Lock(), _Search.LONG: threading.Lock()}


class Batch:
    """The request's body, which is held until the response has been sent."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._has_slot = limits, False
        self._body = hold(spool())
        self._uploads: list[Upload] = []
        self._arguments: Arguments = {}
        self._files = self._bytes = 0  # with what zips unpack to

    def question(self) -> GradeQuestion:
        """A form's fields may add to the query."""
        self._arguments = gathered(query_pairs(request.environ), self._receive())
        question: GradeQuestion = grade_batch.load(
            with_format(grade_batch, self._arguments, request.environ)
        )
        self._arguments = question.given
        return question

    def inspected(self) -> BatchFiles:
        load(InspectInput, gathered(query_pairs(request.environ), self._receive()))
        files = self._opened(is_own=True)
        hold(self._limits.waiting.held(self._reading_bytes))
        return files

    def results(self, grader: Grader) -> Response:
        """The rows are measured first, since no refusal can follow the first result."""
        memory, files = self._limits.waiting, self._opened(is_own=False)
        with memory.held(self._reading_bytes):
            count, longest = self._measure(files)
            grader.check(files.rows())
            groups = count * len(grader.group_by)
            if groups > min(MAX_GROUPS, _UNCOUNTED_GROUPS):
                groups = grader.count_groups(files.rows(), MAX_GROUPS)
        row_bytes = _ROW_COPIES * min(longest, MAX_ROW_CHARACTERS)
        hold(memory.held(row_bytes + _BYTES_A_GROUP * groups))
        grader.warnings = files.warnings
        headers = UNCACHED | UNBUFFERED | download_headers("hanoi-results", grader.format)
        body = _in_chunks(grader.text(self._lines(grader, files.rows())))
        return stream(body, headers, MEDIA_TYPES[grader.format], is_long=False)

    def _receive(self) -> list[tuple[str, str]]:
        """Keeps the files, and returns a form's other fields."""
        if request.mimetype != "multipart/form-data":
            for piece in self._pieces():
                self._body.write(piece)
            self._uploads = [Upload("", self._body, 0, self._body.tell())]
            return []
        form = Form(self._body)
        for upload in form.uploads(self._pieces()):
            self._uploads.append(upload._replace(name=upload.name or "file"))
            self._admit_file(0)
        self._uploads = answers_among(self._uploads)
        if not self._uploads:
            raise InputError("The form holds no file. Upload one for each answer.", "body")
        return form.fields

    def _opened(self, is_own: bool) -> BatchFiles:
        given = [UserFile(one.name, one.open, one.size, is_own) for one in self._uploads]
        with self._limits.waiting.held(self._reading_bytes):  # a zip's list of entries
            return hold(BatchFiles(given, self._arguments, MAX_ROW_CHARACTERS, self._admit_file))

    @property
    def _reading_bytes(self) -> int:
        return _ROW_COPIES * min(self._bytes, MAX_ROW_CHARACTERS)

    def _lines(self, grader: Grader, rows: Iterable[BatchRow]) -> Iterator[WrittenResult | None]:
        """While a row waits for a turn to search, or for the client, it holds no slot or table."""
        for number, row in enumerate(rows, 1):
            line = self._graded(grader, number, row, _Search.NONE)
            while isinstance(line, _Search):
                if line is _Search.LONG:
                    yield None
                with _turns[line]:
                    line = self._graded(grader, number, row, line)
            yield line
            give_way()

    def _graded(
        self, grader: Grader, number: int, row: BatchRow, allowed: _Search
    ) -> WrittenResult | _Search:
        """The row's result, unless it needs a longer search than it has the turn for."""
        solver, size = self._limits.solver.deferring(), row.size
        while True:
            try:
                with self._limits.grading(size) if size > _UNQUEUED_ROW else nullcontext():
                    return grader.line(number, row, solver)
            except SearchNeeded as search:
                needed, run = _Search.LONG if search.is_long else _Search.SHORT, search.run
            if needed > allowed:
                return needed
            give_way()  # which ends it if the client has left
            try:
                run()
            except (Busy, HttpError):  # a batch waits, rather than lose its other rows
                time.sleep(_RETRY_SECONDS)

    def _measure(self, files: BatchFiles) -> tuple[int, int]:
        count = longest = 0
        rows: Iterable[BatchRow | UserFile] = files.rows() if files.hold_rows else files.files
        for count, row in enumerate(rows, 1):
            self._admit(count)
            longest = max(longest, row.size)
        return count, longest

    def _pieces(self) -> Iterator[bytes]:
        for piece in receive(request, MAX_BYTES, _TOO_LARGE):
            self._bytes += len(piece)
            self._admit(0)
            yield piece

    def _admit_file(self, unpacked_bytes: int) -> None:
        self._files += 1
        self._bytes += unpacked_bytes
        self._admit(len(self._uploads))
        if not self._files % _FILES_A_CLAIM:
            hold(self._limits.waiting.held(_FILES_A_CLAIM * _BYTES_A_FILE))

    def _admit(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise TooLarge(_TOO_LARGE, "body")
        is_large = max(rows, self._files) > SMALL_ROWS or self._bytes > SMALL_BYTES
        if is_large and not self._has_slot:
            hold(self._limits.uploads.held(1))
            self._has_slot = True


def _in_chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """A chunk goes out when it is full or has waited, and at an empty piece."""
    chunk, due = bytearray(), time.monotonic() + _HELD_SECONDS
    for piece in pieces:
        chunk += piece
        if len(chunk) >= CHUNK_BYTES or not piece or time.monotonic() > due:
            yield bytes(chunk)
            chunk.clear()
            due = time.monotonic() + _HELD_SECONDS
    yield bytes(chunk)
