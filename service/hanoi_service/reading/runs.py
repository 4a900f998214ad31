"""Gathering rows into runs of one form, and accounting for every line inside a run."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import compress, groupby, islice
from operator import attrgetter

from hanoi_service.reading.phrases import PHASE
from hanoi_service.reading.rows import BROKEN, DRAWING, ELLIPSIS, FRESH, JUNK, MOVE, PLAN, Row, Run
from hanoi_service.reading.vocabulary import PLACES
from hanoi_service.yielding import give_way, in_turns

MAX_RUNS = 200

# "Move 2 disks, move disk 3, move 2 disks" is an outline, unless it stands among moves.
_OUTLINE = re.compile(r"P(?:(?<!MP)|(?![TD?]{0,4}M[TD?]{0,4}PM))[TD?]{0,4}M(?=[TD?]{0,4}P)")
_VALUES = re.compile(r"(?:[-:.,]?(?:\{\w+\}|\d+(?:st|nd|rd|th)?))+|[A-Z](?![A-Za-z])")
_TUPLES = ("pair", "triple", "row", "bracketed-pair", "bracketed-triple", "table")
_FAMILIES = dict.fromkeys(_TUPLES, "tuple") | {"object": "sentence"}


def runs_in(sheet: Run) -> list[Run]:
    """The candidates of the last section that has any. Mentions and pictures lose to runs."""
    manners = {(row.kind, row.is_loose, row.label, row.form) for row in sheet.distinct}
    if len(manners) == 1 and manners.pop()[:3] == (MOVE, False, ""):  # There is nothing to decide.
        return [sheet]
    runs = [_pruned(run) for run in _gathered(sheet) if run.rows]
    firm = [run for run in runs if not is_mention(run)]
    worded = {len(run.rows) for run in firm if run.cuts and run.rows[-1].form not in _TUPLES}
    firm = [run for run in firm if not (worded and _is_picture(run, worded))]
    if len(firm) > 1 and firm[-1].rows[0].kind == ELLIPSIS:  # an excerpt, and no answer
        firm[-2].sequel, firm = firm[-1].lines[1], firm[:-1]
    found = firm or [run for run in runs if run.rows[0].form != "pair"]
    return runs if len(runs) > MAX_RUNS else [r for r in found if r.section == found[-1].section]


def is_mention(run: Run) -> bool:
    """Mostly prose about moves, or one step of an explanation."""
    moves, is_brief = [row for row in run.rows[:20] if row.kind == MOVE], len({*run.lines[:20]}) < 3
    prose = sum(row.is_loose if is_brief else row.is_hedged and not row.label for row in moves)
    return 2 * prose > len(moves) or 2 * len(moves) < min(len(run.rows), 5)


def _is_picture(run: Run, lengths: set[int]) -> bool:
    """Bare numbers between moves in words show the piles, unless there is a row for each move."""
    bare = sum(row.form in _TUPLES[:4] and row.source.isdigit() for row in run.rows[:20])
    return bare > 2 and bool(run.cuts) and len(run.rows) not in lengths


def _pruned(run: Run) -> Run:
    """Without a program's chatter after every move, and the moves that prose only speaks of."""
    if not any(row.is_loose or row.kind == JUNK for row in run.distinct):
        return run
    others = run.mask(lambda row: row.kind != JUNK or row.label)
    run = run.keeping(others) if 1 < others.count(0) >= len(others) // 2 else run
    rows, usual = run.rows, run.rows[len(run.rows) // 2]
    made = run.mask(lambda row: row.label or not _is_spoken_of(row, usual))
    a, b, c = [*islice(compress(run.lines, made), 3), 0, 0, 0][:3]
    if c and b - a > max(c - b, 1) and rows[made.find(1)].is_loose and not usual.is_loose:
        made[made.find(1)] = 0  # a title, which stands apart as a prompt does not
    if not 0 < 2 * made.count(0) <= len(made):
        return run
    first, last = made.find(1), made.rfind(1)
    at = first if rows[first].step == "2" else 0  # Step 1 may stand just above, behind a prompt.
    while at and run.lines[at] - run.lines[at - 1] == 1 and not rows[at - 1].is_heading:
        made[at := at - 1] = 1
    if not (rows[first].label and rows[last].label):  # Between unnumbered moves, all count.
        made[first:last] = b"\1" * (last - first)
    return replace(run.keeping(made), whole=run)


def _is_spoken_of(row: Row, usual: Row) -> bool:
    return row.is_loose and bool(row.is_hedged or usual.label or (usual.disk and not row.disk))


def _gathered(sheet: Run) -> list[Run]:
    """Each form has a run of its own, since two may be interleaved. Numbered steps join any."""
    rows, kinds = sheet.rows, "".join(map(attrgetter("kind"), in_turns(sheet.rows)))
    runs, by_form, run, end, section = list[Run](), dict[str, Run](), Run(), 0, 0
    odd = (JUNK, PLAN) if kinds.count(PLAN) == 1 else (JUNK,)  # Several plans are headings.
    for start, stop in _stretches(rows, kinds):
        last, row, gap, before = rows[end - 1], rows[start], range(end, start), run
        between, form = kinds[end:start], _FAMILIES.get(row.form, row.form)
        counts_on = bool(runs) and ELLIPSIS not in between and _counts_on(last, row)
        is_new_table = rows[start - 1].form == "header" and (len(gap) > 1 or last.form != "table")
        if not counts_on and (FRESH in between or is_new_table):
            by_form, section = {}, section + 1
        elif ELLIPSIS in between or _starts_again(run, row, [rows[at] for at in gap[-9:]]):
            by_form.pop(form, None)
        is_new = not counts_on and form not in by_form
        run = Run(section=section) if is_new else run if counts_on else by_form[form]
        if runs and len(gap) < 3 and _announces(last, row):
            del before.rows[-1], before.lines[-1]
        if run is before:
            _take(run, sheet, [at for at in in_turns(gap) if _is_entry(rows[at], last, row, odd)])
        else:
            _close(before, sheet, gap)
            _take(run, sheet, _stray(sheet, gap[::-1], row))
        is_break = between.strip(DRAWING) or last.label != row.label or last.is_loose
        if is_new:
            runs.append(run)
        elif not counts_on and (is_break or row.is_loose or run is not before):
            run.cuts.append(len(run.rows))
        run.rows += rows[start:stop]
        run.lines += sheet.lines[start:stop]
        by_form[form], end = run, stop
        if len(runs) > 2 * MAX_RUNS:
            return runs
    _close(run, sheet, range(end, len(rows)))
    return runs


def _stretches(rows: list[Row], kinds: str) -> Iterator[tuple[int, int]]:
    """Moves in a row that are written alike, with a step number 1 only at the start."""
    is_trace = kinds.count(PLAN) >= kinds.count(MOVE) > 6  # It announces a call for every move.
    outline = set() if is_trace else {step.end() - 1 for step in _OUTLINE.finditer(kinds)}
    for at in range(0, len(rows), 2048):
        for _, group in groupby(rows[at : at + 2048], attrgetter("stretch")):
            start, at = at, at + len(list(group))
            if kinds[start] == MOVE and start not in outline:
                yield start, at
        give_way()


def _counts_on(last: Row, row: Row) -> bool:
    follows = not last.step.isdecimal() or row.step in ("", str(int(last.step) + 1))
    return bool(last.label) and last.label == row.label and follows


def _starts_again(run: Run, row: Row, above: list[Row]) -> bool:
    """Numbering that returns to 1 ends a run, unless it numbers the moves of the next phase."""
    if not (run.rows and row.label) or all(each.step != "1" for each in (row, *above)):
        return False
    if not above and run.rows[-1].label == row.label:  # but 1, 2, 1, 3, 1 are disks
        return len(run.rows) > 2 and run.rows[-1].step == str(len(run.rows))
    is_phase = any(each.kind == PLAN or PHASE.match(each.quote) for each in above[-2:])
    return not is_phase and not (run.rows[-1].is_heading and run.rows[-1].label != row.label)


def _announces(heading: Row, row: Row) -> bool:
    """A heading that is a move gives way to the same move under it."""
    targets = {PLACES.get(each.target.lower(), each.target) for each in (heading, row)}
    is_under = heading.is_heading and heading.label != row.label and not row.is_loose
    return is_under and (row.is_nested or bool(row.label)) and len(targets) == 1


def _is_entry(other: Row, last: Row, row: Row, odd: tuple[str, ...]) -> bool:
    """Between two moves of a run, a line is plainly no move or it is an unreadable one."""
    if row.label and row.label.strip() == last.label.strip():
        return other.label == row.label or _is_damaged(other, row)
    is_set_off = other.is_heading or other.is_nested or (other.label and row.is_nested)
    return (other.kind in odd and not is_set_off) or _is_damaged(other, row)


def _close(run: Run, sheet: Run, gap: range) -> None:
    if run.rows and gap:
        run.cut_short |= any(sheet.rows[at].kind == ELLIPSIS for at in gap[:3])
        _take(run, sheet, _stray(sheet, gap, run.rows[-1]))


def _stray(sheet: Run, outward: range, end: Row) -> list[int]:
    """At an end of a run: a damaged move next to it, or the numbered step that comes next."""
    near = [at for at in outward[:20] if sheet.rows[at].kind != DRAWING]
    for at in near:
        other = sheet.rows[at]
        earlier, later = (end, other)[:: outward.step]
        is_sibling = end.label and other.label and (end.label == other.label or other.kind == PLAN)
        is_step = is_sibling and later.step != "1" and (at == near[0] or _counts_on(earlier, later))
        is_status = other.is_hedged or other.kind == ELLIPSIS  # "8. All disks are now on C."
        is_start_lost = other.kind == ELLIPSIS and outward.step < 0 and end.step != "1"
        if (is_step and not is_status) or (
            at == near[0] and (is_start_lost or _is_damaged(other, end))
        ):
            return [at]
    return []


def _is_damaged(row: Row, neighbour: Row) -> bool:
    """It looks like a move, or it begins as its neighbour does up to the pegs."""
    if row.kind == BROKEN and (not row.form or neighbour.form in _TUPLES):
        return True
    opening = _opening(neighbour.template or "") if row.kind not in (PLAN, FRESH) else ""
    return len(opening) > 2 and _VALUES.sub("0", row.quote.strip()).startswith(opening)


@lru_cache(maxsize=64)
def _opening(template: str) -> str:
    *texts, _ = re.split(r"\{from\}|\{to\}", template)
    is_telling = texts and len(re.findall(r"(?<!\{)\b[^\W\d]+", texts[0])) > 2
    return _VALUES.sub("0", texts[0] if is_telling else "0".join(texts) * (len(texts) > 1)).strip()


def _take(run: Run, sheet: Run, places: list[int]) -> None:
    run.rows += map(sheet.rows.__getitem__, places)
    run.lines.extend(map(sheet.lines.__getitem__, places))
