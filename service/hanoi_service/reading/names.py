"""What the names in a run mean. They are settled once for the whole run, never word by word."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt, Onto
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading.rows import MOVE, Row, Run, Span
from hanoi_service.reading.vocabulary import CLASSES, NUMBERS, ORDINALS, PLACES, ROLES
from hanoi_service.writing.names import PEGS

_NO_PEG = -1
_SIZES = {"pair": 2, "triple": 3, "row": 4, "table": 5}
_ALPHABETS = (PEGS.lower(), "абвгдежз", "авс", "αβγδεζ", "אבגדה", "甲乙丙丁", "कखगघ", "กขค")
_ROMAN = ("i", "ii", "iii", "iv")
_INITIALS_OF_PLACES = ("xyz", "lmr", "lcr")
_INITIALS_OF_ROLES = ("sad", "sat", "shd", "sht", "std", "sid", "oad")


class UnknownNames(Exception):
    """Nothing says which of these pegs is which."""


class Given(NamedTuple):
    """What the request says of names. The peg base is asked for only where pegs are numbers."""

    peg_base: Callable[[], int]
    peg_names: tuple[str, ...] = ()
    disk_base: int | None = None


class Reading(NamedTuple):
    """A run with its names settled. Its first `readable` rows are moves."""

    run: Run
    attempts: dict[Row, Attempt]
    readable: int
    pegs: dict[str, int]
    peg_base: int | None
    disk_base: int
    leading_numbers: str | None


def settle(run: Run, puzzle: RawPuzzle, given: Given) -> Reading:
    moves = _well_formed(run)
    names = frozenset(_peg_names(moves))
    base = given.peg_base() if not given.peg_names and any(map(_is_number, names)) else None
    pegs = pegs_called(names, puzzle.pegs, puzzle.towers, given.peg_names, base)
    if len(moves) > 3 and all(pegs.get(row.source) == _NO_PEG for row in moves):
        raise UnknownNames(*sorted(names)[: 2 * puzzle.pegs])  # too many to be strays
    leads = _leading_numbers(run, puzzle.disks) if moves and moves[-1].leads_with else None
    labels = [row.disk for row in moves]
    if leads == "disks":  # A lead too long to be kept is too large for a disk.
        labels = [row.disk or row.lead or ("99999" if row.leads_with else "") for row in moves]
    below = [row.target for row in moves if row.is_onto]
    disks, disk_base = _disks_called(frozenset(labels + below), puzzle.disks, given.disk_base)
    attempts: dict[Row, Attempt] = {}
    for row, label in zip(moves, labels, strict=True):
        disk, target = disks[label], (disks if row.is_onto else pegs)[row.target]
        if disk is not None and target not in (None, ANY_DISK) and (row.source or disk != ANY_DISK):
            target = Onto(target or 0) if row.is_onto else target or 0
            attempts[row] = disk, pegs.get(row.source, ANY_PEG), target
    unreadable = next((row for row in run.distinct if row not in attempts), None)
    readable = run.rows.index(unreadable) if unreadable else len(run.rows)
    return Reading(run, attempts, readable, pegs, base, disk_base, leads)


def peg_numbers(runs: list[Run]) -> Iterator[int]:
    """They may show whether pegs count from 0 or 1."""
    names = (name for run in runs for name in _peg_names(list(run.distinct)) if _is_number(name))
    return (number for number in map(_number, names) if number is not None)


def _peg_names(rows: list[Row]) -> list[str]:
    return [name for row in rows for name in (row.source, not row.is_onto and row.target) if name]


def _well_formed(run: Run) -> list[Row]:
    """`[2,0]` among triples has lost a number: it is no move from peg 2 to peg 0."""
    moves = [row for row in run.distinct if row.kind == MOVE]
    if len({row.form for row in moves}) < 2:
        return moves
    sizes = {row: _SIZES.get(row.form.rpartition("-")[2]) for row in moves if row.source.isdigit()}
    usual = mode([*filter(None, map(sizes.get, run.rows[:999]))] or [0])
    return [row for row in moves if sizes.get(row) in (None, usual)]


def _is_number(name: str) -> bool:
    return name[-1:].isdigit() and not name[0].isalpha()


def _number(name: str) -> int | None:
    """`2`, `2nd`, `two` and a spreadsheet's `2.0` are all 2."""
    digits = name.rstrip("stndrh").removesuffix(".0")
    return int(digits) if digits.removeprefix("-").isdecimal() else NUMBERS.get(name.lower())


@lru_cache(maxsize=256)
def pegs_called(
    names: frozenset[str], pegs: int, towers: Span | None, given: tuple[str, ...], base: int | None
) -> dict[str, int]:
    """The meaning under which most names are known. A stray one among them is no peg."""
    folded = {name: name.casefold() for name in names}
    meanings = [{name.casefold(): peg for peg, name in enumerate(given)}]
    if not given:
        firsts = {name: (base or 0) if _is_number(name) else 1 for name in names}  # the 1st peg
        numbers = {
            folded[name]: n - firsts[name] for name in names if (n := _number(name)) is not None
        }
        meanings = [numbers | each for each in _meanings({*folded.values()}, pegs, towers)]
    counts = [sum(name in meaning for name in folded.values()) for meaning in meanings]
    best = [
        {name: max(meaning.get(folded[name], _NO_PEG), _NO_PEG) for name in names}
        for meaning, count in zip(meanings, counts, strict=True)
        if count == max(counts)
    ]
    is_tie = counts[0] < max(counts) and best.count(best[0]) < len(best)
    if is_tie or 2 * max(counts) < min(len(names), pegs):
        raise UnknownNames(*sorted(names)[: 2 * pegs])
    return best[0]


def _meanings(names: set[str], pegs: int, towers: Span | None) -> list[dict[str, int]]:
    """A, B, C comes first. Words mean the same in all; roles need a tower on three pegs."""
    places = {word: at * (pegs - 1) // 2 for word, at in PLACES.items() if at != 1 or pegs % 2}
    words, rows = (
        ORDINALS | places,
        [*_ALPHABETS, _ROMAN, *(_INITIALS_OF_PLACES if pegs == 3 else ())],
    )
    letters = "".join(sorted(name for name in names if len(name) == 1))
    if len(letters) == pegs and letters[0] > "c" and ord(letters[-1]) - ord(letters[0]) < pegs:
        rows.append(letters)
    meanings = [dict(zip(row, range(pegs), strict=False)) for row in rows]
    if pegs == 3 and towers and towers[0] != towers[1]:
        roles = (towers[0], 3 - sum(towers), towers[1])
        words |= {word: roles[role] for word, role in ROLES.items()}
        initials = (row for row in _INITIALS_OF_ROLES if row[0] in names)
        meanings += [dict(zip(row, roles, strict=True)) for row in initials]
    return [words | meaning for meaning in meanings]


def _leading_numbers(run: Run, disks: int) -> str:
    """They number the moves unless they fall. Bare ones must also count 1, 2, 3."""
    rows = [row for row in run.rows[:999] if row.lead]
    numbers = [_number(row.lead) or 0 for row in rows]
    steps = [after - before for before, after in pairwise(numbers)]
    if rows and rows[-1].leads_with == "disks" and not 1 < len(steps) < 2 * steps.count(1):
        return "disks"
    are_small = 2 * sum(number <= disks for number in numbers) > len(numbers)
    return "disks" if min(steps, default=0) < 0 and are_small else "moves"


@lru_cache(maxsize=256)
def _disks_called(
    labels: frozenset[str], disks: int, base: int | None
) -> tuple[dict[str, int | None], int]:
    """Each label's disk: any if it is not checked; None if unreadable, as "disk x" among 1, 2."""
    numbers = {label: number for label in labels if (number := _number(label)) is not None}
    if base is None:
        base = 0 if 0 in numbers.values() and disks not in numbers.values() else 1
    sizes = {"middle": (disks + 1) // 2} if disks % 2 else {}
    sizes |= {"small": 1, "medium": 2, "large": disks, "big": disks} if disks <= 3 else {}
    for rank, place in {"": 0, **ORDINALS}.items():
        sizes[f"{rank} smallest".strip()] = 1 + place
        sizes[f"{rank} largest".strip()] = sizes[f"{rank} biggest".strip()] = disks - place
    meant: dict[str, int | None] = {label: max(n + 1 - base, 0) for label, n in numbers.items()}
    for label in labels - numbers.keys():
        words = label.lower().replace("-", " ").split()
        is_odd = words and CLASSES.get(words[-1]) not in ("z", "m") and (numbers or label < "A")
        meant[label] = None if is_odd else sizes.get(" ".join(words), ANY_DISK)
    return meant, base
