"""What the names in a run mean. They are settled once for the whole run, never word by word."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi_service.core.grading import Attempt, Onto
from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading.rows import Kind, Row, Run
from hanoi_service.reading.words import NUMBERS, ORDINALS, PLACES, ROLES
from hanoi_service.writing.names import PEGS

_NO_PEG = -1
_ALPHABETS = ("абвгдежз", "авс", "αβγδεζ", "אבגדה", "甲乙丙丁", "कखगघ", "กขค")
_INITIALS_OF_PLACES = ("xyz", "lmr", "lcr")
_INITIALS_OF_ROLES = ("sad", "sat", "shd", "sht", "std", "sid", "oad")
_SIZES = {"small": 1, "little": 1, "tiny": 1, "medium": 2, "large": 3, "big": 3}


class UnknownNames(Exception):
    def __init__(self, names: list[str]) -> None:
        self.names = names


class Reading(NamedTuple):
    """A run with its names settled. Its first `readable` rows are moves."""

    run: Run
    attempts: dict[Row, Attempt]
    readable: int
    pegs: dict[str, int]
    peg_base: int | None
    disk_base: int
    leading_numbers: str | None


def settle(
    run: Run,
    puzzle: Puzzle,
    peg_names: tuple[str, ...],
    peg_base: Callable[[], int],
    disk_base: int | None,
) -> Reading:
    moves = _well_formed(run)
    names = {row.source for row in moves} | {
        row.target for row in moves if not row.style.lands_on_disk
    }
    names.discard("")
    base = peg_base() if not peg_names and any(map(_is_number, names)) else None
    pegs = _pegs(frozenset(names), puzzle.pegs, puzzle.towers, peg_names, base)
    leads = (
        _leading_numbers(run, puzzle.disks)
        if any(row.style.lead for row in moves[1:] or moves)
        else None
    )
    labels = [
        row.disk or (row.lead or "99999" * bool(row.style.lead) if leads == "disks" else "")
        for row in moves
    ]
    below = [row.target for row in moves if row.style.lands_on_disk]
    disks, disk_base = _disks(frozenset(labels + below), puzzle.disks, disk_base)
    attempts = {}
    for row, label in zip(moves, labels, strict=True):
        disk, source = disks[label], pegs.get(row.source, ANY_PEG)
        target = disks[row.target] if row.style.lands_on_disk else pegs[row.target]
        if disk is not None and target not in (None, ANY_DISK) and (row.source or disk != ANY_DISK):
            attempts[row] = disk, source, Onto(target) if row.style.lands_on_disk else target
    readable = len(run.rows)
    if len(attempts) < len(run.distinct):
        readable = run.rows.index(next(row for row in run.distinct if row not in attempts))
    return Reading(run, attempts, readable, pegs, base, disk_base, leads)


def peg_numbers(runs: list[Run]) -> Iterator[int]:
    """They may show whether pegs count from 0 or 1."""
    for row in (row for run in runs for row in run.distinct):
        for name in (row.source, "" if row.style.lands_on_disk else row.target):
            if _is_number(name) and (number := number_in(name)) is not None:
                yield number


def are_reordered(names: Sequence[str]) -> bool:
    """Whether these names give one that has a usual meaning, such as C or left, to another peg."""
    folded = [name.casefold() for name in names]
    usual = [
        *_meanings(set(folded), len(names), (0, 2)),
        *({str(peg + base): peg for peg in range(len(names))} for base in (0, 1)),
    ]
    best = max(usual, key=lambda meaning: sum(name in meaning for name in folded))
    return any(best.get(name, peg) != peg for peg, name in enumerate(folded))


def _well_formed(run: Run) -> list[Row]:
    """`[2,0]` among triples has lost a number: it is no move from peg 2 to peg 0."""
    moves = [row for row in run.distinct if row.kind is Kind.MOVE]
    if len({row.style.form for row in moves}) < 2:
        return moves

    def size(row: Row) -> str | None:
        form = row.style.form.removeprefix("bracketed-")
        return (
            form if form in ("pair", "triple", "row", "table") and _is_number(row.source) else None
        )

    sizes = Counter(filter(None, map(size, run.rows[:999])))
    usual = max(sizes, key=sizes.__getitem__, default=None)
    return [row for row in moves if size(row) in (None, usual)]


def _is_number(name: str) -> bool:
    return name.lstrip("-")[:1].isdigit() and not name.endswith(("st", "nd", "rd", "th"))


def number_in(name: str) -> int | None:
    """`2`, `2nd` and a spreadsheet's `2.0` are all 2."""
    digits = name.rstrip("stndrh").removesuffix(".0")
    return int(digits) if digits.removeprefix("-").isdecimal() else NUMBERS.get(name.lower())


@lru_cache(maxsize=256)
def _pegs(
    names: frozenset[str],
    pegs: int,
    towers: tuple[int, int] | None,
    given: tuple[str, ...],
    base: int | None,
) -> dict[str, int]:
    """The meaning under which most names are known. A stray one among them is no peg."""
    folded = {name: name.casefold() for name in names}
    if given:
        known = {name.casefold(): peg for peg, name in enumerate(given)}
        meanings = [known]
    else:
        meanings = _meanings(set(folded.values()), pegs, towers)
    numbers = {
        name: _numbered(name, base)
        for name in names
        if not given and name.lstrip("-")[:1].isdigit()
    }
    readings = [
        {name: meaning.get(folded[name], _NO_PEG) for name in names} | numbers
        for meaning in meanings
    ]
    counts = [
        sum(peg != _NO_PEG or name in numbers for name, peg in each.items()) for each in readings
    ]
    best = [each for each, count in zip(readings, counts, strict=True) if count == max(counts)]
    is_settled = best[0] is readings[0] or all(each == best[0] for each in best)
    if 2 * max(counts) < min(len(names), pegs) or not is_settled:
        raise UnknownNames(sorted(names)[: 2 * pegs])
    return best[0]


def _numbered(name: str, base: int | None) -> int:
    number = number_in(name)
    first = base if _is_number(name) else 1  # the 1st peg
    return _NO_PEG if number is None or first is None else max(number - first, _NO_PEG)


def _meanings(names: set[str], pegs: int, towers: tuple[int, int] | None) -> list[dict[str, int]]:
    """A, B, C comes first. Words mean the same in all; roles need a tower on three pegs."""
    words = ORDINALS | {
        word: place * (pegs - 1) // 2 for word, place in PLACES.items() if place != 1 or pegs % 2
    }
    rows = [PEGS.lower(), *_ALPHABETS, *(_INITIALS_OF_PLACES if pegs == 3 else ())]
    letters = sorted(name for name in names if len(name) == 1)
    if len(letters) == pegs and letters[0] > "c" and ord(letters[-1]) - ord(letters[0]) == pegs - 1:
        rows.append("".join(letters))
    meanings = [dict(zip(row, range(pegs), strict=False)) for row in rows]
    if pegs == 3 and towers and towers[0] != towers[1]:
        roles = (towers[0], 3 - sum(towers), towers[1])
        words |= {word: roles[role] for word, role in ROLES.items()}
        meanings += [
            dict(zip(row, roles, strict=True)) for row in _INITIALS_OF_ROLES if row[0] in names
        ]
    return [words | meaning for meaning in meanings]


def _leading_numbers(run: Run, disks: int) -> str:
    """They number the moves unless they fall. Bare ones must also count 1, 2, 3."""
    rows = [row for row in run.rows[:999] if row.lead]
    numbers = [number_in(row.lead) or 0 for row in rows]
    steps = [after - before for before, after in pairwise(numbers)]
    counts_up = len(steps) > 1 and 2 * steps.count(1) > len(steps)
    if rows and rows[0].style.lead == "disks" and not counts_up:
        return "disks"
    are_small = 2 * sum(number <= disks for number in numbers) > len(numbers)
    return "disks" if min(steps, default=0) < 0 and are_small else "moves"


@lru_cache(maxsize=256)
def _disks(
    labels: frozenset[str], disks: int, base: int | None
) -> tuple[dict[str, int | None], int]:
    """Each label's disk: any disk if it is not checked, and None if it is unreadable."""
    numbers = {label: number for label in labels if (number := number_in(label)) is not None}
    if base is None:
        base = 0 if 0 in numbers.values() and disks not in numbers.values() else 1
    meant: dict[str, int | None] = {
        label: max(number + 1 - base, 0) for label, number in numbers.items()
    }
    for label in labels - numbers.keys():
        described = (
            _described(label.lower().replace("-", " ").split(), disks) if label else ANY_DISK
        )
        is_odd = described is None and (numbers or label[0].isdigit())  # disk x among numbered ones
        meant[label] = None if is_odd else ANY_DISK if described is None else described
    return meant, base


def _described(words: list[str], disks: int) -> int | None:
    *ordinal, size = words
    rank = ORDINALS.get(ordinal[0], 0 if ordinal[0] != "next" else None) if ordinal else 0
    if rank is None or size in ("smaller", "larger", "bigger", "bottom"):
        return ANY_DISK
    if size in ("smallest", "largest", "biggest"):
        return 1 + rank if size == "smallest" else disks - rank
    if size in ("middle", "mid", "medium"):
        return 2 if disks == 3 else (disks + 1) // 2 if disks % 2 and size == "middle" else ANY_DISK
    if size in _SIZES:
        return min(_SIZES[size], disks) if disks <= 3 else ANY_DISK
    return None
