"""Gathering rows into runs of one form, and accounting for every line inside a run."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from hanoi_service.reading.rows import Kind, Row, Run, Style
from hanoi_service.turns import give_way

MAX_RUNS = 200

_BATCH = 2048
# "Move 2 disks, move disk 3, move 2 disks" is an outline, unless it stands among moves.
_OUTLINE = re.compile(r"(?<!M)P[TD?]{0,4}(M)(?=[TD?]{0,4}P)|P[TD?]{0,4}(M)(?=[TD?]{0,4}P(?!M))")
_FOR_DISKS = re.compile(
    r"(?i)(?!.*\b(?:move|moving|top)\b).*?\b(?:(\d{1,4})[- ]dis[ck]s?|n ?= ?(\d{1,4}))\b"
)
_PHASE = re.compile(r"(?i)\W*(?:phase|part|stage|step)\b")


def runs_in(rows: list[Row], lines: Sequence[int]) -> list[Run]:
    """The candidates of the last section that has any. Mere mentions lose to runs."""
    gatherer = _Gatherer(rows, lines)
    for start, stop in _stretches(rows, gatherer.kinds):
        gatherer.add(start, stop)
        if len(gatherer.drafts) > MAX_RUNS:
            return [draft.finish() for draft in gatherer.drafts]
    gatherer.leave(len(rows))
    drafts = [draft for draft in gatherer.drafts if not draft.is_excerpt]
    runs = [(draft.section, run) for draft in drafts if (run := draft.finish()).rows]
    runs = [each for each in runs if not is_mention(each[1])] or [
        each for each in runs if each[1].rows[0].style.form != "pair"
    ]
    return [
        part for section, run in runs if section == runs[-1][0] for part in _apart_from_recap(run)
    ]


def _stretches(rows: list[Row], kinds: str) -> Iterator[tuple[int, int]]:
    """Moves in a row that are written alike, with a step number 1 only at the start."""
    outline = (
        {step.start(step.lastindex or 0) for step in _OUTLINE.finditer(kinds)}
        if "P" in kinds
        else ()
    )
    for at in range(0, len(rows), _BATCH):
        for _, group in groupby(rows[at : at + _BATCH], attrgetter("stretch")):
            start, at = at, at + len(list(group))
            if kinds[start] == Kind.MOVE and start not in outline:
                yield start, at
        give_way()


class _Draft:
    """A run while it is gathered. It holds even the rows that may yet be excused."""

    def __init__(self, section: int, is_excerpt: bool) -> None:
        self.section, self.is_excerpt = section, is_excerpt
        self.lines = array("i")
        self.run = Run([], self.lines)
        self.last = -1  # where its last move is among all rows
        self.breaks: set[int] = set()

    def take(self, rows: Sequence[Row], lines: Sequence[int]) -> None:
        self.run.rows += rows
        self.lines.extend(lines)

    def finish(self) -> Run:
        run = self.run
        styles = {row.style for row in run.distinct}
        run.layout = "table" if any(style.form == "table" for style in styles) else "lines"
        run.cuts = sorted(self.breaks)
        if all(style.kind is Kind.MOVE and not style.is_loose for style in styles):
            return run
        junk = sum(row.style.kind is Kind.JUNK and not row.style.label for row in run.rows)
        if (
            junk > 1 and 2 * junk >= len(run.rows) - 1
        ):  # a program says such a thing after each move
            run = run.without(
                {at for at, row in enumerate(run.rows) if row.style.kind is Kind.JUNK}
            )
        return run.without(mentions, keeps_whole=True) if (mentions := _mentions(run)) else run


def _mentions(run: Run) -> set[int]:
    """Moves in prose do not count between numbered steps, nor apart from the run at its ends."""
    rows, lines = run.rows, run.lines
    loose = {at for at, row in enumerate(rows) if row.style.is_loose and not row.style.label}
    if 2 * len(loose) > len(rows) or not loose:
        return set()
    firm = [at for at in range(len(rows)) if at not in loose]
    if (
        rows[firm[0]].style.label
        and rows[firm[-1]].style.label
        and lines[firm[0]] < lines[firm[-1]]
    ):
        return loose
    first, last = firm[0], firm[-1]
    spacing = max(lines[min(first + 1, last)] - lines[first], 1)
    while (
        first
        and _belongs(rows[first - 1], rows[first])
        and lines[first] - lines[first - 1] <= spacing
    ):
        first -= 1
    while (
        last + 1 < len(rows)
        and _belongs(rows[last + 1], rows[last])
        and lines[last + 1] - lines[last] <= spacing + 1
    ):
        last += 1
    return {*range(first), *range(last + 1, len(rows))}


def _belongs(row: Row, neighbour: Row) -> bool:
    return (
        not row.style.is_hedged
        and _family(row.style) == _family(neighbour.style)
        and bool(row.disk or row.lead) >= bool(neighbour.disk or neighbour.lead)
    )


def is_mention(run: Run) -> bool:
    head = run.rows[:99]
    moves = [row.style for row in head if row.style.kind is Kind.MOVE]
    if len(moves) < 3 and 2 * len(moves) < len(head):  # one step of an explanation
        return True
    if len(set(run.lines[:99])) < 3:
        return 2 * sum(style.is_loose for style in moves) > len(moves)
    return 2 * sum(style.is_hedged and not style.label for style in moves) > len(moves)


def _apart_from_recap(run: Run) -> list[Run]:
    """A run that says all its moves again, after a break, is two candidates."""
    rows = run.rows
    for cut in run.cuts[:99]:
        if len(rows) % cut == 0 and (cut > 1 or len(rows) == 2):
            for at in range(cut, len(rows)):
                give_way()
                if not _says_the_same(rows[at - cut], rows[at]):
                    break
            else:
                return [run.part(0, cut), run.part(len(rows) - cut, len(rows))]
    return [run]


def _says_the_same(one: Row, other: Row) -> bool:
    pairs = ((one.source, other.source), (one.disk, other.disk), (one.lead, other.lead))
    return one.target == other.target != "" and all(
        a == b or not (a and b) or a.isdigit() != b.isdigit() for a, b in pairs
    )


class _Gatherer:
    def __init__(self, rows: list[Row], lines: Sequence[int]) -> None:
        self.rows, self.lines = rows, lines
        self.kinds = ""
        for at in range(0, len(rows), 2**16):
            self.kinds += "".join(map(attrgetter("kind"), rows[at : at + 2**16]))
            give_way()
        self.drafts: list[_Draft] = []
        self._open: dict[str, _Draft] = {}  # by family, since two forms may be interleaved
        self._current: _Draft | None = None
        self._section = 0
        self._has_plans = self.kinds.find(Kind.PLAN) != self.kinds.rfind(Kind.PLAN)

    def add(self, start: int, stop: int) -> None:
        row, current = self.rows[start], self._current
        gap = range(current.last + 1 if current else 0, start)
        kinds = self.kinds[gap.start : start]
        if (
            row.style.form != "table"
            and _family(row.style) == "tuple"
            and self._is_drawn(start, stop)
        ):
            return
        draft = self._open.get(_family(row.style))
        if current and _counts_on(self.rows[current.last], row) and Kind.ELLIPSIS not in kinds:
            draft = current
        elif Kind.FRESH in kinds or self._is_new_block(start):
            self._open.clear()
            self._section += 1
            draft = None
        elif Kind.ELLIPSIS in kinds or (draft and self._starts_again(draft, gap, row)):
            draft = None
        if draft and draft is current:
            self._go_on(draft, gap, row)
        else:
            self.leave(start)
            draft = self._enter(draft, gap, row)
        draft.take(self.rows[start:stop], self.lines[start:stop])
        draft.last, self._current, self._open[_family(row.style)] = stop - 1, draft, draft

    def _is_drawn(self, start: int, stop: int) -> bool:
        """`[3, 2]` above `[]` is a pile, where the moves are written another way."""
        current, is_numbers = self._current, self.rows[start].source.isdigit()
        is_other = current and _family(self.rows[current.last].style) != "tuple"
        return bool(
            is_other
            and is_numbers
            and stop - start < 3
            and Kind.DRAWING in self.kinds[start - 1 : stop + 1]
            and not self.rows[start].disk
        )

    def _is_new_block(self, start: int) -> bool:
        return (
            start > 1
            and self.rows[start - 1].style.form == "header"
            and "```" in self.rows[start - 2].quote
        )

    def _starts_again(self, draft: _Draft, gap: range, row: Row) -> bool:
        """Numbering that returns to 1 ends a run, unless it numbers the moves of the next phase."""
        above = self.rows[gap.start : gap.stop]
        if draft.is_excerpt and (row.step == "1" or (above and not row.step)):
            return True
        if above and draft.run.for_disks and (self._titled(gap) or 0) > draft.run.for_disks:
            return True
        last = self.rows[draft.last]
        returns = row.step in ("0", "1") or (
            row.style.label and any(other.step == "1" for other in above)
        )
        is_phase = any(other.kind is Kind.PLAN or _PHASE.match(other.quote) for other in above[-2:])
        is_first = (
            not above
            and last.style.label == row.style.label
            and (last.step in ("1", "2") or last.step != str(len(draft.run.rows)))
        )
        is_under_heading = last.style.is_heading and last.style.label != row.style.label
        return (
            bool(returns) and not (is_phase or is_first or is_under_heading) and (last.step != "0")
        )

    def _titled(self, gap: range) -> int | None:
        """How many disks the nearest title above speaks of, as in "For 2 disks"."""
        quotes = (self.rows[at].quote for at in gap[:-7:-1] if self.kinds[at] != Kind.PLAN)
        title = next(filter(None, map(_FOR_DISKS.match, quotes)), None)
        return title and int(title[1] or title[2])

    def _go_on(self, draft: _Draft, gap: range, row: Row) -> None:
        """Between two moves of a run, a line is plainly no move or it is an unreadable one."""
        last, run = self.rows[draft.last], draft.run
        is_numbered = bool(row.style.label) and row.style.label.strip() == last.style.label.strip()
        if _is_echo(last, row) and len(gap) < 3:
            del run.rows[-1], draft.lines[-1]
        for at in gap:
            other = self.rows[at]
            is_step = is_numbered and other.style.label == row.style.label
            is_plain = (
                other.style.is_heading
                or other.style.is_nested
                or (other.style.label and row.style.is_nested)
            )
            is_junk = other.kind is Kind.JUNK or (other.kind is Kind.PLAN and not self._has_plans)
            if is_step or _is_damaged(other, row) or (is_junk and not is_numbered and not is_plain):
                draft.take([other], [self.lines[at]])
            give_way()
        has_talk = self.kinds[gap.start : gap.stop].strip(Kind.DRAWING)
        if run.rows and not _counts_on(last, row) and (has_talk or _manner(last) != _manner(row)):
            draft.breaks.add(len(run.rows))

    def _enter(self, draft: _Draft | None, gap: range, row: Row) -> _Draft:
        if draft:
            draft.breaks.add(len(draft.run.rows))
            return draft
        after_dots = self.kinds[gap.start : gap.stop].rpartition(Kind.ELLIPSIS)
        is_excerpt = (
            bool(after_dots[1])
            and row.step != "1"
            and (bool(row.step) or not after_dots[2])
            and Kind.FRESH not in after_dots[2]
        )
        if is_excerpt and self._current:
            self._current.run.sequel = self.lines[gap.stop]
        draft = _Draft(self._section, is_excerpt)
        self.drafts.append(draft)
        draft.run.for_disks = self._titled(gap)
        for at in reversed(self._strays(gap[::-1], row, -1)):
            draft.take([self.rows[at]], [self.lines[at]])
        return draft

    def leave(self, stop: int) -> None:
        if current := self._current:
            gap = range(current.last + 1, stop)
            dots = self.kinds.find(Kind.ELLIPSIS, gap.start, stop)
            current.run.cut_short |= 0 <= dots < gap.start + 3
            for at in self._strays(
                gap if dots < 0 else range(gap.start, dots), self.rows[current.last], 1
            ):
                current.take([self.rows[at]], [self.lines[at]])

    def _strays(self, outward: range, end: Row, way: int) -> list[int]:
        """At an end of a run: what looks like a move next to it, and its next numbered step."""
        found, is_near = [], True
        for at in outward[:50]:
            other = self.rows[at]
            earlier, later = (end, other)[::way]
            is_sibling = (
                earlier.style.label
                and later.style.label
                and (end.style.label == other.style.label or other.kind is Kind.PLAN)
            )
            is_step = (
                is_sibling
                and later.step not in ("0", "1")
                and (is_near or _counts_on(earlier, later))
            )
            if (is_step and not _STATUS.search(other.quote)) or (
                is_near and _is_damaged(other, end)
            ):
                found.append(at)
            elif other.kind is not Kind.DRAWING:
                is_near = False
        return found


_STATUS = re.compile(
    r"(?i)^(?!.*\bmov(?:e|ing)\b).*\b(?:start|initial|done|solved|complete|are now|is now)"
)


def _family(style: Style) -> str:
    return (
        "tuple"
        if style.form.rpartition("-")[2] in ("pair", "triple", "row", "table")
        else style.form
    )


def _is_damaged(row: Row, neighbour: Row) -> bool:
    return row.kind is Kind.BROKEN and (not row.style.form or _family(neighbour.style) == "tuple")


def _manner(row: Row) -> tuple[object, ...]:
    return row.style.label.strip(), row.style.is_loose, row.style.is_heading


def _counts_on(last: Row, row: Row) -> bool:
    same_kind = last.style.label and last.style.label == row.style.label
    return bool(same_kind) and (
        not last.step
        or not row.step
        or (last.step.isdecimal() and row.step.isdecimal() and int(last.step) + 1 == int(row.step))
    )


def _is_echo(last: Row, row: Row) -> bool:
    """A heading or a sentence announces a move, or a note under it says it again."""
    announces = (last.style.is_heading and last.style.label != row.style.label) or (
        last.style.is_hedged and not row.style.is_hedged
    )
    restates = (
        (row.style.is_nested or row.style.is_hedged) and last.style.label and not row.style.label
    )
    return bool(announces or restates) and _says_the_same(last, row)
