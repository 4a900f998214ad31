"""What a response holds until its client has taken it: slots, files and memory."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request
from werkzeug.wsgi import ClosingIterator

from hanoi_service.web.limits import Cap
from hanoi_service.web.responses import coding_for

CHUNK_BYTES = 64 * 1024
CHUNK_COPIES = 5  # of a chunk, on its way from the encoder to the socket
FREE_BYTES = 16 * 1024  # the kernel takes this much at once, so nothing waits

_REQUEST_BYTES = 32 * 1024
_ENCODER_BYTES = 256 * 1024
_COMPRESSOR_BYTES = 400 * 1024
_HELD = "hanoi_service.held"

_T = TypeVar("_T")


def hold(resource: AbstractContextManager[_T]) -> _T:
    """Enter it now, and leave it when the response has been sent or has failed.

    Response.call_on_close would never run if a hook replaced the response, or raised.
    """
    held: ExitStack = request.environ.setdefault(_HELD, ExitStack())
    return held.enter_context(resource)


def hold_response(memory: Cap, response: Response, environ: WSGIEnvironment) -> None:
    """Claim what any response takes. A view whose stream keeps more claims the rest itself."""
    if not isinstance(response.response, list):
        compressor = _COMPRESSOR_BYTES if coding_for(environ) else 0
        hold(memory.held(CHUNK_COPIES * CHUNK_BYTES + _ENCODER_BYTES + compressor))
    elif (size := sum(map(len, response.response))) > FREE_BYTES:
        hold(memory.held(_whole_bytes(size)))


def sent_whole(memory: Cap, body: bytes) -> Iterable[bytes] | None:
    """The same for a body outside Flask, or None if there is no room for it."""
    if len(body) <= FREE_BYTES:
        return [body]
    if not memory.has_room(claim := _whole_bytes(len(body))):
        return None
    memory.take(claim)
    return ClosingIterator([body], lambda: memory.release(claim))


def released_after(
    app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """The application's body, which lets go of all that the request holds when it is closed."""
    try:
        body = app(environ, start_response)
    except BaseException:
        if held := environ.pop(_HELD, None):
            held.close()
        raise
    return ClosingIterator(body, held.close) if (held := environ.pop(_HELD, None)) else body


def _whole_bytes(size: int) -> int:
    return _REQUEST_BYTES + 2 * size  # the server joins a copy to the head
