"""Receiving a request, within its deadlines."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from werkzeug.exceptions import RequestTimeout

from hanoi_service.server.scheduler import wait_for_turn

HEAD_SECONDS = 5
MIN_UPLOAD_RATE = 32 * 1024  # bytes a second, once the first deadline has passed

_READ_BYTES = 16 * 1024  # gunicorn would read up to 1 MiB ahead
_TRAILER_BYTES = 8192


class Incoming:
    """To gunicorn's parser it is the socket, and to the application it is the body."""

    def __init__(
        self, sock: Any, stall_seconds: int, since: float, count_head: Callable[[int], None]
    ) -> None:
        self._sock, self._stall_seconds, self._count_head = sock, stall_seconds, count_head
        self._deadline = since + HEAD_SECONDS
        self._body: Any = None
        self._body_began, self._received, self._has_stalled = 0.0, 0, False

    def recv(self, size: int) -> bytes:
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._sock.settimeout(seconds)
        data: bytes = self._sock.recv(min(size, _READ_BYTES))
        if self._body is None:
            self._count_head(len(data))
        return data

    def begin_body(self, body: Any) -> None:
        body.reader.limit_trailer_section = _TRAILER_BYTES
        self._body, self._body_began = body, time.monotonic()

    def read(self, size: int) -> bytes:
        """A piece of the body, which may neither stall nor trickle."""
        if self._received > _READ_BYTES:
            wait_for_turn()
        due = self._body_began + self._received / MIN_UPLOAD_RATE
        self._deadline = min(due, time.monotonic()) + self._stall_seconds
        try:
            piece: bytes = self._body.read(size)
        except TimeoutError:
            self._has_stalled = True
            detail = "The body arrived too slowly. Send it at 32 KiB a second or more."
            raise RequestTimeout(detail) from None
        self._received += len(piece)
        return piece

    def drain(self) -> bool:
        """Discard the rest of a refused body, so that its sender gets to read the refusal.

        Returns whether another request can follow.
        """
        if getattr(self._body.reader, "length", None) == 0:
            return True
        self._deadline = time.monotonic() + HEAD_SECONDS
        with suppress(Exception):  # whatever is wrong with the body, the connection then ends
            while not self._has_stalled:
                if not self._body.read(4096):
                    return not self._body.failed  # or where it ends is unknown
                wait_for_turn()
        return False
