"""Grading rows on several cores, in order and in constant memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from itertools import chain, islice
from typing import TypeAlias

from hanoi_service import yielding
from hanoi_service.batches.batch_row import BatchRow
from hanoi_service.batches.grade import Grader, WrittenResult
from hanoi_service.batches.grade_schema import GradeQuestion
from hanoi_service.core.solvers import Solver
from hanoi_service.cpu_count import usable_cores

# A share takes some tens of milliseconds: long beside sending it, and short beside the whole job.
_SHARE_WEIGHT = 2**19
_ROW_WEIGHT = 500  # in characters of an answer
_FEW_SHARES = 4  # these are graded sooner than processes would start
_SHARES_AHEAD = 3  # for each worker
_MOST_WORKERS_A_CORE, _MOST_WINDOWS_WORKERS = 2, 61

_Share: TypeAlias = tuple[int, list[BatchRow]]  # some rows, with the number of the first

_solver = Solver()


def graded(
    rows: Iterable[BatchRow], question: GradeQuestion, jobs: int | None
) -> Generator[WrittenResult, None, None]:
    shares, workers = _shares(rows), count_workers(jobs)
    first = list(islice(shares, _FEW_SHARES))
    if workers > 1 and len(first) == _FEW_SHARES:
        yield from _in_workers(chain(first, shares), question, workers)
    else:
        for share in chain(first, shares):
            yield from _lines(question, *share)


def count_workers(jobs: int | None) -> int:
    """Many more than there are cores would only take memory."""
    cores = usable_cores()
    workers = min(jobs or cores, _MOST_WORKERS_A_CORE * cores)
    return min(workers, _MOST_WINDOWS_WORKERS) if sys.platform == "win32" else workers


def _in_workers(
    shares: Iterable[_Share], question: GradeQuestion, workers: int
) -> Iterator[WrittenResult]:
    pending: deque[Future[list[WrittenResult]]] = deque()
    context = multiprocessing.get_context("spawn")
    is_over = context.RawValue(c_bool)
    with ProcessPoolExecutor(workers, context, _follow_parent, (is_over,)) as pool:
        try:
            for share in shares:
                with _ctrl_c_held():
                    pending.append(pool.submit(_grade, question, *share))
                if len(pending) > _SHARES_AHEAD * workers:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenProcessPool:
            if sys.version_info < (3, 11, 5):  # Its pool would write to the dead for ever: gh-94777
                vars(pool)["_call_queue"]._reader.close()
            detail = "A worker was killed, so the results are incomplete. If memory ran out, lower"
            raise ChildProcessError(f"{detail} --jobs.") from None
        finally:
            # A share can take minutes. A worker that was killed instead could leave half a result.
            is_over.value = True
            pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Ctrl-C waits until a worker has started. That inherits the mask, which guards its imports."""
    presses: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if presses:
        signal.raise_signal(signal.SIGINT)


def _follow_parent(is_over: c_bool) -> None:
    """Only the parent acts on Ctrl-C, and no worker outlives it, however it ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    def stop_if_over() -> None:
        if is_over.value:
            raise yielding.Abandoned

    yielding.install(stop_if_over)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _grade(question: GradeQuestion, first: int, rows: list[BatchRow]) -> list[WrittenResult]:
    return list(_lines(question, first, rows))


def _lines(question: GradeQuestion, first: int, rows: list[BatchRow]) -> Iterator[WrittenResult]:
    grader = Grader(question, _solver)
    return (grader.line(number, row) for number, row in enumerate(rows, first))


def _shares(rows: Iterable[BatchRow]) -> Iterator[_Share]:
    share: list[BatchRow] = []
    first, weight = 1, 0
    for row in rows:
        share.append(row)
        weight += _ROW_WEIGHT + row.size
        if weight >= _SHARE_WEIGHT:
            yield first, share
            share, first, weight = [], first + len(share), 0
    if share:
        yield first, share
