"""The service's two graders, and what each job is allowed.

A quick grader takes small answers, so that none waits for a large one or a batch. What it cannot
finish in a second, or without a long search, goes on to the other.
"""

import os
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from typing import Any, TypeAlias

from flask import Response

from hanoi_service.core.solvers import SERVER, Busy, Solver
from hanoi_service.graders import QUICK_SECONDS, Body, GraderPool, Overrun, Routine, Write
from hanoi_service.questions.operation import result_json
from hanoi_service.web.bodies import Spool
from hanoi_service.web.limits import MIB, SLOT, SMALL_SLOT, hold, limits
from hanoi_service.web.responses import MEDIA_TYPES, UNCACHED, Headers
from hanoi_service.web.sending import stream, whole

QUICK_BYTES = 128 * 1024
OUTPUT_IN_MEMORY = 256 * 1024  # so that only an outsize result needs the disk
# With the worker's own memory, these make the figure in docs/operating.md.
QUICK_MEMORY, LARGE_MEMORY = 140 * 10**6, 500 * 10**6
# Several times what the slowest text takes, with its searches.
BASE_SECONDS, SECONDS_A_MIB = 10, 5

Work: TypeAlias = Callable[[Body, Solver], Any]

_solver = Solver(budget=SERVER)  # a grader's own
_choosing = threading.Lock()


def seconds_for(size: int) -> float:
    return BASE_SECONDS + SECONDS_A_MIB * size / MIB


def solver_for(seconds: float) -> Solver:
    _solver.allow_long_searches(seconds > QUICK_SECONDS)
    return _solver


def in_grader(
    routine: Routine, body: Body, output: Spool, seconds: float, memory: int = LARGE_MEMORY
) -> Any:
    with _choosing:  # or each request that comes while a pool starts would make its own
        pool = _pool(memory, os.getpid())
    return pool.submit(routine, body, output.write, seconds).outcome()


def graded_response(work: Work, body: Spool, headers: Headers = UNCACHED) -> Response:
    """The result of the work on the body, as JSON."""
    if body.size <= QUICK_BYTES:
        with suppress(Overrun, Busy), limits().waiting.held(SMALL_SLOT):
            return _response(work, body, headers, QUICK_SECONDS, QUICK_MEMORY)
    return large_response(work, body, headers, seconds_for(body.size))


def large_response(work: Work, body: Spool, headers: Headers, seconds: float) -> Response:
    with limits().waiting.held(SLOT):  # the slots bound both queues
        return _response(work, body, headers, seconds, LARGE_MEMORY)


def _response(work: Work, body: Spool, headers: Headers, seconds: float, memory: int) -> Response:
    with ExitStack() as held:
        output = held.enter_context(closing(Spool(limits().disk, OUTPUT_IN_MEMORY)))
        in_grader(partial(_write_result, work, seconds), body.pieces(), output, seconds, memory)
        if output.size <= OUTPUT_IN_MEMORY:
            return whole(b"".join(output.pieces()), headers)
        hold(held.pop_all())
    return stream(output.pieces(), headers, MEDIA_TYPES["json"], is_long=False)


def _write_result(work: Work, seconds: float, body: Body, write: Write) -> None:
    write(result_json(work(body, solver_for(seconds))))


@cache
def _pool(most_bytes: int, process: int) -> GraderPool:
    """A fork leaves a pool's threads behind, so each process has its own."""
    return GraderPool(1, most_bytes)
