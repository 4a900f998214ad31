"""Accounting for a run: between its moves and beside its ends, nothing may look like one more."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise

from hanoi_service.reading import regularity, signs
from hanoi_service.reading.entries import EXAMPLES, SAMPLE, Clause, Flaw, Run, quoted
from hanoi_service.reading.runs import DOTS, Placed, disks_told, follows
from hanoi_service.reading.words import DISK, DISK_LABEL, DISK_WORD, PLAN, STEP, verbose

_CURE = f"Write each move like {EXAMPLES}, or name the lines of the answer with lines."
_NEAR = 3  # clauses before and after a run
_USUAL_FROM = 3  # With fewer moves, none can differ from the usual.
_THE_SAME = 0.9  # Two moves in one notation are at least this alike.
_INTRODUCTION = re.compile(r".{20,}:")
_ELLIPSIS = verbose(rf"^ \W{{0,4}}? {DOTS} | [,;] \s? {DOTS}")
_STEP_NAMED = re.compile(r"(?i)\b(?:move|step) #?(\d{1,9})")
_ONE_DISK = verbose(rf"\b {DISK_WORD} (?![a-z]) | {DISK}")
DISOWNED = verbose(
    r"""(?i: \b (?: scratch \s that | oops | correction | disregard |
        not \s (?: my | the ) \s answer
        | (?: that | this | above | answer | I ) (?: \s is | \s was | ['’]s )
          \s (?: wrong | incorrect | a \s mistake ) ) \b )"""
)
_TAKEN_BACK = verbose(
    rf"""{DISOWNED.pattern}
    | (?i: \b (?: twice | repeat | ditto | swap(?:ped)? | undo | scratch | actually ) \b
        | \b and \s back \b | ^ again \b | ^ assistant: | \.pop\( )
    | \b or \s [A-D] \W* $ | ~~ | -/→ | [❌✗✘]"""
)


def audited(clauses: list[Clause], group: list[Placed], others: Set[int]) -> Run:
    """The group as a run. `others` are the clauses of other runs, which answer for themselves."""
    count = len(group)
    group, sequel, cut_short = _up_to_ellipsis(clauses, group)
    said_by, leading_numbers = disks_told([entry for _, entry in group[:SAMPLE]])
    saids = [said_by(entry) for _, entry in group]
    gaps = [
        [clauses[at] for at in range(before.at + 1, after.at) if at not in others]
        for before, after in pairwise(group)
    ]
    usual = _usual_wordings(gaps)
    is_labelled = all(said and said.disk for said in saids)
    suspects = [
        *((at, clauses[group[at].at]) for at, said in enumerate(saids) if not said),
        *((at, clauses[group[at].at]) for at in _with_odd_remarks(group)),
        *_suspects_between(group, gaps, usual, is_labelled),
        *_suspects_beside(clauses, group, others, usual, cut_short),
    ]
    lines = [clauses[at].line for at, _ in group]
    breaks = regularity.breaks(lines, gaps)
    if group[0].at > 0 and clauses[group[0].at - 1].line == lines[0]:  # "Task: A → C" is a title.
        breaks = lines[1:2] + breaks
    is_a_sample = count > 2 * len(group)  # Most of the moves come after the ellipsis.
    return Run(
        moves=[said or entry.said for said, (_, entry) in zip(saids, group, strict=True)],
        lines=lines,
        layout={"table": "table", "position": "positions"}.get(group[0].entry.form, "lines"),
        form=group[len(group) // 2].entry.form,
        leading_numbers=leading_numbers,
        flaw=_flaw(*min(suspects, key=lambda suspect: suspect[0])) if suspects else None,
        broken=sum(not clause.entries for _, clause in suspects),
        cut_short=cut_short,
        sequel=sequel,
        breaks=breaks,
        irregular=lines[0] if is_a_sample else regularity.first_irregular(clauses, group, gaps),
    )


def taken_back(run: Run, clauses: list[Clause]) -> Run:
    """Words on or just beside its lines may repeat a move, or withdraw it."""
    lines = [clause.line for clause in clauses]
    start, stop = bisect_left(lines, run.lines[0]), bisect_right(lines, run.lines[-1])
    for clause in clauses[max(start - 1, 0) : stop + 1]:
        if _TAKEN_BACK.search(clause.text):
            detail = f"{quoted(clause.text)} may repeat a move, or take one back."
            flaw = Flaw(bisect_left(run.lines, clause.line), clause.line, f"{detail} {_CURE}")
            return run if run.flaw and run.flaw.moves < flaw.moves else run._replace(flaw=flaw)
    return run


def _flaw(moves: int, clause: Clause) -> Flaw:
    if clause.entries:
        cause = "may say more than was understood, or only speak of a move"
    else:
        cause = "could be a move, but cannot be read as one"
    return Flaw(moves, clause.line, f"{quoted(clause.text)} {cause}. {_CURE}")


def _up_to_ellipsis(
    clauses: list[Clause], group: list[Placed]
) -> tuple[list[Placed], int | None, bool]:
    """The moves before it, the line of the last one if they go on, and whether there is one."""
    for at in range(group[0].at, min(group[-1].at + 2, len(clauses))):
        if _ELLIPSIS.search(clauses[at].text) and (kept := [p for p in group if p.at <= at]):
            return kept, clauses[group[-1].at].line if len(kept) < len(group) else None, True
    return group, None, False


def _usual_wordings(gaps: list[list[Clause]]) -> set[str]:
    """The wordings that follow most of the moves, such as a program's report on each."""
    counts = Counter[str]()
    for gap in gaps:
        counts.update({signs.wording(clause.text) for clause in gap[:SAMPLE]})
    return {wording for wording, count in counts.items() if count > max(len(gaps) / 2, 1)}


def _with_odd_remarks(group: list[Placed]) -> list[int]:
    """Where all other moves end alike, words after one may qualify it, as in "or maybe B"."""
    remarks = [entry.remark for _, entry in group]
    counts = Counter(remarks)
    if len(counts) != 2 or len(group) < _USUAL_FROM:
        return []
    return [remarks.index(remark) for remark, count in counts.items() if remark and count == 1]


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
    clauses: list[Clause], group: list[Placed], others: Set[int], usual: set[str], cut_short: bool
) -> Iterator[tuple[int, Clause]]:
    """The clauses near either end of the run, and any later mention of a move."""

    def unexplained(places: range) -> Iterator[tuple[int, Clause]]:
        for at in places:
            text = clauses[at].text
            if not (at in others or signs.wording(text) in usual or signs.is_drawing(text)):
                yield at, clauses[at]

    made = {entry.said[1:] for _, entry in group}
    (start, entry), (stop, _) = group[0], group[-1]
    first, last = clauses[start], clauses[stop]
    for at, clause in unexplained(range(max(start - _NEAR, 0), start)):
        is_beside = at == start - 1 and entry.step != "1"
        if not _INTRODUCTION.fullmatch(clause.text) and (
            signs.is_unread_move(clause)
            or _ends_like(clause.text, first.text)
            or (is_beside and _is_one_more(clause, first, made))
        ):
            yield 0, clause
    after = unexplained(range(stop + 1, 0 if cut_short else len(clauses)))
    for count, (_, clause) in enumerate(after):
        is_beside = count == 0 or clause.line == last.line
        is_mention = bool(clause.entries) and clause.entries[0].is_mention
        if (
            (count < _NEAR and signs.is_unread_move(clause))
            or ((is_beside or is_mention) and _is_one_more(clause, last, made))
            or (is_beside and _goes_on(clause, last))
            or (is_mention and _names_a_later_step(clause, len(group)))
        ):
            yield len(group), clause
            return


def _is_one_more(clause: Clause, neighbour: Clause, made: Set[tuple[str, ...]]) -> bool:
    """A mention may recall one of the moves that were made."""
    text = clause.text
    if clause.entries:
        known = made | {("", target) for _, target in made}
        return not all(entry.is_mention and entry.said[1:] in known for entry in clause.entries)
    if PLAN.search(text) or text.isdecimal():
        return False
    if clause.line != neighbour.line:
        return signs.looks_like_a_move(text) or signs.likeness(text, neighbour.text) > signs.ALIKE
    # Flowing prose may tell a move in any words. One move alone may have its reason beside it.
    return signs.names_something(text) if len(made) > 1 else signs.has_direction(text)


def _names_a_later_step(clause: Clause, moves: int) -> bool:
    return any(int(step) > moves for step in _STEP_NAMED.findall(clause.text))


def _ends_like(text: str, move: str) -> bool:
    """Whether a move could hide at its end, as after a prompt. A step of a plan hides none."""
    is_longer = len(text) > len(move) and not STEP.match(text)
    return is_longer and signs.likeness(text[-len(move) :], move) > _THE_SAME


def _goes_on(clause: Clause, last: Clause) -> bool:
    """It does something with one disk, or is a further step of the same list."""
    step = STEP.match(clause.text)
    is_step = step and step["step"] != "1" and STEP.match(last.text) and clause.text[step.end() :]
    names_a_disk = DISK_LABEL.search(clause.text) and not clause.entries
    return bool(is_step or (names_a_disk and not PLAN.search(clause.text)))
