"""Choosing among runs by their moves: a recap merges, and any other is a rival."""

from bisect import bisect_left
from heapq import merge
from operator import itemgetter

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading.entries import Run, Unread
from hanoi_service.reading.names import Given, settle


def chosen(runs: list[Run], puzzle: RawPuzzle, given: Given, joins: bool) -> tuple[Run, list[Run]]:
    """The run that tells most, and its rivals. With `joins`, they all are the answer, in order."""
    best = max(runs, key=_weight)
    if len(runs) == 1:
        return best, []
    names = settle(best.moves, puzzle, given)
    whole = list(map(names.attempts.__getitem__, best.moves))
    if given.peg_base is None and not names.is_base_open:
        given = given._replace(peg_base=names.peg_base)
    rivals = [run for run in runs if run is not best and not _is_recap(run, whole, puzzle, given)]
    if joins and rivals:
        return _joined([best, *rivals]), []
    return best, rivals


def _weight(run: Run) -> tuple[int, bool, bool, bool, int]:
    """The longest; then one without a flaw, one that names its disks, a list, and the last."""
    names_disks = bool(run.moves and run.moves[0].disk)
    last = run.lines[-1] if run.lines else 0
    return len(run.moves), not run.flaw, names_disks, run.layout == "list", last


def _is_recap(run: Run, whole: list[Attempt], puzzle: RawPuzzle, given: Given) -> bool:
    """The same moves, as far as both tell their disks and sources."""
    try:
        attempts = settle(run.moves, puzzle, given).attempts
    except Unread:
        return False
    return len(run.moves) == len(whole) and all(
        one == other or {one, other} & {ANY_DISK, ANY_PEG}
        for said, attempt in zip(run.moves, whole, strict=True)
        for one, other in zip(attempts[said], attempt, strict=True)
    )


def _joined(runs: list[Run]) -> Run:
    placed = (zip(run.lines, run.moves, strict=True) for run in runs)
    lines, moves = zip(*merge(*placed, key=itemgetter(0)), strict=True)
    flaw = min((run.flaw for run in runs if run.flaw), key=lambda flaw: flaw.line, default=None)
    flaw = flaw and flaw._replace(moves=bisect_left(lines, flaw.line))
    return runs[0]._replace(moves=list(moves), lines=lines, flaw=flaw)
