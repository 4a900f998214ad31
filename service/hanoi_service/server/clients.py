"""One client's connection: its deadlines, the memory that it holds, and whether it has left."""

import socket
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from werkzeug.exceptions import RequestTimeout

from hanoi_service.server.scheduler import TURN_SECONDS, is_turn_over, wait_for_turn
from hanoi_service.turns import Abandoned

if TYPE_CHECKING:
    from hanoi_service.web.worker import Cap

HEAD_SECONDS = 5
MIN_UPLOAD_RATE = 32 * 1024  # bytes a second, once the first deadline has passed
READ_BYTES = 16 * 1024

# What a request holds while it waits, as measured with room to spare.
_HEAD_COPIES = 8  # of its head, as bytes, text, arguments and links
_PLAIN_HEAD = 1536  # a head up to this size counts as part of any connection
_WAITING_BYTES = 96 * 1024  # Flask's state, and the pieces of a body on their way to a file
_WORKING_BYTES = 256 * 1024  # of work that needs more than one turn
_SMALL_ANSWER = 24 * 1024  # the application has claimed the memory for any larger one

_LOOK_SECONDS = 0.02  # between two looks at whether the client is still there
_SLOW_CHUNK_SECONDS = 1  # past this, a chunk is not worth making for a client that may have left
_PATIENCE_BYTES = 512 * 1024
_MOST_PATIENCE = 10
_UNSENT_BYTES = 256 * 1024  # the kernel would otherwise hold 4 MB for each stalled reader
# Linux's numbers for these. Some builds of Python lack their names.
_TCP_USER_TIMEOUT, _TCP_NOTSENT_LOWAT = 18, 25


def limit_stalls(sock: Any, seconds: int) -> None:
    """Have the kernel drop a peer that takes no data. Accepted sockets inherit this. Linux only."""
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox's kernel may lack either
            sock.setsockopt(socket.IPPROTO_TCP, _TCP_USER_TIMEOUT, min(seconds * 1000, 2**31 - 1))
            sock.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)


class Exchange:
    """One request and its response. To gunicorn, it is the socket and the request's body.

    Before the request waits for anything, it claims the memory that it holds meanwhile.
    """

    def __init__(self, sock: Any, memory: "Cap", stall_seconds: int, since: float) -> None:
        self.sock, self._memory, self._stall_seconds = sock, memory, stall_seconds
        self._claimed = self._head_bytes = self._sent = 0
        self._deadline = self._body_deadline = since + HEAD_SECONDS
        self._body: Any = None
        self._held: bytes | None = None  # the response's head, until it leaves
        self._probe = b""  # the start of the response, if that was sent ahead
        self._patience = 1
        self._first_turn_ends = self._next_look = self._sent_at = 0.0
        self.is_working = False  # from when the application is called until it has a response
        self.has_stalled = False

    def recv(self, size: int) -> bytes:
        """Gunicorn would read up to 1 MiB ahead."""
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self.sock.settimeout(seconds)
        data: bytes = self.sock.recv(min(size, READ_BYTES))
        if self._body is None:
            self.count_head(len(data))
        return data

    def count_head(self, size: int) -> None:
        self._head_bytes += size
        if self._head_bytes > _PLAIN_HEAD:
            self._claim(0)

    def begin(self, body: Any) -> None:
        """The head has arrived."""
        now = time.monotonic()
        self._body, self._body_deadline = body, now + self._stall_seconds
        self._first_turn_ends = now + 2 * TURN_SECONDS

    def read(self, size: int) -> bytes:
        """A piece of the body, which may neither stall nor trickle."""
        if time.monotonic() > self._first_turn_ends:
            wait_for_turn()
        self._deadline = min(self._body_deadline, time.monotonic() + self._stall_seconds)
        try:
            piece: bytes = self._body.read(size)
        except TimeoutError:
            self.has_stalled = True
            detail = "The body arrived too slowly. Send it at 32 KiB a second or more."
            raise RequestTimeout(detail) from None
        self._body_deadline += len(piece) / MIN_UPLOAD_RATE
        return piece

    def drain(self) -> bool:
        """Discard the rest of a refused body, so that its sender gets to read the refusal.

        Returns whether another request can follow.
        """
        if getattr(self._body.reader, "length", None) == 0:
            return True
        self._deadline = time.monotonic() + HEAD_SECONDS
        with suppress(Exception):  # whatever is wrong with the body, the connection then ends
            while not self.has_stalled:
                if not self._body.read(4096):
                    return not self._body.failed  # or where it ends is unknown
                wait_for_turn()
        return False

    def before_waiting(self) -> None:
        if self.is_working:
            self._claim(_WAITING_BYTES)

    def give_way(self) -> None:
        """A short request never queues. A long one does, and ends if its client has left."""
        now = time.monotonic()
        if now < self._first_turn_ends or not is_turn_over():
            return
        if self.is_working:
            self._claim(_WORKING_BYTES)
        wait_for_turn()
        if now > self._next_look:
            self._next_look = now + _LOOK_SECONDS
            if self._has_left():
                raise Abandoned

    def sendall(self, data: bytes) -> None:
        """The first write, the head, waits to leave with the second.

        That saves a system call, and a proxy gets a short answer whole or can ask another replica.
        """
        held, self._held = self._held, b""
        if held is None:
            self._held = data.removeprefix(self._probe)
            return
        self._send(held + data)
        # A reader that has taken megabytes may be silent while it works through its own buffers.
        if (patience := min(self._sent // _PATIENCE_BYTES, _MOST_PATIENCE)) > self._patience:
            self._patience = patience
            limit_stalls(self.sock, patience * self._stall_seconds)

    def flush(self) -> None:
        if self._held:
            self.sendall(b"")

    def release(self) -> None:
        if self._claimed:
            self._memory.release(self._claimed)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.sock, name)

    def _claim(self, beside_head: int) -> None:
        if (more := _HEAD_COPIES * self._head_bytes + beside_head - self._claimed) > 0:
            self._memory.take(more)
            self._claimed += more

    def _send(self, data: bytes) -> None:
        try:
            sent = self.sock.send(data, timeout=0.0)
        except BlockingIOError:
            sent = 0
        if sent < len(data):
            if not self._sent and len(data) <= _SMALL_ANSWER:  # so earlier answers lie unread
                try:
                    self._claim(_WAITING_BYTES)
                except Exception:  # a refusal would lie unread too
                    raise ConnectionAbortedError from None
            self.sock.settimeout(None)
            self.sock.sendall(memoryview(data)[sent:])
        self._sent, self._sent_at = self._sent + len(data), time.monotonic()

    def _has_left(self) -> bool:
        self.sock.settimeout(0.0)
        try:
            if self.sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                return True
            if self.sock.recv(1, socket.MSG_PEEK):
                return False
            # It has closed, or has only finished sending. Only a closed client answers data with a
            # reset, so it gets the response's first letter, or else the stream's next chunk.
            if self._held is None and not self._probe:
                self._probe = b"H"[: self.sock.send(b"H")]
            return self._held is not None and time.monotonic() > self._sent_at + _SLOW_CHUNK_SECONDS
        except BlockingIOError:
            return False
        except OSError:
            return True
