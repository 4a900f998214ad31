"""One request and its response: when it waits, and the slot that it takes first.

The application takes the slots of a large response itself, since only it can still refuse one.
"""

import time
from collections.abc import Callable
from typing import Any

from hanoi_service.server.incoming import Incoming
from hanoi_service.server.outgoing import Outgoing
from hanoi_service.server.scheduler import TURN_SECONDS, is_behind, is_turn_over, wait_for_turn
from hanoi_service.yielding import Abandoned

_LOOK_SECONDS = 0.02  # between two looks at whether the client is still there


class Exchange:
    """`take_slot` raises the refusal if there is none."""

    def __init__(self, sock: Any, take_slot: Callable[[], None], stall_seconds: int) -> None:
        self.incoming = Incoming(sock, stall_seconds, self._claim)
        self.outgoing = Outgoing(sock, stall_seconds, self._claim_for_backlog)
        self.is_working = False  # from when the application is called until it has a response
        self.has_slot = False
        self.began = self._next_look = 0.0
        self._take_slot = take_slot

    def before_waiting(self) -> None:
        if self.is_working:
            self._claim()

    def give_way(self) -> None:
        """A long request queues, and ends if its client has left. In a crowd, so does any."""
        now = time.monotonic()
        is_long = now > self.began + 2 * TURN_SECONDS
        if not is_turn_over() or not (is_long or is_behind()):
            return
        self.before_waiting()
        wait_for_turn()
        if now > self._next_look:
            self._next_look = now + _LOOK_SECONDS
            if self.outgoing.has_left():
                raise Abandoned

    def _claim(self) -> None:
        if not self.has_slot:
            self._take_slot()
            self.has_slot = True

    def _claim_for_backlog(self) -> None:
        try:
            self._claim()
        except Exception:  # a refusal would lie unread too
            raise ConnectionAbortedError from None
