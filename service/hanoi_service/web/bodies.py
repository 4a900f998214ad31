"""A request's body: received whole and within a limit, kept in a file, and handed to a grader."""

import io
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any

from flask import Request, request
from werkzeug.datastructures import Headers
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from hanoi_service.errors import InputError, Malformed, TooLarge
from hanoi_service.graders import PIECE_BYTES, Body
from hanoi_service.questions.json_text import json_object
from hanoi_service.web.limits import Cap, limits
from hanoi_service.web.problems import HttpError

MAX_JSON_BYTES = 2**20
JSON_TOO_LARGE = "A JSON request is at most 1 MiB."
LARGE_BYTES = 2**20  # past this, a body counts against the cap on uploads
MAX_FRAMING_BYTES = 128 * 1024  # of all in a form that is not an answer

_SMALL_BYTES = 16 * 1024  # each of thousands of connections may hold this much in memory
_READ_BYTES = 16 * 1024  # so that even a body sent in one-byte HTTP chunks gives way often
_MAX_FIELDS, _MAX_FIELD_BYTES, _MAX_FILE_NAME = 30, 4096, 300


class Spool:
    """Bytes that move to a temporary file once they are many. A write may be refused with 503."""

    def __init__(self, disk: Cap, in_memory: int = _SMALL_BYTES) -> None:
        self._file = SpooledTemporaryFile(in_memory)  # noqa: SIM115
        self._disk, self._in_memory = disk, in_memory
        self.size = self._on_disk = 0

    def write(self, data: bytes) -> None:
        self.size += len(data)
        if self.size > self._in_memory:
            self._disk.take(self.size - self._on_disk)
            self._on_disk = self.size
        try:
            self._file.write(data)
            self._file.flush()  # so that a full disk shows here
        except OSError as error:
            logging.getLogger("hanoi_service").warning("Cannot keep an upload: %s", error)
            raise self._disk.refusal() from None

    def pieces(self, part: range | None = None) -> Iterator[bytes]:
        part = part or range(self.size)
        self._file.seek(part.start)
        for at in part[::PIECE_BYTES]:
            yield self._file.read(min(PIECE_BYTES, part.stop - at))

    def close(self) -> None:
        self._disk.release(self._on_disk)
        self._on_disk = 0
        with suppress(OSError):  # it tries once more to write what a full disk refused
            self._file.close()


def refuse_body(request: Request) -> None:
    """For a GET. A cache would respond to it from the URL alone, and so for another puzzle."""
    is_chunked = "HTTP_TRANSFER_ENCODING" in request.environ
    if request.environ.get("CONTENT_LENGTH", "").strip("0") or (is_chunked and _read()):
        detail = "A GET has no body. Send it with POST, or put the puzzle in the query."
        raise Malformed(detail, "body")


@contextmanager
def receive(limit: int = MAX_JSON_BYTES, too_large: str = JSON_TOO_LARGE) -> Iterator[Spool]:
    """Flask's own limit would cut a chunked body short in silence."""
    environ, announced = request.environ, request.content_length or 0
    if announced > limit:
        raise TooLarge(too_large, "body")
    if environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        raise HttpError("Send the body uncompressed, with no Content-Encoding.", "body", status=415)
    # The server undoes only the chunks, and would pass on "gzip, chunked" still compressed.
    if environ.get("HTTP_TRANSFER_ENCODING", "").lower() not in ("", "chunked"):
        detail = "The only Transfer-Encoding is chunked. Send the body uncompressed."
        raise Malformed(detail, "body")
    with closing(Spool(limits().disk)) as body, ExitStack() as slot:
        while piece := _read():
            size = body.size + len(piece)
            if size > limit:
                raise TooLarge(too_large, "body")
            if body.size <= LARGE_BYTES < size:
                slot.enter_context(limits().uploads)
            body.write(piece)
        if body.size < announced:
            raise Malformed("The body ended before its Content-Length. Send it again.", "body")
        yield body


def receive_json() -> dict[str, Any]:
    with receive() as body:
        return json_in(body.pieces())


def json_in(body: Body) -> dict[str, Any]:
    text = b"".join(body)
    return json_object(text) if text.strip() else {}


def form_boundary() -> str | None:
    """None unless the request's body is a multipart form."""
    is_form = request.mimetype == "multipart/form-data"
    return request.mimetype_params.get("boundary", "") if is_form else None


def uploads_in(
    body: Body, boundary: str | None, most: int, too_many: InputError
) -> tuple[list[tuple[str, bytes]], list[tuple[str, str]]]:
    """For a grader: the files by name, and a form's other fields. A plain body is one file."""
    if boundary is None:
        whole = io.BytesIO()  # joining would hold it twice
        whole.writelines(body)
        return [("", whole.getvalue())], []
    files, boxes = [], []
    fields: list[tuple[str, str]] = []
    for head, content in _parts(body, boundary):
        name = head.filename if isinstance(head, File) else head.name or ""
        if len(name) > _MAX_FILE_NAME:
            raise InputError(f"A name in a form is at most {_MAX_FILE_NAME} characters.", "body")
        if isinstance(head, File):
            if name or content:  # a browser also sends a file input in which none was chosen
                files.append((name or "file", content))
        elif name == "moves":
            boxes.append((name, content))
        elif len(fields) < _MAX_FIELDS and len(content) <= _MAX_FIELD_BYTES:
            fields.append((name, content.decode(errors="replace")))
        else:
            raise InputError("Send an answer as a file, or in the field moves.", "moves")
        if len(files) + len(boxes) > most:
            raise too_many
    # Beside a file, an empty `moves` is a text box that was not used.
    return files + [(name, text) for name, text in boxes if text or not files], fields


def _parts(body: Body, boundary: str) -> Iterator[tuple[Field | File, bytes]]:
    decoder = _Decoder(boundary.encode(), MAX_FRAMING_BYTES)
    try:
        for piece in chain(body, [None]):
            decoder.receive_data(piece)
            while not isinstance(event := decoder.next_event(), NeedData | Epilogue):
                if isinstance(event, Field | File):
                    head, content = event, io.BytesIO()
                elif isinstance(event, Data):
                    content.write(event.data)
                    if not event.more_data:
                        yield head, content.getvalue()
    except (ValueError, LookupError, RequestEntityTooLarge):
        detail = "The form is malformed. Upload the answer with curl -F file=@answer.txt."
        raise Malformed(detail, "body") from None


class _Decoder(MultipartDecoder):
    def _parse_headers(self, data: bytes | bytearray) -> Headers:
        """Werkzeug would refuse the whole form for one file name that is not UTF-8."""
        return super()._parse_headers(data.decode(errors="replace").encode())


def _read() -> bytes:
    try:
        return request.stream.read(_READ_BYTES)
    except (HTTPException, HttpError):
        raise
    except Exception:  # each server has its own exceptions for broken framing
        detail = "The body was cut off, or its chunks are malformed. Send it again."
        raise Malformed(detail, "body") from None
