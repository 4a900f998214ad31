"""Doubting a failure. It stands only if its moves are regular and no other reading gets further.

Doubt makes an answer `unread`, and never a success.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from hanoi_service.core.replay import Task, end_of
from hanoi_service.core.rules import Foul
from hanoi_service.grading import mistakes
from hanoi_service.grading.verdict import Choice, Mistake, Verdict
from hanoi_service.reading.entries import EXAMPLES, Run, Said, Unread
from hanoi_service.reading.formats import UNMARKED
from hanoi_service.reading.names import Given, settle

_SAMPLE = 4096  # moves, which are enough to show that another reading does better
_CLEARLY = 2  # more moves than this are no accident
_MAX_BREAKS = 6
_MAX_PARTED = 2**16  # moves, in a run whose parts are each played
_GIVE_NOTATION = "Give their template as notation, with {_} for what is to be passed over."


def doubt(run: Run, verdict: Verdict, task: Task, given: Given) -> Mistake | None:
    fault = verdict.error.move if verdict.error else None
    line = run.lines[min((fault or len(run.lines)) + 1, len(run.lines) - 1)]  # a little past it
    given = given._replace(peg_base=verdict.read_as.peg_base)
    if part := _part_that_solves(run, task, given):
        (start, stop), end = part, len(run.moves)
        parts = [(0, end), part, (0, start), (stop, end)]
        return mistakes.rivals([(run.lines[a], run.lines[b - 1]) for a, b in parts if a < b])
    if run.irregular is not None and run.irregular <= line:
        detail = "The moves fail, but one may have been missed in the text around them."
        return Mistake(
            None,
            run.irregular,
            "unreadable",
            f"{detail} Write one move on each line, like {EXAMPLES}.",
        )
    if not verdict.error or verdict.error.reason not in tuple(Foul):
        return None
    for moves, names, detail, choices in _other_readings(run, fault or 0, task, given):
        legal, is_solved = _played(moves, task, names)
        if is_solved or legal > verdict.valid_moves + min(_CLEARLY, verdict.valid_moves + 1):
            detail = f"The moves fail as they stand, but get further {detail}"
            return Mistake(None, verdict.error.line, "ambiguous", detail, choices)
    is_odd_number = verdict.error.reason == Foul.UNKNOWN_DISK and run.leading_numbers == "disks"
    is_odd_peg = run.layout == "lines" and any(
        len(name) > 1 and name.isdecimal() and int(name) > task.puzzle.pegs
        for name in run.moves[(fault or 1) - 1][1:]
    )  # Numbers run together where line breaks were lost.
    if verdict.valid_moves <= _CLEARLY and (is_odd_number or is_odd_peg or run.form == UNMARKED):
        detail = "The moves fail at once, and nothing shows that their values were understood."
        return Mistake(None, verdict.error.line, "unreadable", f"{detail} {_GIVE_NOTATION}")
    return None


def _is_one_line(run: Run) -> bool:
    """Where line breaks were lost, a disk may seem to belong to the next move."""
    return run.layout == "lines" and len(run.lines) > 1 and run.lines[0] == run.lines[1]


def _part_that_solves(run: Run, task: Task, given: Given) -> tuple[int, int] | None:
    """The start and stop of some moves between breaks that are a solution by themselves."""
    if not run.breaks or len(run.moves) > _MAX_PARTED:
        return None
    breaks = sorted({*run.breaks[:_MAX_BREAKS], *run.breaks[-_MAX_BREAKS:]})
    cuts, end = [bisect_left(run.lines, line) for line in breaks], len(run.moves)
    parts = {*((0, cut) for cut in cuts), *((cut, end) for cut in cuts), *pairwise(cuts)}
    for start, stop in sorted(parts):
        if start < stop and _played(run.moves[start:stop], task, given)[1]:
            return start, stop
    return None


def _other_readings(
    run: Run, fault: int, task: Task, given: Given
) -> Iterator[tuple[Sequence[Said], Given, str, tuple[Choice, ...]]]:
    """The same words, meant in another way: the moves, their names, and what to tell the user."""
    moves = run.moves[:_SAMPLE]
    labels = {move.disk for move in moves}
    are_words = all(label[:1].isalpha() for label in labels)  # "small" may be relative
    is_free = not given.disk_names and given.disk_base is None
    if is_free and len(labels) == task.puzzle.disks and all(map(str.isalnum, labels)):
        rising = sorted(labels, key=lambda label: (len(label), label))
        for order in (rising[::-1], rising):
            names = ",".join(order)
            detail = f"if the disks are {names}, smallest first. Say so with disk_names."
            choice = Choice(f"Disk {order[0]} is the smallest", {"disk_names": names})
            yield moves, given._replace(disk_names=tuple(order)), detail, (choice,)
    is_guessed = (run.leading_numbers == "disks" or _is_one_line(run)) and fault <= _CLEARLY + 1
    if is_guessed or (is_free and are_words):
        detail = f"without their disks. {_GIVE_NOTATION}"
        yield [move._replace(disk="") if move.source else move for move in moves], given, detail, ()
    detail = f"if their values are taken in another order. {_GIVE_NOTATION}"
    if run.form == UNMARKED:
        yield [Said(disk, target, source) for disk, source, target in moves], given, detail, ()
    if run.form == "triple" and run.leading_numbers == "disks":  # The disk may come last.
        yield [Said(target, disk, source) for disk, source, target in moves], given, detail, ()
    is_pair = all(not (move.disk and move.source) for move in moves)
    may_name_two_pegs = is_pair and run.form != "pair" and not moves[0].source.isupper()
    if may_name_two_pegs:  # as "disk 1 to 3" may
        yield [Said(source, disk, target) for disk, source, target in moves], given, detail, ()


def _played(moves: Sequence[Said], task: Task, given: Given) -> tuple[int, bool]:
    """How many are legal, and whether they solve the puzzle."""
    if not all(move.target for move in moves):  # Values were reordered that some moves lack.
        return 0, False
    with suppress(Unread):
        names = settle(moves, task.puzzle, given)
        if not names.unchecked:
            legal, end = end_of(task.puzzle, map(names.attempts.__getitem__, moves))
            return legal, end in task.goals
    return 0, False
