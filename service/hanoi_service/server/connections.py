"""Gunicorn's gevent worker, taught to outlast clients that misbehave."""

from contextlib import suppress
from typing import Any

import gevent
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker

from hanoi_service import turns
from hanoi_service.server import access_log
from hanoi_service.server.clients import Incoming, Outgoing, limit_stalls
from hanoi_service.server.scheduler import pause, wait_for_turn

_CURES = {
    414: "A URL is at most 8,190 bytes. Send the puzzle as JSON, with POST.",
    431: "Send at most 100 headers, each of at most 8,190 bytes.",
}


class Connections(GeventWorker):  # type: ignore[misc]
    def load_wsgi(self) -> None:
        super().load_wsgi()
        settings = self.app.settings
        turns.install(wait_for_turn)
        self.log.access = access_log.WRITERS[settings.access_log]
        # Gunicorn has no hook for the refusals that it writes itself.
        util.write_error = _write_problem
        for listener in self.sockets:
            limit_stalls(listener, settings.stall_seconds)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if service := getattr(self, "wsgi", None):
            service.worker.stopping = True

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        """To gunicorn, StopIteration means: close this connection, and log nothing."""
        body, stall_seconds = req.body, self.app.settings.stall_seconds
        req.body = incoming = Incoming(body, stall_seconds)
        try:
            with Outgoing(sock, stall_seconds) as outgoing:
                super().handle_request(listener_name, req, outgoing, addr)
        except TimeoutError:  # the kernel gave up on a stalled reader
            raise StopIteration from None
        except StopIteration:
            self._drained(body, incoming)
            raise
        finally:
            req.body = body
        if not self._drained(body, incoming):
            raise StopIteration
        pause()  # or a client that pipelines its requests would never let go

    def _drained(self, body: Any, incoming: Incoming) -> bool:
        """Discard the rest of a refused body, so that its sender gets to read the refusal."""
        if getattr(body.reader, "length", None) == 0:
            return True
        if incoming.expired:
            return False
        with gevent.Timeout(self.cfg.keepalive, False), suppress(Exception):
            while body.read(16 * 1024):
                wait_for_turn()
            return True
        return False


def _write_problem(sock: Any, status: int, reason: str, message: str) -> None:
    from hanoi_service.errors import shorten
    from hanoi_service.web import metrics
    from hanoi_service.web.problems import Problem
    from hanoi_service.web.responses import CORS

    if status == 501:  # an unknown Transfer-Encoding is the client's mistake
        status = 400
    detail = _CURES.get(status) or (
        f"This is not valid HTTP: {shorten(message, 80)}. In a URL, write a space as %20."
    )
    response = Problem(detail if status < 500 else reason, status=status).response()
    fields = [*response.headers, *CORS.items(), ("Connection", "close")]
    head = "".join(f"{name}: {value}\r\n" for name, value in fields)
    metrics.record("none", "other", status, 0)
    util.write_nonblock(sock, f"HTTP/1.1 {response.status}\r\n{head}\r\n".encode() + response.data)
