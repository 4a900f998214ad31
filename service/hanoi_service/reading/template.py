"""Reading with a notation that every line must fit: a given one, or that of the first lines."""

import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt
from hanoi_service.reading.clauses import numbered_lines, tidied
from hanoi_service.reading.entries import (
    ENOUGH,
    NO_PEG,
    Flaw,
    Run,
    Said,
    Unread,
    check_length,
    quoted,
    remembered,
)
from hanoi_service.reading.finders import entries_in
from hanoi_service.reading.free_text import Options, in_free_text
from hanoi_service.reading.scope import BLOCK, MAX_LINE
from hanoi_service.reading.words import any_of
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation, numbered_pegs

LIST_LABEL = re.compile(r"\s*(?i:moves\s*=\s*)?")
_LIST = re.compile(rf"{LIST_LABEL.pattern}\[(?P<items>.*)\]\s*", re.DOTALL)
_BETWEEN_ITEMS = re.compile(r"(?<=\])\s*,")
_BETWEEN_NAMES = re.compile(r"([\[,\]])")
_QUOTED = re.compile(r"""^(['"])(.*)\1$""")
_VARYING = re.compile(r"\{(?:move|_)\}")  # Without these, the same few lines come again and again.
_UNFIT = "does not fit the notation, as every line must."
# Three moves show a common notation. A header, a prompt or another language needs more lines.
_FEW, _MANY = 3, 32
# Learning takes a small share of the text, in characters. The most holds the longest lines.
_MIN_HEAD, _MAX_HEAD = 2**12, 2**16
_TWO_DRAWN_LINES = re.compile(r"(?m)(?:\n(?!.*[a-z]{4}).+$\s*?){2}")  # with no word in them


def read_with(text: str, notation: Notation) -> Run:
    """A line with another name in a peg's place fits too, so that it is told as an unknown peg."""
    run = Run(form="template", template=notation.template)
    blank = len(text) - len(text.lstrip("\n"))
    if moves := _all_fitting(text, blank, len(text), notation):
        return run._replace(moves=moves, lines=range(blank + 1, blank + 1 + len(moves)))
    moves_in = lru_cache(_lenient_finder(notation))
    lines, flaw, broken = array("i"), None, 0
    for number, line in numbered_lines(text):
        if found := moves_in(line):
            moves += found
            lines.append(number)
        else:
            broken += 1
            flaw = flaw or Flaw(len(moves), number, f"{quoted(line)} {_UNFIT}")
        check_length(len(moves) + broken)
    return run._replace(moves=moves, lines=lines, flaw=flaw, broken=broken)


def by_template(text: str, pegs: int) -> Run | None:
    """Where the first lines give a template and all the rest fit it, the template reads them."""
    if "\n" in text or len(text) > MAX_LINE:
        return _by_lines(text, pegs)
    arrows = text.split(", ")  # A -> C, A -> B, C -> B
    run = _by_lines("\n".join(arrows), pegs)
    if run and run.form == "arrow" and len(run.moves) == len(arrows):
        return run._replace(lines=[1] * len(arrows), template=None)
    return None


def _by_lines(text: str, pegs: int) -> Run | None:
    """It works with places in the text, since a copy of a long one would double its memory."""
    blank = len(text) - len(text.lstrip("\n"))
    head_size = min(_MIN_HEAD + (len(text) - blank) // _MANY, _MAX_HEAD)
    lines = text[blank : blank + head_size].split("\n", _MANY)
    title = len([*takewhile(_has_no_move, lines[:-1][:_FEW])])
    for length in (title + _FEW, _MANY):
        head = "\n".join(lines[:length])
        if len(lines) < length or not (learned := _learned(head, length, pegs)):
            continue
        run, notation = learned
        stop = _end_of_moves(text, notation)
        if _TWO_DRAWN_LINES.search(text, stop):
            return None  # They may be positions that show one more move, and that takes the puzzle.
        if _learned(head + text[stop:], length, pegs) != learned:
            return None
        if rest := _read_alike(text, blank + head.rfind("\n") + 1, stop, notation):
            rest[:0] = run.moves[:-1]  # They share the head's last line.
            check_length(len(rest))
            first = blank + run.lines[0]
            return run._replace(moves=rest, lines=range(first, first + len(rest)))
    return None


@remembered
def _has_no_move(line: str) -> bool:
    return len(line) < MAX_LINE and not entries_in(tidied(line).strip())


@lru_cache(maxsize=128)
def _learned(head: str, length: int, pegs: int) -> tuple[Run, Notation] | None:
    """The moves and their notation, if they stand one on each line, up to line `length`."""
    try:
        run, rivals, _ = in_free_text(head, Options(RawPuzzle(pegs, b"", b"")))
    except Unread:
        return None
    is_block = [*run.lines] == [*range(length + 1 - len(run.moves), length + 1)]
    is_shown = length == _MANY or (len(run.moves) == _FEW and "pattern" not in str(run.form))
    if rivals or run.flaw or run.cut_short or not (is_block and is_shown and run.template):
        return None
    names = {name for move in run.moves for name in move[1:] if name}
    usual = filter(names.issubset, (PEGS[:pegs], numbered_pegs(0)[: pegs + 1]))
    return run, Notation(run.template, tuple(next(usual, sorted(names))))


def _end_of_moves(body: str, notation: Notation) -> int:
    """A few more lines may follow them, such as a total."""
    stop = len(body)
    for _ in range(_FEW):
        start = body.rfind("\n", 0, stop) + 1
        if _all_fitting(body, start, stop, notation) or not _has_no_move(body[start:stop]):
            break
        stop = max(start - 1, 0)
    return stop


def _read_alike(text: str, start: int, stop: int, notation: Notation) -> list[Said] | None:
    """The move of each line, if all fit, and any numbers among them count on to the last."""
    moves, braces = _all_fitting(text, start, stop, notation), notation.texts[0].count("{")
    if not moves or (braces and text.count("{", start, stop) != braces * len(moves)):
        return None  # A second object could hide in the rest of a line.
    before, is_numbered, _ = notation.template.partition("{move}")
    if is_numbered:
        number = re.compile(
            r"\s*" + re.sub(r"\\\{\w+\\\}", ".+?", re.escape(before)) + r"(\d{1,500})"
        )
        last_line = max(text.rfind("\n", start, stop - 1) + 1, start)
        first, last = number.match(text, start), number.match(text, last_line)
        if not (first and last and int(last[1]) - int(first[1]) == len(moves) - 1):
            return None
    return moves


def _all_fitting(text: str, start: int, stop: int, notation: Notation) -> list[Said]:
    """The move of each line, or none unless all fit exactly. This is a long answer's hot loop."""
    moves: list[Said] = []
    for block in map(re.Match.group, BLOCK.finditer(text, start, stop)):
        if _VARYING.search(notation.template):
            found = _finder(notation)(block)
            if len(found) <= block.count("\n", 0, -1):
                return []
            moves += found
        else:
            try:
                moves += map(_known_lines(notation), block.removesuffix("\n").split("\n"))
            except LookupError:
                return []
        check_length(len(moves))
    return moves


def strict_attempts(text: str, notation: Notation, as_list: bool = False) -> list[Attempt] | None:
    """The moves, if all of the text fits the notation, with its names for pegs and disks."""
    lines = (list_as_lines(text) if as_list else text).split("\n")
    try:
        return list(map(_attempt_reader(notation), filter(None, map(str.strip, lines))))
    except LookupError:
        return None


def list_as_lines(text: str) -> str:
    """One list of lists, with each item on a line as `[1,0,2]`. Any other text fits no notation."""
    if not (listed := _LIST.fullmatch(text)):
        return "?"
    items = _BETWEEN_ITEMS.split(listed["items"])
    return "\n".join(map(_bare_item, items)) if max(map(len, items)) < ENOUGH else "?"


@lru_cache(maxsize=1024)
def _bare_item(item: str) -> str:
    return "".join(_QUOTED.sub(r"\2", part.strip()) for part in _BETWEEN_NAMES.split(item))


@lru_cache(maxsize=64)
def _attempt_reader(notation: Notation) -> Callable[[str], Attempt]:
    moves_in = _lenient_finder(notation)
    pegs = {name.casefold(): peg for peg, name in enumerate(notation.peg_names)} | {"": ANY_PEG}
    disks = {name.casefold(): disk for disk, name in enumerate(notation.disk_names, 1)}

    @lru_cache(maxsize=1024)
    def attempt(line: str) -> Attempt:
        if len(line) > MAX_LINE:
            raise LookupError  # which the cache does not keep
        label, source, target = map(str.casefold, moves_in(line)[0])
        if not label:
            disk = ANY_DISK
        else:
            disk = disks.get(label, 0) if disks else int(label) + 1 - notation.disk_base
        return disk, pegs.get(source, NO_PEG), pegs.get(target, NO_PEG)

    return attempt


def _lenient_finder(notation: Notation) -> Callable[[str], list[Said]]:
    """Any number may stand for a peg, and any word if pegs are no numbers."""
    are_numbers = notation.peg_names[0].isdecimal()
    return _finder(notation, r"|\d{1,9}" if are_numbers else r"|\d{1,9}|[^\W\d_]{1,40}")


@lru_cache(maxsize=64)
def _known_lines(notation: Notation) -> Callable[[str], Said]:
    """A line that does not fit raises, and so is not kept."""
    return lru_cache(1024)(lambda line: _finder(notation)(line)[0])


@lru_cache(maxsize=64)
def _finder(notation: Notation, other_pegs: str = "") -> Callable[[str], list[Said]]:
    """Gives the moves in those lines of a text that fit."""
    pattern = re.compile(rf"(?m)^[ \t]*+{_pattern(notation, other_pegs)}[ \t]*+$")

    @lru_cache(maxsize=4096)
    def said(row: tuple[str, ...]) -> Said:
        values = dict(zip(pattern.groupindex, row, strict=True))
        return Said(values.get("disk", ""), values.get("from", ""), values["to"])

    return lambda text: list(map(said, pattern.findall(text)))


def _pattern(notation: Notation, other_pegs: str) -> str:
    """What follows a `{_}` is taken where it first fits, so that matching never goes back."""
    peg = any_of(notation.peg_names) + other_pegs
    values = {"disk": any_of(notation.disk_names) or r"\d{1,9}", "from": peg, "to": peg}
    stripped = Notation(notation.template.strip())
    slots, (first, *texts) = stripped.slots, stripped.texts
    done, open_part = "", re.escape(first)
    for at, (slot, text) in enumerate(zip(slots, texts, strict=True)):
        if slot == "_":
            done, open_part = f"{done}(?>{open_part})", r".*?(?!(?<=\d)\d)"
        elif slot == "move":  # As a group, it would make every line differ from the others.
            open_part += r"\d{1,500}"
        elif slot in slots[:at]:
            open_part += f"(?P={slot})"
        else:
            open_part += f"(?P<{slot}>(?i:{values[slot]}))"
        open_part += re.escape(text)
    return done + (".*" if stripped.template.endswith("{_}") else open_part)
