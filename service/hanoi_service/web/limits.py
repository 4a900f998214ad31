"""What the requests of one worker process share: its solver, and its caps on costly work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_service.core.solvers import Solver, both_ends
from hanoi_service.settings import Settings
from hanoi_service.web import metrics
from hanoi_service.web.problems import HttpError, unavailable
from hanoi_service.yielding import give_way

MIB = 2**20
_SMALL_ANSWER = 16 * 1024
_SEARCH_PATIENCE = 5  # seconds of other searches that one will wait behind


class Cap:
    """A number of slots or bytes. With too few free, a request is refused rather than queued."""

    def __init__(self, name: str, size: int, gauge: str, retry_seconds: int) -> None:
        self.size, self.taken = size, 0
        self._name, self._gauge, self._retry_seconds = name, gauge, retry_seconds
        metrics.count("refusals", 0, name)

    def has_room(self, amount: int) -> bool:
        return self.taken + amount <= self.size

    def take(self, amount: int = 1) -> None:
        if not self.has_room(amount):
            raise self.refusal()
        self.taken += amount
        metrics.shift(self._gauge, amount)

    def release(self, amount: int = 1) -> None:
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


class Memory(Cap):
    """The bytes that requests hold while they wait, for a client or for their turn.

    One request runs at a time, so only those that wait add up. Large claims leave an eighth, so
    that small ones still pass when readers of large responses have stalled.
    """

    SMALL_CLAIM = 384 * 1024

    def has_room(self, amount: int) -> bool:
        return super().has_room(amount + self.size // 8 * (amount > self.SMALL_CLAIM))


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.memory = Memory("memory", settings.max_memory_mib * MIB, "held_memory_bytes", 5)
        self.disk = Cap("disk", settings.max_disk_mib * MIB, "held_disk_bytes", 5)
        self.streams = Cap("streams", settings.max_streams, "open_streams", 5)
        self.uploads = Cap("uploads", settings.max_uploads, "open_uploads", 2)
        self.searches = Cap("searches", settings.max_searches, "open_searches", 1)
        self.solver = Solver(self.searches, _SEARCH_PATIENCE, both_ends.SERVER)
        self._small_gradings, self._gradings = threading.Semaphore(64), threading.Semaphore(2)
        self._large_grading = threading.Lock()
        self.stopping = False

    @contextmanager
    def grading(self, size: int) -> Iterator[None]:
        """Wait to grade an answer of this many bytes, which takes many times that in memory.

        On one core, a queue costs no throughput. There are three, so none waits for a far larger.
        """
        if size <= MIB:
            with self._small_gradings if size <= _SMALL_ANSWER else self._gradings:
                yield
        else:
            while not self._large_grading.acquire(timeout=0.1):
                give_way()  # which ends the wait if the client has left
            try:
                yield
            finally:
                self._large_grading.release()
