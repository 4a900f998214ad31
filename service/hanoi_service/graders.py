"""Graders: child processes that read what strangers send, and that can be killed at any moment.

A grader is a fresh interpreter, which exchanges pickles with its parent over its standard input
and output. A pool built on `multiprocessing` would run the host's main module again, need a
writable /dev/shm, and block all of gevent on a full pipe.

    to a grader:   (routine, seconds), the pieces of a body, b""
    from a grader: the pieces of its output, (value, error)
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeAlias

from hanoi_service.batches.rows import BatchRow
from hanoi_service.errors import TooLarge
from hanoi_service.yielding import give_way

Body: TypeAlias = Iterable[bytes]
Write: TypeAlias = Callable[[bytes], object]
# It is pickled, so it is a module's function or a partial of one. It reads before it writes.
Routine: TypeAlias = Callable[[Body, Write], Any]
Share: TypeAlias = dict[int, BatchRow]  # by their numbers in the batch

PIECE_BYTES = 64 * 1024
QUICK_SECONDS = 1  # a job that is allowed no more ends about as soon as a new grader would start
TOO_COSTLY = "This takes more time or memory to read than its size allows."

_LOOK_SECONDS = 0.05  # between two looks at whether a job is still wanted
_GROWN_BYTES = 150 * 10**6  # more than a grader with a full cache of tables
_OUT_OF_MEMORY = 12  # as an exit status
_PR_SET_PDEATHSIG = 1
_ROW_WEIGHT = 500  # in characters of an answer


class Overrun(TooLarge):
    """A job has passed its time or memory."""


class Job(Future[Any]):
    """A routine with its input. `seconds` are of the processor, so a busy machine costs it none."""

    def __init__(self, routine: Routine, body: Body, write: Write, seconds: float) -> None:
        super().__init__()
        self._messages = chain([(routine, seconds)], body, [b""])
        self._write, self._is_quick = write, 0 < seconds <= QUICK_SECONDS
        self._grader: Any = None

    def outcome(self) -> Any:
        """Waits for the routine's value. Raises its error, `Overrun`, or `ChildProcessError`."""
        try:
            while wait([self], _LOOK_SECONDS).not_done:
                give_way()  # which raises if the client has left
            return self.result()
        finally:
            self.stop()

    def stop(self) -> None:
        """Afterwards it touches neither its body nor its output."""
        while not self.cancel() and not self.done():
            if self._grader and not self._is_quick:
                self._grader.kill()
            wait([self], _LOOK_SECONDS)
        self._messages = chain()  # a cancelled job stays in the queue until its turn

    def run_in(self, grader: Any) -> Any:
        self._grader = grader
        try:
            _send(grader.stdin, self._messages)
            while isinstance(reply := pickle.load(grader.stdout), bytes):
                self._write(reply)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = _end(grader)
            if sys.platform != "win32" and status in (_OUT_OF_MEMORY, -signal.SIGPROF):
                raise Overrun(TOO_COSTLY, "body") from None
            raise ChildProcessError("The process that read this was killed.") from None
        except Exception:
            _end(grader)  # the rest of its output would pass for the next job's
            raise
        value, error = reply
        if error:
            raise error
        return value


class GraderPool:
    """Takes jobs in order. A grader starts when it is needed, and has a thread that feeds it.

    On Linux, `most_bytes` limits each grader, and one that stays large after a job is replaced.
    """

    def __init__(self, size: int, most_bytes: int = 0) -> None:
        self._most_bytes = most_bytes
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._threads = [threading.Thread(target=self._feed, daemon=True) for _ in range(size)]
        for thread in self._threads:
            thread.start()

    def submit(
        self, routine: Routine, body: Body = (), write: Write = len, seconds: float = 0
    ) -> Job:
        self._jobs.put(job := Job(routine, body, write, seconds))
        return job

    def close(self) -> None:
        """Ends the graders, once the jobs are done or stopped."""
        self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _feed(self) -> None:
        grader = None
        while job := self._jobs.get():
            if not job.set_running_or_notify_cancel():
                continue
            try:
                if not grader or grader.poll() is not None:
                    _end(grader)
                    grader = self._start()
                job.set_result(job.run_in(grader))
            except Exception as error:
                job.set_exception(error)
            del job  # its value or its error may be large
            if grader and self._most_bytes > _GROWN_BYTES and _has_grown(grader.pid):
                _end(grader)
        self._jobs.put(None)  # for the next thread
        _end(grader)

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-Pc", f"from {__name__} import serve; serve({self._most_bytes})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # NumPy would set 41 MB aside for each core.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            # Only the parent acts on Ctrl-C. Unix takes the first of these, and Windows the second.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


def shares(rows: Iterable[BatchRow], most_weight: int) -> Iterator[Share]:
    """A batch in parts that are each worth a job."""
    share: Share = {}
    weight = 0
    for number, row in enumerate(rows, 1):
        if share and weight + row.size > most_weight:
            yield share
            share, weight = {}, 0
        share[number] = row
        weight += _ROW_WEIGHT + row.size
    if share:
        yield share


def _send(pipe: IO[bytes], messages: Iterable[object]) -> None:
    pipe.writelines(map(pickle.dumps, messages))
    pipe.flush()


def _end(grader: subprocess.Popen[bytes] | None) -> int | None:
    if not grader:
        return None
    with suppress(OSError), grader:  # which closes the pipes, and waits
        grader.kill()
    return grader.wait()


def _has_grown(pid: int) -> bool:
    with suppress(OSError):
        resident_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return resident_pages * os.sysconf("SC_PAGE_SIZE") > _GROWN_BYTES
    return False


def serve(most_bytes: int) -> None:
    """The life of a grader. It ends with its parent: on Linux at once, elsewhere after its job."""
    if sys.platform == "linux":
        import resource

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if most_bytes:
            with suppress(ValueError):  # the operator's own limit is lower
                resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    receive = partial(pickle.load, sys.stdin.buffer)
    output = open(sys.stdout.fileno(), "wb")  # noqa: PTH123, SIM115  (sys.stdout may be unbuffered)
    try:
        with suppress(EOFError, BrokenPipeError):
            while True:
                routine, seconds = receive()
                _send(output, [_perform(routine, iter(receive, b""), output, seconds)])
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    os._exit(0)


def _perform(
    routine: Routine, body: Body, output: IO[bytes], seconds: float
) -> tuple[Any, Exception | None]:
    def write(data: bytes) -> None:
        _send(output, (data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES)))

    _die_after(seconds)
    try:
        return routine(body, write), None
    except MemoryError:
        raise
    except Exception as error:
        error.add_note(traceback.format_exc())  # for the log, since a pickle drops it
        return None, error
    finally:
        _die_after(0)
        deque(body, maxlen=0)  # what the routine has left unread


def _die_after(seconds: float) -> None:
    """The timer's signal kills, even deep in one regular expression. 0 is never."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
