"""Gunicorn's gevent worker, taught to outlast clients that misbehave."""

import socket
import time
from contextlib import suppress
from typing import Any

import gevent
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.exceptions import RequestTimeout

from service.server import access_log
from service.turns import pause

MIN_UPLOAD_RATE = 32 * 1024  # bytes a second, once the first deadline has passed
_UNSENT_BYTES = 256 * 1024  # the kernel would otherwise hold 4 MB for each stalled reader

_CURES = {
    414: "A URL is at most 8,190 bytes. Send the puzzle as JSON, with POST.",
    431: "Send at most 100 headers, each of at most 8,190 bytes.",
}


class Connections(GeventWorker):  # type: ignore[misc]
    def load_wsgi(self) -> None:
        super().load_wsgi()
        settings = self.app.settings
        self.log.access = access_log.WRITERS[settings.access_log]
        # Gunicorn has no hook for the refusals that it writes itself.
        util.write_error = _write_problem
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux, where accepted sockets inherit both
            for listener in self.sockets:
                stall_ms = settings.stall_seconds * 1000
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, stall_ms)
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if service := getattr(self, "wsgi", None):
            service.worker.stopping = True

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        """To gunicorn, StopIteration means: close this connection, and log nothing."""
        body = req.body
        req.body = timed = _TimedBody(body, self.app.settings.stall_seconds)
        try:
            with _HeadersWithBody(sock) as joined:
                super().handle_request(listener_name, req, joined, addr)
        except TimeoutError:  # the kernel gave up on a stalled reader
            raise StopIteration from None
        finally:
            req.body = body
        if timed.expired or not self._drained(body):
            raise StopIteration
        pause()  # or a client that pipelines its requests would never let go

    def _drained(self, body: Any) -> bool:
        """Discard the rest of a refused body, so that its sender gets to read the refusal."""
        if getattr(body.reader, "length", None) == 0:
            return True
        with gevent.Timeout(self.cfg.keepalive, False), suppress(Exception):
            while body.read(16 * 1024):
                pause()
            return True
        return False


class _HeadersWithBody:
    """A socket that holds back a response's first write, its headers, to send with the second.

    That saves a system call, and a proxy gets a short answer whole or else can ask another replica.
    """

    __slots__ = ("_held", "_sock")

    def __init__(self, sock: Any) -> None:
        self._sock = sock
        self._held: bytes | None = None

    def sendall(self, data: bytes) -> None:
        held, self._held = self._held, b""
        if held is None:
            self._held = data
        else:
            self._sock.sendall(held + data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sock, name)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._held:
            self._sock.sendall(self._held)


class _TimedBody:
    """A request body that may neither stall nor trickle."""

    __slots__ = ("_body", "_deadline", "_stall_seconds", "expired")

    def __init__(self, body: Any, stall_seconds: int) -> None:
        self._body, self._stall_seconds = body, stall_seconds
        self._deadline = time.monotonic() + stall_seconds
        self.expired = False

    def read(self, size: int) -> bytes:
        seconds = min(self._deadline - time.monotonic(), self._stall_seconds)
        with gevent.Timeout(max(seconds, 0), False):
            piece: bytes = self._body.read(size)
            self._deadline += len(piece) / MIN_UPLOAD_RATE
            return piece
        self.expired = True
        raise RequestTimeout("The body arrived too slowly. Send it at 32 KiB a second or more.")


def _write_problem(sock: Any, status: int, reason: str, message: str) -> None:
    from service.api import metrics
    from service.api.problems import Problem, shorten
    from service.api.replies import CORS

    if status == 501:  # an unknown Transfer-Encoding is the client's mistake
        status = 400
    detail = _CURES.get(status) or f"This is not valid HTTP: {shorten(message, 120)}. Correct it."
    reply = Problem(detail if status < 500 else reason, status=status).reply()
    assert isinstance(reply.body, bytes)
    fields = [*reply.fields, *CORS, ("Content-Length", len(reply.body)), ("Connection", "close")]
    head = "".join(f"{name}: {value}\r\n" for name, value in fields)
    metrics.record("none", "other", status, 0)
    util.write_nonblock(sock, f"HTTP/1.1 {reply.status}\r\n{head}\r\n".encode() + reply.body)
