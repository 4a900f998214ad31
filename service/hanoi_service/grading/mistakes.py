"""What is wrong with an answer, in the words and pegs of its author, and what would settle it."""

from collections.abc import Mapping, Sequence
from itertools import islice, permutations
from operator import eq

from hanoi_service.core.puzzle import Position, RawPuzzle
from hanoi_service.core.replay import Fault
from hanoi_service.core.rules import ANY_PEG, Attempt, Foul, Onto
from hanoi_service.errors import shorten
from hanoi_service.grading.verdict import Choice, Mistake
from hanoi_service.reading.entries import ONTO, Run, Unread, quoted
from hanoi_service.reading.names import Given, Names
from hanoi_service.writing.names import PEGS, peg_range, rules_name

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


def rivals(spans: Sequence[tuple[int, int]]) -> Mistake:
    """Each span is the first and last line of moves that could be the answer."""
    spans = sorted([*dict.fromkeys(spans)][:_MAX_CHOICES])
    choices = tuple(
        Choice(
            f"Lines {first} to {last}" if first < last else f"Line {first}",
            {"lines": f"{first}-{last}"},
        )
        for first, last in spans
    )
    places = " or ".join(f"{first}-{last}" for first, last in spans)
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
    said = run.moves[fault.attempt]
    attempt = disk, source, target = names.attempts[said]
    called = pegs_as_called(names, given)
    if not given.peg_names and not isinstance(target, Onto):
        called |= {source: said.source, target: said.target}
    peg = said.target if source == ANY_PEG or 0 <= source < puzzle.pegs else said.source
    label = said.target.removeprefix(ONTO) if 0 < disk <= puzzle.disks else said.disk
    strays = f"peg {quoted(peg)[1:-1]}", shorten(label, 20)
    base = None if peg.isalpha() else names.peg_base
    given = given._replace(peg_base=base, disk_base=names.disk_base)
    detail = foul_detail(puzzle, fault.position, attempt, fault.foul, given, called, *strays)
    return Mistake(fault.attempt + 1, run.lines[fault.attempt] or None, fault.foul.value, detail)


def foul_detail(
    puzzle: RawPuzzle,
    position: Position,
    attempt: Attempt,
    foul: Foul,
    given: Given,
    called: Mapping[int, str] | None = None,
    stray_peg: str = "such peg",
    stray_disk: str = "like that",
) -> str:
    """`called` and the strays are the answer's own words for pegs and disks, if at hand."""
    disk, source, target = attempt
    called = called or dict(enumerate(given.peg_names))

    def named(disk: int) -> str:
        if given.disk_names:
            return given.disk_names[disk - 1]
        return str(disk - 1 if given.disk_base == 0 else disk)

    def top(peg: int) -> str:
        return named(position.index(peg) + 1)

    if foul is Foul.UNKNOWN_PEG:
        own = [called.get(peg, PEGS[peg]) for peg in range(puzzle.pegs)]
        is_named = given.peg_base is None and not any(map(eq, map(str.upper, own), PEGS))
        known = ", ".join(own) if is_named else peg_range(puzzle.pegs, given.peg_base)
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
    giving, taking = (shorten(called.get(peg, PEGS[peg])) for peg in (source, target))
    match foul:
        case Foul.SAME_PEG:
            return f"The move starts and ends on peg {giving}."
        case Foul.FORBIDDEN_MOVE:
            rules = rules_name(puzzle.rules, puzzle.pegs)
            return f"The rules ({shorten(rules)}) allow no move from peg {giving} to peg {taking}."
        case Foul.EMPTY_PEG:
            return f"Peg {giving} has no disk to move."
        case Foul.NOT_ON_TOP:
            return f"Disk {named(disk)} is not on top of peg {giving}: disk {top(source)} is."
    return f"Disk {top(source)} cannot go on disk {top(target)}, on peg {taking}."
