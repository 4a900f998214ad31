"""Reading with a notation. Nothing is guessed: every line must fit."""

import re
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from typing import Any

from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading import scope
from hanoi_service.reading.entries import NO_PEG, Flaw, Run, Said, check_length, quoted
from hanoi_service.reading.words import any_of
from hanoi_service.writing.notation import Notation

LIST_LABEL = re.compile(r"\s*(?i:moves\s*=\s*)?")
_LIST = re.compile(rf"{LIST_LABEL.pattern}\[(?P<items>.*)\]\s*", re.DOTALL)
_BETWEEN_ITEMS = re.compile(r"(?<=\])\s*,")
_AROUND_NAME = re.compile(r"""\s*(['"]?)([^\[\],]*?)\1\s*(?=[,\]])""")
_LONG_ITEM = 200
_BLOCK = re.compile(r"(?s:.{1,16384}).*\n?")


def read_with(text: str, notation: Notation, has_names: bool = False) -> Run:
    """A line with another name in a peg's place fits too, so that it is told as an unknown peg."""
    run = Run(moves := list[Said](), lines := array("i"), form="template")
    said_in, first = lru_cache(_line_reader(notation, has_names)), 1
    for block in blocks_of(text):
        if fitting := all_fitting(block, notation):
            moves += fitting
            lines.extend(range(first, first + len(fitting)))
        else:
            texts = list(map(str.strip, block.split("\n")))
            saids = list(map(said_in, texts))
            unfit = [at for at, said in enumerate(saids) if texts[at] and not said]
            if unfit and not run.flaw:
                detail = f"{quoted(texts[unfit[0]])} does not fit the notation, as every line must."
                before = len(moves) + sum(map(bool, saids[: unfit[0]]))
                run = run._replace(flaw=Flaw(before, first + unfit[0], detail))
            run = run._replace(broken=run.broken + len(unfit))
            moves += filter(None, saids)
            lines.extend(compress(range(first, first + len(saids)), saids))
        first += block.count("\n")
        check_length(len(moves) + run.broken)
    return run._replace(template=notation.template)


def blocks_of(text: str) -> Iterator[str]:
    """Whole lines, some hundreds at a time. All at once, they would take far more memory."""
    return (block[0] for block in _BLOCK.finditer(text))


def all_fitting(block: str, notation: Notation) -> list[Said] | None:
    """The move of each line, if every one fits exactly. This is the hot loop of a long answer."""
    if "{move}" not in notation.template and "{_}" not in notation.template:
        with suppress(LookupError):  # The same few lines come again and again.
            return list(map(_known_lines(notation), block.removesuffix("\n").split("\n")))
    pattern, saids = _block_reader(notation)
    rows = pattern.findall(block)
    if len(rows) != block.count("\n") + (not block.endswith("\n")):
        return None
    return list(map(saids, rows))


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
    return _AROUND_NAME.sub(r"\2", item).strip()


@lru_cache(maxsize=64)
def _attempt_reader(notation: Notation) -> Callable[[str], Attempt]:
    said_in = _line_reader(notation, has_names=False)
    pegs = {name.casefold(): peg for peg, name in enumerate(notation.peg_names)} | {"": ANY_PEG}
    disks = {name.casefold(): disk for disk, name in enumerate(notation.disk_names, 1)}

    @lru_cache(maxsize=1024)
    def attempt(line: str) -> Attempt:
        if len(line) > scope.MAX_LINE or not (said := said_in(line)):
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
    names = _names(notation.peg_names)
    others = r"\d{1,9}" if notation.peg_names[0].isdecimal() else r"[^\W\d_]{1,40}"
    others = f"{names}|{others}" if has_names else rf"{others}|\d{{1,9}}"
    exact, lenient = (re.compile(_pattern(notation, peg)) for peg in (names, others))

    def said_in(line: str) -> Said | None:
        fit = exact.fullmatch(line) or lenient.fullmatch(line)
        return fit and _said(fit.groupdict())

    return said_in


@lru_cache(maxsize=64)
def _known_lines(notation: Notation) -> Callable[[str], Said]:
    pattern = re.compile(_pattern(notation, _names(notation.peg_names)))

    @lru_cache(maxsize=1024)
    def said_in(line: str) -> Said:
        if not (fit := pattern.fullmatch(line)):
            raise LookupError  # which the cache does not keep
        return _said(fit.groupdict())

    return said_in


@lru_cache(maxsize=64)
def _block_reader(notation: Notation) -> tuple[re.Pattern[str], Callable[[Any], Said]]:
    pattern = re.compile(rf"(?m)^[ \t]*+{_pattern(notation, _names(notation.peg_names))}[ \t]*$")
    slots = list(pattern.groupindex)
    return pattern, lru_cache(4096)(lambda row: _said(dict(zip(slots, row, strict=True))))


def _said(values: dict[str, str]) -> Said:
    return Said(values.get("disk", ""), values.get("from", ""), values["to"])


def _names(names: tuple[str, ...]) -> str:
    return f"(?i:{any_of(names)})"


def _pattern(notation: Notation, peg: str) -> str:
    """What follows a `{_}` is taken where it first fits, so that matching never goes back."""
    disk = _names(notation.disk_names) if notation.disk_names else r"\d{1,9}"
    values = {"move": r"\d{1,500}", "disk": disk, "from": peg, "to": peg}
    *segments, last = "".join(_parts(Notation(notation.template.strip()), values)).split("\n")
    return "".join(f"(?>{segment})" for segment in segments) + last


def _parts(notation: Notation, values: dict[str, str]) -> Iterator[str]:
    """A line break stands where a `{_}` begins a segment."""
    slots, texts = notation.slots, notation.texts
    yield re.escape(texts[0])
    for at, (slot, text) in enumerate(zip(slots, texts[1:], strict=True)):
        if slot == "_":
            yield "\n.*" if at == len(slots) - 1 and not text else "\n" + r".*?(?!(?<=\d)\d)"
        elif slot in slots[:at]:
            yield f"(?P={slot})"
        elif slot == "move" and slots.count(slot) == 1:
            yield values[slot]
        else:
            yield f"(?P<{slot}>{values[slot]})"
        yield re.escape(text)
