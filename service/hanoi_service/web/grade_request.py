"""Receiving a batch of answers, and sending its results as they are made."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial

from flask import Response, request

from hanoi_service.batches.batch_row import AnswerFile, BatchRow, characters
from hanoi_service.batches.files import rows_of
from hanoi_service.errors import InputError, TooLarge
from hanoi_service.operations.grade import Grader, WrittenResult
from hanoi_service.reading.scope import decoded
from hanoi_service.schemas.grade import GradeInput
from hanoi_service.schemas.loading import Arguments, load, merge
from hanoi_service.web.bodies import receive, spool
from hanoi_service.web.cleanup import CHUNK_BYTES, hold
from hanoi_service.web.etags import UNCACHED
from hanoi_service.web.limits import Limits
from hanoi_service.web.multipart import Form
from hanoi_service.web.responses import MEDIA_TYPES, UNBUFFERED
from hanoi_service.web.sending import download_headers, stream
from hanoi_service.yielding import give_way

MAX_ROWS = 100_000
MAX_BYTES = 256 * 2**20
MAX_ROW_CHARACTERS = 4 * 2**20  # a row is held in memory, as an uploaded file is not
# A batch within both is no more work than a small answer, and needs no upload slot.
SMALL_ROWS, SMALL_BYTES = 1000, 2**20

_TOO_LARGE = f"A batch is at most {MAX_ROWS:,} rows and 256 MiB. Split it, or use hanoi grade."
_UNQUEUED_ROW = 2048  # grading one takes less memory than any stream has claimed
# What to claim of the worker's memory.
_ROW_COPIES, _BYTES_A_FILE, _BYTES_A_GROUP = 8, 600, 600


class Batch:
    """The request's body, which is held until the response has been sent."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._has_slot = limits, False
        self._file = hold(spool())
        self._uploads: list[BatchRow] = []
        self._sizes: list[int] = []  # of the uploads

    def receive(self, arguments: Arguments) -> Arguments:
        """A form's fields may add to the arguments."""
        if request.mimetype != "multipart/form-data":
            for piece in self._pieces():
                self._file.write(piece)
            return arguments
        form = Form(self._file)
        for upload in form.uploads(self._pieces()):
            self._uploads.append(AnswerFile(upload.name, upload.open))
            self._sizes.append(upload.stop - upload.start)
            self._admit(len(self._uploads))
            if not len(self._uploads) % 100:
                hold(self._limits.memory.held(100 * _BYTES_A_FILE))
        if not self._uploads:
            raise InputError("The form holds no file. Upload one for each answer.", "body")
        fields = load(GradeInput, form.fields)
        if "answer_field" in arguments | fields:
            raise InputError(
                "answer_field is for rows, but each file of a form is one answer. Send a file of "
                "rows as the body itself: curl --data-binary @replies.csv.",
                "answer_field",
            )
        if "format" in fields and "format" not in request.args:  # it wins over Accept
            arguments = arguments | {"format": fields["format"]}
        return merge(GradeInput, arguments, fields)

    def results(self, grader: Grader) -> Response:
        headers = UNCACHED | UNBUFFERED | download_headers("hanoi-results", grader.format)
        body = _in_chunks(grader.text(self._lines(grader, self._rows(grader))))
        return stream(self._limits, body, headers, MEDIA_TYPES[grader.format], is_long=False)

    def _lines(self, grader: Grader, rows: Iterable[BatchRow]) -> Iterator[WrittenResult]:
        """A row leaves the queue for grading before its result waits for the client."""
        for number, row in enumerate(rows, 1):
            size = self._sizes[number - 1] if self._sizes else characters(row)
            with self._limits.grading(size) if size > _UNQUEUED_ROW else nullcontext():
                line = grader.line(number, row)
            yield line
            give_way()

    def _rows(self, grader: Grader) -> Iterable[BatchRow]:
        """They are measured first, since no refusal can follow the first result."""
        memory = self._limits.memory
        count, longest = len(self._uploads), min(self._file.tell(), MAX_ROW_CHARACTERS)
        rows: Iterable[BatchRow] = self._uploads
        if not self._uploads:
            self._file.seek(0)
            text = decoded(self._file)
            read = partial(rows_of, text, grader.answer_field, MAX_ROW_CHARACTERS)
            with memory.held(_ROW_COPIES * longest):
                count, longest = self._measure(read())
            text.seek(0)
            rows = read()
        hold(memory.held(_ROW_COPIES * longest + _BYTES_A_GROUP * count * bool(grader.group_by)))
        return rows

    def _measure(self, rows: Iterable[BatchRow]) -> tuple[int, int]:
        count = longest = 0
        for count, row in enumerate(rows, 1):
            self._admit(count)
            longest = max(
                longest, MAX_ROW_CHARACTERS if isinstance(row, TooLarge) else characters(row)
            )
        return count, longest

    def _pieces(self) -> Iterator[bytes]:
        size = 0
        for piece in receive(request, MAX_BYTES, _TOO_LARGE):
            size += len(piece)
            if size > SMALL_BYTES:
                self._take_slot()
            yield piece

    def _admit(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise TooLarge(_TOO_LARGE, "body")
        if rows > SMALL_ROWS:
            self._take_slot()

    def _take_slot(self) -> None:
        if not self._has_slot:
            hold(self._limits.uploads.held(1))
            self._has_slot = True


def _in_chunks(lines: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in lines:
        chunk += line
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
