"""Learning the pattern that a program's lines repeat, in whatever language.

Lined up word by word, what never changes is the template, and what changes is a slot.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from hanoi_service.reading.rows import JUNK, Clause
from hanoi_service.reading.vocabulary import FROM, FROM_AFTER, TO
from hanoi_service.reading.words import Line

_SKELETON = str.maketrans("acsmrozkdDvftuSjx", "w" * 17)
_NAMES = "asmro"
_WHOLE = re.compile(r"^.{2,60}?(?=\.?(?:\([^()]*\))?\.?$)")  # without a remark
_REPEATS, _EACH = re.compile(r"(.{5,30})\1\1"), re.compile(r"[^.;,~]{2,60}")


class Column(NamedTuple):
    """The words at one place in lines of one skeleton, and the commonest word and class."""

    at: int
    values: tuple[str, ...]
    word: str
    code: str
    is_disk: bool  # a number that follows the word for a disk


class Pattern(NamedTuple):
    """The words from just before the first slot to the last, and where the slots are in them."""

    skeleton: str
    fixed: dict[int, str]
    slots: dict[str, int]
    names: str  # the classes that a peg's name may have
    before: int  # how many words a line has before them

    def clauses(self, line: Line) -> list[Clause]:
        skeleton, found = line.classes.translate(_SKELETON), list[Clause]()
        at = skeleton.find(self.skeleton, line.start)
        while at >= 0:
            fits = all(line.text(at + word) == text for word, text in self.fixed.items())
            if fits := fits and line.classes[at + self.slots["to"]] in self.names:
                found.append(self._move(line, at, not found))
            at = skeleton.find(self.skeleton, at + (len(self.skeleton) if fits else 1))
        # A line with all the pattern's words that does not fit it is no talk.
        is_alike = len(self.fixed) > 1 and all(word in line.shape for word in self.fixed.values())
        return found or [line.other(JUNK)] * is_alike

    def _move(self, line: Line, at: int, first: bool) -> Clause:
        slots = {name: line.spans[at + word] for name, word in self.slots.items()}
        loose = first and at - line.start != self.before
        hedged = loose and ("D" in line.classes[at - 2 :] or line.classes[-1] == ":")
        lead = "moves" if "lead" in slots else ""
        return line.move("pattern", slots, first, leads_with=lead, is_loose=loose, is_hedged=hedged)


def learn(lines: Iterable[tuple[str, Line]], pegs: int) -> list[Pattern]:
    """The patterns of some lines that were not understood one by one."""
    groups: dict[str, list[list[tuple[str, str]]]] = defaultdict(list)
    for text, line in lines:
        classes, spans = line.classes[line.start :][:999], line.spans[line.start :]
        is_series = len(classes) > 30 and _REPEATS.search(classes[:150].translate(_SKELETON))
        for part in (_EACH if is_series else _WHOLE).finditer(classes):
            words = (text[start:stop].lower() for start, stop in spans[slice(*part.span())])
            groups[part[0].translate(_SKELETON)].append(list(zip(words, part[0], strict=True)))
    found = (_pattern(key, group[:64], pegs) for key, group in groups.items() if len(group) > 2)
    return [pattern for pattern in found if pattern]


def _pattern(skeleton: str, samples: list[list[tuple[str, str]]], pegs: int) -> Pattern | None:
    usual = [Counter(cells).most_common(1)[0][0] for cells in zip(*samples, strict=True)]
    shared = [sum(map(tuple.__eq__, sample, usual)) for sample in samples]
    samples = [each for each, n in zip(samples, shared, strict=True) if n] or samples
    columns: list[Column] = []
    for at, cells in enumerate(zip(*samples, strict=True)):
        word, code = usual[at]
        is_disk = code == "n" and at > 0 and any(sample[at - 1][1] == "d" for sample in samples)
        columns.append(Column(at, tuple(text for text, _ in cells), word, code, is_disk))
    if any(column.code == "x" for column in columns) or not (ends := _pegs(columns, pegs)):
        return None
    slots = {"from": ends[0].at, "to": ends[1].at}
    disks = [column for column in columns if column not in ends and _may_be_a_disk(column)]
    if disks:  # the one that a word names, or else the nearest before the pegs
        first, last = sorted(slots.values())
        disk = min(disks, key=lambda one: (not one.is_disk, one.at > last, abs(one.at - first)))
        slots["lead" if disk.code == "n" and not disk.is_disk else "disk"] = disk.at
    start, stop = max(min(slots.values()) - 1, 0), max(slots.values()) + 1
    most = max(len(samples) - 1, 3)  # A word that differs on one line is a flaw there, and no slot.
    words = (c for c in columns[start:stop] if c.code != "n" and c.at not in slots.values())
    fixed = {c.at - start: c.word for c in words if c.values.count(c.word) >= most}
    names = {"n": "n", "w": _NAMES + "wzjk"}.get(ends[0].code, _NAMES)
    slots = {name: at - start for name, at in slots.items()}
    return Pattern(skeleton[start:stop], fixed, slots, names, start)


def _may_be_a_disk(column: Column) -> bool:
    """A size that changes, or a number that falls somewhere, as a move's number never does."""
    numbers = [(len(value), value) for value in column.values]
    falls = any(before > after for before, after in pairwise(numbers))
    return column.is_disk or (column.code in "nzm" and falls)


def _pegs(columns: list[Column], pegs: int) -> Sequence[Column]:
    """Two slots over the same few names, which differ on each line. The source is the first."""
    clashes: dict[tuple[Column, Column], int] = {}
    for codes in (_NAMES, "n", "w"):
        slots = [c for c in columns if c.code in codes and not c.is_disk and len({*c.values}) > 1]
        for one, other in combinations([] if clashes else slots, 2):
            ones, others = {*one.values}, {*other.values}
            same = sum(map(str.__eq__, one.values, other.values))
            if ones & others and len(ones | others) <= pegs + 1 and 3 * same <= len(one.values):
                clashes[one, other] = same
    words = [column.word for column in columns]
    if not clashes:  # A faulty program may never change one peg. Then only words can tell them.
        names = [c for c in columns[1:] if c.code in _NAMES + "n" and not c.is_disk]
        sources = [c for c in names if words[c.at - 1] in FROM]
        targets = [c for c in names if words[c.at - 1] in TO and c.code == (sources or [c])[0].code]
        varies = any(len({*c.values}) > 1 for c in sources + targets)
        return (*sources, *targets) if varies and len(sources) == len(targets) == 1 else ()
    pairs = [pair for pair, same in clashes.items() if same == min(clashes.values())]
    if len(pairs) > 2 and pairs[0][0].code != "n":  # The spare peg is named too, as in a call.
        pairs = [(a, b) for a, b in pairs[:2] if TO & {*words[max(b.at - 3, a.at + 1) : b.at]}][:1]
    if not pairs:
        return ()
    first, second = (column.at for column in pairs[-1])
    before, between, after = {*words[:first]}, {*words[first + 1 : second]}, {*words[second + 1 :]}
    # A word that stands before both pegs, as an article does, says nothing of the way.
    from_comes_late = before & TO - between and between & FROM - before and not between & TO - {"a"}
    is_reversed = from_comes_late or (after & FROM_AFTER and not between & FROM_AFTER)
    return pairs[-1][::-1] if is_reversed else pairs[-1]
