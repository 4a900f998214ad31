"""Gunicorn's gevent worker, taught to outlast clients that misbehave."""

import os
import signal
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from datetime import timedelta
from types import SimpleNamespace
from typing import Any

import gevent

from hanoi_service import shared_metrics, yielding
from hanoi_service.server import access_log, internals
from hanoi_service.server.exchange import Exchange
from hanoi_service.server.heap import Heap
from hanoi_service.server.incoming import HEAD_SECONDS, receive
from hanoi_service.server.internals import AsyncWorker, NoMoreData, Request, SocketUnreader
from hanoi_service.server.outgoing import Outgoing, limit_stalls
from hanoi_service.server.scheduler import pause, wait_for_turn

CONNECTIONS = 4096  # past these, the one that has been idle longest is closed

_CONNECTION_BYTES = 12 * 1024
_FIRST_READ = 4096
_LEFT = SimpleNamespace(status=499, sent=0)  # nginx's status for a client that left
_exchange: ContextVar[Exchange] = ContextVar("exchange")  # each greenlet has its own


class Connections(internals.GeventWorker):  # type: ignore[misc]
    metrics: shared_metrics.WorkerMetrics  # from the master

    def load_wsgi(self) -> None:
        from hanoi_service.server import refusals

        shared_metrics.adopt(self.metrics)
        self._service, self.wsgi = self.app.wsgi(), self._call_service
        self._limits, self._settings = self._service.extensions["hanoi"], self.app.settings
        self._refusals, internals.util.write_error = refusals, refusals.write_error
        self.log.access = access_log.WRITERS[self._settings.access_log]
        self._root = os.environ["SCRIPT_NAME"] = os.environ.get("SCRIPT_NAME", "").rstrip("/")
        yielding.install(_give_way)
        for listener in self.sockets:
            limit_stalls(listener, self._settings.stall_seconds)

    def init_process(self) -> None:
        self._open, self._heap = 0, Heap()
        self._idle: dict[Any, bool] = {}  # oldest first, and whether each is between requests
        super().init_process()

    def init_signals(self) -> None:
        """Ctrl-C stops a worker at once: it has nothing to save."""
        super().init_signals()
        for number in signal.SIGINT, signal.SIGQUIT:
            signal.signal(number, lambda *_: os._exit(0))

    def notify(self) -> None:
        """Gunicorn calls this once a second."""
        super().notify()
        self._heap.give_back(self._limits.waiting.taken + self._open * _CONNECTION_BYTES)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if self.booted:
            self._limits.stopping = True
        for sock in [sock for sock, is_kept_alive in self._idle.items() if is_kept_alive]:
            self._dismiss(sock)

    def handle(self, listener: Any, sock: Any, address: Any) -> None:
        """Gunicorn's own loop has one deadline for both idling and sending a request's head."""
        # Gevent calls this whenever the greenlet is about to wait: for a socket, a lock or a timer.
        gevent.getcurrent().switch_out = _before_waiting  # type: ignore[attr-defined]
        self._open += 1
        if self._open > CONNECTIONS and self._idle:
            self._dismiss(next(iter(self._idle)))
        try:
            with suppress(OSError):  # the client has left, or has stalled
                self._converse(listener.getsockname(), sock, address)
        finally:
            self._open -= 1
            self._idle.pop(sock, None)

    def _converse(self, name: Any, sock: Any, address: Any) -> None:
        self._idle[sock] = False
        data: bytes | None = receive(sock, _FIRST_READ, HEAD_SECONDS)
        while data:
            data = self._serve(name, sock, address, data)
            self._idle[sock] = not data
            self.tmp.notify()  # thousands of ready requests may keep the event loop from doing so
            rest = wait_for_turn if data else pause  # pipelined requests add up to long work
            rest()
            if data == b"" and self.alive:
                data = receive(sock, _FIRST_READ, self._settings.idle_seconds)

    def _dismiss(self, sock: Any) -> None:
        """Wake an idle connection as if its client had closed it."""
        self._idle.pop(sock, None)
        with suppress(OSError):
            sock.shutdown(socket.SHUT_RD)

    def _serve(self, name: Any, sock: Any, peer: Any, data: bytes) -> bytes | None:
        """Serve the request that begins with `data`. Returns what follows it, or None to close."""
        exchange = Exchange(sock, self._limits.waiting.take_small, self._settings.stall_seconds)
        source, request = SocketUnreader(exchange.incoming), None
        current = _exchange.set(exchange)
        try:
            source.unread(exchange.incoming.count(data))
            self._idle[sock] = False  # until its head is whole, it may have to make room
            request = Request(self.cfg, source, peer)
            self._idle.pop(sock, None)
            exchange.incoming.begin_body(request.body)
            request.body = exchange.incoming
            stays_open = self._respond(name, request, exchange.outgoing, peer)
            return source.take_buffered() if exchange.incoming.drain() and stays_open else None
        except yielding.Abandoned:
            if exchange.is_working:
                elapsed = timedelta(seconds=time.monotonic() - exchange.began)
                self.log.access(_LEFT, request, {"REMOTE_ADDR": peer[0]}, elapsed)
        except (OSError, NoMoreData, StopIteration):
            pass
        except self._refusals.HttpError as problem:  # type: ignore[attr-defined]
            self._refusals.write(sock, problem)  # there is no memory for its head
        except Exception as error:
            self.handle_error(request, sock, peer, error)
        finally:
            _exchange.reset(current)
            if exchange.has_slot:
                self._limits.waiting.release_small()
            if request:
                request.body = None  # a chunked one points back, and would wait for the collector
        return None

    def _respond(self, name: Any, request: Any, outgoing: Outgoing, peer: Any) -> bool:
        """Whether the connection stays open."""
        if self._root and not f"{request.path}/".startswith(f"{self._root}/"):
            request.path = self._root + request.path  # from a health check, or a proxy that cut it
        # HTTP/1.0 ends a stream by closing, so only a reset shows that it was cut.
        if is_unframed := request.version < (1, 1):
            outgoing.reset_on_close(True)
        stays_open = True
        try:  # GeventWorker's own method would hide that a stopping worker has ended the response
            AsyncWorker.handle_request(self, name, request, outgoing, peer)
        except StopIteration:
            stays_open = False
        finally:
            outgoing.flush()
        if is_unframed:
            outgoing.reset_on_close(False)
        return stays_open

    def _call_service(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        exchange = _exchange.get()
        exchange.is_working, exchange.began = True, time.monotonic()
        body: Iterable[bytes] = self._service(environ, start_response)
        exchange.is_working = False
        return body


def _before_waiting() -> None:
    if exchange := _exchange.get(None):
        exchange.before_waiting()


def _give_way() -> None:
    if exchange := _exchange.get(None):
        exchange.give_way()
