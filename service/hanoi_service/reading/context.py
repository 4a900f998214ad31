"""Settling what each line is from the lines around it."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hanoi_service.core.grading import ANY_DISK
from hanoi_service.reading.entries import LETTER, Entries, Kind, Lead, Notation
from hanoi_service.reading.grammar import BARE
from hanoi_service.turns import give_way

Mask: TypeAlias = NDArray[np.bool_]

_WORDY = (Notation.SENTENCE, Notation.ARROW)


def answer_among(entries: Entries, pegs: int) -> tuple[Mask, bool]:
    """Which entries belong to the answer, and whether it breaks off at an ellipsis."""
    kind = entries["kind"]
    keep = ~(_drawn_stacks(entries) | _listed_stacks(entries, pegs))
    give_way()
    keep &= ~_outlined(entries, keep)
    is_cut = _keep_last_answer(entries, keep)
    give_way()
    moves = keep & (kind == Kind.MOVE)
    if 0 < np.count_nonzero(vague := moves & (entries["disk"] == ANY_DISK)) < moves.sum() / 2:
        keep &= ~(vague & (entries["notation"] == Notation.SENTENCE) & _repeated_by_next(entries))
        moves &= keep
    if (doubtful := keep & (kind > Kind.MOVE) & (kind <= Kind.TAIL)).any():
        keep &= ~(doubtful & _repeated_by_next(entries))
        give_way()
        moves = _with_labelled(entries, moves, doubtful & keep, pegs)
        keep &= kind != Kind.TAIL
    give_way()
    if _is_title(entries, moves):
        moves[moves.argmax()] = False
    certain = moves | (keep & ((kind == Kind.BROKEN) | _several_at_once(entries, moves)))
    return certain | (keep & _between(certain) & (kind <= Kind.ODD)), is_cut


def _drawn_stacks(entries: Entries) -> Mask:
    """Beside moves in words or arrows, lines of falling numbers show the pegs."""
    stacks: Mask = entries["like_stack"]
    if np.count_nonzero(stacks) >= 3:
        others = ~stacks & (entries["kind"] == Kind.MOVE)
        worded = np.isin(entries["notation"], _WORDY) | (entries["source"] >= LETTER)
        if others.any() and worded[others].all():
            return stacks
    return np.zeros(len(entries), np.bool_)


def _listed_stacks(entries: Entries, pegs: int) -> Mask:
    """Lines that are no moves, and begin with each peg in turn, show the pegs."""
    listed = np.zeros(len(entries), np.bool_)
    if (others := entries["kind"] >= Kind.BROKEN).any():
        named = np.where(others, entries["source"] - LETTER, -1)
        starts = np.flatnonzero(named[: 1 - pegs] == 0)
        for peg in range(1, pegs):
            starts = starts[named[starts + peg] == peg]
        listed[np.add.outer(starts, range(pegs))] = True
    return listed


def _outlined(entries: Entries, keep: Mask) -> Mask:
    """The middle of "move 2 disks, move disk 3, move 2 disks", outside the moves proper."""
    kind = entries["kind"]
    middle = np.zeros(len(entries), np.bool_)
    if (outline := kind == Kind.OUTLINE).any():
        middle[1:-1] = outline[:-2] & outline[2:]
        middle &= ~_between(keep & (kind == Kind.MOVE) & ~middle)
    return middle


def _keep_last_answer(entries: Entries, keep: Mask) -> bool:
    """Narrow `keep` to the last fresh start that has moves, up to its end. True if it is cut."""
    kind = entries["kind"]
    if not (kind >= Kind.RECAP).any() or not (moves := keep & (kind <= Kind.PROMPTED)).any():
        return False
    fresh = np.flatnonzero(kind[: len(kind) - moves[::-1].argmax()] == Kind.FRESH)
    begin = fresh[-1] if len(fresh) else 0
    keep[:begin] = False
    first = begin + moves[begin:].argmax()
    ends = first + np.flatnonzero(kind[first:] >= Kind.FRESH)[:1]
    for recap in first + np.flatnonzero(kind[first:] == Kind.RECAP)[:1]:
        opening, again = (at + np.flatnonzero(moves[at:])[:2] for at in (first, recap))
        if _pegs(entries, opening) == _pegs(entries, again):
            ends = np.append(ends, recap)
    if not len(ends):
        return False
    keep[ends.min() :] = False
    return bool(kind[ends.min()] == Kind.CUT)


def _with_labelled(entries: Entries, moves: Mask, doubtful: Mask, pegs: int) -> Mask:
    """A move behind words counts among other moves. At either end, it must fit in."""
    kind, notation, lead = entries["kind"], entries["notation"], entries["lead"]
    labelled = doubtful & (kind != Kind.TAIL)
    is_bare = np.isin(notation, BARE) & (lead == Lead.NONE)
    prompted = labelled & (kind == Kind.PROMPTED) & ~is_bare
    if np.count_nonzero(prompted) > np.count_nonzero(moves):
        moves = moves | (prompted & (notation == np.bincount(notation[prompted]).argmax()))
    elif not moves.any():
        return np.where(labelled & ~is_bare, entries["disk"] != ANY_DISK, False)
    give_way()
    counted: Mask = moves | (labelled & _between(moves))
    found = np.flatnonzero(counted)
    before, after = found[0] - 1, found[-1] + 1
    if before >= 0 and doubtful[before]:
        fits = _alternates(_pegs(entries, np.append(before, found[:2])), pegs)
        if _is_alike(entries, before, found[0]):
            counted[before] = fits or kind[before] == Kind.PROMPTED
        elif lead[before] and not lead[found[0]] and notation[before] == notation[found[0]]:
            # The number is the prompt's own: "From 1 to 10: A -> C".
            counted[before] = fits and (pegs == 3 or entries["disk"][found[0]] != ANY_DISK)
    if after < len(moves) and prompted[after] and _is_alike(entries, after, found[-1]):
        closing = _pegs(entries, np.append(found[-2:], after))
        counted[after] = lead[after] != Lead.NONE or _alternates(closing, pegs)
    return counted


def _pegs(entries: Entries, indexes: NDArray[np.intp]) -> list[tuple[int, int]]:
    return [(int(entries["source"][at]), int(entries["target"][at])) for at in indexes]


def _is_alike(entries: Entries, one: np.intp, other: np.intp) -> bool:
    first, second = (
        (entry["notation"], entry["lead"] == Lead.NONE, entry["source"] < LETTER)
        for entry in (entries[one], entries[other])
    )
    return bool(first == second)


def _alternates(moves: list[tuple[int, int]], pegs: int) -> bool:
    """Whether moves run as a solution's first or last three do, and not as a title or total.

    On three pegs, the smallest disk makes the first and the third.
    """
    if any(one == other for one, other in pairwise(moves)):
        return False
    return pegs > 3 or len(moves) < 3 or moves[0][1] == moves[2][0]


def _repeated_by_next(entries: Entries) -> Mask:
    """No legal list makes one move twice in a row, so the first of the two announces it."""
    same = np.zeros(len(entries), np.bool_)
    source, target = entries["source"], entries["target"]
    is_move = entries["kind"][1:] == Kind.MOVE
    same[:-1] = (source[1:] == source[:-1]) & (target[1:] == target[:-1]) & is_move
    return same


def _is_title(entries: Entries, moves: Mask) -> bool:
    """Whether the first move is a mere "A to C", above moves that all name a disk or a number."""
    if np.count_nonzero(moves) < 3:
        return False
    first = entries[moves.argmax()]
    if first["notation"] not in _WORDY or first["lead"] or first["disk"] != ANY_DISK:
        return False
    plain = moves & (entries["lead"] == Lead.NONE) & (entries["disk"] == ANY_DISK)
    return int(plain.sum()) == 1


def _several_at_once(entries: Entries, moves: Mask) -> Mask:
    """Right after move 4, and with no moves below it, "5. Move 2 disks" is a step, not a plan."""
    step = np.zeros(len(entries), np.bool_)
    after = len(moves) - int(moves[::-1].argmax()) if moves.any() else len(moves)
    if after < len(moves) and entries["kind"][after] == Kind.OUTLINE and entries["lead"][after - 1]:
        step[after] = entries["source"][after] == np.count_nonzero(moves) + 1
    return step


def _between(marks: Mask) -> Mask:
    """From the first mark to the last."""
    span = np.zeros(len(marks), np.bool_)
    if marks.any():
        span[marks.argmax() : len(marks) - marks[::-1].argmax()] = True
    return span
