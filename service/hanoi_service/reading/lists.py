"""Moves as the items of a list: in square brackets in a text, or handed over as one."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, islice, repeat, takewhile
from operator import itemgetter
from statistics import mode
from typing import Any

from hanoi_service.reading import scope
from hanoi_service.reading.clauses import tidied
from hanoi_service.reading.entries import EXAMPLES, Entry, Flaw, Run, check_length, quoted
from hanoi_service.reading.finders import TUPLES, entries_in, objects_in
from hanoi_service.reading.memory import remembered
from hanoi_service.reading.runs import DOTS, disks_told
from hanoi_service.reading.words import verbose

_BATCH = 1024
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
_BEFORE_ITEM = verbose(_GAP)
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
        if not _opens_moves(opening, pegs):
            continue
        line, counted = line + text.count("\n", counted, start), start
        items, lines = list[str](), array("i")
        for batch in _batches(_items(text, at)):
            items += batch
            at += len(written := "".join(batch))
            lines += _lines_of(batch, lines[-1] if lines else line, "\n" in written)
        closing = _CLOSING.match(text, at)
        at = closing.end() if closing else at
        yield _ended(items, lines, bool(closing)), (start, at)


def opens_list(text: str, pegs: int, at: int) -> bool:
    opening = _OPENING.match(text, at, at + scope.MAX_LINE)
    return opening is not None and _opens_moves(opening, pegs)


def _opens_moves(opening: re.Match[str], pegs: int) -> bool:
    text, (start, at) = opening.string, opening.span()
    first = [_entry(item) for item in islice(_items(text, at), _FIRST_ITEMS)]
    are_mostly_moves = 2 * sum(map(bool, first)) >= max(len(first), 1)
    return are_mostly_moves and not _shows_piles(text, start, pegs)


def given_list(values: Iterable[Any]) -> Run:
    items = [item for batch in _batches(map(as_text, values)) for item in batch]
    return _run_of(items, array("i", [0]) * len(items))


def is_one_move(value: Any) -> bool:
    """As the service hands it out: an object, or its members by name."""
    return hasattr(value, "from_") or (isinstance(value, Mapping) and {"from", "to"} <= set(value))


def as_text(value: Any) -> str:
    """One of our own moves is told by its names, since it has further members."""
    if hasattr(value, "from_") and hasattr(value, "disk"):
        value = value.disk, value.from_, value.to
    try:
        text = value if isinstance(value, str) else _JSON.encode(value)
    except (AttributeError, RecursionError, TypeError, ValueError):
        return type(value).__name__
    return text if len(text) < scope.MAX_LINE else "a very long item"


_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda array: array.tolist())


def _items(text: str, at: int) -> Iterator[str]:
    """Each with the gap before it."""
    return takewhile(bool, map(itemgetter(0), _ITEM.finditer(text, at)))


def _lines_of(items: list[str], first: int, has_breaks: bool) -> "array[int]":
    if not has_breaks:
        return array("i", [first]) * len(items)
    return array("i", accumulate(map(str.count, items, repeat("\n")), initial=first))[1:]


def _batches(items: Iterator[str]) -> Iterator[list[str]]:
    """Equal items become one string, so that a long list takes little memory."""
    seen: dict[str, str] = {}
    count = 0
    while batch := list(islice(items, _BATCH)):
        check_length(count := count + len(batch))
        yield list(map(seen.setdefault, batch, batch))


def _shows_piles(text: str, start: int, pegs: int) -> bool:
    """As many lists as pegs, which share no number or are too short for moves."""
    whole = _PILES.match(text, start, start + scope.MAX_LINE)
    piles = [re.findall(r"\d+", pile) for pile in whole[0].split("]")[:-2]] if whole else []
    disks = [disk for pile in piles for disk in pile]
    are_short = "0" not in disks and any(len(pile) < 2 for pile in piles)
    return len(piles) == pegs and (are_short or len(set(disks)) == len(disks))


def _ended(items: list[str], lines: Sequence[int], is_closed: bool) -> Run:
    """A list ends at its first ellipsis. If it was cut off, its unfinished end is dropped."""
    distinct = dict.fromkeys(items)
    dots = next((item for item in distinct if _DOTS.search(item)), None)
    stop = items.index(dots) if dots else len(items)
    while not (is_closed or dots) and stop and not _entry(items[stop - 1]):
        stop -= 1
    sequel = lines[-1] if dots and _entry(items[-1]) else None
    run = _run_of(items[:stop], lines[:stop]) if stop < len(items) else _run_of(items, lines)
    if dots and not stop:
        run = run._replace(flaw=Flaw(0, lines[0], "The list leaves out its first moves."))
    return run._replace(cut_short=bool(dots) or not is_closed, sequel=sequel)


def _run_of(items: list[str], lines: Sequence[int]) -> Run:
    entries = {item: _entry(item) for item in dict.fromkeys(items)}
    sample = [entry for item in items[:_BATCH] if (entry := entries[item])]
    said_by, leading_numbers = disks_told(sample)
    usual = mode([entry.form for entry in sample if _is_numbers(entry)] or [""])
    saids = {
        item: said
        for item, entry in entries.items()
        if entry and (said := said_by(entry)) and (entry.form == usual or not _is_numbers(entry))
    }  # [2, 0] among triples has lost a number.
    form = sample[len(sample) // 2].form if sample else None
    run = Run(layout="list", form=form, leading_numbers=leading_numbers)
    if (odd := next((item for item in entries if item not in saids), None)) is not None:
        cause = "is not written like the other moves" if entries[odd] else "is not a move"
        detail = f"{quoted(_bare(odd))} {cause}. Write each like {EXAMPLES}."
        are_moves = list(map(saids.__contains__, items))
        at = are_moves.index(False)
        run = run._replace(flaw=Flaw(at, lines[at], detail), broken=are_moves.count(False))
        items = list(compress(items, are_moves))
        lines = array("i", compress(lines, are_moves))
    return run._replace(moves=list(map(saids.__getitem__, items)), lines=lines)


def _is_numbers(entry: Entry) -> bool:
    return entry.form.endswith(TUPLES) and entry.said.source.isdecimal()


@remembered()
def _entry(item: str) -> Entry | None:
    """An item is one move, though it may be said twice, as in "A to C: (A, C)"."""
    text = " ".join(tidied(_bare(item)).split()).strip("\"'")
    entries = objects_in(text) or entries_in(text)
    are_one = len({entry.said for entry in entries}) == 1
    return entries[0] if are_one and len({e.form for e in entries}) == len(entries) else None


def _bare(item: str) -> str:
    gap = _BEFORE_ITEM.match(item)
    return item[gap.end() if gap else 0 :]
