"""Gathering rows into runs of one form, and accounting for every line inside a run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from hanoi_service.reading.phrases import PHASE
from hanoi_service.reading.rows import (
    BROKEN,
    DRAWING,
    ELLIPSIS,
    FRESH,
    JUNK,
    MOVE,
    PLAN,
    TALK,
    Row,
    Run,
)
from hanoi_service.reading.vocabulary import PLACES, ROLES
from hanoi_service.turns import give_way, in_turns

MAX_RUNS = 200

# "Move 2 disks, move disk 3, move 2 disks" is an outline, unless it stands among moves.
_OUTLINE = re.compile(r"P(?:(?<!MP)|(?![TD?]{0,4}M[TD?]{0,4}PM))[TD?]{0,4}M(?=[TD?]{0,4}P)")
_TITLE = re.compile(r"(?i)(?!.*\b(?:move|moving|top)\b).*?\b(?:(\d+)[- ]dis[ck]|n ?= ?(\d+))")
_VALUES = re.compile(r"(?:[-:.,]?(?:\{\w+\}|\d+(?:st|nd|rd|th)?))+|[A-Z](?![A-Za-z])")
_USUAL = PLACES | ROLES | {"a": 0, "b": 1, "c": 2}


@dataclass
class _Draft:
    section: int  # how often the answer began afresh before it
    is_excerpt: bool  # it follows an ellipsis
    run: Run = field(default_factory=Run)
    end: int = 0  # where its last move ends, among all the rows


def runs_in(sheet: Run) -> list[Run]:
    """The candidates of the last section that has any. Mere mentions lose to runs."""
    manners = {
        (row.kind, row.is_loose, row.label, row.form, row.is_heading) for row in sheet.distinct
    }
    if len(manners) == 1 and manners.pop()[:3] == (MOVE, False, ""):  # There is nothing to decide.
        return [sheet]
    drafts = [draft for draft in _Gatherer(sheet).drafts() if draft.run.rows]
    if len(drafts) > MAX_RUNS:
        return [draft.run for draft in drafts]
    found = [(draft.section, _pruned(draft.run)) for draft in drafts if not draft.is_excerpt]
    firm = [(section, run) for section, run in found if not is_mention(run)]
    worded = {len(run.rows) for _, run in firm if run.cuts and _family(run.rows[-1]) != "tuple"}
    firm = [(section, run) for section, run in firm if not (worded and _is_picture(run, worded))]
    found = firm or [(section, run) for section, run in found if run.rows[0].form != "pair"]
    return [run for section, run in found if section == found[-1][0]]


def is_mention(run: Run) -> bool:
    """Mostly prose about moves, or one step of an explanation."""
    moves = [row for row in run.rows[:20] if row.kind == MOVE]
    is_brief = len(set(run.lines[:20])) < 3
    doubtful = [
        row for row in moves if (row.is_loose if is_brief else row.is_hedged > bool(row.label))
    ]
    return 2 * len(doubtful) > len(moves) or 2 * len(moves) < min(len(run.rows), 5)


def _is_picture(run: Run, lengths: set[int]) -> bool:
    """Bare numbers between moves in words show the piles, unless there is a row for each move."""
    moves = [row for row in run.rows[:20] if row.kind == MOVE]
    is_bare = (
        moves[0].form in ("pair", "triple", "row", "bracketed-pair") and moves[0].source.isdigit()
    )
    return is_bare and len(moves) > 2 and bool(run.cuts) and len(run.rows) not in lengths


def say_the_same(one: Row, other: Row) -> bool:
    def agree(a: str, b: str) -> bool:
        return not (a and b) or _USUAL.get(a.lower(), a) == _USUAL.get(b.lower(), b)

    disks = {row.disk or row.lead for row in (one, other) if (row.disk or row.lead).isdigit()}
    is_alike = agree(one.source, other.source) and agree(one.target, other.target)
    return one.kind == other.kind == MOVE and is_alike and len(disks) < 2


def _pruned(run: Run) -> Run:
    """Without a program's chatter after every move, and without moves that are only mentioned."""
    if not any(row.is_loose or row.kind == JUNK for row in run.distinct):
        return run
    junk = {at for at, row in enumerate(in_turns(run.rows)) if row.kind == JUNK and not row.label}
    run = run.without(junk) if 1 < len(junk) >= len(run.rows) // 2 else run
    rows, lines = run.rows, run.lines
    firm = [at for at, row in enumerate(in_turns(rows)) if row.label or not row.is_loose]
    if not len(rows) <= 2 * len(firm) < 2 * len(rows):
        return run
    first, last = firm[0], firm[-1]
    if not (rows[first].label and rows[last].label and lines[first] < lines[last]):
        # Among numbered steps none counts. Otherwise they do, but at an end only if they are near.
        spacing = max(lines[min(first + 1, last)] - lines[first], 1)
        first -= first > 0 and _belongs(run, first - 1, first, spacing)
        while last + 1 < len(rows) and _belongs(run, last + 1, last, spacing + 1):
            last += 1
        firm = list(range(first, last + 1))
    mentions = set(in_turns(range(len(rows)))).difference(in_turns(firm))
    return replace(run.without(mentions), whole=run) if mentions else run


def _belongs(run: Run, at: int, neighbour: int, spacing: int) -> bool:
    row, other = run.rows[at], run.rows[neighbour]
    says_as_much = row.disk or row.lead or not (other.disk or other.lead)
    is_near = abs(run.lines[at] - run.lines[neighbour]) <= spacing
    return bool(is_near and says_as_much and not row.is_hedged)


class _Gatherer:
    def __init__(self, sheet: Run) -> None:
        self.rows, self.lines = sheet.rows, sheet.lines
        self.kinds = "".join(map(attrgetter("kind"), in_turns(self.rows)))
        self.has_plans = self.kinds.find(PLAN) != self.kinds.rfind(PLAN)

    def drafts(self) -> list[_Draft]:
        drafts, current, section = list[_Draft](), _Draft(0, True), 0
        by_family: dict[str, _Draft] = {}  # since two forms may be interleaved
        for start, stop in self._stretches():
            row, gap = self.rows[start], range(current.end, start)
            last, kinds = self.rows[current.end - 1], self.kinds[current.end : start]
            draft = by_family.get(_family(row))
            if drafts and _counts_on(last, row) and ELLIPSIS not in kinds:
                draft = current
            elif FRESH in kinds or (
                self.rows[start - 1].form == "header" and (kinds != TALK or last.form != "table")
            ):
                by_family, section, draft = {}, section + 1, None
            elif draft and (ELLIPSIS in kinds or self._starts_again(draft, gap, row)):
                draft = None
            if drafts and len(gap) < 3 and _is_echo(last, row):
                del current.run.rows[-1], current.run.lines[-1]
            elif drafts and draft is not current:
                self._leave(current, gap)
            if draft is current:
                self._go_on(draft, gap, last, row)
            elif draft:
                draft.run.cuts.append(len(draft.run.rows))
            else:
                drafts.append(draft := self._enter(current, section, gap, row))
            draft.run.rows += self.rows[start:stop]
            draft.run.lines += self.lines[start:stop]
            draft.end, by_family[_family(row)], current = stop, draft, draft
            if len(drafts) > 2 * MAX_RUNS:
                break
        else:
            self._leave(current, range(current.end, len(self.rows) if drafts else 0))
        return drafts

    def _stretches(self) -> Iterator[tuple[int, int]]:
        """Moves in a row that are written alike, with a step number 1 only at the start."""
        outline = {step.end() - 1 for step in _OUTLINE.finditer(self.kinds)}
        for at in range(0, len(self.rows), 2048):
            for _, group in groupby(self.rows[at : at + 2048], attrgetter("stretch")):
                start, at = at, at + len(list(group))
                if self.kinds[start] == MOVE and start not in outline:
                    yield start, at
                    give_way()

    def _starts_again(self, draft: _Draft, gap: range, row: Row) -> bool:
        """Numbering that returns to 1 ends a run, unless it numbers the moves of the next phase."""
        last, above = self.rows[draft.end - 1], [self.rows[at] for at in gap[-9:]]
        if draft.is_excerpt:
            return row.step == "1" or bool(above and not row.step)
        if 0 < draft.run.for_disks < self._titled(gap):
            return True
        if (
            last.step == "0"
            or not row.label
            or {"0", "1"}.isdisjoint(r.step for r in (row, *above))
        ):
            return False
        if not above and last.label == row.label:  # but 1, 2, 1, 3, 1 are disks
            return len(draft.run.rows) > 2 and last.step == str(len(draft.run.rows))
        is_phase = any(other.kind == PLAN or PHASE.match(other.quote) for other in above[-2:])
        return not is_phase and not (last.is_heading and last.label != row.label)

    def _titled(self, gap: range) -> int:
        """How many disks the nearest title above speaks of, as in "For 2 disks"."""
        quotes = (self.rows[at].quote for at in gap[:-7:-1] if self.kinds[at] != PLAN)
        title = next(filter(None, map(_TITLE.match, quotes)), None) if gap else None
        return int(title[1] or title[2]) if title else 0

    def _enter(self, before: _Draft, section: int, gap: range, row: Row) -> _Draft:
        _, dots, since = self.kinds[gap.start : gap.stop].rpartition(ELLIPSIS)
        is_excerpt = bool(
            dots and row.step != "1" and (row.step or not since) and FRESH not in since
        )
        before.run.sequel = self.lines[gap.stop] if is_excerpt else before.run.sequel
        draft = _Draft(section, is_excerpt)
        draft.run.layout = "table" if row.form == "table" else "lines"
        draft.run.for_disks = self._titled(gap)
        self._take(draft, self._strays(gap[::-1], row, -1)[::-1])
        return draft

    def _go_on(self, draft: _Draft, gap: range, last: Row, row: Row) -> None:
        """Between two moves of a run, a line is plainly no move or it is an unreadable one."""
        is_numbered = row.label and row.label.strip() == last.label.strip()
        for at in in_turns(gap):
            other = self.rows[at]
            is_odd = other.kind == JUNK or (other.kind == PLAN and not self.has_plans)
            is_set_off = other.is_heading or other.is_nested or (other.label and row.is_nested)
            is_entry = other.label == row.label if is_numbered else is_odd and not is_set_off
            if is_entry or _is_damaged(other, row):
                self._take(draft, [at])
        manners = {(each.label.strip(), each.is_loose, each.is_heading) for each in (last, row)}
        is_break = len(manners) > 1 or self.kinds[gap.start : gap.stop].strip(DRAWING)
        if is_break and draft.run.rows and not _counts_on(last, row):
            draft.run.cuts.append(len(draft.run.rows))

    def _leave(self, draft: _Draft, gap: range) -> None:
        if gap:
            dots = self.kinds.find(ELLIPSIS, gap.start, gap.stop)
            draft.run.cut_short |= dots in gap[:3]
            gap = gap if dots < 0 else range(gap.start, dots)
            self._take(draft, self._strays(gap, self.rows[draft.end - 1], 1))

    def _strays(self, outward: range, end: Row, way: int) -> list[int]:
        """At an end of a run: what looks like a move next to it, and its next numbered step."""
        found, is_near = [], True
        for at in outward[:50]:
            other = self.rows[at]
            earlier, later = (end, other)[::way]
            is_sibling = (
                end.label and other.label and (end.label == other.label or other.kind == PLAN)
            )
            is_step = is_sibling and later.step not in ("0", "1") and not other.is_hedged
            if (is_step and (is_near or _counts_on(earlier, later))) or (
                is_near and _is_damaged(other, end)
            ):
                found.append(at)
            else:
                is_near &= other.kind == DRAWING
        return found

    def _take(self, draft: _Draft, places: list[int]) -> None:
        for at in places:
            draft.run.rows.append(self.rows[at])
            draft.run.lines.append(self.lines[at])


def _family(row: Row) -> str:
    return (
        "tuple" if row.form.rpartition("-")[2] in ("pair", "triple", "row", "table") else row.form
    )


def _is_damaged(row: Row, neighbour: Row) -> bool:
    """It looks like a move, or it begins as its neighbour does up to the pegs."""
    opening = _opening(neighbour.template or "")
    is_alike = len(opening) > 2 and _VALUES.sub("0", row.quote.strip()).startswith(opening)
    return (is_alike and row.kind not in (PLAN, FRESH)) or (
        row.kind == BROKEN and row.form in ("", _family(neighbour))
    )


@lru_cache(maxsize=64)
def _opening(template: str) -> str:
    first, *others = re.split(r"\{from\}|\{to\}", template)
    is_telling = len(re.findall(r"(?<!\{)\b[^\W\d]+", first)) > 2
    return _VALUES.sub(
        "0", first if is_telling else "0".join([first, *others[:1]]) if len(others) > 1 else ""
    ).strip()


def _counts_on(last: Row, row: Row) -> bool:
    if not last.label or last.label != row.label:
        return False
    return (
        not (last.step + row.step).isdecimal()
        or not (last.step and row.step)
        or int(last.step) + 1 == int(row.step)
    )


def _is_echo(last: Row, row: Row) -> bool:
    """A heading or a sentence announces a move, or a note under it says it again."""
    announces = (last.is_heading and last.label != row.label) or last.is_hedged > row.is_hedged
    restates = row.is_nested and last.label and not row.label
    return bool(announces or (restates and _family(last) == _family(row))) and say_the_same(
        last, row
    )
