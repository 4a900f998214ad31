"""Moves as the items of a list: in square brackets in a text, or handed over as one."""

import json
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, islice, pairwise, repeat
from typing import Any

from hanoi_service.reading.lines import Sheet
from hanoi_service.reading.rows import MOVE, Run, Span
from hanoi_service.reading.scope import folded, search
from hanoi_service.yielding import give_way

_DOTS = r"\.\.\.|…|\\[lcv]?dots"
_COMMENT = rf"(?:#|//)(?!.{{0,200}}(?:{_DOTS})).*|(?!{_DOTS})\\(?:\\|[a-z]+(?:\{{\w+\}})?)"
_GAP = rf"(?>[\s,;&]*(?:(?:{_COMMENT})[\s,;&]*)*)"
_ITEM = (
    r"\[[^\[\]]{0,200}\]|\([^()\[\]]{0,200}\)|\{(?>[^{}]{1,6000}|\{[^{}]{0,999}\}){0,20}\}"
    r"|\"[^\"\n]{0,300}\"|'[^'\n]{0,300}'|#.{0,300}"
    r"|(?<![:=] )(?<![:=])[^\s,\]`\"'][^,\[\]\n]{0,200}"
)
# After an empty line, only brackets or quotes go on with a list that was never closed.
_ITEMS = re.compile(rf"(?>(?:(?![ ,]*\n *\n)|(?={_GAP}[\[({{\"'])){_GAP}(?:{_ITEM})){{1,250}}")
_EACH = re.compile(rf"({_GAP}({_ITEM}))")
_OPENING = re.compile(
    rf"\[(?<!\\\[)(?={_GAP}(?:[^\[\]\n,]{{0,20}},{_GAP})?(?:[\[(](?!\s*[\[(])|\{{"
    r"|(?:[\"'][^\"'\n]{2,200}[\"']|[A-Z]{2}|[^\[\]\n,]{1,40}(?:>|→| to )[^\[\]\n,]{1,20})\s*,))"
)
# A move that is written like the list's own, and next to it, belongs to it.
_STRAY = r"(?:[ ,]*\n?[ ,]*[\[({][\w'\"]+(?:, ?[\w'\"]+){1,3}[\])}]){1,9}"
_CLOSING = re.compile(rf"{_GAP}\](?:({_STRAY})\]?(?= *(?:\n|$)))?")
_CODE = re.compile(r"(?<=return )\[|(?<=\+ )\[|\[[\[(](?:\w+, *)?[a-z]\w*, *[a-z]\w*[\])]\]")
_EXCERPT = re.compile(r"(?i)\blast (?:\w+ )?moves\W*$")
_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda array: array.tolist())


def last_list(text: str, pegs: int, peg_names: tuple[str, ...]) -> tuple[Run, Span] | None:
    lists: deque[list[int]] = deque(maxlen=999)  # where each batch of each list's items ends
    while opening := search(_OPENING, text, lists[-1][-1] if lists else 0):
        lists.append(stops := [opening.end()])
        while items := _ITEMS.match(text, stops[-1]):
            stops.append(items.end())
            give_way()
    line, counted = text.count("\n") + 1, len(text)
    for stops in reversed(lists):
        start, closing = stops[0] - 1, _CLOSING.match(text, stops[-1])
        line, counted = line - text.count("\n", start, counted), start
        head, intro = text[start : min(stops[-1], start + 4000)], text[max(start - 40, 0) : start]
        if _CODE.match(text, start) or _EXCERPT.search(intro) or _shows_stacks(head, pegs):
            continue
        batches = [*pairwise(stops), *([closing.span(1)] if closing and closing[1] else [])]
        run = _ended(_items(text, batches, line, Sheet(pegs, peg_names, True)), bool(closing))
        if 0 < len(run.rows[:20]) <= 2 * sum(row.kind == MOVE for row in run.rows[:20]):
            return run, (start, closing.end() if closing else stops[-1])
    return None


def _shows_stacks(text: str, pegs: int) -> bool:
    give_way()
    piles = [re.findall(r"\w+", pile) for pile in re.findall(r"\[([^\[\]]*)\]", text)[:27]]
    disks = [disk for pile in piles for disk in pile]
    are_short = any(len(pile) < 2 for pile in piles) and "0" not in disks
    return len(piles) == pegs and (are_short or len(set(disks)) == len(disks))


def _items(text: str, batches: list[Span], line: int, sheet: Sheet) -> Run:
    for batch in batches:
        give_way()
        wholes, items = zip(*_EACH.findall(text, *batch), strict=True)
        *lines, line = accumulate(map(str.count, wholes, repeat("\n")), initial=line)
        sheet.add([item.replace("\n", " ") for item in items], [*lines[1:], line])
    return sheet.run


def _ended(run: Run, is_closed: bool) -> Run:
    """A list ends at its first ellipsis. If it was cut off, its unfinished end is dropped."""
    run.layout, stop = "list", len(run.rows)
    if dots := next((row for row in run.distinct if re.search(_DOTS, row.quote)), None):
        sequel = run.lines[-1] if run.rows[-1].kind == MOVE else None
        return replace(run.part(0, run.rows.index(dots)), cut_short=True, sequel=sequel)
    while not is_closed and stop and run.rows[stop - 1].kind != MOVE:
        stop -= 1
    return run if is_closed else replace(run.part(0, stop), cut_short=True)


def given_list(items: Iterable[Any], pegs: int, peg_names: tuple[str, ...]) -> Run:
    sheet, texts = Sheet(pegs, peg_names, True), map(as_text, items)
    while batch := list(islice(texts, 500)):
        sheet.add(batch, [0] * len(batch))
        give_way()
    return replace(sheet.run, layout="list")


def as_text(item: Any) -> str:
    try:
        text = item if isinstance(item, str) else _JSON.encode(item)
    except (AttributeError, RecursionError, TypeError, ValueError):
        return type(item).__name__
    return folded(text).replace("\n", " ") if len(text) < 8000 else "a very long item"
