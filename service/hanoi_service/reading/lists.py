"""Finding the last bracketed list of moves in a text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import TextIO

import numpy as np

from hanoi_service.reading.entries import (
    MAX_MOVES,
    Entry,
    Found,
    Kind,
    Memo,
    TooManyMoves,
    kinds,
    line_numbers,
    remembered,
    select,
    unpacked,
)
from hanoi_service.reading.grammar import chain
from hanoi_service.reading.records import read_object
from hanoi_service.reading.source import SLICE, fold_numbers
from hanoi_service.reading.words import ELLIPSIS, words
from hanoi_service.turns import give_way

# Every token is shorter than this, so one that ends this far from a window's end is whole.
_MARGIN = 6000
_CONTEXT = 40

_COMMENT = r"(?:#|//)[^\n]{0,1000}+|/\*.{0,300}?\*/"
_LATEX_SPACE = r"(?:&|\\(?![lcv]?dots)[a-z]{0,9}+)"
_NO_NEW_LIST = r"(?!\[\s{0,200}+[\[({])"
_OPENER = re.compile(
    rf"\[(?<!\\\[)(?=(?:[\s,&]{{1,200}}+|(?:#|//)[^\n]{{0,200}}+|{ELLIPSIS.pattern}){{0,20}}+"
    # The first item is a bracket (after at most one broken item), a string, A->C or AC.
    rf"(?:(?:[^\[\](),\n]{{1,20}}+,\s{{0,200}}+)?{_NO_NEW_LIST}[\[({{]"
    r"""|["'][^"'\n]{2}|\w{1,6} ?(?:->|→)|[A-Za-z]-[A-Za-z],|[A-Z]{2} ?,))"""
)
_TOKEN = re.compile(
    r"(?:\[[^\[\]`]{0,300}+\]|\{[^{}]{0,5000}+\}|\([^()\[\]]{0,300}+\)"
    rf"""|"[^"\n]{{0,300}}+"|'[^'\n]{{0,300}}+'|{_COMMENT}|[\s,;&]"""
    # An unclosed entry, or bare text. A list that is itself unclosed ends at prose or a new list.
    rf"|\[[^\[\]`]{{0,300}}+{_NO_NEW_LIST}|\{{[^{{}}\]`]{{0,5000}}+"
    rf"|(?<!\n\n)[^\[\]`][^\[\](){{}},;\n#`]{{0,300}}+{_NO_NEW_LIST})"
    rf"[\s,;]{{0,200}}+(?:{_LATEX_SPACE}[\s,;]{{0,50}}+){{0,4}}+"
)
_TOKEN_OR_REST = re.compile(_TOKEN.pattern + "|(?s:.+)")  # the rest is all that follows the list
_NOT_AN_ANSWER = re.compile(r"""(?:\breturn|\byield|\+=?|state\w*["']?\s*[:=])[ \t]*\Z""", re.I)
_SPACING = re.compile(_LATEX_SPACE)
_NUMBERS = re.compile(r"[\[(][\s\d,]*[\])][\s,;]*")


class ListFinder:
    """`excerpt` says afterwards whether a list of moves began with an ellipsis."""

    def __init__(self, text: TextIO, pegs: int, quotes: list[str]) -> None:
        self._text, self._pegs = text, pegs
        self._memo = Memo(partial(_token, pegs=pegs), quotes)
        self._window, self._at, self._ended = "", 0, False
        self._line = 1  # of the place `_at` in the window
        self.excerpt = False

    def last_list(self) -> Found | None:
        last = None
        while (context := self._enter_list()) is not None:
            first_line, packed, count = self._line, bytearray(), 0
            head: list[str] = []
            for tokens in self._tokens():
                if tokens and count > 2 * MAX_MOVES:
                    raise TooManyMoves
                head += tokens[: 60 - len(head)]
                packed += self._memo.packed(tokens)
                count += len(tokens)
            is_closed = self._window.startswith("]", self._at)
            if not _NOT_AN_ANSWER.search(context) and self._holds_moves(packed, head):
                last = packed, first_line, is_closed
            give_way()
        return last and _found(*last)

    def _enter_list(self) -> str | None:
        """Move to just inside the next list, and return the text before it."""
        while True:
            opener = _OPENER.search(self._window, self._at)
            if opener and opener.start() < self._trusted():
                self._advance(opener.end())
                return self._window[max(opener.start() - _CONTEXT, 0) : opener.start()]
            if self._ended:
                return None
            self._advance(max(self._trusted(), self._at))
            self._refill(self._text.read(SLICE))

    def _tokens(self) -> Iterator[list[str]]:
        """The tokens up to the end of the list, a window at a time."""
        while True:
            tokens, end = _TOKEN_OR_REST.findall(self._window, self._at), len(self._window)
            if tokens and not _TOKEN.match(self._window, end - len(tokens[-1])):
                end -= len(tokens.pop())
            is_over = self._ended or end < self._trusted()
            while tokens and not is_over and end > self._trusted():
                end -= len(tokens.pop())
            self._advance(end)
            yield tokens
            if is_over:
                return
            more = self._text.read(SLICE)
            self._refill(fold_numbers(more) if "{" in more else more)

    def _holds_moves(self, packed: bytearray, head: list[str]) -> bool:
        found = kinds(packed).replace(bytes([Kind.NOTE]), b"")
        items = [token for token in head if self._memo[token][0] != Kind.NOTE]
        if Kind.MOVE not in found or _is_position(items, self._pegs):
            return False
        if found[0] == Kind.CUT:
            self.excerpt = True
            return False
        # `[A -> C]` is one move in brackets, and more may follow on other lines.
        return len(found) > 1 or not items or items[0][0] in "[({"

    def _trusted(self) -> int:
        return len(self._window) - (0 if self._ended else _MARGIN)

    def _advance(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _refill(self, more: str) -> None:
        give_way()
        kept = max(self._at - _CONTEXT, 0)
        self._window, self._at, self._ended = self._window[kept:] + more, self._at - kept, not more


@remembered
def item(text: str, pegs: int) -> Entry:
    """One item of a list, which is a move or else broken."""
    if text.startswith("{") and text.endswith("}") and (entry := read_object(text, pegs)):
        return entry
    found = chain(words(text[:400], pegs))
    if len(found.moves) == 1 and (found.is_whole or found.has_remark):
        return found.moves[0]
    return Entry(Kind.BROKEN)


def _token(token: str, pegs: int) -> list[Entry]:
    text = _SPACING.sub("", token).strip(" \t\n,;")
    if ELLIPSIS.search(text):
        entry = Entry(Kind.CUT)
    elif not text.strip() or text.startswith(("#", "//", "/*")):
        entry = Entry(Kind.NOTE)
    else:
        entry = item(text, pegs)
        closer = {"[": "]", "(": ")", "{": "}", '"': '"', "'": "'"}.get(text[0])
        is_closed = len(text) > 1 and text[-1] == closer
        if not is_closed and (closer or entry.kind == Kind.BROKEN):
            entry = Entry(Kind.ODD)
    return [entry._replace(newlines=token.count("\n"))]


def _is_position(items: list[str], pegs: int) -> bool:
    """Stacks name each disk once, or at least fall, with a peg that holds too few for a move."""
    if len(items) > 26 or not all(map(_NUMBERS.fullmatch, items)):
        return False
    stacks = [[int(disk) for disk in re.findall(r"\d+", item)] for item in items]
    disks = [disk for stack in stacks for disk in stack]
    if len(set(disks)) == len(disks):
        return len(stacks) == pegs or [] in stacks
    falling = all(lower > upper for stack in stacks for lower, upper in pairwise(stack))
    return len(stacks) == pegs and falling and min(map(len, stacks)) < 2


def _found(packed: bytearray, first_line: int, is_closed: bool) -> Found:
    found = kinds(packed)
    is_cut = Kind.CUT in found
    if is_cut:
        found = found[: found.index(Kind.CUT)]
    if is_cut or not is_closed:
        found = found.rstrip(bytes([Kind.ODD, Kind.NOTE]))
    entries = unpacked(packed)[: len(found)]
    lines, _ = line_numbers(entries, first_line)
    keep = np.frombuffer(found, np.uint8) != Kind.NOTE
    return Found(select(entries, keep), lines[keep], "list", is_cut or not is_closed)
