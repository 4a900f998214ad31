"""Choosing among the candidates, or abstaining.

Legality never picks a reading. It only shows where the choice of one would matter, so a doubt
can turn a failure into `ambiguous`, and never into a success.
"""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter, itemgetter

from hanoi_service.grading import mistakes
from hanoi_service.grading.judging import Judge
from hanoi_service.grading.verdict import Verdict
from hanoi_service.reading.prose import unread_sentence
from hanoi_service.reading.rows import BROKEN, Row, Run
from hanoi_service.reading.runs import MAX_RUNS
from hanoi_service.writing.names import position_name
from hanoi_service.yielding import give_way

_MAX_REREAD = 2**16  # Longer runs are a program's, which leaves no doubts.


def choose(judge: Judge, runs: list[Run]) -> Verdict:
    """With `lines`, the user has said what the answer is, and all its moves count."""
    is_told = "lines" in judge.arguments
    if len(runs) > MAX_RUNS:
        return judge.unread(mistakes.rivals(runs))
    runs = [_apart_from_recap(judge, run) if run.cuts else run for run in runs]
    run, verdict = runs[-1], judge.verdict(runs[-1])
    if any(_gist(judge.verdict(rival)) != _gist(verdict) for rival in runs[:-1]):
        if is_told or _are_one_list(runs):
            return judge.verdict(_joined(runs))
        return judge.unread(mistakes.rivals(runs))
    if verdict.solved and run.sequel:
        rows = [*run.rows, Row(BROKEN, "sequel")]
        return judge.verdict(Run(rows, [*run.lines, run.sequel], run.layout, cut_short=True))
    if verdict.solved or is_told or len(run.rows) > _MAX_REREAD:
        return verdict
    for other in _other_readings(run):
        if len(other.rows) >= (verdict.shortest or 1) and judge.verdict(other).solved:
            return judge.unread(mistakes.rivals([run, other]))
    if verdict.outcome != "unread" and (
        missed := unread_sentence(run, judge.text, verdict.valid_moves)
    ):
        return judge.unread(mistakes.unread_sentence(*missed))
    return judge.unread(mistakes.odd_disks(run)) if _has_odd_disks(judge, run, verdict) else verdict


def _gist(verdict: Verdict) -> tuple[object, ...]:
    return verdict.outcome, verdict.length, verdict.valid_moves, verdict.pos


def _apart_from_recap(judge: Judge, run: Run) -> Run:
    """A run that makes all its moves again, after a break, is said twice."""
    half, is_odd = divmod(len(run.rows), 2)
    if is_odd or half not in run.cuts or half > _MAX_REREAD:
        return run
    first, second = (judge.verdict(run.part(at, at + half)) for at in (0, half))
    is_recap = _gist(first) == _gist(second) and first.pos != position_name(judge.task.puzzle.start)
    return run.part(half, 2 * half) if is_recap and first.valid_moves else run


def _are_one_list(runs: list[Run]) -> bool:
    """Notations may be mixed, line by line, where no other could be a recap of the usual one."""
    *_, second, longest = lengths = sorted(len(run.rows) for run in runs)
    first, last = min(run.lines[0] for run in runs), max(run.lines[-1] for run in runs)
    is_unbroken = last - first + 1 == sum(lengths)
    return is_unbroken and 2 * second < longest and sum(r.rows[0].step == "1" for r in runs) < 2


def _joined(runs: list[Run]) -> Run:
    entries = (zip(run.lines, run.rows, strict=True) for run in runs)
    joined = Run(layout=runs[-1].layout)
    for count, (line, row) in enumerate(merge(*entries, key=itemgetter(0))):
        joined.rows.append(row)
        joined.lines.append(line)
        if not count % 1024:
            give_way()
    return joined


def _other_readings(run: Run) -> Iterator[Run]:
    """What the author could have meant instead: with its mentions, without them, or a part."""
    if run.whole:
        yield run.whole
    for is_doubtful in map(attrgetter, ("is_loose", "is_heading", "is_nested")):
        if any(map(is_doubtful, run.distinct)):
            yield run.keeping(bytearray(not is_doubtful(row) for row in run.rows))
    cuts, stop = list(run.cuts), len(run.rows)
    if len(set(run.lines)) < stop and all(row.lead.isdecimal() for row in run.distinct):  # columns
        yield Run(sorted(run.rows, key=lambda row: int(row.lead)), run.lines)
    if not cuts:
        return
    yield from (run.part(cut, stop) for cut in dict.fromkeys(cuts[-6:] + cuts[:3]))
    yield from (run.part(0, cut) for cut in dict.fromkeys(cuts[:3] + cuts[-3:]))
    steps = [row.step for row in run.rows]
    for cut in (cut for cut in cuts[-3:] if cut < stop and steps[cut]):  # a step that is corrected
        undone = range(steps.index(steps[cut]), cut)
        yield run.keeping(bytearray(at not in undone for at in range(stop)))
    if len(cuts) > 1:
        yield run.part(cuts[0], cuts[-1])


def _has_odd_disks(judge: Judge, run: Run, verdict: Verdict) -> bool:
    """Some programs count disks from the largest, or name them by their width."""
    error, labels = verdict.error, [row.disk or row.lead for row in run.rows[:3]]
    if not error or error.move != 1 or error.reason not in ("not-on-top", "unknown-disk"):
        return False
    is_free = run.layout == "lines" and {"notation", "disk_base"}.isdisjoint(judge.arguments)
    is_one_each = len({row.disk or row.lead for row in run.distinct}) == judge.task.puzzle.disks
    if (
        not (is_free and is_one_each and labels[2:] == labels[:1] and labels[0].isdigit())
        or labels[0] == "0"
    ):
        return False
    bare = {row: row._replace(disk="", lead="", leads_with="") for row in run.distinct}
    return judge.verdict(Run([bare[row] for row in run.rows], run.lines)).solved
