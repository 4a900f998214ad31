"""Accounting for a run: between its moves and beside its ends, nothing may look like one more.

How regular the run is never decides a success, but a failure needs it as evidence.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise
from statistics import mode

from hanoi_service.reading import signs
from hanoi_service.reading.entries import (
    EXAMPLES,
    ONTO,
    SAMPLE,
    Clause,
    Entry,
    Flaw,
    Run,
    Said,
    masked,
    quoted,
)
from hanoi_service.reading.finders import TIME, TUPLES
from hanoi_service.reading.formats import MIN_REPEATS
from hanoi_service.reading.runs import DOTS, Placed, disks_told, follows
from hanoi_service.reading.words import DISK, DISK_LABEL, DISK_WORD, STEP, verbose

_CURE = f"Write each move like {EXAMPLES}, or name the lines of the answer with lines."
_NEAR = 3  # clauses before and after a run
_ALIKE = 0.6  # the share of two lines that is the same
_THE_SAME = 0.9  # Two moves in one notation are at least this alike.
_MUCH_TALK = 4  # clauses for each move
_WITH_MEMBERS = ("object", "table")  # Their other members may say anything.
_INTRODUCTION = re.compile(r".{20,}:")
_ELLIPSIS = verbose(rf"^ \W{{0,4}}? {DOTS} | [,;] \s? {DOTS}")
_STEP_NAMED = re.compile(r"(?i)\b(?:move|step) #?(\d{1,9})")
_LAST_MOVE = re.compile(r"(?i)\b(?:(?:final|last) (?:move|step)|ending with)\b")
_ONE_DISK = verbose(rf"\b {DISK_WORD} (?![a-z]) | {DISK}")


def audited(clauses: list[Clause], whole: list[Placed], others: Set[int]) -> Run:
    """The moves up to any ellipsis. `others` are clauses of runs, which answer for themselves."""
    span = enumerate(clauses[whole[0].at : whole[-1].at + 2], whole[0].at)
    dots = next((at for at, clause in span if _ELLIPSIS.search(clause.text)), None)
    group = [each for each in whole if dots is None or each.at <= dots]
    _, lines, _, entries = map(list, zip(*group, strict=True))
    qualified = _with_odd_remark(entries)
    said_by, leading_numbers = disks_told(entries[:SAMPLE])
    saids = list(map(said_by, entries))
    gaps = [
        [clauses[at] for at in range(before.at + 1, after.at) if at not in others]
        for before, after in pairwise(group)
    ]
    # A wording that follows most of the moves is a report on each.
    counts = Counter(said for gap in gaps for said in {signs.wording(each.text) for each in gap})
    usual = {wording for wording, count in counts.items() if count > max(len(gaps) / 2, 1)}
    suspects = [
        *(
            (at, clauses[group[at].at])
            for at, said in enumerate(saids)
            if not said or at == qualified
        ),
        *_suspects_between(group, gaps, usual, all(said and said.disk for said in saids)),
        *_suspects_beside(
            clauses[: None if dots is None else group[-1].at + 1], group, others, usual
        ),
    ]
    is_a_sample = len(whole) > 2 * len(group)  # Most of the moves come after the ellipsis.
    return Run(
        moves=[said or entry.said for said, entry in zip(saids, entries, strict=True)],
        lines=lines,
        layout={"table": "table", "position": "positions"}.get(entries[0].form, "lines"),
        form=entries[len(entries) // 2].form,
        leading_numbers=leading_numbers,
        flaw=_flaw(*min(suspects)) if suspects else None,
        broken=sum(not clause.entries for _, clause in suspects),
        cut_short=dots is not None,
        sequel=whole[-1].line if len(group) < len(whole) else None,
        breaks=_breaks(clauses, group, gaps),
        irregular=lines[0] if is_a_sample else _first_irregular(group, gaps, len(clauses)),
    )


def taken_back(run: Run, clauses: list[Clause]) -> Run:
    """Words on or just beside its lines may repeat a move, or withdraw it."""
    start, stop = (bisect_left(clauses, (line,)) for line in (run.lines[0], run.lines[-1] + 1))
    for clause in clauses[max(start - 1, 0) : stop + 1]:
        if signs.TAKEN_BACK.search(clause.text):
            flaw = _flaw(bisect_left(run.lines, clause.line), clause)
            return run._replace(flaw=min(flaw, run.flaw or flaw))
    return run


def _flaw(moves: int, clause: Clause) -> Flaw:
    detail = f"{quoted(clause.text)} could add a move or change one, but was not understood."
    return Flaw(moves, clause.line, f"{detail} {_CURE}")


def _with_odd_remark(entries: list[Entry]) -> int | None:
    """Where all other moves end alike, words after one may qualify it, as in "or maybe B".

    Any other remark, such as "done", is taken out of the move's wording.
    """
    remarks = [entry.remark for entry in entries]
    usual = mode(remarks)
    odd = [at for at, remark in enumerate(remarks) if remark != usual]
    if len(odd) != 1:
        return None
    [at] = odd
    if signs.QUALIFIES.search(remarks[at]):
        return at
    if not usual:
        entries[at] = entries[at]._replace(wording=entries[at - 1].wording)
    return None


def _suspects_between(
    group: list[Placed], gaps: list[list[Clause]], usual: set[str], is_labelled: bool
) -> Iterator[tuple[int, Clause]]:
    """Talk may stand between numbered steps, or after every move. Elsewhere it must be an aside."""
    for at, gap in enumerate(gaps, 1):
        for clause in gap:
            if not is_labelled and _ONE_DISK.search(clause.text):  # a label on a line of its own
                is_suspect = True
            elif signs.wording(clause.text) in usual:
                is_suspect = False
            elif follows(group[at - 1], group[at]):
                is_suspect = signs.is_unread_move(clause) or signs.is_loose_move(clause)
            else:
                is_suspect = not signs.is_aside(clause)
            if is_suspect:
                yield at, clause
                return


def _suspects_beside(
    clauses: list[Clause], group: list[Placed], others: Set[int], usual: set[str]
) -> Iterator[tuple[int, Clause]]:
    """The clauses near either end of the run, and any later mention of a move."""

    def is_unexplained(at: int) -> bool:
        text = clauses[at].text
        return not (at in others or signs.wording(text) in usual or signs.DRAWING.match(text))

    first, last = group[0], group[-1]
    made = {each.entry.said[1:] for each in group}
    pegs = frozenset[str]().union(*made)

    def is_one_more(clause: Clause, neighbour: Placed) -> bool:
        """A mention may recall one of the moves that were made, and "the last move" only that."""
        line, text, entries = clause
        if entries:
            recalled = {last.entry.said[1:]} if _LAST_MOVE.search(text) else made
            known = recalled | {("", target) for _, target in recalled}
            is_later = any(int(step) > len(group) for step in _STEP_NAMED.findall(text))
            return is_later or not all(
                entry.is_mention and (entry.said[1:] in known or _lands(entry.said, last))
                for entry in entries
            )
        if signs.STATEMENT.search(text):
            return False
        if line != neighbour.line:
            is_alike = signs.likeness(text, neighbour.text) > _ALIKE
            return is_alike or signs.looks_like_a_move(text, pegs)
        # Flowing prose may tell a move in any words. One move alone may have its reason beside it.
        return signs.names_something(text) if len(made) > 1 else bool(signs.DIRECTION.search(text))

    for at in filter(is_unexplained, range(max(first.at - _NEAR, 0), first.at)):
        _, text, _ = clause = clauses[at]
        is_beside = at == first.at - 1 and first.entry.step != "1"
        if not _INTRODUCTION.fullmatch(text) and (
            signs.is_unread_move(clause, pegs)
            or (not STEP.match(text) and _ends_like(text, first.text))
            or (is_beside and is_one_more(clause, first))
        ):
            yield 0, clause
    count = 0  # of the unexplained clauses so far
    for at in range(last.at + 1, len(clauses)):
        line, _, entries = clause = clauses[at]
        is_beside, is_near = count == 0 or line == last.line, count < _NEAR
        is_mention = entries and entries[0].is_mention
        if (is_beside or is_near or is_mention) and is_unexplained(at):
            count += 1
            if (
                (is_near and signs.is_unread_move(clause, pegs))
                or ((is_beside or is_mention) and is_one_more(clause, last))
                or (is_beside and _goes_on(clause, last))
            ):
                yield len(group), clause
                return


def _lands(said: Said, last: Placed) -> bool:
    """It only tells on which disk the last one came to lie."""
    return said.target.startswith(ONTO) and said.disk == last.entry.said.disk


def _ends_like(text: str, move: str) -> bool:
    """Whether a move could hide at the end of a longer text, as after a prompt."""
    return len(text) > len(move) and signs.likeness(text[-len(move) :], move) > _THE_SAME


def _goes_on(clause: Clause, last: Placed) -> bool:
    """It does something with one disk, or is a further step of the list."""
    text, entries = TIME.sub("", clause.text), clause.entries
    step = STEP.match(text)
    is_step = step and step["step"] != "1" and STEP.match(last.text) and text[step.end() :]
    names_a_disk = DISK_LABEL.search(text) and not entries and not signs.STATEMENT.search(text)
    return bool(is_step or names_a_disk)


def _breaks(clauses: list[Clause], group: list[Placed], gaps: list[list[Clause]]) -> list[int]:
    """The lines of moves that have more before them than most have."""
    sizes = [(len(gap), b.line - a.line) for gap, (a, b) in zip(gaps, pairwise(group), strict=True)]
    usual = mode(sizes or [(0, 0)])
    breaks = [each.line for each, size in zip(group[1:], sizes, strict=True) if size > usual]
    is_title = group[0].at and clauses[group[0].at - 1].line == group[0].line  # "Task: A → C"
    return [each.line for each in group[1:2] if is_title] + breaks


def _first_irregular(group: list[Placed], gaps: list[list[Clause]], clauses: int) -> int | None:
    """Regular moves are numbered from 1 with none missing, or written and spaced alike."""
    styles = [
        (
            entry.form,
            not entry.step,
            entry.form in _WITH_MEMBERS or signs.wording(masked(text)[0]),
        )
        for _, _, text, entry in group
    ]
    [(usual, count)] = Counter(styles).most_common(1)
    is_odd = [style != usual and count > _ALIKE * len(group) for style in styles]
    first = group[0]
    begins_late = first.at and gaps and follows(first, group[1])
    stands_alone = first.entry.form in (*TUPLES, *_WITH_MEMBERS, "target", "position")
    is_in_passing = len(group) < MIN_REPEATS and clauses > _MUCH_TALK * len(group)
    if (first.entry.step != "1" and (is_odd[0] or begins_late)) or (
        is_in_passing and not stands_alone
    ):
        return first.line
    for at, gap in enumerate(gaps, 1):
        if not follows(group[at - 1], group[at]):
            talk = [clause.text for clause in gap if not signs.DRAWING.match(clause.text)]
            is_uneven = talk and len(gap) != len(gaps[0])
            if is_odd[at] or is_uneven or any(map(signs.looks_like_a_move, talk)):
                return group[at].line
    return None
