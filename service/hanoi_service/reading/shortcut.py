"""Where a few lines give a template and all the others fit it, the template reads them."""

import re
from array import array
from collections.abc import Sequence

from hanoi_service.reading import scope
from hanoi_service.reading.entries import Run, Said, check_length
from hanoi_service.reading.finders import TIME
from hanoi_service.reading.formats import counts_on
from hanoi_service.reading.template import all_fitting
from hanoi_service.reading.words import any_of
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation, numbered_pegs
from hanoi_service.yielding import in_turns


def template_of(lines: Sequence[str], moves: Sequence[Said], form: str | None) -> str | None:
    """The template of lines that hold one move each, if no two columns could be confused."""
    names = {name for move in moves for name in move[1:] if name}
    value = re.compile(rf"({TIME.pattern}|\d+|{any_of(names)})")
    rows = [value.split(line.strip()) for line in lines]
    slots = dict(zip(("{disk}", "{from}", "{to}"), zip(*moves, strict=True), strict=True))
    wanted = {slot: values for slot, values in slots.items() if any(values)}
    parts: list[str] = []
    for column in zip(*rows, strict=False):
        if form in ("object", "table") and wanted.keys() <= set(parts):
            return "".join([*parts, column[0][:1], "{_}"]) if column[0] else "".join(parts)
        if matching := [slot for slot, values in wanted.items() if values == column]:
            parts += matching
        elif TIME.fullmatch(column[0]):
            parts.append("{_}")
        elif len(set(column)) == 1:
            parts.append(column[0])
        elif counts_on(column):
            parts.append("{move}")
        else:
            return None
    is_whole = len(set(map(len, rows))) == 1 and all(parts.count(slot) == 1 for slot in wanted)
    is_clear = len(set(wanted.values())) == len(wanted)
    return "".join(parts) if is_whole and is_clear else None


def notation_of(run: Run, pegs: int) -> Notation | None:
    """The run's template, with every name that its pegs could have."""
    names = {name for move in run.moves for name in move[1:] if name}
    if not run.template or not all(move.disk.isdecimal() or not move.disk for move in run.moves):
        return None
    for usual in (PEGS[:pegs], numbered_pegs(0)[: pegs + 1]):
        if names <= set(usual):
            return Notation(run.template, tuple(usual))
    return Notation(run.template, tuple(sorted(names)))


def read_alike(text: str, notation: Notation) -> list[Said] | None:
    """The move of each line, if all fit, and any numbers among them count on to the last."""
    moves: list[Said] = []
    braces = Notation(notation.template).texts[0].count("{")
    for piece in scope.pieces_of(text):
        fitting = all_fitting(piece, notation)
        if not fitting or (braces and piece.count("{") != braces * len(fitting)):
            return None  # Or a second object could hide in the rest of a line.
        moves += fitting
        check_length(len(moves))
    if "{move}" in notation.template:
        before = re.escape(notation.template.partition("{move}")[0])
        number = re.compile(r"\s*" + re.sub(r"\\\{\w+\\\}", ".+?", before) + r"(\d{1,500})")
        first, last = number.match(text), number.match(text, text.rfind("\n", 0, -1) + 1)
        if not (first and last and int(last[1]) - int(first[1]) == len(moves) - 1):
            return None
    return moves


def spliced(run: Run, at: int, middle: list[Said]) -> Run:
    """The run with further lines of moves before its move `at`."""
    seam, count = run.lines[at], len(middle)

    def moved(line: int) -> int:
        return line + count * (line >= seam)

    lines = array("i", run.lines[:at])
    lines.extend(in_turns(range(seam, seam + count)))
    lines.extend(map(moved, run.lines[at:]))
    middle[:0] = run.moves[:at]
    middle += run.moves[at:]
    flaw = run.flaw
    if flaw and flaw.line >= seam:
        flaw = flaw._replace(moves=flaw.moves + count, line=flaw.line + count)
    return run._replace(
        moves=middle,
        lines=lines,
        flaw=flaw,
        sequel=run.sequel and moved(run.sequel),
        breaks=list(map(moved, run.breaks)),
        irregular=run.irregular and moved(run.irregular),
    )
