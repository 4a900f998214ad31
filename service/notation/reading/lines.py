"""Reading a text line by line, and settling what each line is from the lines around it."""

from typing import TextIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from service.hanoi.grading import ANY_DISK
from service.notation.reading.entries import (
    LETTER,
    MAX_MOVES,
    Entries,
    Entry,
    Found,
    Kind,
    Lead,
    Memo,
    Notation,
    TooManyMoves,
    line_numbers,
    select,
    unpacked,
)
from service.notation.reading.line import is_unclosed, read_line
from service.notation.reading.records import Table
from service.notation.reading.source import CONTINUED, line_slices
from service.turns import give_way

Mask: TypeAlias = NDArray[np.bool_]

_WORDY = (Notation.SENTENCE, Notation.ARROW)


class LineReader:
    """`table` says afterwards whether the text had a header."""

    def __init__(self, pegs: int, quotes: list[str]) -> None:
        self._pegs = pegs
        self._memo = Memo(self._parse, quotes)
        self.table: Table | None = None
        self._has_rows = self._in_fence = self._fenced_off = False

    def read(self, text: TextIO) -> Found:
        entries, lines, is_cut = self._entries(text)
        keep, is_cut_sooner = _answer(entries)
        entries, lines, is_cut = select(entries, keep), lines[keep], is_cut or is_cut_sooner
        is_table = len(entries) and entries["notation"][0] == Notation.TABLE
        return Found(entries, lines, "table" if is_table else "lines", is_cut)

    def _entries(self, text: TextIO) -> tuple[Entries, NDArray[np.int32], bool]:
        """All entries but notes, their lines, and whether an unfinished last one was dropped."""
        packed, numbers = bytearray(), [np.empty(0, np.int32)]
        next_line, count, last_text = 1, 0, ""
        for texts in line_slices(text):
            entries = unpacked(self._memo.packed(texts))
            lines, next_line = line_numbers(entries, next_line)
            kind = entries["kind"]
            keep = kind != Kind.NOTE
            keep[1:] &= (kind[1:] <= Kind.BROKEN) | (kind[1:] != kind[:-1])  # one of each run
            packed += select(entries, keep).tobytes()
            numbers.append(lines[keep])
            count += len(numbers[-1])
            if count > 2 * MAX_MOVES:
                raise TooManyMoves
            last_text = texts[-1] if texts else last_text
        entries, lines = unpacked(packed), np.concatenate(numbers)
        if count and lines[-1] == next_line - 1 and self._is_unfinished(entries, last_text):
            return entries[:-1], lines[:-1], True
        return entries, lines, False

    def _is_unfinished(self, entries: Entries, text: str) -> bool:
        """An open bracket or code fence shows that the text was cut off in its last entry."""
        is_broken = entries["kind"][-1] in (Kind.BROKEN, Kind.ODD)
        is_shorter = len(entries) > 1 and entries["notation"][-1] < entries["notation"][-2]
        if self._in_fence:
            return is_broken or bool(is_shorter and entries["notation"][-1] == Notation.PAIR)
        return is_broken and is_unclosed(text, self._pegs)

    def _parse(self, text: str) -> list[Entry]:
        *entries, last = self._line(text.removesuffix(CONTINUED))
        return [*entries, last._replace(newlines=not text.endswith(CONTINUED))]

    def _line(self, text: str) -> list[Entry]:
        # Fences and headers change how later lines are read, so they are never remembered.
        if text.lstrip().startswith("```") and text.count("```") == 1:
            self._in_fence, self._fenced_off = not self._in_fence, True
            self._memo.forget_this()
            return [Entry(Kind.NOTE)]
        if table := Table.headed_by(text):
            # A repeated header joins two pages, but one in a new code block begins a new answer.
            is_fresh, self._fenced_off = self._fenced_off or not self.table, False
            if table != self.table:
                self._memo.clear()
            self.table = table
            self._memo.forget_this()
            return [Entry(Kind.FRESH if is_fresh else Kind.NOTE)]
        if self.table and (row := self.table.row(text, self._pegs)):
            if row.kind == Kind.MOVE and not self._has_rows:
                self._has_rows = True
                self._memo.clear()
            if self._has_rows or row.kind == Kind.BROKEN:
                return [row]
        entries = read_line(text, self._pegs)
        if self._has_rows and any(entry.kind <= Kind.BROKEN for entry in entries):
            return [Entry(Kind.ODD)]  # beside a table, a move is only talked about
        return entries


def _answer(entries: Entries) -> tuple[Mask, bool]:
    """Which entries belong to the answer, and whether it breaks off at an ellipsis."""
    kind = entries["kind"]
    keep = ~_drawn_stacks(entries)
    keep &= ~_outlined(entries, keep)
    is_cut = _keep_last_answer(kind, keep)
    give_way()
    moves = keep & (kind == Kind.MOVE)
    if (labelled := keep & ((kind == Kind.PROMPTED) | (kind == Kind.QUOTED))).any():
        moves |= _labelled_moves(entries, moves, labelled)
        keep &= ~(labelled & _repeated_by_next(entries))
        moves &= keep
    if _is_title(entries, moves):
        moves[moves.argmax()] = False
    certain = moves | (keep & (kind == Kind.BROKEN))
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


def _outlined(entries: Entries, keep: Mask) -> Mask:
    """The middle of "move 2 disks, move disk 3, move 2 disks", outside the moves proper."""
    kind = entries["kind"]
    middle = np.zeros(len(entries), np.bool_)
    if (outline := kind == Kind.OUTLINE).any():
        middle[1:-1] = outline[:-2] & outline[2:]
        middle &= ~_between(keep & (kind == Kind.MOVE) & ~middle)
    return middle


def _keep_last_answer(kind: NDArray[np.uint8], keep: Mask) -> bool:
    """Narrow `keep` to the last fresh start that has moves, up to its end. True if it is cut."""
    moves = keep & (kind <= Kind.PROMPTED)
    if not (kind >= Kind.FRESH).any() or not moves.any():
        return False
    fresh = np.flatnonzero(kind[: len(kind) - moves[::-1].argmax()] == Kind.FRESH)
    begin = fresh[-1] if len(fresh) else 0
    keep[:begin] = False
    first = begin + moves[begin:].argmax()
    ends = first + np.flatnonzero(kind[first:] >= Kind.FRESH)
    if not len(ends):
        return False
    keep[ends[0] :] = False
    return bool(kind[ends[0]] == Kind.CUT)


def _labelled_moves(entries: Entries, moves: Mask, labelled: Mask) -> Mask:
    """At either end, a label may be a title or a total: there a move must look like the next."""
    notation, is_numbered = entries["notation"], entries["lead"] != Lead.NONE
    prompted = labelled & (entries["kind"] == Kind.PROMPTED)
    is_bare = np.isin(notation, (Notation.PAIR, Notation.TRIPLE)) & ~is_numbered
    if np.count_nonzero(prompted & ~is_bare) > np.count_nonzero(moves):
        moves = moves | (prompted & (notation == np.bincount(notation[prompted]).argmax()))
    elif not moves.any():
        names_disk: Mask = entries["disk"] != ANY_DISK
        names_disk &= labelled & ~is_bare
        return names_disk
    alike = (notation[1:] == notation[:-1]) & (is_numbered[1:] == is_numbered[:-1])
    found = moves | (labelled & _between(moves))
    found[:-1] |= prompted[:-1] & moves[1:] & alike
    found[1:] |= (prompted & ~is_bare)[1:] & moves[:-1] & alike
    return found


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


def _between(marks: Mask) -> Mask:
    """From the first mark to the last."""
    span = np.zeros(len(marks), np.bool_)
    if marks.any():
        span[marks.argmax() : len(marks) - marks[::-1].argmax()] = True
    return span
