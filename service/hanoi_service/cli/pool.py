"""Grading rows on several cores, in order and in constant memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice

from hanoi_service.batches.batch_row import AnswerFile, BatchRow, characters
from hanoi_service.core.solvers import Solver
from hanoi_service.operations.grade import Grader, WrittenResult
from hanoi_service.schemas.loading import Arguments

# A share takes some tens of milliseconds: long beside sending it, and short beside the whole job.
_SHARE_WEIGHT = 2**19
_ROW_WEIGHT = 500  # in characters of an answer
_FILE_WEIGHT = 2**13
_FEW_SHARES = 4  # these are graded sooner than processes would start

_solver = Solver()


def graded(rows: Iterable[BatchRow], arguments: Arguments, jobs: int) -> Iterator[WrittenResult]:
    shares = _shares(rows)
    first = list(islice(shares, _FEW_SHARES))
    if jobs == 1 or len(first) < _FEW_SHARES:
        for share in chain(first, shares):
            yield from _grade(arguments, *share)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        pending: deque[Future[list[WrittenResult]]] = deque()
        try:
            for share in chain(first, shares):
                with _ctrl_c_held():
                    pending.append(pool.submit(_grade, arguments, *share))
                if len(pending) > 3 * jobs:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, or Ctrl-C would break into its imports."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """Only the parent acts on Ctrl-C, and no worker outlives it, however it ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _grade(arguments: Arguments, first: int, rows: list[BatchRow]) -> list[WrittenResult]:
    grader = Grader(arguments, _solver)
    return [grader.line(number, row) for number, row in enumerate(rows, first)]


def _shares(rows: Iterable[BatchRow]) -> Iterator[tuple[int, list[BatchRow]]]:
    """Runs of rows, each with the number of its first."""
    share: list[BatchRow] = []
    first, weight = 1, 0
    for row in rows:
        share.append(row)
        weight += _FILE_WEIGHT if isinstance(row, AnswerFile) else _ROW_WEIGHT + characters(row)
        if weight >= _SHARE_WEIGHT:
            yield first, share
            share, first, weight = [], first + len(share), 0
    if share:
        yield first, share
