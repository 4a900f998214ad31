"""What the requests of one worker process share: its solver, and its caps on costly work."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from hanoi_service.core.solvers import SERVER, Solver
from hanoi_service.settings import Settings
from hanoi_service.web import metrics
from hanoi_service.web.problems import HttpError, unavailable

MIB = 2**20
# A response that waits for its client takes a slot, and any other request that waits a small one.
SLOT, SMALL_SLOT = MIB, MIB // 8
FREE_BYTES = 16 * 1024  # the kernel takes a response of this size at once, so it never waits
_SEARCH_PATIENCE = 5  # seconds of other searches that one will wait behind
HELD = "hanoi_service.held"  # in the environ: what is let go when the response has been sent

_Resource = TypeVar("_Resource")


class Cap:
    """A number of slots or bytes. With too few free, a request is refused rather than queued."""

    def __init__(self, name: str, size: int, gauge: str, retry_seconds: int) -> None:
        self.size, self.taken, self._lock = size, 0, threading.Lock()
        self._name, self._gauge, self._retry_seconds = name, gauge, retry_seconds
        metrics.count("refusals", 0, name)

    def has_room(self, amount: int) -> bool:
        return self.taken + amount <= self.size

    def take(self, amount: int = 1) -> None:
        with self._lock:
            if not self.has_room(amount):
                raise self.refusal()
            self.taken += amount
        metrics.shift(self._gauge, amount)

    def release(self, amount: int = 1) -> None:
        with self._lock:
            self.taken -= amount
        metrics.shift(self._gauge, -amount)

    @contextmanager
    def held(self, amount: int) -> Iterator[None]:
        self.take(amount)
        try:
            yield
        finally:
            self.release(amount)

    def refusal(self) -> HttpError:
        return unavailable(self._name, self._retry_seconds)

    def __enter__(self) -> None:
        self.take()

    def __exit__(self, *exception: object) -> None:
        self.release()


class Slots(Cap):
    """The memory of requests that wait. Stalled readers leave an eighth of it for small slots."""

    def has_room(self, amount: int) -> bool:
        return super().has_room(amount + self.size // 8 * (amount > SMALL_SLOT))

    def take_small(self) -> None:
        self.take(SMALL_SLOT)

    def release_small(self) -> None:
        self.release(SMALL_SLOT)


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.waiting = Slots("memory", settings.max_memory_mib * MIB, "held_memory_bytes", 5)
        self.disk = Cap("disk", settings.max_disk_mib * MIB, "held_disk_bytes", 5)
        self.streams = Cap("streams", settings.max_streams, "open_streams", 5)
        self.uploads = Cap("uploads", settings.max_uploads, "open_uploads", 2)
        self.searches = Cap("searches", settings.max_searches, "open_searches", 1)
        self.solver = Solver(self.searches, _SEARCH_PATIENCE, SERVER)
        self.stopping = False


def limits() -> Limits:
    """Those of the application that serves this request."""
    own: Limits = current_app.extensions["hanoi"]
    return own


def hold(resource: AbstractContextManager[_Resource]) -> _Resource:
    """Enter it now, and leave it when the response has been sent or has failed.

    Response.call_on_close would never run if a hook replaced the response, or raised.
    """
    return held_by(request.environ).enter_context(resource)


def held_by(environ: WSGIEnvironment) -> ExitStack:
    held: ExitStack = environ.setdefault(HELD, ExitStack())
    return held


def hold_slots(count: int) -> None:
    if count:
        hold(limits().waiting.held(count * SLOT))


def slots_for(body: bytes) -> int:
    """The server joins a copy of a whole body to its head."""
    return 1 + 2 * len(body) // SLOT if len(body) > FREE_BYTES else 0
