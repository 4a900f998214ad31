"""What the names in a run mean. They are settled once for the whole run, never word by word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt, Onto
from hanoi_service.reading import words
from hanoi_service.reading.entries import NO_PEG, ONTO, Said, Unread, quoted
from hanoi_service.writing.names import PEGS

_MAX_DIGITS = 99  # A longer number is no peg or disk either, and is slow to convert.
_ALPHABETS = (PEGS.lower(), "абвгдежз", "авс", "αβγδεζ", "甲乙丙丁", ("i", "ii", "iii", "iv"))
_INITIALS_OF_PLACES = ("xyz", "pqr", "lmr", "lcr")
_INITIALS_OF_ROLES = ("sad", "sat", "shd", "sht", "std", "oad")
_KNOWN_PEG = words.verbose(words.PEG_NAME)


class Given(NamedTuple):
    """What the request says of names."""

    peg_base: int | None = None
    peg_names: tuple[str, ...] = ()
    disk_base: int | None = None
    disk_names: tuple[str, ...] = ()


class Names(NamedTuple):
    """What each move of a run means."""

    attempts: dict[Said, Attempt]
    pegs: dict[str, int]
    peg_base: int | None  # None unless pegs are numbers
    is_base_open: bool  # nothing says whether they count from 0 or 1, and 1 was taken
    disk_base: int
    unchecked: tuple[Said, ...]  # moves whose disk is not understood, and was taken as any


def with_signs(text: str, given: Given) -> str:
    """With one private character for each given name that the finders would not know."""
    signs = {
        name.casefold(): chr(words.FIRST_PEG_SIGN + peg)
        for peg, name in enumerate(given.peg_names)
        if not _KNOWN_PEG.fullmatch(name)
    } | {
        name.casefold(): chr(words.FIRST_DISK_SIGN + disk)
        for disk, name in enumerate(given.disk_names)
        if not re.fullmatch(r"\d+|[a-z]", name) and name not in given.peg_names
    }
    if not signs:
        return text
    names = re.compile(rf"(?i)(?<![a-z\d])(?:{words.any_of(signs)})(?![a-z\d])")
    return names.sub(lambda name: signs.get(name[0].casefold(), name[0]), text)


def without_signs(text: str, given: Given) -> str:
    names = dict(enumerate(given.peg_names, words.FIRST_PEG_SIGN))
    return text.translate(names | dict(enumerate(given.disk_names, words.FIRST_DISK_SIGN)))


def settle(moves: Sequence[Said], puzzle: RawPuzzle, given: Given) -> Names:
    distinct = list(dict.fromkeys(moves))
    names = dict.fromkeys([name for move in distinct for name in move[1:] if name])
    peg_names = [name for name in names if not name.startswith(ONTO)]
    below = [name.removeprefix(ONTO) for name in names.keys() - peg_names]
    numbers = [] if given.peg_names else [n for n in map(_number, peg_names) if n is not None]
    base = given.peg_base
    if base is None:  # Only peg 0, or the last number, shows where they begin.
        base = next((1 if n else 0 for n in numbers if n in (0, puzzle.pegs)), None)
    is_open = bool(numbers) and base is None
    base = 1 if base is None else base
    peg_of = pegs_called(frozenset(peg_names), puzzle.pegs, puzzle.towers, given.peg_names, base)
    disk_of, disk_base = _disks_called(
        frozenset([move.disk for move in distinct] + below), puzzle.disks, given
    )
    attempts: dict[Said, Attempt] = {}
    unchecked = []
    for move in distinct:
        disk = disk_of[move.disk]
        target: int | Onto | None = peg_of.get(move.target)
        if target is None:
            under = disk_of[move.target.removeprefix(ONTO)]
            target = None if under is None else Onto(under)
        if disk is None or target is None:
            unchecked.append(move)
        source = peg_of.get(move.source, ANY_PEG)
        attempts[move] = ANY_DISK if disk is None else disk, source, target or 0
    return Names(attempts, peg_of, base if numbers else None, is_open, disk_base, tuple(unchecked))


def _number(name: str) -> int | None:
    """A spreadsheet's 2.0 is 2."""
    digits = name.removesuffix(".0")
    return int(digits[:_MAX_DIGITS]) if digits.removeprefix("-").isdecimal() else None


def _rank(name: str) -> int | None:
    """2nd and second are 1."""
    if ordinal := re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)", name):
        return int(ordinal[1]) - 1
    return words.ORDINALS.get(name)


@lru_cache(maxsize=256)
def pegs_called(
    names: frozenset[str],
    pegs: int,
    tower: tuple[int, int] | None,
    given: tuple[str, ...],
    base: int,
) -> dict[str, int]:
    """The meaning under which most names are known. A stray one among them is no peg."""
    folded = {name: name.casefold() for name in names}
    if given:
        signs = {chr(words.FIRST_PEG_SIGN + peg): peg for peg in range(pegs)}
        meanings = [signs | {name.casefold(): peg for peg, name in enumerate(given)}]
    else:
        counted = {name: rank for name in folded.values() if (rank := _rank(name)) is not None}
        counted |= {name: n - base for name in names if (n := _number(name)) is not None}
        meanings = [counted | each for each in _meanings({*folded.values()}, pegs, tower)]
    counts = [sum(name in meaning for name in folded.values()) for meaning in meanings]
    known = max(counts)
    best = [
        {name: max(meaning.get(folded[name], NO_PEG), NO_PEG) for name in names}
        for meaning, count in zip(meanings, counts, strict=True)
        if count == known
    ]
    is_tie = counts[0] < known and best.count(best[0]) < len(best)
    knows_too_few = 2 * known < min(len(names), pegs) or len(names) - known > 1
    if is_tie or knows_too_few:
        raise unknown_pegs(sorted(names)[: 2 * pegs])
    return best[0]


def unknown_pegs(names: list[str]) -> Unread:
    said = ", ".join(quoted(name)[1:-1] for name in names)
    detail = f"Nothing says which of the pegs {said} is which. Give them in order as peg_names."
    return Unread("ambiguous", detail, names)


def unknown_disk(move: Said) -> str:
    is_onto = move.target.startswith(ONTO) and move.disk.isdecimal()
    label = move.target.removeprefix(ONTO) if is_onto else move.disk
    return f"Nothing says which disk {quoted(label)} is. Number the disks, or give disk_names."


def _meanings(names: set[str], pegs: int, tower: tuple[int, int] | None) -> list[dict[str, int]]:
    """A, B, C comes first. Words mean the same in all; roles need a tower on three pegs."""
    known = {word: at * (pegs - 1) // 2 for word, at in words.PLACES.items() if at != 1 or pegs % 2}
    rows = [*_ALPHABETS, *(_INITIALS_OF_PLACES if pegs == 3 else ())]
    meanings = [dict(zip(row, range(pegs), strict=False)) for row in rows]
    if pegs == 3 and tower and tower[0] != tower[1]:
        roles = (tower[0], 3 - sum(tower), tower[1])
        known |= {word: roles[role] for word, role in words.ROLES.items()}
        initials = (row for row in _INITIALS_OF_ROLES if row[0] in names)
        meanings += [dict(zip(row, roles, strict=True)) for row in initials]
    return [known | meaning for meaning in meanings]


@lru_cache(maxsize=32)
def _disks_called(
    labels: frozenset[str], disks: int, given: Given
) -> tuple[dict[str, int | None], int]:
    """Each label's disk, or None if it is not understood or its parts disagree."""
    parts = {part for label in labels for part in label.split(",")}
    numbers = {part: words.NUMBERS.get(part.lower(), _number(part)) for part in parts}
    base = given.disk_base
    if base is None:
        counts_from_zero = 0 in numbers.values() and disks not in numbers.values()
        base = 0 if counts_from_zero else 1
    known = _sizes(disks)
    if given.disk_names:
        known |= {chr(words.FIRST_DISK_SIGN + at): at + 1 for at in range(disks)}
        known |= {name.casefold(): disk for disk, name in enumerate(given.disk_names, 1)}
    elif set(numbers.values()) == {None}:
        known |= dict(zip(PEGS.lower(), range(1, disks + 1), strict=False))

    def disk_called(part: str) -> int | None:
        name = part.casefold()
        if not part:
            return ANY_DISK
        if disk := known.get(name) or known.get(name.replace("-", " ")):
            return disk
        if (number := numbers[part]) is not None:
            return 0 if given.disk_names else max(number + 1 - base, 0)
        return None if (rank := _rank(name)) is None else rank + 1

    meant = {label: set(map(disk_called, label.split(","))) for label in labels}
    return {label: each.pop() if len(each) == 1 else None for label, each in meant.items()}, base


def _sizes(disks: int) -> dict[str, int]:
    sizes = {"middle": (disks + 1) // 2} if disks % 2 else {}
    if disks <= 3:
        sizes |= {"small": 1, "medium": 2, "large": disks, "big": disks}
    if disks == 2:
        sizes |= {"smaller": 1, "larger": 2, "bigger": 2}
    for rank, place in {"": 0, **words.ORDINALS}.items():
        sizes[f"{rank} smallest".strip()] = 1 + place
        sizes[f"{rank} largest".strip()] = sizes[f"{rank} biggest".strip()] = disks - place
    return sizes
