"""Moves as the items of a list: in square brackets in a text, or handed over as one."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress, islice, repeat, takewhile
from operator import itemgetter
from statistics import mode
from typing import Any

from hanoi_service.reading.clauses import tidied
from hanoi_service.reading.entries import (
    EXAMPLES,
    MAX_MOVES,
    SAMPLE,
    Entry,
    Flaw,
    Run,
    Said,
    check_length,
    masked,
    quoted,
    remembered,
)
from hanoi_service.reading.finders import entries_in, objects_in
from hanoi_service.reading.runs import DOTS, disks_told
from hanoi_service.reading.scope import MAX_LINE
from hanoi_service.reading.words import verbose

_FIRST_ITEMS = 8  # which show whether a list holds moves
# A comment is short, and one with an ellipsis stands for moves. LaTeX ends its rows with \\.
_COMMENT = rf"(?: \# | // ) (?! .{{500}} ) (?! .{{0,200}} {DOTS} ) .* | \\\\ | \\right"
_GAP = rf"[\s,;&]*+ (?> (?: (?: {_COMMENT} ) [\s,;&]*+ )* )"
_ENCLOSED = r"""
    \[ [^\[\]]{0,200}+ \]  |  \( [^()\[\]]{0,200}+ \)
  | \{ (?> [^{}]{1,6000} | \{ [^{}]{0,999} \} ){0,20} \}
  | " [^"\n]{0,300}+ "  |  ' [^'\n]{0,300}+ '
"""
_BARE = r"""[^\s,\]`] [^,\[\]\n]{0,200}+ (?= [,\]] )  |  \# .{0,300}"""
# After an empty line, only what is enclosed goes on with the list. No item is an empty match.
_ITEM = verbose(
    rf""",? [ ]? \[ [0-9, ]{{5,20}}+ \]    # the usual item, which the next line would match slowly
    | {_GAP} (?: {_ENCLOSED} )
    | (?! [ ,]* \n [ ]* \n ) {_GAP} (?: {_BARE} | {DOTS} )
    |"""
)
_GAP_BEFORE = verbose(rf"\A {_GAP}")
# The first item, or the one after a broken one, could be a move.
_OPENING = verbose(
    rf"""\[ (?<! \\\[ ) (?= {_GAP} (?: (?: \[\] | [^\[\]\n,]{{0,20}} ) , {_GAP} )?
    (?: [\[({{] \s* [\w'"-] | ['"] [^'"\n]{{2,200}} ['"] \s* [,\]]
      | (?: [A-Z]{{2}} | [^\[\]\n,]{{1,40}} (?: > | → | \sto\s ) [^\[\]\n,]{{1,20}} ) \s* , ) )"""
)
_DOTS = verbose(DOTS)
_CLOSING = verbose(rf"{_GAP} \]")
_PILES = verbose(r"\[ (?: \s* \[ [\d, ]* \] ,? ){3,26} \s* \]")


def lists_in(text: str, pegs: int, at: int = 0) -> Iterator[tuple[Run, tuple[int, int]]]:
    """Each list that is mostly moves, with its span."""
    line, counted = 1, 0
    while opening := _OPENING.search(text, at):
        start, at = opening.span()
        first = list(map(_entry, islice(_items(text, at), _FIRST_ITEMS)))
        if not first or 2 * first.count(None) > len(first) or _shows_piles(text, start, pegs):
            continue
        line, counted = line + text.count("\n", counted, start), start
        items = _kept(_items(text, at))
        at += sum(map(len, items))
        lines = array("i", [line]) * len(items)
        if text.count("\n", start, at):
            lines = array("i", accumulate(map(str.count, items, repeat("\n")), initial=line))[1:]
        if closing := _CLOSING.match(text, at):
            at = closing.end()
        yield _ended(items, lines, bool(closing)), (start, at)


def given_list(values: Iterable[Any]) -> Run:
    items = _kept(map(as_text, values))
    return _run_of(items, array("i", [0]) * len(items))


def as_text(value: Any) -> str:
    """One of our own moves is told by its names, since it has further members."""
    if hasattr(value, "from_") and hasattr(value, "disk"):
        value = value.disk, value.from_, value.to
    try:
        text = value if isinstance(value, str) else _JSON.encode(value)
    except (AttributeError, RecursionError, TypeError, ValueError):
        return type(value).__name__
    return text if len(text) < MAX_LINE else "a very long item"


_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda array: array.tolist())


def _items(text: str, at: int) -> Iterator[str]:
    """Each with the gap before it."""
    return takewhile(bool, map(itemgetter(0), _ITEM.finditer(text, at)))


def _kept(items: Iterator[str]) -> list[str]:
    """Equal items become one string, so that a long list takes little memory."""
    kept = list(map(cache(str), islice(items, MAX_MOVES + 1)))
    check_length(len(kept))
    return kept


def _shows_piles(text: str, start: int, pegs: int) -> bool:
    """As many lists as pegs, which share no number."""
    piles = _PILES.match(text, start)
    if not piles or piles[0].count("[") != pegs + 1:
        return False
    disks = re.findall(r"\d+", piles[0])
    return len(set(disks)) == len(disks)


def _ended(items: list[str], lines: Sequence[int], is_closed: bool) -> Run:
    """A list ends at its first ellipsis. If it was cut off, its unfinished end is dropped."""
    if dots := next(filter(_DOTS.search, dict.fromkeys(items)), None):
        stop = items.index(dots)
        run = _run_of(items[:stop], lines[:stop])
        flaw = run.flaw if stop else Flaw(0, lines[0], "The list leaves out its first moves.")
        return run._replace(flaw=flaw, cut_short=True, sequel=_entry(items[-1]) and lines[-1])
    while not (is_closed or _entry(items[-1])):
        items.pop()
    return _run_of(items, lines[: len(items)])._replace(cut_short=not is_closed)


def _run_of(items: list[str], lines: Sequence[int]) -> Run:
    entry_of = cache(_entry)
    sample = list(filter(None, map(entry_of, items[:SAMPLE])))
    said_by, leading_numbers = disks_told(sample)
    form = mode([entry.form for entry in sample] or [None])

    @cache
    def said_in(item: str) -> Said | None:
        entry = entry_of(item)
        if entry and entry.form != form and entry.said.source.isdecimal():
            return None  # [2, 0] among triples has lost a number.
        return entry and said_by(entry)

    saids = list(map(said_in, items))
    run = Run(list(filter(None, saids)), lines, "list", form, leading_numbers=leading_numbers)
    if not (broken := len(items) - len(run.moves)):
        return run
    at = saids.index(None)
    cause = "is not written like the other moves" if _entry(items[at]) else "is not a move"
    detail = f"{quoted(_GAP_BEFORE.sub('', items[at]))} {cause}. Write each like {EXAMPLES}."
    flaw = Flaw(at, lines[at], detail)
    return run._replace(lines=array("i", compress(lines, saids)), flaw=flaw, broken=broken)


def _entry(item: str) -> Entry | None:
    shape, mask, number = masked(item)
    entry = _only_entry(shape)
    return entry and entry.unmasked(mask, number)


@remembered
def _only_entry(item: str) -> Entry | None:
    """An item is one move, though it may be said twice, as in "A to C: (A, C)"."""
    text = " ".join(tidied(_GAP_BEFORE.sub("", item)).split()).strip("\"'")
    entries = (objects_in(text) or entries_in(text)) if len(text) < MAX_LINE else []
    are_one = len({entry.said for entry in entries}) == 1
    return entries[0] if are_one and len({e.form for e in entries}) == len(entries) else None
