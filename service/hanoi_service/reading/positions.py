"""The positions that a text shows. They are taken out before any move is sought."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.reading.entries import ENOUGH, Clause, Entry, Said, Unread, remembered
from hanoi_service.reading.scope import without
from hanoi_service.reading.words import verbose
from hanoi_service.writing.names import PEGS


class Style(NamedTuple):
    """The patterns of one way to write a position."""

    pile: re.Pattern[str]
    between: str
    end: str = ""


_LABELLED = r"""
    \b (?= \w [\w ]{0,16}+ ['"\]]? \s? [:=\[(] )
    (?<!to\s) (?P<word> [^\W\d]{3,9} [ _\[]? )??
    (?P<label> (?<![A-Z]) [A-Z] | \d | \b [a-z] | \b (?i: left | middle | right ) ) ['"\]]?
    (?: \s? [:=] [ ]* [\[(]? | \s? [\[(] )
    (?P<disks> [\d ,]*+ ) (?! → | [.:] \s? \w ) (?: empty | - (?!\s\w) )? [\])]?"""
_BRACKETED = r"(?P<word>) (?P<label>) \[ (?P<disks> [\d ,']*+ ) \]"
_CELL = r"(?P<word>) (?P<label>) \| (?P<disks> [\d ,—–-]*+ | \s? empty \s? ) (?=\|)"
_CSV_CELL = r"(?P<word>) (?P<label>) , (?P<disks> [\d ]*+ )"
_PLAIN_STYLES = (
    Style(verbose(_LABELLED), r"""[\s,;|'"-]{0,20}+"""),
    Style(verbose(_BRACKETED), r"[\s,|]{0,20}+"),
)
_TABLE_STYLES = Style(verbose(_CELL), "", r"(?= \| [ ]* $ )"), Style(verbose(_CSV_CELL), "", "$")
_MAX_SHOWN = 2**16
_CHARACTERS_PER_TRY = 7  # No position is shorter, so more tries would find only junk.
_GOAL = re.compile(r"(?i)goal[^\n]{0,20}\s*\W*$")
_GOAL_WIDTH = 40  # characters
# The text, the peg of each disk, and whether each pile is in order.
_Found: TypeAlias = tuple[re.Match[str], Position, bool]


class Shown(NamedTuple):
    line: int
    position: Position | None  # None if it is no position of this puzzle
    text: str
    pegs: Position = b""  # where its disks are, even if a larger one lies on a smaller


def take_positions(text: str, puzzle: RawPuzzle, order: str) -> tuple[list[Shown], str]:
    """The positions but for a goal, and the text without them."""
    shown: list[Shown] = []

    def take(found: Iterable[_Found]) -> str:
        line, at, spans = 1, 0, []
        for match, pegs, is_stacked in found:
            line, at = line + text.count("\n", at, match.start()), match.start()
            spans.append(match.span())
            if not _GOAL.search(text, at - _GOAL_WIDTH, at):
                shown.append(Shown(line, pegs if is_stacked else None, match[0], pegs))
            if len(spans) > _MAX_SHOWN:
                raise Unread("unreadable", "The answer shows too many positions. Leave them out.")
        return without(text, spans)

    for style in _PLAIN_STYLES + _TABLE_STYLES:
        text = take(_stacks(text, puzzle, style))
    for style in _PLAIN_STYLES:
        text = take(_damaged(text, puzzle.pegs, style))
    text = take(_strings(text, puzzle, order))
    return sorted(shown, key=attrgetter("line")), text


def _strings(text: str, puzzle: RawPuzzle, order: str) -> Iterator[_Found]:
    """Such as CAA. Two letters alone are a move."""
    before = r"\b" if puzzle.disks > 2 else '(?<="pos":")'
    string = re.compile(rf"{before}[A-{PEGS[puzzle.pegs - 1]}]{{{puzzle.disks or 1}}}\b")
    way = -1 if order == "largest-first" else 1
    for found in string.finditer(text):
        yield found, bytes(map(PEGS.index, found[0][::way])), True


def _stacks(text: str, puzzle: RawPuzzle, style: Style) -> list[_Found]:
    """Piles that hold each disk exactly once. All of a text's piles keep one order."""
    found: list[_Found] = []
    at, orders, has_empty = 0, {True, False}, False
    frame = _frame(style, puzzle.pegs)
    tries = ENOUGH + len(text) // _CHARACTERS_PER_TRY
    while len(found) <= _MAX_SHOWN and (tries := tries - 1) and (match := frame.search(text, at)):
        if not (piles := _piles(match[0], style, puzzle.disks)):
            at = match.end("first")
            continue
        kept = {way for way in orders if all(pile == sorted(pile, reverse=way) for pile in piles)}
        pegs = {disk: peg for peg, pile in enumerate(piles) for disk in pile}
        found.append((match, bytes(pegs[disk] for disk in sorted(pegs)), bool(kept)))
        at, orders, has_empty = match.end(), kept or orders, has_empty or [] in piles
    # Without one empty pile, the cells "1 | 2 | 3" are more likely a move.
    return found if has_empty or style in _PLAIN_STYLES else []


def _damaged(text: str, pegs: int, style: Style) -> Iterator[_Found]:
    """Piles that have lost or doubled a disk are still no moves, if one is empty or lettered."""
    for frame in _frame(style, pegs).finditer(text):
        letters = {label for _, label, _ in style.pile.findall(frame[0]) if label.isalpha()}
        if len(letters) == pegs or "[]" in frame[0]:
            yield frame, b"", False


@remembered
def _piles(frame: str, style: Style, disks: int) -> list[list[int]] | None:
    """The disks on each peg, if none is missing or doubled. Zeros are padding."""
    found = style.pile.findall(frame + "|")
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
    _, between, end = style
    pile = re.sub(r"\(\?P<\w+>", "(?:", style.pile.pattern)
    pattern = f"(?P<first> {pile} ) (?: {between} {pile} ){{{pegs - 1}}} {end}"
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


def steps_between(shown: list[Shown], before: Position) -> Iterator[Clause]:
    """A clause for each position that differs from the last, with the move that leads to it.

    They end at a pile that is out of order: play will tell whether that move put it so.
    """
    for line, position, text, after in shown:
        moved = [disk for disk, peg in enumerate(after) if peg != before[disk]]
        if len(moved) == 1:
            [disk] = moved
            said = Said(str(disk + 1), PEGS[before[disk]], PEGS[after[disk]])
            yield Clause(line, text, [Entry(said, "position")])
        if len(moved) > 1 or not position:
            yield Clause(line, text)
        if after and not position:
            return
        before = after or before
