"""Choosing among runs by their moves: a recap or an excerpt merges, and any other is a rival."""

from bisect import bisect_left
from heapq import merge
from operator import itemgetter

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading.entries import Run, Unread
from hanoi_service.reading.names import Given, settle
from hanoi_service.yielding import in_turns


def chosen(runs: list[Run], puzzle: RawPuzzle, given: Given, joins: bool) -> tuple[Run, list[Run]]:
    """The run that tells most, and its rivals. With `joins`, they all are the answer, in order."""
    runs = [_said_once(run) for run in runs]
    best = max(runs, key=_weight)
    if len(runs) == 1:
        return best, []
    names = settle(best.moves, puzzle, given)
    whole = list(map(names.attempts.__getitem__, in_turns(best.moves)))
    if given.peg_base is None and not names.is_base_open:
        given = given._replace(peg_base=names.peg_base)
    rivals = []
    for run in runs:
        if run is not best and not _is_part(run, best, whole, puzzle, given):
            rivals.append(run)
    if joins and rivals:
        return _joined([best, *rivals]), []
    return best, rivals


def _weight(run: Run) -> tuple[int, bool, bool, bool, int]:
    """The longest; then one without a flaw, one that names its disks, a list, and the last."""
    names_disks = bool(run.moves and run.moves[0].disk)
    last = run.lines[-1] if run.lines else 0
    return len(run.moves), not run.flaw, names_disks, run.layout == "list", last


def _said_once(run: Run) -> Run:
    """A run that makes all its moves again, after its one break, is said twice."""
    half = len(run.moves) // 2
    if half < 2 or list(run.breaks) != [run.lines[half]] or run.moves[:half] != run.moves[half:]:
        return run
    flaw = run.flaw if run.flaw and run.flaw.moves != half else None
    flaw = flaw and flaw._replace(moves=min(flaw.moves, half))
    return run._replace(
        moves=run.moves[:half], lines=run.lines[:half], breaks=(), flaw=flaw, irregular=None
    )


def _is_part(run: Run, best: Run, whole: list[Attempt], puzzle: RawPuzzle, given: Given) -> bool:
    """It makes all the same moves, or several of them in a row, away from the best run's lines."""
    try:
        names = settle(run.moves, puzzle, given)
    except Unread:
        return False
    part = list(map(names.attempts.__getitem__, in_turns(run.moves)))
    if not part:
        return True
    is_apart = run.lines[-1] + 1 < best.lines[0] or best.lines[-1] + 1 < run.lines[0]
    is_short = 1 < len(part) <= max(len(whole) // 2, 2)  # A longer one is a recap that differs.
    is_excerpt = is_short and (is_apart or run.layout == "list")
    return (len(part) == len(whole) or is_excerpt) and _contains(whole, part)


def _contains(whole: list[Attempt], part: list[Attempt]) -> bool:
    """By what both tell of every move: disk, source and target."""
    distinct = {*in_turns(whole), *in_turns(part)}
    unsaid = (ANY_DISK, ANY_PEG, None)
    told = itemgetter(*(at for at in range(3) if all(move[at] != unsaid[at] for move in distinct)))
    codes = {value: chr(code) for code, value in enumerate(set(map(told, distinct)))}
    letters = {move: codes[told(move)] for move in distinct}
    long, short = ("".join(map(letters.__getitem__, in_turns(each))) for each in (whole, part))
    return short in long


def _joined(runs: list[Run]) -> Run:
    placed = (zip(run.lines, in_turns(run.moves), strict=True) for run in runs)
    lines, moves = zip(*merge(*placed, key=itemgetter(0)), strict=True)
    flaw = min((run.flaw for run in runs if run.flaw), key=lambda flaw: flaw.line, default=None)
    flaw = flaw and flaw._replace(moves=bisect_left(lines, flaw.line))
    return runs[0]._replace(moves=list(moves), lines=lines, flaw=flaw)
