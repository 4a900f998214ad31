"""Reading a text line by line."""

from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from hanoi_service.reading.context import answer_among
from hanoi_service.reading.entries import (
    LETTER,
    MAX_MOVES,
    Entries,
    Entry,
    Found,
    Kind,
    Memo,
    Notation,
    TooManyMoves,
    line_numbers,
    select,
    unpacked,
)
from hanoi_service.reading.line import is_unclosed, read_line
from hanoi_service.reading.records import Table
from hanoi_service.reading.source import CONTINUED, line_slices


class LineReader:
    """`table` says afterwards whether the text had a header."""

    def __init__(self, pegs: int, quotes: list[str]) -> None:
        self._pegs = pegs
        self._memo = Memo(self._parse, quotes)
        self.table: Table | None = None
        self._has_rows = self._in_fence = self._fenced_off = False

    def read(self, text: TextIO) -> Found:
        entries, lines, is_cut = self._entries(text)
        keep, is_cut_sooner = answer_among(entries, self._pegs)
        entries, lines, is_cut = select(entries, keep), lines[keep], is_cut or is_cut_sooner
        is_table = len(entries) and entries["notation"][0] == Notation.TABLE
        return Found(entries, lines, "table" if is_table else "lines", is_cut)

    def _entries(self, text: TextIO) -> tuple[Entries, NDArray[np.int32], bool]:
        """The entries that matter, their lines, and whether an unfinished last one was dropped."""
        packed, numbers = bytearray(), [np.empty(0, np.int32)]
        next_line, count, last_text = 1, 0, ""
        for texts in line_slices(text):
            entries = unpacked(self._memo.packed(texts))
            lines, next_line = line_numbers(entries, next_line)
            kind = entries["kind"]
            keep = kind != Kind.NOTE
            keep[1:] &= (kind[1:] <= Kind.BROKEN) | (kind[1:] != kind[:-1])  # one of each run
            keep |= entries["source"] >= LETTER  # may be one peg of a position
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
        if self.table and entries[0].kind == Kind.FRESH:
            self.table, self._has_rows = None, False
            self._memo.clear()
        if self._has_rows and any(
            entry.kind <= Kind.BROKEN and entry.kind != Kind.TAIL for entry in entries
        ):
            return [Entry(Kind.ODD)]  # beside a table, a move is only talked about
        return entries
