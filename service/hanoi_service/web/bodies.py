"""Receiving a request's body: whole, within a limit, or not at all."""

from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import Request, current_app
from werkzeug.exceptions import HTTPException

from hanoi_service.errors import Malformed, TooLarge
from hanoi_service.questions.json_text import json_object
from hanoi_service.web.limits import Cap, limits
from hanoi_service.web.problems import HttpError

MAX_JSON_BYTES = 2**20
JSON_TOO_LARGE = "A JSON request is at most 1 MiB."
SMALL_BYTES = 16 * 1024  # each of thousands of connections may hold this much in memory

_READ_BYTES = 16 * 1024  # so that even a body sent in one-byte HTTP chunks gives way often


def announced_length(request: Request) -> int:
    """0 for a body that is sent in chunks."""
    return (request.content_length or 0) if "CONTENT_LENGTH" in request.environ else 0


def refuse_body(request: Request) -> None:
    """For a GET. A cache would respond to it from the URL alone, and so for another puzzle."""
    is_chunked = "HTTP_TRANSFER_ENCODING" in request.environ
    if request.environ.get("CONTENT_LENGTH", "").strip("0") or (is_chunked and _read(request)):
        detail = "A GET has no body. Send it with POST, or put the puzzle in the query."
        raise Malformed(detail, "body")


def spool() -> IO[bytes]:
    """A place for a body, which moves to disk unless it is small. A write may be refused: 503."""
    return _Spool(limits().disk)


class _Spool(SpooledTemporaryFile[bytes]):
    def __init__(self, disk: Cap) -> None:
        super().__init__(SMALL_BYTES)
        self._disk, self._size, self._claimed = disk, 0, 0

    def write(self, data: Any) -> int:
        self._size += len(data)
        if self._size > SMALL_BYTES:
            self._disk.take(self._size - self._claimed)
            self._claimed = self._size
        try:
            written = super().write(data)
            self.flush()  # so that a full disk shows here
        except OSError as error:
            current_app.logger.warning("Cannot keep an upload: %s", error)
            raise self._disk.refusal() from None
        return written

    def close(self) -> None:
        self._disk.release(self._claimed)
        self._claimed = 0
        with suppress(OSError):  # it tries once more to write what a full disk refused
            super().close()

    def __exit__(self, *exception: object) -> None:
        self.close()


def receive(request: Request, limit: int, too_large: str) -> Iterator[bytes]:
    """The body, piece by piece. Flask's own limit would cut a chunked body short in silence."""
    announced, received = announced_length(request), 0
    if announced > limit:
        raise TooLarge(too_large, "body")
    if request.environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        raise HttpError("Send the body uncompressed, with no Content-Encoding.", "body", status=415)
    # The server undoes only the chunks, and would pass on "gzip, chunked" still compressed.
    if request.environ.get("HTTP_TRANSFER_ENCODING", "").lower() not in ("", "chunked"):
        raise Malformed(
            "The only Transfer-Encoding is chunked. Send the body uncompressed.", "body"
        )
    while piece := _read(request):
        received += len(piece)
        if received > limit:
            raise TooLarge(too_large, "body")
        yield piece
        if received == announced:
            return
    if received < announced:
        raise Malformed("The body ended before its Content-Length. Send it again.", "body")


def receive_json(request: Request) -> dict[str, Any]:
    pieces = receive(request, MAX_JSON_BYTES, JSON_TOO_LARGE)
    if 0 < announced_length(request) <= SMALL_BYTES:
        body = b"".join(pieces)
    else:
        with spool() as file:
            for piece in pieces:
                file.write(piece)
            file.seek(0)
            body = file.read()
    return json_object(body) if body.strip() else {}


def _read(request: Request) -> bytes:
    try:
        return request.stream.read(_READ_BYTES)
    except (HTTPException, HttpError):
        raise
    except Exception:  # each server has its own exceptions for broken framing
        detail = "The body was cut off, or its chunks are malformed. Send it again."
        raise Malformed(detail, "body") from None
