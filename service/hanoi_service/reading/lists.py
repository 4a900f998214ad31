"""Moves as the items of a list: in square brackets in a text, or handed over as one."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, pairwise, repeat
from typing import Any, NamedTuple

from hanoi_service.reading.lines import Sheet
from hanoi_service.reading.rows import Kind, Run
from hanoi_service.reading.scope import folded, search
from hanoi_service.turns import give_way

_DOTS = r"\.\.\.|…|\\[lcv]?dots"
_COMMENT = rf"(?:#|//)(?!.*(?:{_DOTS})).*|(?!{_DOTS})\\(?:\\|[a-z]+(?:\{{\w+\}})?)"
_GAP = rf"(?>[\s,;&]*(?:(?:{_COMMENT})[\s,;&]*)*)"
_ITEM = (
    r"\[[^\[\]]{0,200}\]|\([^()\[\]]{0,200}\)|\{(?>[^{}]{1,6000}|\{[^{}]{0,999}\}){0,20}\}"
    r"|\"[^\"\n]{0,300}\"|'[^'\n]{0,300}'|#.{0,300}"
    r"|(?<![:=] )(?<![:=])[^\s,\]`\"'][^,\[\]\n]{0,200}"
)
# After an empty line, only brackets or quotes go on with a list that was never closed.
_NEXT = rf"(?:(?![ ,]*\n *\n)|(?={_GAP}[\[({{\"'])){_GAP}"
_ITEMS = re.compile(rf"(?>{_NEXT}(?:{_ITEM})){{0,250}}")
_EACH = re.compile(rf"({_GAP}({_ITEM}))")
_OPENING = re.compile(
    rf"\[(?<!\\\[)(?={_GAP}(?:[^\[\]\n,]{{0,20}},{_GAP})?(?:[\[(](?!\s*[\[(])|\{{"
    r"|(?:[\"'][^\"'\n]{2,200}[\"']|[A-Z]{2}|[^\[\]\n,]{1,40}(?:>|→| to )[^\[\]\n,]{1,20})\s*,))"
)
# A move that is written like the list's own, and next to it, belongs to it.
_CLOSING = re.compile(
    rf"{_GAP}\](?P<stray>(?:[ ,]*\n?[ ,]*[\[(]\w+(?:, ?\w+){{1,2}}[\])]){{1,9}}\]?(?= *(?:\n|$)))?"
)
_CODE = re.compile(r"(?:return|\+) *\[|\[[\[(](?:\w+, *)?[a-z]\w*, *[a-z]\w*[\])]\]")


_JSON = json.JSONEncoder(ensure_ascii=False, default=int)


class Found(NamedTuple):
    run: Run
    start: int
    stop: int


def last_list(text: str, pegs: int, peg_names: tuple[str, ...]) -> Found | None:
    lists: deque[list[int]] = deque(maxlen=2000)
    at = 0
    while opening := search(_OPENING, text, at):
        lists.append([opening.end(), *_stops(text, opening.end())])
        at = lists[-1][-1]
    for stops in reversed(lists):
        give_way()
        start, closing = stops[0] - 1, _CLOSING.match(text, stops[-1])
        head = text[start : min(stops[-1] + 1, start + 9999)]
        if (
            _shows_stacks(head, pegs)
            or _CODE.search(text[max(start - 8, 0) : start + 1])
            or _CODE.match(head)
        ):
            continue
        spans = list(pairwise(stops))
        if closing and closing["stray"]:
            spans.append(closing.span("stray"))
        if run := _run(_sheet(text, spans, Sheet(pegs, peg_names, True)), bool(closing)):
            return Found(run, start, closing.end() if closing else stops[-1])
    return None


def _stops(text: str, at: int) -> Iterator[int]:
    while (items := _ITEMS.match(text, at)) and items.end() > at:
        give_way()
        yield (at := items.end())


def _shows_stacks(text: str, pegs: int) -> bool:
    piles = [
        re.findall(r"\w+", pile) for pile in re.findall(r"\[([^\[\]]*)\]", text[:4000])[: pegs + 1]
    ]
    disks = [disk for pile in piles for disk in pile]
    return len(piles) == pegs and (
        len(set(disks)) == len(disks) or (min(map(len, piles)) < 2 and "0" not in disks)
    )


def _sheet(text: str, spans: list[tuple[int, int]], sheet: Sheet) -> Sheet:
    line = text.count("\n", 0, spans[0][0]) + 1 if spans else 0
    for start, stop in spans:
        give_way()
        wholes, items = zip(*_EACH.findall(text, start, stop), strict=True)
        if text.find("\n", start, stop) < 0:
            sheet.add(items, [line] * len(items))
            continue
        _, *lines = accumulate(map(str.count, wholes, repeat("\n")), initial=line)
        sheet.add([item.replace("\n", " ") for item in items], lines)
        line = lines[-1]
    return sheet


def _run(sheet: Sheet, is_closed: bool) -> Run | None:
    """A list ends at its first ellipsis. If it was cut off, its unfinished end is dropped."""
    run = Run(sheet.rows, sheet.lines, "list")
    others = [row for row in run.distinct if row.style.kind is not Kind.MOVE]
    stop, sequel = len(run.rows), None
    if dots := next((row for row in others if re.search(_DOTS, row.quote)), None):
        stop = run.rows.index(dots)
        sequel = run.lines[-1] if run.rows[-1].style.kind is Kind.MOVE else None
    while not (is_closed or dots) and stop and run.rows[stop - 1].style.kind is not Kind.MOVE:
        stop -= 1
    if dots or not is_closed:
        run = run.part(0, stop)
        run.cut_short, run.sequel = True, sequel
    head = run.rows[:20]
    return run if 0 < len(head) <= 2 * sum(row.style.kind is Kind.MOVE for row in head) else None


def given_list(items: Iterable[Any], pegs: int, peg_names: tuple[str, ...]) -> Run:
    sheet, texts = Sheet(pegs, peg_names, True), map(_as_text, items)
    while batch := list(islice(texts, 500)):
        sheet.add(batch, [0] * len(batch))
        give_way()
    return Run(sheet.rows, sheet.lines, "list")


def _as_text(item: Any) -> str:
    if hasattr(item, "tolist"):  # NumPy's and PyTorch's arrays
        item = item.tolist()
    try:
        text = item if isinstance(item, str) else _JSON.encode(item)
    except (RecursionError, ValueError, TypeError):
        return type(item).__name__
    return folded(text).replace("\n", " ") if len(text) < 8000 else f"{text[:20]!r} and much more"
