"""Doubting a failure. It stands only if its moves are regular and no other reading gets further.

Doubt makes an answer `unread`, and never a success.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, pairwise, product
from operator import itemgetter, lt

from hanoi_service.core.replay import Task
from hanoi_service.core.rules import Board, Foul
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
_MISSED = (
    "The moves fail, but one may have been missed in the text around them. "
    f"Write one move on each line, like {EXAMPLES}."
)
_AT_ONCE = (
    f"The moves fail at once, and nothing shows that their values were understood. {_GIVE_NOTATION}"
)


def doubt(run: Run, verdict: Verdict, task: Task, given: Given) -> Mistake | None:
    error = verdict.error
    fault = (error and error.move) or len(run.moves)
    line = run.lines[min(fault + 1, len(run.lines) - 1)]  # a little past it
    given = given._replace(peg_base=verdict.read_as.peg_base)
    for start, stop in _parts(run):
        if _played(run.moves[start:stop], task, given)[1]:
            lines = run.lines
            return mistakes.rivals(lines, lines[start:stop], lines[:start], lines[stop:])
    if run.irregular is not None and run.irregular <= line:
        return Mistake(None, run.irregular, "unreadable", _MISSED)
    if not error or error.reason not in tuple(Foul):
        return None
    for moves, names, detail, choices in _other_readings(run, fault, task, given):
        legal, is_solved = _played(moves, task, names)
        if is_solved or legal > verdict.valid_moves + min(_CLEARLY, verdict.valid_moves + 1):
            detail = f"The moves fail as they stand, but get further {detail}"
            return Mistake(None, error.line, "ambiguous", detail, choices)
    is_odd_number = error.reason == Foul.UNKNOWN_DISK and run.leading_numbers == "disks"
    is_odd_peg = run.layout == "lines" and any(
        len(name) > 1 and name.isdecimal() and int(name) > task.puzzle.pegs
        for name in run.moves[fault - 1][1:]
    )  # Numbers run together where line breaks were lost.
    if verdict.valid_moves <= _CLEARLY and (is_odd_number or is_odd_peg or run.form == UNMARKED):
        return Mistake(None, error.line, "unreadable", _AT_ONCE)
    return None


def _parts(run: Run) -> list[tuple[int, int]]:
    """The start and stop of moves between breaks, which may be a solution by themselves."""
    if (end := len(run.moves)) > _MAX_PARTED:
        return []
    breaks = {*run.breaks[:_MAX_BREAKS], *run.breaks[-_MAX_BREAKS:]}
    cuts = sorted(bisect_left(run.lines, line) for line in breaks)
    parts = {*product([0], cuts), *product(cuts, [end]), *pairwise(cuts)}
    return sorted(part for part in parts if lt(*part))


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
    # Where line breaks were lost, a disk may seem to belong to the next move.
    is_one_line = run.layout == "lines" and run.lines[:1] == run.lines[1:2]
    leads_with_disks = run.leading_numbers == "disks"
    if ((leads_with_disks or is_one_line) and fault <= _CLEARLY + 1) or (is_free and are_words):
        detail = f"without their disks. {_GIVE_NOTATION}"
        yield [move._replace(disk="") if move.source else move for move in moves], given, detail, ()
    are_pairs = not any(move.disk and move.source for move in moves)
    # Each order of the disk, the source and the target, and whether it may be meant.
    orders = {
        (0, 2, 1): run.form == UNMARKED,
        (2, 0, 1): run.form == "triple" and leads_with_disks,  # The disk may come last.
        # "Disk 1 to 3" may name two pegs.
        (1, 0, 2): are_pairs and run.form != "pair" and not moves[0].source.isupper(),
    }
    detail = f"if their values are taken in another order. {_GIVE_NOTATION}"
    for places in compress(orders, orders.values()):
        if all(move[places[-1]] for move in moves):  # Every move needs a target.
            yield [Said(*itemgetter(*places)(move)) for move in moves], given, detail, ()


def _played(moves: Sequence[Said], task: Task, given: Given) -> tuple[int, bool]:
    """How many are legal, and whether they solve the puzzle."""
    with suppress(Unread):
        names, board = settle(moves, task.puzzle, given), Board(task.puzzle)
        if not names.unchecked:
            legal, foul = board.play(map(names.attempts.__getitem__, moves))
            return legal, not foul and board.position in task.goals
    return 0, False
