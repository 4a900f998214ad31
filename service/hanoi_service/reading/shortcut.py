"""Where a few lines give a template and all the others fit it, the template reads them."""

import re
from array import array
from bisect import bisect_left
from contextlib import suppress
from functools import lru_cache

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.reading import scope
from hanoi_service.reading.entries import Run, Said, Unread, check_length
from hanoi_service.reading.free_text import Options, Reading, in_free_text
from hanoi_service.reading.template import all_fitting
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation, numbered_pegs
from hanoi_service.yielding import in_turns

_MARGIN = 2**11  # characters at each end of a long text, where a title or a total may stand
_TEMPLATE_LINES = 3


def by_template(text: str, options: Options) -> Reading | None:
    body = text.strip("\n")
    head = "\n".join(body[: _MARGIN // 2].split("\n")[:_TEMPLATE_LINES])
    if learned := _learned(head, options.puzzle.pegs):
        run, notation = learned
        if moves := _read_alike(body, notation):
            first = text.index(body[0]) + 1
            return Reading(run._replace(moves=moves, lines=range(first, first + len(moves))))
    return _by_its_ends(text, options) if len(text) > 8 * _MARGIN else None


@lru_cache(maxsize=256)
def _learned(head: str, pegs: int) -> tuple[Run, Notation] | None:
    """The notation of the first lines, if each is a move and nothing else."""
    if head.count("\n") < _TEMPLATE_LINES - 1:
        return None
    with suppress(Unread):
        run, rivals, _ = in_free_text(head, Options(RawPuzzle(pegs, b"", b"")))
        is_plain = list(run.lines) == [1, 2, 3] and not (run.flaw or run.cut_short or rivals)
        if is_plain and "pattern" not in str(run.form) and (notation := _notation_of(run, pegs)):
            return run._replace(irregular=None), notation
    return None


def _by_its_ends(text: str, options: Options) -> Reading | None:
    """Reads the two ends of a long text in the usual way, and what is between by their template."""
    start, stop = text.find("\n", _MARGIN) + 1, text.rfind("\n", 0, -_MARGIN) + 1
    for _ in range(_TEMPLATE_LINES):  # in case the lines are long
        start, stop = text.find("\n", start) + 1 or stop, text.rfind("\n", 0, max(stop - 1, 0)) + 1
    if not 0 < start < stop or start + len(text) - stop > 32 * _MARGIN:
        return None
    seam = text.count("\n", 0, start)
    try:
        run, rivals, _ = in_free_text(text[:start] + text[stop:], options)
    except Unread:
        return None
    at = bisect_left(run.lines, seam)
    is_whole = list(run.lines[max(at - 1, 0) : at + 3]) == list(range(seam - 1, seam + 3))
    notation = is_whole and not rivals and _notation_of(run, options.puzzle.pegs)
    if not notation or not (middle := _read_alike(text[start:stop], notation)):
        return None
    return Reading(_spliced(run, at + 1, middle))


def _notation_of(run: Run, pegs: int) -> Notation | None:
    """The run's template, with every name that its pegs could have."""
    names = {name for move in run.moves for name in move[1:] if name}
    if not run.template or not all(move.disk.isdecimal() or not move.disk for move in run.moves):
        return None
    for usual in (PEGS[:pegs], numbered_pegs(0)[: pegs + 1]):
        if names <= set(usual):
            return Notation(run.template, tuple(usual))
    return Notation(run.template, tuple(sorted(names)))


def _read_alike(text: str, notation: Notation) -> list[Said] | None:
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


def _spliced(run: Run, at: int, middle: list[Said]) -> Run:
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
