"""Where the first lines give a template and all the rest fit it, the template reads them."""

import re
from itertools import takewhile

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.reading import scope
from hanoi_service.reading.clauses import has_no_move
from hanoi_service.reading.entries import Run, Said, Unread, check_length
from hanoi_service.reading.free_text import Options, in_free_text
from hanoi_service.reading.memory import remembered
from hanoi_service.reading.template import all_fitting, blocks_of
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation, numbered_pegs

# Three moves show a common notation. A header, a prompt or another language needs more lines.
_FEW, _MANY = 3, 32
_MAX_HEAD = 2**16  # characters, which hold that many of the longest lines
_TWO_DRAWN_LINES = re.compile(r"(?m)(?:\n(?!.*[a-z]{4}).+$\s*?){2}")  # with no word in them


def by_template(text: str, pegs: int) -> Run | None:
    if "\n" in text or len(text) > scope.MAX_LINE:
        return _by_lines(text, pegs)
    arrows = text.split(", ")  # A -> C, A -> B, C -> B
    run = _by_lines("\n".join(arrows), pegs)
    if run and run.form == "arrow" and len(run.moves) == len(arrows):
        return run._replace(lines=[1] * len(arrows), template=None)
    return None


def _by_lines(text: str, pegs: int) -> Run | None:
    body = text.strip("\n")
    lines = body[:_MAX_HEAD].split("\n", _MANY)
    title = sum(1 for _ in takewhile(has_no_move, lines[:_FEW]))
    for count in (title + _FEW, _MANY):
        head = "\n".join(lines[:count])
        if len(lines) < count or not (learned := _learned(head, count, pegs)):
            continue
        run, notation = learned
        stop = _end_of_moves(body, notation)
        if _TWO_DRAWN_LINES.search(body, stop):
            return None  # They may be positions that show one more move, and that takes the puzzle.
        if stop < len(body) and _learned(head + body[stop:], count, pegs) != learned:
            return None
        if rest := _read_alike(body[len(head) - len(lines[count - 1]) : stop], notation):
            rest[:1] = run.moves  # They share the head's last line.
            check_length(len(rest))
            first = text.index(body[0]) + run.lines[0]
            return run._replace(moves=rest, lines=range(first, first + len(rest)))
    return None


@remembered(longest=999, count=256)
def _learned(head: str, count: int, pegs: int) -> tuple[Run, Notation] | None:
    """The moves and their notation, if they stand one on each line, up to line `count`."""
    try:
        run, rivals, _ = in_free_text(head, Options(RawPuzzle(pegs, b"", b"")))
    except Unread:
        return None
    is_block = list(run.lines) == list(range(count + 1 - len(run.moves), count + 1))
    if count < _MANY:
        is_block &= len(run.moves) == _FEW and "pattern" not in str(run.form)
    if rivals or run.flaw or run.cut_short or not (is_block and run.template):
        return None
    names = {name for move in run.moves for name in move[1:] if name}
    usual = (each for each in (PEGS[:pegs], numbered_pegs(0)[: pegs + 1]) if names <= set(each))
    return run, Notation(run.template, tuple(next(usual, sorted(names))))


def _end_of_moves(body: str, notation: Notation) -> int:
    """A few more lines may follow them, such as a total."""
    stop = len(body)
    for _ in range(_FEW):
        start = body.rfind("\n", 0, stop) + 1
        if len(body) - start > _MAX_HEAD or all_fitting(body[start:stop], notation):
            break
        stop = max(start - 1, 0)
    return stop


def _read_alike(text: str, notation: Notation) -> list[Said] | None:
    """The move of each line, if all fit, and any numbers among them count on to the last."""
    moves: list[Said] = []
    braces = Notation(notation.template).texts[0].count("{")
    for block in blocks_of(text):
        fitting = all_fitting(block, notation)
        if not fitting or (braces and block.count("{") != braces * len(fitting)):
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
