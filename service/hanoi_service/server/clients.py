"""The two directions of a client's connection, each with its deadline."""

import socket
import time
from typing import Any

import gevent
from werkzeug.exceptions import RequestTimeout

MIN_UPLOAD_RATE = 32 * 1024  # bytes a second, once the first deadline has passed

_UNSENT_BYTES = 256 * 1024  # the kernel would otherwise hold 4 MB for each stalled reader
_PATIENCE_BYTES = 512 * 1024
_MOST_PATIENCE = 10


def limit_stalls(sock: Any, seconds: int) -> None:
    """Have the kernel drop a peer that takes no data. Accepted sockets inherit this. Linux only."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, min(seconds * 1000, 2**31 - 1))
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


class Outgoing:
    """The socket, for one response.

    It holds back the first write, the headers, to send with the second. That saves a system call,
    and a proxy gets a short answer whole or else can ask another replica.

    A reader that has taken megabytes may be silent for long while it works through its buffers, so
    its deadline grows with what it has taken.
    """

    __slots__ = ("_held", "_patience", "_sent", "_sock", "_stall_seconds")

    def __init__(self, sock: Any, stall_seconds: int) -> None:
        self._sock, self._stall_seconds = sock, stall_seconds
        self._held: bytes | None = None
        self._sent, self._patience = 0, 1

    def sendall(self, data: bytes) -> None:
        held, self._held = self._held, b""
        if held is None:
            self._held = data
            return
        self._sock.sendall(held + data)
        self._sent += len(data)
        if (patience := min(self._sent // _PATIENCE_BYTES, _MOST_PATIENCE)) > self._patience:
            self._patience = patience
            limit_stalls(self._sock, patience * self._stall_seconds)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sock, name)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._held:
            self._sock.sendall(self._held)


class Incoming:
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
