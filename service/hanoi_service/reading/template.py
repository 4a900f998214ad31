"""Reading with a notation that every line must fit: a given one, or that of the first lines."""

import re
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import compress, count, takewhile
from typing import Any

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt
from hanoi_service.reading.clauses import tidied
from hanoi_service.reading.entries import (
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
from hanoi_service.reading.scope import MAX_LINE
from hanoi_service.reading.words import any_of
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation, numbered_pegs

LIST_LABEL = re.compile(r"\s*(?i:moves\s*=\s*)?")
_LIST = re.compile(rf"{LIST_LABEL.pattern}\[(?P<items>.*)\]\s*", re.DOTALL)
_BETWEEN_ITEMS = re.compile(r"(?<=\])\s*,")
_BETWEEN_NAMES = re.compile(r"([\[,\]])")
_QUOTED = re.compile(r"""^(['"])(.*)\1$""")
_LONG_ITEM = 200
# Whole lines, some hundreds at a time. All at once, they would take far more memory.
_BLOCK = re.compile(r"(?s:.{1,16384}).*\n?")
# Three moves show a common notation. A header, a prompt or another language needs more lines.
_FEW, _MANY = 3, 32
# Learning takes a small share of the text, in characters. The most holds the longest lines.
_MIN_HEAD, _MAX_HEAD = 2**12, 2**16
_TWO_DRAWN_LINES = re.compile(r"(?m)(?:\n(?!.*[a-z]{4}).+$\s*?){2}")  # with no word in them


def read_with(text: str, notation: Notation, has_names: bool = False) -> Run:
    """A line with another name in a peg's place fits too, so that it is told as an unknown peg."""
    moves, lines = list[Said](), array("i")
    said_in, first, flaw, broken = lru_cache(_line_reader(notation, has_names)), 1, None, 0
    for block in map(re.Match.group, _BLOCK.finditer(text)):
        saids: Sequence[Said | None] | None = _all_fitting(block, notation)
        if not saids:
            texts = list(map(str.strip, block.split("\n")))
            saids = list(map(said_in, texts))
            unfit = [at for at in compress(count(), texts) if not saids[at]]
            if unfit and not flaw:
                detail = f"{quoted(texts[unfit[0]])} does not fit the notation, as every line must."
                flaw = Flaw(
                    len(moves) + sum(map(bool, texts[: unfit[0]])), first + unfit[0], detail
                )
            broken += len(unfit)
        moves += filter(None, saids)
        lines.extend(compress(count(first), saids))
        first += block.count("\n")
        check_length(len(moves) + broken)
    return Run(moves, lines, "lines", "template", notation.template, flaw=flaw, broken=broken)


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
    body = text.lstrip("\n")
    lines = body[: min(_MIN_HEAD + len(body) // _MANY, _MAX_HEAD)].split("\n", _MANY)
    title = len([*takewhile(_has_no_move, lines[:_FEW])])
    for length in (title + _FEW, _MANY):
        head = "\n".join(lines[:length])
        if len(lines) < length or not (learned := _learned(head, length, pegs)):
            continue
        run, notation = learned
        stop = _end_of_moves(body, notation)
        if _TWO_DRAWN_LINES.search(body, stop):
            return None  # They may be positions that show one more move, and that takes the puzzle.
        if _learned(head + body[stop:], length, pegs) != learned:
            return None
        if rest := _read_alike(body[head.rfind("\n") + 1 : stop], notation):
            rest[:0] = run.moves[:-1]  # They share the head's last line.
            check_length(len(rest))
            first = len(text) - len(body) + run.lines[0]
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
        if _all_fitting(line := body[start:stop], notation) or not _has_no_move(line):
            break
        stop = max(start - 1, 0)
    return stop


def _read_alike(text: str, notation: Notation) -> list[Said] | None:
    """The move of each line, if all fit, and any numbers among them count on to the last."""
    moves: list[Said] = []
    for block in map(re.Match.group, _BLOCK.finditer(text)):
        if not (fitting := _all_fitting(block, notation)):
            return None
        moves += fitting
        check_length(len(moves))
    braces = notation.texts[0].count("{")
    if braces and text.count("{") != braces * len(moves):
        return None  # A second object could hide in the rest of a line.
    before, is_numbered, _ = notation.template.partition("{move}")
    if is_numbered:
        number = re.compile(
            r"\s*" + re.sub(r"\\\{\w+\\\}", ".+?", re.escape(before)) + r"(\d{1,500})"
        )
        first, last = number.match(text), number.match(text, text.rfind("\n", 0, -1) + 1)
        if not (first and last and int(last[1]) - int(first[1]) == len(moves) - 1):
            return None
    return moves


def _all_fitting(block: str, notation: Notation) -> list[Said] | None:
    """The move of each line, if every one fits exactly. This is the hot loop of a long answer."""
    if "{move}" not in notation.template and "{_}" not in notation.template:
        with suppress(LookupError):  # The same few lines come again and again.
            return list(map(_known_lines(notation), block.removesuffix("\n").split("\n")))
    pattern, saids = _block_reader(notation)
    rows = pattern.findall(block)
    return list(map(saids, rows)) if len(rows) > block.count("\n", 0, -1) else None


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
    return "\n".join(map(_bare_item, items)) if max(map(len, items)) < _LONG_ITEM else "?"


@lru_cache(maxsize=1024)
def _bare_item(item: str) -> str:
    return "".join(_QUOTED.sub(r"\2", part.strip()) for part in _BETWEEN_NAMES.split(item))


@lru_cache(maxsize=64)
def _attempt_reader(notation: Notation) -> Callable[[str], Attempt]:
    said_in = _line_reader(notation, has_names=False)
    pegs = {name.casefold(): peg for peg, name in enumerate(notation.peg_names)} | {"": ANY_PEG}
    disks = {name.casefold(): disk for disk, name in enumerate(notation.disk_names, 1)}

    @lru_cache(maxsize=1024)
    def attempt(line: str) -> Attempt:
        if len(line) > MAX_LINE or not (said := said_in(line)):
            raise LookupError  # which the cache does not keep
        label, source, target = map(str.casefold, said)
        if not label:
            disk = ANY_DISK
        else:
            disk = disks.get(label, 0) if disks else int(label) + 1 - notation.disk_base
        return disk, pegs.get(source, NO_PEG), pegs.get(target, NO_PEG)

    return attempt


@lru_cache(maxsize=64)
def _line_reader(notation: Notation, has_names: bool) -> Callable[[str], Said | None]:
    others = r"\d{1,9}" if notation.peg_names[0].isdecimal() else r"[^\W\d_]{1,40}"
    others = f"{any_of(notation.peg_names)}|{others}" if has_names else rf"{others}|\d{{1,9}}"
    exact, lenient = (re.compile(_pattern(notation, peg)) for peg in ("", others))

    def said_in(line: str) -> Said | None:
        fit = exact.fullmatch(line) or lenient.fullmatch(line)
        return fit and _said(fit.groupdict())

    return said_in


@lru_cache(maxsize=64)
def _known_lines(notation: Notation) -> Callable[[str], Said]:
    pattern = re.compile(_pattern(notation))

    @lru_cache(maxsize=1024)
    def said_in(line: str) -> Said:
        if not (fit := pattern.fullmatch(line)):
            raise LookupError  # which the cache does not keep
        return _said(fit.groupdict())

    return said_in


@lru_cache(maxsize=64)
def _block_reader(notation: Notation) -> tuple[re.Pattern[str], Callable[[Any], Said]]:
    pattern = re.compile(rf"(?m)^[ \t]*+{_pattern(notation)}[ \t]*$")
    slots = list(pattern.groupindex)
    return pattern, lru_cache(4096)(lambda row: _said(dict(zip(slots, row, strict=True))))


def _said(values: dict[str, str]) -> Said:
    return Said(values.get("disk", ""), values.get("from", ""), values["to"])


def _pattern(notation: Notation, peg: str = "") -> str:
    """What follows a `{_}` is taken where it first fits, so that matching never goes back."""
    peg = peg or any_of(notation.peg_names)
    values = {"disk": any_of(notation.disk_names) or r"\d{1,9}", "from": peg, "to": peg}
    stripped = Notation(notation.template.strip())
    slots, (first, *texts) = stripped.slots, stripped.texts
    done, open_part = "", re.escape(first)
    for at, (slot, text) in enumerate(zip(slots, texts, strict=True)):
        if slot == "_":
            done, open_part = f"{done}(?>{open_part})", r".*?(?!(?<=\d)\d)"
        elif slot in slots[:at]:
            open_part += f"(?P={slot})"
        elif slot in values:
            open_part += f"(?P<{slot}>(?i:{values[slot]}))"
        else:  # A group that nothing refers to would make every line differ from the others.
            open_part += r"(?P<move>\d{1,500})" if slots.count(slot) > 1 else r"\d{1,500}"
        open_part += re.escape(text)
    return done + (".*" if stripped.template.endswith("{_}") else open_part)
