"""Sharing one core fairly. A worker switches between requests only when one of them sleeps."""

import threading
import time
from collections import deque

TURN_SECONDS = 0.001

_SLOW_PASS_SECONDS = 0.05
_BEHIND_SECONDS = 1  # or a crowd would have every other pass to itself

_turn_ends = _behind_until = 0.0
_waiting: deque[threading.Event] = deque()


def is_turn_over() -> bool:
    return time.monotonic() >= _turn_ends


def is_behind() -> bool:
    """Whether so many requests are ready that the event loop has just been slow to make a pass."""
    return time.monotonic() < _behind_until


def wait_for_turn() -> None:
    """Call often during long work: once the turn is over, wait behind all other long work.

    One long job runs per pass of the event loop, so a short request waits for one turn at most.
    """
    if not is_turn_over():
        return
    ticket = threading.Event()
    _waiting.append(ticket)
    try:
        if _waiting[0] is not ticket:
            ticket.wait()
        _start_turn()
    finally:
        _waiting.remove(ticket)
        if _waiting:
            _waiting[0].set()


def pause() -> None:
    """Call between short jobs: once the turn is over, let the event loop make one pass."""
    if is_turn_over():
        _start_turn()


def _start_turn() -> None:
    global _turn_ends, _behind_until
    paused = time.monotonic()
    # Under gevent, sleep(0) may resume without polling the sockets; any real timer polls them.
    time.sleep(1e-6)
    _turn_ends = time.monotonic() + TURN_SECONDS
    if _turn_ends > paused + _SLOW_PASS_SECONDS:
        _behind_until = _turn_ends + _BEHIND_SECONDS
