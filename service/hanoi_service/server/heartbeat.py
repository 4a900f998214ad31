"""How a worker shows its master that it still runs."""

import mmap
import os
import time


class Heartbeat:
    """Gunicorn's WorkerTmp without a file: the master would die if it could not make one."""

    def __init__(self, config: object) -> None:
        self._time = memoryview(mmap.mmap(-1, 8)).cast("d")
        self._file = open(os.devnull, "rb")  # noqa: PTH123, SIM115  (gunicorn asks for one)
        self.fileno, self.close = self._file.fileno, self._file.close
        self.notify()

    def notify(self) -> None:
        self._time[0] = time.monotonic()

    def last_update(self) -> float:
        return self._time[0]
