"""Sending a response to a client that may stall or leave."""

import socket
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_SMALL_RESPONSE = 24 * 1024  # the kernel takes this much at once, unless earlier ones lie unread
_SLOW_CHUNK_SECONDS = 1  # past this, a chunk is not worth making for a client that may have left
_PATIENCE_BYTES = 512 * 1024
MOST_PATIENCE = 10  # times the stall that is allowed at first
_UNSENT_BYTES = 256 * 1024  # the kernel would otherwise hold 4 MB for each stalled reader
# Linux's numbers for these. Some builds of Python lack their names.
_TCP_USER_TIMEOUT, _TCP_NOTSENT_LOWAT = 18, 25


def limit_stalls(sock: Any, seconds: int) -> None:
    """Have the kernel drop a peer that takes no data. Accepted sockets inherit this. Linux only."""
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox's kernel may lack either
            sock.setsockopt(socket.IPPROTO_TCP, _TCP_USER_TIMEOUT, min(seconds * 1000, 2**31 - 1))
            sock.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


class Outgoing:
    """The socket, for one response. It calls `on_backlog` before it waits to send a small one."""

    def __init__(self, sock: Any, stall_seconds: int, on_backlog: Callable[[], None]) -> None:
        self._sock, self._stall_seconds, self._on_backlog = sock, stall_seconds, on_backlog
        self.send, self.close = sock.send, sock.close  # for "100 Continue", and after an error
        self._held: bytes | None = None  # the response's head, until it leaves
        self._probe = b""  # the start of that, if it was sent ahead
        self._sent, self._sent_at, self._patience = 0, 0.0, 1

    def sendall(self, data: bytes) -> None:
        """The first write, the head, waits to leave with the second.

        That saves a system call, and a proxy gets a short response whole or can try elsewhere.
        """
        held, self._held = self._held, b""
        if held is None:
            self._held = data.removeprefix(self._probe)
            return
        self._send(held + data)
        # A reader that has taken megabytes may be silent while it works through its own buffers.
        if (patience := min(self._sent // _PATIENCE_BYTES, MOST_PATIENCE)) > self._patience:
            self._patience = patience
            limit_stalls(self._sock, patience * self._stall_seconds)

    def flush(self) -> None:
        if self._held:
            self.sendall(b"")

    def has_left(self) -> bool:
        self._sock.settimeout(0.0)
        try:
            if self._sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                return True
            if self._sock.recv(1, socket.MSG_PEEK):
                return False
            # It has closed, or has only finished sending. Only a closed client meets data with a
            # reset, so it gets the response's first letter, or else the stream's next chunk.
            if self._held is None and not self._probe:
                self._probe = b"H"[: self._sock.send(b"H")]
            return self._sent > 0 and time.monotonic() > self._sent_at + _SLOW_CHUNK_SECONDS
        except BlockingIOError:
            return False
        except OSError:
            return True

    def reset_on_close(self, resets: bool) -> None:
        self._sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))

    def shutdown(self, how: int) -> None:
        """Gunicorn calls this before `close`. A real one would pass for the end of a stream."""

    def _send(self, data: bytes) -> None:
        try:
            sent = self._sock.send(data, timeout=0.0)
        except BlockingIOError:
            sent = 0
        if sent < len(data):
            if not self._sent and len(data) <= _SMALL_RESPONSE:
                self._on_backlog()
            self._sock.settimeout(None)
            self._sock.sendall(memoryview(data)[sent:])
        self._sent, self._sent_at = self._sent + len(data), time.monotonic()
