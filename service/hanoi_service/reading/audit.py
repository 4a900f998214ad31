"""Accounting for a run: between its moves and beside its ends, nothing may look like one more."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Set
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import pairwise

from hanoi_service.reading.entries import EXAMPLES, Clause, Entry, Flaw, Run, quoted
from hanoi_service.reading.finders import TUPLES
from hanoi_service.reading.runs import DOTS, Placed, disks_told, follows
from hanoi_service.reading.words import (
    DISK,
    DISK_LABEL,
    DISK_WORD,
    FROM,
    LETTER,
    PEG,
    PEG_NAME,
    PEG_WORD,
    PLAN,
    STEP,
    WORD_START,
    verbose,
)
from hanoi_service.yielding import give_way, in_turns

_CURE = f"Write each move like {EXAMPLES}, or name the lines of the answer with lines."
_ALIKE = 0.6  # the share of two lines that is the same
_THE_SAME = 0.9
_LONGEST_MOVE = 70  # characters
_NEAR = 3  # clauses
_LONG = 200  # characters, which are enough to tell lines apart
_BARE = (*TUPLES, "target", "object", "table")
_VALUES = verbose(rf"{DISK} | {WORD_START} {PEG_NAME} | [A-Z]{{2}} \b | [\W\d_]")
_INTRODUCTION = re.compile(r".{20,}:")
_ELLIPSIS = verbose(rf"^ \W{{0,4}}? {DOTS} | [,;] \s? {DOTS}")
_DRAWING = verbose(r"(?: [^\w?@] | _ )* | \w+ \( (?: [^(),]+ , ){3} [^(),]+ \)")  # or a call
_TALK = verbose(r"(?: [\#(/]+ \s? | [•-]? \s? (?! [a-z] ) ) [^\W\d_] [\s'’]? [^\W\d_]")
_HEADING = verbose(r"\# | .* : $ | (?i: phase | part | stage )")
_LISTED_DISKS = re.compile(r"^\d.*dis[ck]s \d")  # "4. Move disks 1 and 2" is a step, and no heading
_PEG_LETTERS = verbose(rf"(?<!{LETTER}) (?: [A-D] (?:to)? )? [A-D] (?! {LETTER} | \d )")
_PAIRS = verbose(r"\b [A-D]{2} , \s [A-D]{2} \b")
_PEG_NUMBER = verbose(r"(?<![\d.^]) [0-4] (?! \d | \.\d | \^ )")
_ONE_DISK = verbose(rf"\b {DISK_WORD} (?![a-z]) | {DISK}")
_TAKEN_BACK = verbose(
    r"""(?i: \b (?: twice | repeat | swap(?:ped)? | undo | scratch | oops | correction | actually
        | and \s back | not \s (?:my|the) \s answer ) \b | ^ again \b | ^ assistant: | \.pop\( )
    | \b or \s [A-D] \W* $ | ~~ | -/→ | [❌✗✘]"""
)
_DENIAL = verbose(r"(?i) (?: cannot | not | never | n['’]t ) \s move \s (?: dis[ck] | the )")
_NAMED_PEG = verbose(
    rf"""\b {PEG_WORD} \s \w\b | {WORD_START} [B-H] (?!{LETTER}) | (?<=\w\s) A \b
    | (?i: \b (?: left | middle | right )(?:most)? \b )"""
)
_DIRECTION = verbose(
    rf"""(?: {FROM} | (?i: \b (?:on)?to \b ) ) \s* {PEG}
    | {WORD_START} {PEG_NAME} \W? \s* →  |  → \s* [A-Z] \b"""
)
_ACTION_ON_DISK = verbose(rf"(?i) \b (?: move | put | place | swap ) \b .{{0,20}} {DISK_WORD}")


def audited(clauses: list[Clause], group: list[Placed], others: Set[int]) -> Run:
    """The group as a run. `others` are the clauses of other runs, which answer for themselves."""
    count = len(group)
    group, sequel, cut_short = _up_to_ellipsis(clauses, group)
    said_by, leading_numbers = disks_told([entry for _, entry in group[:999]])
    saids = [said_by(entry) for _, entry in in_turns(group, 256)]
    gaps = [
        [clauses[at] for at in range(before.at + 1, after.at) if at not in others]
        for before, after in pairwise(in_turns(group, 256))
    ]
    usual = _usual_wordings(gaps)
    is_labelled = all(said and said.disk for said in saids)
    suspects = [
        *((at, clauses[group[at].at]) for at, said in enumerate(saids) if not said),
        *_suspects_between(group, gaps, usual, is_labelled),
        *_suspects_beside(clauses, group, others, usual, cut_short),
    ]
    lines = [clauses[at].line for at, _ in in_turns(group)]
    is_behind_words = group[0].at > 0 and clauses[group[0].at - 1].line == lines[0]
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
        breaks=_breaks(lines, gaps) or lines[1:2] * is_behind_words,
        # What comes before an ellipsis may be a sample of the longer list after it.
        irregular=lines[0] if count > 2 * len(group) else _first_irregular(clauses, group, gaps),
    )


def taken_back(run: Run, clauses: list[Clause]) -> Run:
    """Words on or just beside its lines may repeat a move, or withdraw it."""
    lines = [clause.line for clause in in_turns(clauses)]
    start, stop = bisect_left(lines, run.lines[0]), bisect_right(lines, run.lines[-1])
    for clause in in_turns(clauses[max(start - 1, 0) : stop + 1], 16):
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
    for at in in_turns(range(group[0].at, min(group[-1].at + 2, len(clauses))), 8):
        if _ELLIPSIS.search(clauses[at].text) and (kept := [p for p in group if p.at <= at]):
            return kept, clauses[group[-1].at].line if len(kept) < len(group) else None, True
    return group, None, False


def _usual_wordings(gaps: list[list[Clause]]) -> set[str]:
    """Of what comes after most moves, as a program's drawing does."""
    counts = Counter(
        wording
        for gap in in_turns(gaps, 64)
        for wording in {_wording(c.text[:_LONG]) for c in gap[:99]}
    )
    return {wording for wording, count in counts.items() if count > max(len(gaps) / 2, 1)}


@lru_cache(maxsize=4096)
def _wording(text: str) -> str:
    return _VALUES.sub("", text)


def _suspects_between(
    group: list[Placed], gaps: list[list[Clause]], usual: set[str], is_labelled: bool
) -> Iterator[tuple[int, Clause]]:
    """Steps that count on vouch for the talk between them, and so does its being usual."""
    for at, gap in enumerate(in_turns(gaps, 64), 1):
        is_vouched = gap and follows(group[at - 1], group[at])
        for clause in in_turns(gap, 64):
            if not is_labelled and _ONE_DISK.search(clause.text):  # a label on a line of its own
                is_suspect = True
            elif _is_usual(clause, usual):
                is_suspect = False
            else:
                is_suspect = is_unread_move(clause) if is_vouched else not _is_aside(clause)
            if is_suspect:
                yield at, clause
                return


def _is_aside(clause: Clause) -> bool:
    """A rule across the page, the heading of a phase, or a sentence about no disk or peg."""
    give_way()
    text = clause.text
    if _DRAWING.fullmatch(text):
        return True
    if clause.entries:  # One that is no mention is the heading in the middle of a plan.
        return bool(_DENIAL.search(text) if clause.entries[0].is_mention else STEP.match(text))
    if PLAN.search(text) and (STEP.match(text) or _HEADING.match(text)):
        return not _LISTED_DISKS.search(text)
    is_talk = _TALK.match(text) or text.endswith(":")
    return bool(is_talk) and not _names_something(text)


def is_unread_move(clause: Clause) -> bool:
    return not clause.entries and _has_two_pegs(clause.text) and not PLAN.search(clause.text)


def _has_two_pegs(text: str) -> bool:
    """In any notation or language, a move is short and has two. A header or a call has three."""
    give_way()
    if len(text) > _LONGEST_MOVE:
        return False
    if letters := set("".join(_PEG_LETTERS.findall(text)).replace("to", "")):
        return len(letters) == 2 or bool(_PAIRS.search(text))
    return "=" not in text and len(_PEG_NUMBER.findall(text)) > 1


def _names_something(text: str) -> bool:
    return bool(DISK_LABEL.search(text) or _NAMED_PEG.search(text) or _looks_like_a_move(text))


def _looks_like_a_move(text: str) -> bool:
    give_way()
    names_both = DISK_LABEL.search(text) and _NAMED_PEG.search(text)
    return bool(
        names_both or _has_two_pegs(text) or _DIRECTION.search(text) or _ACTION_ON_DISK.search(text)
    )


def _suspects_beside(
    clauses: list[Clause], group: list[Placed], others: Set[int], usual: set[str], cut_short: bool
) -> Iterator[tuple[int, Clause]]:
    """The clauses near either end of the run, and any later mention of a move."""
    made = {entry.said[1:] for _, entry in in_turns(group)}
    first, last = group[0].at, group[-1].at
    for at in range(max(first - _NEAR, 0), first):
        before, is_beside = clauses[at], at == first - 1 and group[0].entry.step != "1"
        if at in others or _INTRODUCTION.fullmatch(before.text) or _is_usual(before, usual):
            continue
        if (
            is_unread_move(before)
            or _ends_like(before.text, clauses[first].text)
            or (is_beside and _is_one_more(before, clauses[first], made))
        ):
            yield 0, before
    reach = _NEAR
    for at in in_turns(range(last + 1, 0 if cut_short else len(clauses)), 64):
        after = clauses[at]
        if at in others or _is_usual(after, usual) or _DRAWING.fullmatch(after.text):
            continue
        is_beside = reach == _NEAR or after.line == clauses[last].line
        is_mention = bool(after.entries) and after.entries[0].is_mention
        if (reach > 0 and is_unread_move(after)) or (
            (is_beside or is_mention) and _is_one_more(after, clauses[last], made)
        ):
            yield len(group), after
            return
        if is_beside and _goes_on(after, clauses[last]):
            yield len(group), after
            return
        reach -= 1


def _is_usual(clause: Clause, usual: set[str]) -> bool:
    return _wording(clause.text[:_LONG]) in usual


def _is_one_more(clause: Clause, neighbour: Clause, made: Set[tuple[str, ...]]) -> bool:
    """A mention may recall one of the moves that were made."""
    if clause.entries:
        known = made | {("", target) for _, target in made}
        return not all(entry.is_mention and entry.said[1:] in known for entry in clause.entries)
    if PLAN.search(clause.text) or _DRAWING.fullmatch(clause.text):
        return False
    is_in_prose = clause.line == neighbour.line
    if is_in_prose and len(made) == 1:  # "I will move the smallest disk. [A C]"
        return bool(_DIRECTION.search(clause.text))
    if _looks_like_a_move(clause.text) or (is_in_prose and _names_something(clause.text)):
        return True
    return not clause.text.isdecimal() and _likeness(clause.text, neighbour.text) > _ALIKE


def _ends_like(text: str, move: str) -> bool:
    """As a prompt does that has a move behind it. The step of a plan may do so too."""
    ending = text[-len(move) :]
    return not STEP.match(text) and len(text) > len(move) and _likeness(ending, move) > _THE_SAME


def _likeness(*texts: str) -> float:
    one, other = (
        re.sub(r"\d+", "0", re.sub(r"[A-Z](?![a-z]{3})", "A", text[:100])) for text in texts
    )
    return SequenceMatcher(None, one, other).ratio()


def _goes_on(clause: Clause, last: Clause) -> bool:
    """It does something with one disk, or is a further step of the same list."""
    step = STEP.match(clause.text)
    is_step = step and step["step"] != "1" and STEP.match(last.text) and clause.text[step.end() :]
    names_a_disk = DISK_LABEL.search(clause.text) and not clause.entries
    return bool(is_step or (names_a_disk and not PLAN.search(clause.text)))


def _breaks(lines: list[int], gaps: list[list[Clause]]) -> list[int]:
    """The lines of moves that have more before them than most have."""
    sizes = [(len(gap), b - a) for gap, (a, b) in zip(gaps, pairwise(lines), strict=True)]
    usual = max(counts := Counter(in_turns(sizes)), key=counts.__getitem__, default=None)
    return [line for line, size in zip(lines[1:], sizes, strict=True) if usual and size > usual]


def _style(entry: Entry, text: str) -> tuple[str, bool, str]:
    has_named_members = entry.form in ("object", "table")
    return entry.form, bool(entry.step), "" if has_named_members else _wording(text[:_LONG])


def _first_irregular(
    clauses: list[Clause], group: list[Placed], gaps: list[list[Clause]]
) -> int | None:
    """Regular moves are numbered from 1 with none missing, or written and spaced alike."""
    styles = [_style(entry, clauses[at].text) for at, entry in in_turns(group, 64)]
    [(usual, count)] = Counter(in_turns(styles)).most_common(1)
    is_odd = [style != usual and count > _ALIKE * len(group) for style in in_turns(styles)]
    is_in_passing = len(group) < 3 and len(clauses) > 4 * len(group)
    if is_in_passing and group[0].entry.form not in _BARE:
        return clauses[group[0].at].line
    begins_late = group[0].at > 0 and len(group) > 1 and follows(group[0], group[1])
    if group[0].entry.step != "1" and (is_odd[0] or begins_late):
        return clauses[group[0].at].line
    model = clauses[group[-1].at].text
    is_like_a_move = cache(lambda text: _looks_like_a_move(text) or _likeness(text, model) > _ALIKE)
    for at, gap in enumerate(in_turns(gaps, 64), 1):
        if not follows(group[at - 1], group[at]):
            talk = [clause.text for clause in gap if not _DRAWING.fullmatch(clause.text)]
            is_uneven = talk and len(gap) != len(gaps[0])
            if is_odd[at] or is_uneven or any(map(is_like_a_move, talk)):
                return clauses[group[at].at].line
    return None
