"""One request and its response: when it waits, and what it claims of the worker's memory first.

The application claims for a large response itself, since only it can still refuse one.
"""

import time
from typing import TYPE_CHECKING, Any

from hanoi_service.server.incoming import Incoming
from hanoi_service.server.outgoing import Outgoing
from hanoi_service.server.scheduler import TURN_SECONDS, is_behind, is_turn_over, wait_for_turn
from hanoi_service.yielding import Abandoned

if TYPE_CHECKING:
    from hanoi_service.web.limits import Cap

# Estimates of what a request holds. load/sections/strain.py shows that they suffice.
_HEAD_COPIES = 8  # of its head, as bytes, text, arguments and links
_PLAIN_HEAD = 1536  # a head up to this size counts as part of any connection
_WAITING_BYTES = 96 * 1024  # Flask's state, and the pieces of a body on their way to a file
_TURN_BYTES = 256 * 1024  # what Python can build in one turn
_MOST_WORKING_BYTES = 4 * 2**20  # searches and gradings, which build more, have their own bounds

_LOOK_SECONDS = 0.02  # between two looks at whether the client is still there


class Exchange:
    def __init__(self, sock: Any, memory: "Cap", stall_seconds: int) -> None:
        self.incoming = Incoming(sock, stall_seconds, self._claim_for_head)
        self.outgoing = Outgoing(sock, stall_seconds, self._claim_for_backlog)
        self.is_working = False  # from when the application is called until it has a response
        self.began = self._next_look = 0.0
        self._memory = memory
        self._claimed = self._head_bytes = self._built = 0

    def before_waiting(self) -> None:
        if self.is_working:
            self._claim(_WAITING_BYTES)

    def give_way(self) -> None:
        """A long request queues, and ends if its client has left. In a crowd, so does any."""
        now = time.monotonic()
        is_long = now > self.began + 2 * TURN_SECONDS
        if not is_turn_over() or not (is_long or is_behind()):
            return
        if self.is_working:
            self._built = min(self._built + _TURN_BYTES * is_long, _MOST_WORKING_BYTES)
            self._claim(max(self._built, _WAITING_BYTES))
        wait_for_turn()
        if now > self._next_look:
            self._next_look = now + _LOOK_SECONDS
            if self.outgoing.has_left():
                raise Abandoned

    def release(self) -> None:
        if self._claimed:
            self._memory.release(self._claimed)

    def _claim(self, beside_head: int) -> None:
        """A request's share of the memory only grows. Each step may be refused with 503."""
        if (more := _HEAD_COPIES * self._head_bytes + beside_head - self._claimed) > 0:
            self._memory.take(more)
            self._claimed += more

    def _claim_for_head(self, size: int) -> None:
        self._head_bytes = size
        if size > _PLAIN_HEAD:
            self._claim(0)

    def _claim_for_backlog(self) -> None:
        try:
            self._claim(_WAITING_BYTES)
        except Exception:  # a refusal would lie unread too
            raise ConnectionAbortedError from None
