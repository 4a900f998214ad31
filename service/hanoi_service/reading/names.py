"""What the names in a run mean. They are settled once for the whole run, never word by word."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt, Onto
from hanoi_service.reading import words
from hanoi_service.reading.entries import NO_PEG, ONTO, Said, Unread, quoted
from hanoi_service.reading.scope import BLOCK
from hanoi_service.writing.names import PEGS

_ALPHABETS = (PEGS.lower(), "абвгдежз", "авс", "αβγδεζ", "甲乙丙丁", ("i", "ii", "iii", "iv"))
_INITIALS_OF_PLACES = ("xyz", "pqr", "lmr", "lcr")
_INITIALS_OF_ROLES = ("sad", "sat", "shd", "sht", "std", "oad")
_RANKS = {"": 0} | {word + gap: at for word, at in words.ORDINALS.items() for gap in " -"}
_NUMBER = re.compile(r"(-?\d{1,99}+)\d*(?:\.0)?")  # More digits would be slow to convert.
_NTH = re.compile(r"\d{1,9}(?:st|nd|rd|th)")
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
    unchecked: list[Said]  # moves whose disk is not understood, and was taken as any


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
    signed = partial(names.sub, lambda name: signs.get(name[0].casefold(), name[0]))
    return BLOCK.sub(lambda block: signed(block[0]), text)


def without_signs(text: str, given: Given) -> str:
    names = dict(enumerate(given.peg_names, words.FIRST_PEG_SIGN))
    return text.translate(names | dict(enumerate(given.disk_names, words.FIRST_DISK_SIGN)))


def settle(moves: Sequence[Said], puzzle: RawPuzzle, given: Given) -> Names:
    distinct = dict.fromkeys(moves)
    names = dict.fromkeys([name for move in distinct for name in move[1:] if name])
    pegs = [name for name in names if not name.startswith(ONTO)]
    below = {name: name.removeprefix(ONTO) for name in names.keys() - pegs}
    numbers = [] if given.peg_names else [n for n in map(_number, pegs) if n is not None]
    base = given.peg_base
    if base is None:  # Only peg 0, or the last number, shows where they begin.
        base = next((min(n, 1) for n in numbers if n in (0, puzzle.pegs)), None)
    is_open = bool(numbers) and base is None
    base = 1 if base is None else base
    peg_of = pegs_called(frozenset(pegs), puzzle.pegs, puzzle.towers, given.peg_names, base)
    labels = frozenset(move.disk for move in distinct).union(below.values())
    disk_of, disk_base = _disks_called(labels, puzzle.disks, given)
    target_of = peg_of | {
        name: Onto(disk_of[disk]) for name, disk in below.items() if disk in disk_of
    }
    attempts: dict[Said, Attempt] = {
        move: (
            disk_of.get(move.disk, ANY_DISK),
            peg_of.get(move.source, ANY_PEG),
            target_of.get(move.target, 0),
        )
        for move in distinct
    }
    unchecked = [
        move for move in distinct if move.disk not in disk_of or move.target not in target_of
    ]
    return Names(attempts, peg_of, base if numbers else None, is_open, disk_base, unchecked)


def _number(name: str) -> int | None:
    """A spreadsheet's 2.0 is 2."""
    digits = _NUMBER.fullmatch(name)
    return int(digits[1]) if digits else words.NUMBERS.get(name)


def _counted(names: Iterable[str], base: int) -> dict[str, int]:
    """The place of each that is a number, from 0."""
    return {name: max(n - base, NO_PEG) for name in names if (n := _number(name)) is not None}


def _ranked(names: Iterable[str]) -> dict[str, int]:
    """2nd and second have place 1."""
    return words.ORDINALS | {name: int(name[:-2]) - 1 for name in filter(_NTH.fullmatch, names)}


def _given(names: Sequence[str], first_sign: int) -> dict[str, int]:
    """The place of each name, and of its sign."""
    return {
        word: at
        for at, name in enumerate(names)
        for word in (name.casefold(), chr(first_sign + at))
    }


@lru_cache(maxsize=256)
def pegs_called(
    names: frozenset[str],
    pegs: int,
    tower: tuple[int, int] | None,
    given: tuple[str, ...],
    base: int,
) -> dict[str, int]:
    """The meaning under which most names are known. A stray one among them is no peg."""
    if given:
        meanings = [_given(given, words.FIRST_PEG_SIGN)]
    else:
        meanings = _meanings(set(map(str.casefold, names)), pegs, tower, base)
    readings = [
        {name: meaning[word] for name in names if (word := name.casefold()) in meaning}
        for meaning in meanings
    ]
    best = max(readings, key=len)
    is_tie = best is not readings[0] and any(
        len(other) == len(best) and other != best for other in readings
    )
    if is_tie or 2 * len(best) < min(len(names), pegs) or len(names) > len(best) + 1:
        raise unknown_pegs(sorted(names)[: 2 * pegs])
    return dict.fromkeys(names, NO_PEG) | best


def unknown_pegs(names: list[str]) -> Unread:
    said = ", ".join(quoted(name)[1:-1] for name in names)
    detail = f"Nothing says which of the pegs {said} is which. Give them in order as peg_names."
    return Unread("ambiguous", detail, names)


def unknown_disk(move: Said) -> str:
    label = move.target.removeprefix(ONTO) if move.disk.isdecimal() else move.disk
    return f"Nothing says which disk {quoted(label)} is. Number the disks, or give disk_names."


def _meanings(
    names: set[str], pegs: int, tower: tuple[int, int] | None, base: int
) -> list[dict[str, int]]:
    """A, B, C comes first. Words mean the same in all; roles need a tower on three pegs."""
    known = {word: at * (pegs - 1) // 2 for word, at in words.PLACES.items() if at != 1 or pegs % 2}
    rows = [*_ALPHABETS, *(_INITIALS_OF_PLACES if pegs == 3 else ())]
    meanings = [dict(zip(row, range(pegs), strict=False)) for row in rows]
    if pegs == 3 and tower and tower[0] != tower[1]:
        roles = (tower[0], 3 - sum(tower), tower[1])
        known |= {word: roles[role] for word, role in words.ROLES.items()}
        initials = (row for row in _INITIALS_OF_ROLES if row[0] in names)
        meanings += [dict(zip(row, roles, strict=True)) for row in initials]
    known |= _ranked(names) | _counted(names, base)
    return [known | meaning for meaning in meanings]


@lru_cache(maxsize=32)
def _disks_called(labels: frozenset[str], disks: int, given: Given) -> tuple[dict[str, int], int]:
    """The disk of each label that is understood, and whose parts agree."""
    parts = {label: label.casefold().split(",") for label in labels}
    names = {*chain(*parts.values())}
    numbers = set(map(_number, names))
    base = given.disk_base
    if base is None:
        base = 0 if 0 in numbers and disks not in numbers else 1
    places = _counted(names, base)
    if given.disk_names:  # Then no number is a disk, unless it is one of them.
        places = dict.fromkeys(places, NO_PEG) | _given(given.disk_names, words.FIRST_DISK_SIGN)
    elif numbers == {None}:
        places |= dict(zip(PEGS.lower(), range(disks), strict=False))
    known = (
        _sizes(disks)
        | {name: at + 1 for name, at in (_ranked(names) | places).items()}
        | {"": ANY_DISK}
    )
    meant = {label: set(map(known.get, each)) for label, each in parts.items()}
    clear = {label: disk for label, (disk, *more) in meant.items() if disk is not None and not more}
    return clear, base


def _sizes(disks: int) -> dict[str, int]:
    sizes = {"middle": (disks + 1) // 2} if disks % 2 else {}
    if disks <= 3:
        sizes |= {"small": 1, "medium": 2, "large": disks, "big": disks}
    if disks == 2:
        sizes |= {"smaller": 1, "larger": 2, "bigger": 2}
    for rank, place in _RANKS.items():
        sizes[f"{rank}smallest"] = 1 + place
        sizes[f"{rank}largest"] = sizes[f"{rank}biggest"] = disks - place
    return sizes
