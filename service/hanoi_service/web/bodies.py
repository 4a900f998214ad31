"""Receiving a request's body: whole, within a limit, or not at all."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import Request
from werkzeug.exceptions import HTTPException

from hanoi_service.errors import Malformed, TooLarge
from hanoi_service.schemas.json_text import json_object
from hanoi_service.turns import give_way
from hanoi_service.web.problems import Problem

MAX_JSON_BYTES = 2**20
JSON_TOO_LARGE = "A JSON request is at most 1 MiB."
SMALL_BYTES = 16 * 1024  # each of thousands of connections may hold this much in memory

_READ_BYTES = 16 * 1024  # so that even a body sent in one-byte HTTP chunks gives way often


def has_body(request: Request) -> bool:
    return request.method == "POST" or request.environ.get("CONTENT_LENGTH", "0") not in ("", "0")


def spool() -> IO[bytes]:
    """A place for a body, which moves to disk unless it is small."""
    return SpooledTemporaryFile(SMALL_BYTES)


def receive(request: Request, limit: int, too_large: str) -> Iterator[bytes]:
    """The body, piece by piece. Flask's own limit would cut a chunked body short in silence."""
    announced, received = request.content_length, 0
    if announced and announced > limit:
        raise TooLarge(too_large, "body")
    if request.environ.get("HTTP_CONTENT_ENCODING", "identity") != "identity":
        raise Problem("Send the body uncompressed, with no Content-Encoding.", "body", status=415)
    while piece := _read(request):
        received += len(piece)
        if received > limit:
            raise TooLarge(too_large, "body")
        yield piece
        if received > SMALL_BYTES:
            give_way()
    if announced and received < announced:
        raise Malformed("The body ended before its Content-Length. Send it again.", "body")


def receive_json(request: Request) -> dict[str, Any]:
    with spool() as file:
        for piece in receive(request, MAX_JSON_BYTES, JSON_TOO_LARGE):
            file.write(piece)
        file.seek(0)
        body = file.read()
    return json_object(body) if body.strip() else {}


def _read(request: Request) -> bytes:
    try:
        return request.stream.read(_READ_BYTES)
    except HTTPException:
        raise
    except Exception:  # each server has its own exceptions for broken framing
        detail = "The body was cut off, or its chunks are malformed. Send it again."
        raise Malformed(detail, "body") from None
