"""Grading rows on several cores, in order and in constant memory."""

from collections import deque
from collections.abc import Generator, Iterable
from functools import partial
from itertools import chain, islice

from hanoi_service.batches.grade import GradeQuestion, Grader, WrittenResult
from hanoi_service.batches.rows import BatchRow
from hanoi_service.cpu_count import usable_cores
from hanoi_service.graders import GraderPool, Job, Share, shares
from hanoi_service.questions.operation import own_solver

# A share takes some tens of milliseconds: long beside sending it, and short beside the whole job.
_SHARE_WEIGHT = 2**19
_FEW_SHARES = 4  # these are graded sooner than processes would start
_SHARES_AHEAD = 3  # for each worker
_MOST_WORKERS_A_CORE = 2
_KILLED = "A worker was killed, so the results are incomplete. If memory ran out, lower --jobs."


def graded(
    rows: Iterable[BatchRow], question: GradeQuestion, jobs: int | None
) -> Generator[WrittenResult, None, None]:
    rest, workers = shares(rows, _SHARE_WEIGHT), count_workers(jobs)
    first = list(islice(rest, _FEW_SHARES))
    if workers == 1 or len(first) < _FEW_SHARES:
        for share in chain(first, rest):
            yield from _lines(question, share)
        return
    pool, pending = GraderPool(workers), deque[Job]()
    try:
        for share in chain(first, rest):
            pending.append(pool.submit(partial(_lines, question, share)))
            if len(pending) > _SHARES_AHEAD * workers:
                yield from pending.popleft().outcome()
        while pending:
            yield from pending.popleft().outcome()
    except ChildProcessError:
        raise ChildProcessError(_KILLED) from None
    finally:
        for job in reversed(pending):  # so that none starts in the place of another
            job.stop()
        pool.close()


def count_workers(jobs: int | None) -> int:
    """Many more than there are cores would only take memory."""
    cores = usable_cores()
    return min(jobs or cores, _MOST_WORKERS_A_CORE * cores)


def _lines(question: GradeQuestion, share: Share, *unused: object) -> list[WrittenResult]:
    grader = Grader(question, own_solver)
    return [grader.line(number, row) for number, row in share.items()]
