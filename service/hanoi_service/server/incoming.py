"""Receiving a request, within its limits and deadlines."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from werkzeug.exceptions import RequestTimeout

from hanoi_service.server.internals import LengthReader, LimitRequestHeaders
from hanoi_service.server.scheduler import wait_for_turn

HEAD_SECONDS = 5
MAX_HEAD_BYTES = 32 * 1024  # gunicorn scans a head again after every read
MIN_UPLOAD_RATE = 32 * 1024  # bytes a second, once the first deadline has passed

_READ_BYTES = 16 * 1024  # gunicorn would read up to 1 MiB ahead
_PLAIN_HEAD = 1536  # bytes, which count as part of any connection
_TRAILER_BYTES = 8192


def receive(sock: Any, size: int, seconds: float) -> bytes:
    """What has arrived is taken even if the time is up: it may be the worker that is late."""
    for timeout in (max(seconds, 0), 0):
        sock.settimeout(timeout)
        with suppress(TimeoutError, BlockingIOError):
            return bytes(sock.recv(size))
    raise TimeoutError


class Incoming:
    """To gunicorn's parser it is the socket, and to the application it is the body."""

    def __init__(self, sock: Any, stall_seconds: int, on_long_head: Callable[[], None]) -> None:
        self._sock, self._stall_seconds, self._on_long_head = sock, stall_seconds, on_long_head
        self._deadline = time.monotonic() + HEAD_SECONDS
        self._body: Any = None
        self._body_began, self._received, self._has_stalled = 0.0, 0, False

    def count(self, data: bytes) -> bytes:
        self._received += len(data)
        if self._body is None and self._received > _PLAIN_HEAD:
            self._on_long_head()
        return data

    def recv(self, size: int) -> bytes:
        seconds = self._deadline - time.monotonic()
        if self._received >= MAX_HEAD_BYTES:
            if self._body is None:
                raise LimitRequestHeaders("the head is too long")
            if seconds <= 0:  # or a fast sender would never meet a deadline
                raise TimeoutError
            wait_for_turn()
        return self.count(receive(self._sock, min(size, _READ_BYTES), seconds))

    def begin_body(self, body: Any) -> None:
        body.reader.limit_trailer_section = _TRAILER_BYTES
        self._body, self._body_began = body, time.monotonic()

    def read(self, size: int) -> bytes:
        """A piece of the body, which may neither stall nor trickle."""
        due = self._body_began + self._received / MIN_UPLOAD_RATE
        self._deadline = min(due, time.monotonic()) + self._stall_seconds
        try:
            return bytes(self._body.read(size))
        except TimeoutError:
            self._has_stalled = True
            detail = "The body arrived too slowly. Send it at 32 KiB a second or more."
            raise RequestTimeout(detail) from None

    def drain(self) -> bool:
        """Discard a refused body, so that its sender reads the refusal. Can a request follow?"""
        if isinstance(self._body.reader, LengthReader) and not self._body.reader.length:
            return True
        self._deadline = time.monotonic() + HEAD_SECONDS
        with suppress(Exception):  # whatever is wrong with the body, the connection then ends
            while not self._has_stalled:
                if not self._body.read(_READ_BYTES):
                    return not self._body.failed  # or where it ends is unknown
        return False
