"""What is wrong with an answer, in the words and pegs of its author, and what would settle it."""

from itertools import islice, permutations

from hanoi_service.core.puzzle import MAX_DISKS, Position, RawPuzzle, stacks
from hanoi_service.core.replay import Fault
from hanoi_service.core.rules import ANY_PEG, Foul
from hanoi_service.errors import shorten
from hanoi_service.grading.verdict import Choice, Mistake
from hanoi_service.reading.names import Reading
from hanoi_service.reading.rows import MOVE, Run
from hanoi_service.writing.names import PEGS, peg_range, rules_name

UNREAD = ("no-moves", "unreadable", "ambiguous")

_EXAMPLES = '"A -> C", "[1, 0, 2]" or "Move disk 1 from A to C"'
_NOT_A_MOVE = f'"{{}}" is not a move. Write moves like {_EXAMPLES}.'
_CAUSES = {  # by the form of the row
    MOVE: '"{}" is not written like the other moves, or does not say which disk moves.',
    "position": '"{}" is not one move from the position before it.',
    "template": '"{}" does not fit the notation, as every line must.',
    "list": 'notation=list takes one closed list of moves and nothing else, not "{}".',
    "sequel": "The puzzle is solved, but the answer goes on after an ellipsis.",
    "noise": "From about here, thousands of short lines are all different, and were not read.",
}


def no_moves(text: str) -> Mistake:
    if "\0" in text[:999]:
        detail = "This is not text. Save a document or a workbook as plain text or CSV."
        return Mistake(None, None, "no-moves", detail)
    said = " ".join(text[: 2**20].split(maxsplit=30)[:30])
    detail = f'No moves were found in "{_printable(said)}".' if said else "The answer is empty."
    cure = f"Write moves like {_EXAMPLES}, outside <think>, or give their template as notation."
    return Mistake(None, None, "no-moves", f"{detail} {cure}")


def unreadable(reading: Reading) -> Mistake:
    run, index = reading.run, reading.readable
    row = run.rows[index]
    values = " ".join(filter(None, (row.lead, row.disk, row.source, row.target)))
    cause = _CAUSES.get(MOVE if row.kind == MOVE else row.form, _NOT_A_MOVE)
    detail = cause.format(_printable(row.quote or values))
    if row.kind != MOVE and row.form == "position":
        return _at(run, index, "not-one-move", detail)
    cure = " Mend it, or name the lines of the answer with lines." if run.lines[index] else ""
    return _at(run, index, "unreadable", detail + cure)


def unread_sentence(line: int, sentence: str) -> Mistake:
    detail = f'"{_printable(sentence)}" may tell of a move that could not be read.'
    return Mistake(None, line, "unreadable", f"{detail} Write one move a line, like {_EXAMPLES}.")


def wrong_position(run: Run, index: int, shown: str, true: Position, pegs: int) -> Mistake:
    detail = f'After this move the stacks are {stacks(true, pegs)}, not "{_printable(shown)}".'
    return _at(run, index, "wrong-position", detail)


def illegal(reading: Reading, puzzle: RawPuzzle, fault: Fault) -> Mistake:
    mistake = _at(reading.run, fault.attempt, fault.foul.value, _foul(reading, puzzle, fault))
    largest = max(disk for disk, _, _ in reading.attempts.values())
    disks = max(largest, len(reading.run.rows).bit_length() if puzzle.pegs == 3 else 0)
    fits = 1 < disks <= MAX_DISKS and (puzzle.pegs > 3 or len(reading.run.rows) == 2**disks - 1)
    if fits and puzzle.towers and disks > puzzle.disks:
        return mistake._replace(choices=(Choice(f"{disks} disks", {"disks": disks}),))
    return mistake


def _foul(reading: Reading, puzzle: RawPuzzle, fault: Fault) -> str:
    row = reading.run.rows[fault.attempt]
    disk, source, target = reading.attempts[row]
    names = {peg: shorten(name) for name, peg in reading.pegs.items()}
    names |= {} if row.is_onto else {source: shorten(row.source), target: shorten(row.target)}

    def top(peg: int) -> int:
        return fault.position.index(peg) + reading.disk_base

    if fault.foul is Foul.UNKNOWN_PEG:
        stray = row.target if source == ANY_PEG or 0 <= source < puzzle.pegs else row.source
        known = peg_range(puzzle.pegs, None if stray.isalpha() else reading.peg_base)
        if reading.peg_base is None and any(
            names.get(peg, PEGS[peg]).upper() != PEGS[peg] for peg in range(puzzle.pegs)
        ):
            known = ", ".join(names[peg] for peg in range(puzzle.pegs) if peg in names)
        return f"There is no peg {_printable(stray)}: the pegs are {known}."
    if fault.foul is Foul.UNKNOWN_DISK:
        said = row.target if 0 < disk <= puzzle.disks else row.disk or row.lead
        known = f"there are {puzzle.disks}, and {reading.disk_base} is the smallest"
        return f"There is no disk {shorten(said, 20)}: {known}."
    source = fault.position[disk - 1] if source == ANY_PEG else source
    if row.is_onto:
        below, target = target, fault.position[target - 1]
        if fault.foul is Foul.NOT_ON_TOP and fault.position.index(target) + 1 != below:
            return f"Disk {top(target)} covers the disk that this move would land on."
    giving, taking = (names.get(peg, PEGS[peg]) for peg in (source, target))
    match fault.foul:
        case Foul.SAME_PEG:
            return f"The move starts and ends on peg {giving}."
        case Foul.FORBIDDEN_MOVE:
            rules = rules_name(puzzle.rules, puzzle.pegs)
            return f"The rules ({shorten(rules)}) allow no move from peg {giving} to peg {taking}."
        case Foul.EMPTY_PEG:
            return f"Peg {giving} has no disk to move."
        case Foul.NOT_ON_TOP:
            named = disk - 1 + reading.disk_base
            return f"Disk {named} is not on top of peg {giving}: disk {top(source)} is."
    return f"Disk {top(source)} cannot go on disk {top(target)}, on peg {taking}."


def rivals(runs: list[Run]) -> Mistake:
    spans = list(dict.fromkeys((run.lines[0], run.lines[-1]) for run in runs[-6:] if run.rows))
    choices = tuple(
        Choice(
            f"Lines {first} to {last}" if first < last else f"Line {first}",
            {"lines": f"{first}-{last}"},
        )
        for first, last in spans
    )
    places = " or ".join(str(choice.parameters["lines"]) for choice in choices)
    detail = f"The answer could be lines {places}, and their verdicts differ."
    if len(spans) < 2:
        detail = f"The moves on lines {places} can be read in two ways, whose verdicts differ."
    cure = "Name the lines that are meant with lines, or send the moves alone."
    return Mistake(None, spans[0][0] or None, "ambiguous", f"{detail} {cure}", choices)


def unknown_names(run: Run, names: tuple[str, ...], pegs: int) -> Mistake:
    said = ", ".join(map(_printable, names))
    detail = f"Nothing says which of the pegs {said} is which. Give them in order as peg_names."
    orders = islice(permutations(names), 6) if len(names) == pegs else ()
    choices = tuple(Choice(", ".join(order), {"peg_names": ",".join(order)}) for order in orders)
    return Mistake(None, run.lines[0] or None, "ambiguous", detail, choices)


def odd_disks(run: Run) -> Mistake:
    row = run.rows[0]
    detail = (
        f"The pegs alone solve the puzzle, but they begin with disk {row.disk or row.lead}. "
        "To check the disks or pass them over, give notation, with {disk} or {_} in their place."
    )
    template = (row.template or "").replace("{disk}", "{_}")
    choices = (Choice("Do not check the disks", {"notation": template}),) * bool(template)
    return Mistake(None, run.lines[0] or None, "ambiguous", detail, choices)


def _at(run: Run, index: int, reason: str, detail: str) -> Mistake:
    return Mistake(index + 1, run.lines[index] or None, reason, detail)


def _printable(text: str) -> str:
    return shorten(text.strip(), 60).encode(errors="replace").decode()  # lone surrogates
