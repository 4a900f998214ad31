"""What the requests of one worker process share: its solver, and its caps on costly work."""

import threading

from hanoi_service.core.solvers import Solver
from hanoi_service.settings import Settings
from hanoi_service.web import metrics
from hanoi_service.web.problems import Problem


class Cap:
    """A number of slots. With none free, a request is refused at once rather than queued."""

    def __init__(self, name: str, slots: int, retry_seconds: int) -> None:
        self._name, self._free, self._retry_seconds = name, slots, retry_seconds
        self._open, self._refusals = metrics.in_progress[name], metrics.refusals.labels(name)

    def take(self) -> None:
        if not self._free:
            self._refusals.inc()
            problem = Problem(
                f"This server has too many {self._name} under way. "
                f"Ask again in {self._retry_seconds} s.",
                status=503,
            )
            problem.headers["Retry-After"] = str(self._retry_seconds)
            raise problem
        self._free -= 1
        self._open.inc()

    def release(self) -> None:
        self._free += 1
        self._open.dec()

    __enter__ = take

    def __exit__(self, *exception: object) -> None:
        self.release()


class Worker:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.streams = Cap("streams", settings.max_streams, retry_seconds=5)
        self.uploads = Cap("uploads", settings.max_uploads, retry_seconds=2)
        self.solver = Solver(Cap("searches", settings.max_searches, retry_seconds=1))
        # Answers too small for the cap still take memory while they are graded, so they queue.
        self.grading_queue = threading.Semaphore(4)
        self.stopping = False
