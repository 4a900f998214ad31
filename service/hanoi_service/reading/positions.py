"""The positions that a text shows. They are taken out before any move is sought."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.reading import scope
from hanoi_service.reading.entries import Clause, Entry, Said
from hanoi_service.reading.memory import remembered
from hanoi_service.writing.names import PEGS


class Style(NamedTuple):
    """The patterns of one way to write a position."""

    pile: str
    between: str
    end: str = ""


_LABELLED = r"""
    \b (?<!to\s) (?P<word> [^\W\d]{3,9} [ _\[]? )??
    (?P<label> (?<![A-Z]) [A-Z] | \d | \b [a-z] | \b (?i: left | middle | right ) ) ['"\]]?
    (?: \s? [:=] [ ]* [\[(]? | \s? [\[(] )
    (?P<disks> [\d ,]*+ ) (?! → | [.:] \s? \w ) (?: empty | - (?!\s\w) )? [\])]?"""
_BRACKETED = r"(?P<word>) (?P<label>) \[ (?P<disks> [\d ,']*+ ) \]"
_CELL = r"(?P<word>) (?P<label>) \| (?P<disks> [\d ,—–-]*+ | \s? empty \s? ) (?=\|)"
_CSV_CELL = r"(?P<word>) (?P<label>) , (?P<disks> [\d ]*+ )"
_PLAIN_STYLES = Style(_LABELLED, r"""[\s,;|'"-]{0,20}+"""), Style(_BRACKETED, r"[\s,|]{0,20}+")
_TABLE_STYLES = Style(_CELL, "", r"(?= \| [ ]* $ )"), Style(_CSV_CELL, "", "$")
_MAX_SHOWN = 2**16  # Any more stay in the text, where they are too many lines to read.
_GOAL = re.compile(r"(?i)goal[^\n]{0,20}\s*\W*$")
_GOAL_WIDTH = 40  # characters


class Shown(NamedTuple):
    line: int
    position: Position | None  # None if it is no position of this puzzle
    text: str


def take_positions(text: str, puzzle: RawPuzzle, order: str) -> tuple[list[Shown], str]:
    """The positions but for a goal, and the text without them."""
    shown: list[Shown] = []

    def take(found: list[tuple[re.Match[str], Position | None]]) -> str:
        line, at = 1, 0
        for match, position in found:
            line, at = line + text.count("\n", at, match.start()), match.start()
            if not _GOAL.search(text, max(at - _GOAL_WIDTH, 0), at):
                shown.append(Shown(line, position, match[0]))
        return scope.without(text, (match.span() for match, _ in found)) if found else text

    for style in _PLAIN_STYLES + _TABLE_STYLES:
        text = take(_stacks(text, puzzle, style))
    for style in _PLAIN_STYLES:
        text = take([(frame, None) for frame in _damaged(text, puzzle.pegs, style)])
    text = take(list(_strings(text, puzzle, order)))
    return sorted(shown, key=attrgetter("line")), text


def _strings(text: str, puzzle: RawPuzzle, order: str) -> Iterator[tuple[re.Match[str], Position]]:
    """Such as CAA. Two letters alone are a move."""
    before = r"\b" if puzzle.disks > 2 else '(?<="pos":")'
    string = re.compile(rf"{before}[A-{PEGS[puzzle.pegs - 1]}]{{{puzzle.disks or 1}}}\b")
    way = -1 if order == "largest-first" else 1
    for found in islice(string.finditer(text), _MAX_SHOWN):
        yield found, bytes(map(PEGS.index, found[0][::way]))


def _stacks(
    text: str, puzzle: RawPuzzle, style: Style
) -> list[tuple[re.Match[str], Position | None]]:
    """Piles that hold each disk exactly once. All of a text's piles keep one order."""
    found: list[tuple[re.Match[str], Position | None]] = []
    at, orders, has_empty = 0, {True, False}, False
    frame = _frame(style, puzzle.pegs)
    while len(found) < _MAX_SHOWN and (match := frame.search(text, at)):
        if not (piles := _piles(match[0], style, puzzle.disks)):
            at = match.end("first")
            continue
        kept = {way for way in orders if all(pile == sorted(pile, reverse=way) for pile in piles)}
        pegs = {disk: peg for peg, pile in enumerate(piles) for disk in pile}
        found.append((match, bytes(pegs[disk] for disk in sorted(pegs)) if kept else None))
        at, orders, has_empty = match.end(), kept or orders, has_empty or [] in piles
    # Without one empty pile, the cells "1 | 2 | 3" are more likely a move.
    return found if has_empty or style in _PLAIN_STYLES else []


def _damaged(text: str, pegs: int, style: Style) -> Iterator[re.Match[str]]:
    """Piles that have lost or doubled a disk are still no moves, if one is empty or lettered."""
    for frame in islice(_frame(style, pegs).finditer(text), _MAX_SHOWN):
        labels = {pile["label"] for pile in re.compile(style.pile, re.VERBOSE).finditer(frame[0])}
        is_lettered = len(labels) == pegs and all(map(str.isalpha, labels))
        if is_lettered or "[]" in frame[0]:
            yield frame


@remembered()
def _piles(frame: str, style: Style, disks: int) -> list[list[int]] | None:
    """The disks on each peg, if none is missing or doubled. Zeros are padding."""
    found = re.compile(style.pile, re.VERBOSE).findall(frame + "|")
    words, labels, _ = zip(*found, strict=True)
    are_numbers = all(map(str.isdecimal, labels)) and len(set(words)) == 1
    if labels[0] and (
        len(set(labels)) < len(labels) or not (are_numbers or "".join(labels).isalpha())
    ):
        return None
    if set(labels) == set(PEGS[: len(labels)]):
        found.sort(key=itemgetter(1))
    piles = [[int(disk) for disk in re.findall(r"[1-9]\d{0,8}", text)] for *_, text in found]
    return piles if disks and sorted(chain(*piles)) == list(range(1, disks + 1)) else None


@lru_cache(maxsize=64)
def _frame(style: Style, pegs: int) -> re.Pattern[str]:
    pile, between, end = style
    pile = re.sub(r"\(\?P<\w+>", "(?:", pile)
    pattern = f"(?P<first> {pile} ) (?: {between} {pile} ){{{pegs - 1}}} {end}"
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


def steps_between(shown: list[Shown], start: Position) -> Iterator[Clause]:
    """A clause for each position that differs from the last, with the move that leads to it."""
    before = start
    for line, after, text in shown:
        moved = [disk for disk, peg in enumerate(after or ()) if peg != before[disk]]
        if after and len(moved) == 1:
            said = Said(str(moved[0] + 1), PEGS[before[moved[0]]], PEGS[after[moved[0]]])
            yield Clause(line, text, (Entry(said, "position"),))
        elif after != before:
            yield Clause(line, text, ())
        before = after or before
