"""Learning the pattern that a program's lines repeat, in whatever language.

Lined up word by word, what never changes is the template, and what changes is a slot.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import NamedTuple

from hanoi_service.reading.rows import Clause, Kind
from hanoi_service.reading.words import FROM, FROM_AFTER, TO, Line

_MAX_WORDS, _MAX_SAMPLES = 60, 64
_SKELETON = str.maketrans("acsmrozkdDvftuSjx", "w" * 17)
_NAMES = "asmro"


class Pattern(NamedTuple):
    """The words from just before the first slot to the last, and where the slots are in them."""

    skeleton: str
    fixed: dict[int, str]
    slots: dict[str, int]
    names: str  # the classes that a peg's name may have
    margins: tuple[int, int]  # how many words stand before and after it on a line

    def clauses(self, line: Line) -> tuple[Clause, ...]:
        skeleton, found = line.classes.translate(_SKELETON), list[Clause]()
        at = skeleton.find(self.skeleton, line.start)
        while at >= 0:
            if is_move := self._fits(line, at):
                found.append(self._move(line, at, first=not found))
            at = skeleton.find(self.skeleton, at + (len(self.skeleton) if is_move else 1))
        return tuple(found) or ((line.other(Kind.BROKEN),) if self._resembles(line) else ())

    def _fits(self, line: Line, at: int) -> bool:
        return all(line.text(at + word) == text for word, text in self.fixed.items()) and all(
            line.classes[at + self.slots[peg]] in self.names for peg in ("from", "to")
        )

    def _move(self, line: Line, at: int, first: bool) -> Clause:
        slots = {name: line.spans[at + word] for name, word in self.slots.items()}
        is_loose = first and at - line.start != self.margins[0]
        is_hedged = is_loose and ("D" in line.classes[at - 2 :] or line.classes[-1] == ":")
        lead = "moves" * ("lead" in slots)
        return line.move("pattern", slots, first, lead=lead, is_loose=is_loose, is_hedged=is_hedged)

    def _resembles(self, line: Line) -> bool:
        words = set(map(line.text, range(min(len(line.classes), _MAX_WORDS))))
        is_as_long = (
            abs(len(line.classes) - line.start - len(self.skeleton) - sum(self.margins)) < 4
        )
        shared = sum(text in words for text in self.fixed.values() if text[0].isalpha())
        is_telling = shared > 1 or not set(self.names).isdisjoint(line.classes)
        return (
            is_as_long
            and is_telling
            and 2 * shared > sum(text[0].isalpha() for text in self.fixed.values())
            and line.classes[-1] != ":"
        )


def learn(lines: Iterable[tuple[str, Line]], pegs: int) -> list[Pattern]:
    """The patterns of texts that were not understood one by one, with their shapes' words."""
    groups: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    for text, line in lines:
        is_series = len(line.classes) > _MAX_WORDS // 2 and re.search(
            r"(.{5,30})\1\1", line.classes.translate(_SKELETON)[:150]
        )
        for part in re.compile(
            r"[^.;,~]+" if is_series else r".+?(?=\.?(?:\([^()]*\))?\.?$)"
        ).finditer(line.classes[:999], line.start):
            group = groups[part[0].translate(_SKELETON)]
            if 1 < len(part[0]) <= _MAX_WORDS and len(group) < _MAX_SAMPLES:
                group.append(
                    (
                        [text[slice(*span)].lower() for span in line.spans[slice(*part.span())]],
                        part[0],
                    )
                )
            if not is_series:
                break
    found = (
        _pattern(skeleton, group, pegs) for skeleton, group in groups.items() if len(group) > 2
    )
    return [pattern for pattern in found if pattern]


def _pattern(skeleton: str, samples: list[tuple[list[str], str]], pegs: int) -> Pattern | None:
    columns = list(zip(*(words for words, _ in samples), strict=True))
    classes = [
        Counter(column).most_common(1)[0][0]
        for column in zip(*(codes for _, codes in samples), strict=True)
    ]
    usual = [Counter(column).most_common(1)[0] for column in columns]
    words = [word for word, _ in usual]
    varying = [at for at, (_, count) in enumerate(usual) if count < len(samples)]
    if "x" in classes or not (ends := _pegs(columns, classes, words, varying, pegs)):
        return None
    if any(codes[end - 1 : end + 1] == "dn" for _, codes in samples for end in ends):
        return None  # A PDDL plan names the disk beneath, where others name a peg.
    slots = dict(zip(("from", "to"), ends, strict=True))
    others = [at for at in varying if at not in ends]
    # Of the numbers that fall somewhere, and of the sizes, the nearest to the pegs is the disk.
    disks = [
        at for at in others if classes[at] in "zm" or (classes[at] == "n" and _falls(columns[at]))
    ]
    disks = [
        at for at, code in enumerate(classes) if code == "n" and at and classes[at - 1] == "d"
    ] or disks
    if disks:
        disk = min(disks, key=lambda at: (at > max(ends), abs(at - min(ends))))
        slots["disk" if classes[disk] != "n" or classes[disk - 1] == "d" else "lead"] = disk
    start, stop = max(min(slots.values()) - 1, 0), max(slots.values()) + 1
    # A word that differs on one line alone is a flaw in that line, not a slot.
    fixed = {
        at - start: words[at]
        for at in range(start, stop)
        if classes[at] != "n"
        and at not in slots.values()
        and usual[at][1] >= max(len(samples) - 1, 3)
    }
    names = {"n": "n", "w": _NAMES + "wzjk"}.get(classes[ends[0]], _NAMES)
    slots = {name: at - start for name, at in slots.items()}
    return Pattern(skeleton[start:stop], fixed, slots, names, (start, len(skeleton) - stop))


def _pegs(
    columns: list[tuple[str, ...]],
    classes: list[str],
    words: list[str],
    varying: list[int],
    pegs: int,
) -> tuple[int, int] | None:
    """Two slots over the same few names, which differ on each line. The source is the first."""

    def clashes(pair: tuple[int, int]) -> int:
        return sum(map(str.__eq__, columns[pair[0]], columns[pair[1]]))

    def are_pegs(pair: tuple[int, int]) -> bool:
        one, other = (set(columns[at]) for at in pair)
        return (
            bool(one & other)
            and len(one | other) <= pegs + 1
            and 3 * clashes(pair) <= len(columns[0])
        )

    unlabelled = [
        at for at in varying if not (at and classes[at - 1] == "d" and classes[at] == "n")
    ]
    for kinds in (_NAMES, "n", "w"):
        if pairs := list(
            filter(are_pegs, combinations([at for at in unlabelled if classes[at] in kinds], 2))
        ):
            break
    else:
        return None
    fewest = min(map(clashes, pairs))
    pairs = [pair for pair in pairs if clashes(pair) == fewest]
    if len(pairs) > 2 and kinds != "n":  # the spare peg is named too, as in a call
        pairs = [
            (a, b)
            for a, b in pairs
            if a == pairs[0][0] and TO.keys() & words[max(b - 3, a + 1) : b]
        ][:1]
    if not pairs:
        return None
    first, second = pairs[-1]
    before, between, after = (
        set(words[:first]),
        set(words[first + 1 : second]),
        set(words[second + 1 :]),
    )
    says_from_later = (
        between & FROM.keys() and before & TO.keys() and not between & TO.keys() - {"a"}
    )
    is_reversed = says_from_later or (after & FROM_AFTER.keys() and not between & FROM_AFTER.keys())
    return (second, first) if is_reversed else (first, second)


def _falls(column: tuple[str, ...]) -> bool:
    return all(map(str.isdecimal, column)) and any(
        len(a) < 5 and len(b) < 5 and int(a) > int(b) for a, b in pairwise(column)
    )
