"""Receiving a request's body: whole, within a limit, or not at all."""

import json
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import Request
from werkzeug.exceptions import HTTPException

from hanoi_service.turns import give_way
from hanoi_service.web.problems import Problem, shorten

MAX_JSON_BYTES = 2**20
JSON_TOO_LARGE = "A JSON request is at most 1 MiB."
SMALL_BYTES = 16 * 1024  # each of thousands of connections may hold this much in memory

_READ_BYTES = 16 * 1024  # so that even a body sent in one-byte HTTP chunks gives way often


def spool() -> IO[bytes]:
    """A place for a body, which moves to disk unless it is small."""
    return SpooledTemporaryFile(SMALL_BYTES)


def receive(request: Request, limit: int, too_large: str) -> Iterator[bytes]:
    """The body, piece by piece. Flask's own limit would cut a chunked body short in silence."""
    announced, received = request.content_length, 0
    if announced and announced > limit:
        raise Problem(too_large, "body", status=413)
    if request.environ.get("HTTP_CONTENT_ENCODING", "identity") != "identity":
        raise Problem("Send the body uncompressed, with no Content-Encoding.", "body", status=415)
    while piece := _read(request):
        received += len(piece)
        if received > limit:
            raise Problem(too_large, "body", status=413)
        yield piece
        if received > SMALL_BYTES:
            give_way()
    if announced and received < announced:
        raise Problem(
            "The body ended before its Content-Length. Send it again.", "body", status=400
        )


def receive_json(request: Request) -> dict[str, Any]:
    with spool() as file:
        for piece in receive(request, MAX_JSON_BYTES, JSON_TOO_LARGE):
            file.write(piece)
        file.seek(0)
        body = file.read()
    return json_object(body) if body.strip() else {}


def json_object(body: bytes | str) -> dict[str, Any]:
    """Read by json, not orjson, which would round large integers and refuse a byte order mark."""
    try:
        value = json.loads(body, object_pairs_hook=_without_conflicts)
    except RecursionError:
        raise Problem("The JSON is nested too deeply. Flatten it.", "body", status=400) from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        detail = f'The body is not JSON: {error}. Send an object such as {{"disks":3}}.'
        raise Problem(detail, "body", status=400) from None
    except ValueError:
        raise Problem(
            "A JSON number has thousands of digits. Shorten it.", "body", status=400
        ) from None
    if not isinstance(value, dict):
        raise Problem('The body must be a JSON object, such as {"disks":3}.', "body")
    return value


def _read(request: Request) -> bytes:
    try:
        return request.stream.read(_READ_BYTES)
    except HTTPException:
        raise
    except Exception:  # each server has its own exceptions for broken framing
        detail = "The body was cut off, or its chunks are malformed. Send it again."
        raise Problem(detail, "body", status=400) from None


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for name, value in pairs:
            if members[name] != value:
                name = shorten(name)
                raise Problem(f"The JSON gives {name} twice, differently. Give it once.", name)
    return members
