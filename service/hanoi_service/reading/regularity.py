"""How regular a run is. This never decides a success, but a failure needs it as evidence."""

from collections import Counter
from functools import cache
from itertools import pairwise

from hanoi_service.reading import signs
from hanoi_service.reading.entries import Clause, Entry
from hanoi_service.reading.finders import TUPLES
from hanoi_service.reading.runs import Placed, follows

_FEW_MOVES = 2
_MUCH_TALK = 4  # clauses for each move
_WITH_MEMBERS = ("object", "table")  # Their other members may say anything.


def breaks(lines: list[int], gaps: list[list[Clause]]) -> list[int]:
    """The lines of moves that have more before them than most have."""
    sizes = [(len(gap), b - a) for gap, (a, b) in zip(gaps, pairwise(lines), strict=True)]
    counts = Counter(sizes)
    usual = max(counts, key=counts.__getitem__, default=(0, 0))
    return [line for line, size in zip(lines[1:], sizes, strict=True) if size > usual]


def first_irregular(
    clauses: list[Clause], group: list[Placed], gaps: list[list[Clause]]
) -> int | None:
    """Regular moves are numbered from 1 with none missing, or written and spaced alike."""
    styles = [_style(entry, clauses[at].text) for at, entry in group]
    [(usual, count)] = Counter(styles).most_common(1)
    is_odd = [style != usual and count > signs.ALIKE * len(group) for style in styles]
    first = group[0]
    begins_late = first.at > 0 and len(group) > 1 and follows(first, group[1])
    begins_oddly = first.entry.step != "1" and (is_odd[0] or begins_late)
    if begins_oddly or _is_said_in_passing(group, len(clauses)):
        return clauses[first.at].line

    @cache
    def is_like_a_move(text: str) -> bool:
        model = clauses[group[-1].at].text
        return signs.looks_like_a_move(text) or signs.likeness(text, model) > signs.ALIKE

    for at, gap in enumerate(gaps, 1):
        if not follows(group[at - 1], group[at]):
            talk = [clause.text for clause in gap if not signs.is_drawing(clause.text)]
            is_uneven = talk and len(gap) != len(gaps[0])
            if is_odd[at] or is_uneven or any(map(is_like_a_move, talk)):
                return clauses[group[at].at].line
    return None


def _style(entry: Entry, text: str) -> tuple[str, bool, str]:
    return entry.form, bool(entry.step), "" if entry.form in _WITH_MEMBERS else signs.wording(text)


def _is_said_in_passing(group: list[Placed], clauses: int) -> bool:
    stands_alone = group[0].entry.form in (*TUPLES, *_WITH_MEMBERS, "target")
    return not stands_alone and len(group) <= _FEW_MOVES and clauses > _MUCH_TALK * len(group)
