"""What is wrong with an answer, in the words and pegs of its author, and what would settle it."""

from collections.abc import Sequence
from itertools import islice, permutations
from operator import eq

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Fault
from hanoi_service.core.rules import ANY_PEG, Attempt, Foul, Onto
from hanoi_service.errors import shorten
from hanoi_service.grading.verdict import Choice, Mistake
from hanoi_service.reading.entries import ONTO, Run, Unread, quoted
from hanoi_service.reading.names import Given, Names
from hanoi_service.writing.names import PEGS, peg_range, rules_name
from hanoi_service.writing.notation import Notation

_MAX_CHOICES = 6

OPEN_BASE = Mistake(
    None,
    None,
    "ambiguous",
    "The pegs could count from 0 or from 1. Add peg_base=0 or peg_base=1, or use letters.",
    tuple(Choice(f"Pegs count from {base}", {"peg_base": base}) for base in (0, 1)),
)


def of_unread(unread: Unread, pegs: int) -> Mistake:
    orders = islice(permutations(unread.names), _MAX_CHOICES) if len(unread.names) == pegs else ()
    choices = tuple(Choice(", ".join(order), {"peg_names": ",".join(order)}) for order in orders)
    return Mistake(None, None, unread.reason, unread.detail, choices)


def rivals(*lines_of_each: Sequence[int]) -> Mistake:
    """Each has the lines of moves that could be the answer."""
    ends = dict.fromkeys((lines[0], lines[-1]) for lines in lines_of_each if lines)
    spans = sorted(islice(ends, _MAX_CHOICES))
    choices = tuple(
        Choice(
            f"Lines {first} to {last}" if first < last else f"Line {first}",
            {"lines": f"{first}-{last}"},
        )
        for first, last in spans
    )
    places = " or ".join(choice.parameters["lines"] for choice in choices)
    detail = f"The answer could be lines {places}, whose moves differ."
    if len(spans) < 2:
        detail, choices = f"The moves on lines {places} can be read in two ways.", ()
    cure = "Name the lines that are meant with lines, or send the moves alone."
    return Mistake(None, spans[0][0] or None, "ambiguous", f"{detail} {cure}", choices)


def pegs_as_called(names: Names, given: Given) -> dict[int, str]:
    if given.peg_names:
        return dict(enumerate(given.peg_names))
    return {peg: name for name, peg in sorted(names.pegs.items(), reverse=True)}


def illegal(run: Run, names: Names, given: Given, puzzle: RawPuzzle, fault: Fault) -> Mistake:
    at, foul, position = fault
    said = run.moves[at]
    attempt = disk, source, target = names.attempts[said]
    called = pegs_as_called(names, given)
    if not given.peg_names and not isinstance(target, Onto):
        called |= {source: said.source, target: said.target}
    peg_names = tuple(map(called.get, range(puzzle.pegs), PEGS))
    notation = Notation("", peg_names, names.disk_base, given.disk_names)
    peg = said.target if source == ANY_PEG or 0 <= source < puzzle.pegs else said.source
    label = said.target.removeprefix(ONTO) if 0 < disk <= puzzle.disks else said.disk
    strays = f"peg {quoted(peg)[1:-1]}", shorten(label, 20)
    base = None if peg.isalpha() else names.peg_base
    detail = foul_detail(puzzle.starting_at(position), attempt, foul, notation, base, *strays)
    return Mistake(at + 1, run.lines[at] or None, foul.value, detail)


def foul_detail(
    puzzle: RawPuzzle,
    attempt: Attempt,
    foul: Foul,
    names: Notation,
    peg_base: int | None,
    stray_peg: str = "such peg",
    stray_disk: str = "like that",
) -> str:
    """Of an attempt at the puzzle's start. The strays are the answer's own words, if at hand."""
    pegs, position, _, rules = puzzle
    disk, source, target = attempt
    called, named = names.peg_names[:pegs], names.disk_name

    def top(peg: int) -> str:
        return named(position.index(peg) + 1)

    if foul is Foul.UNKNOWN_PEG:
        is_named = peg_base is None and not any(map(eq, map(str.upper, called), PEGS))
        known = ", ".join(called) if is_named else peg_range(pegs, peg_base)
        return f"There is no {stray_peg}: the pegs are {known}."
    if foul is Foul.UNKNOWN_DISK:
        return (
            f"There is no disk {stray_disk}: there are {puzzle.disks}, "
            f"and {named(1)} is the smallest."
        )
    source = position[disk - 1] if source == ANY_PEG else source
    if isinstance(target, Onto):
        below, target = target.disk, position[target.disk - 1]
        if foul is Foul.NOT_ON_TOP and position.index(target) + 1 != below:
            return f"Disk {top(target)} covers the disk that this move would land on."
    giving, taking = shorten(called[source]), shorten(called[target])
    match foul:
        case Foul.SAME_PEG:
            return f"The move starts and ends on peg {giving}."
        case Foul.FORBIDDEN_MOVE:
            name = shorten(rules_name(rules, pegs))
            return f"The rules ({name}) allow no move from peg {giving} to peg {taking}."
        case Foul.EMPTY_PEG:
            return f"Peg {giving} has no disk to move."
        case Foul.NOT_ON_TOP:
            return f"Disk {named(disk)} is not on top of peg {giving}: disk {top(source)} is."
    return f"Disk {top(source)} cannot go on disk {top(target)}, on peg {taking}."
