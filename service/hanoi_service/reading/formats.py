"""Finding moves by what lines share: a table's header, or a format string in any language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from hanoi_service.reading.entries import SAMPLE, Entry, Run, Said, remembered
from hanoi_service.reading.finders import TIME, described
from hanoi_service.reading.scope import MAX_LINE
from hanoi_service.reading.words import (
    DISK,
    DISK_WORD,
    FROM,
    FROM_AFTER,
    PEG,
    PEG_NAME,
    PEG_WORD,
    PLAN,
    SMALL_LETTER,
    WORD_START,
    any_of,
    is_small_letter,
    step_number,
    verbose,
)

LineShape: TypeAlias = tuple[str, ...]  # the text around a line's values

MIN_REPEATS = 3
UNMARKED = "unmarked-pattern"  # no known word says which peg is the source
_MAX_LINE = 200
_TEMPLATE_LINES = 16
_VALUE = verbose(rf"( \d+ | {WORD_START} (?<!\w['’]) {PEG_NAME} )")
_VALUE_BESIDE_CAPITALS = verbose(rf"(?! {SMALL_LETTER} ) {_VALUE.pattern}")
_NO_FORMAT = verbose(rf"{PLAN.pattern} | \w \( [, ]+ \) | ^ \W* $")  # a plan, a call, or no words
_FROM, _FROM_AFTER = verbose(FROM), verbose(FROM_AFTER)
_HEADING = verbose(
    rf"""(?i: (?P<source> from | source | src ) | (?P<target> to | target | dest | destination )
        | (?P<disk> {DISK_WORD} | size ) )
    (?i: [ _]? (?: {PEG_WORD} | id | moved | number | size | \# ) )?"""
)
# A short line that names a target, has no number as a cell, and is no code.
_HEADER = verbose(
    r"""(?i) (?! .{999} ) (?= .*? \b (?: to | target | dest ) ) (?! [^|\t;,]*? \b \d [^|\t;,]*+ $ )
    (?! .* (?: \w\( | \{ | (?: ^ | [|\t;,] ) [ "]* \d+ [ "]* (?: [|\t;,] | $ ) ) )"""
)
_PEG_CELL = verbose(rf"{PEG} (?: \s? [(\#] .* )?")
_DISK_CELL = verbose(rf"(?: (?P<bare> \d+ | [A-Za-z] | middle ) (?:\.0)? | {DISK} ) (?: \s .* )?")


class Table(NamedTuple):
    mark: str
    headings: tuple[str | None, ...]  # "disk", "source", "target", or None for any other


def table_under(line: str) -> Table | None:
    """The table that this line would be the header of."""
    if not _HEADER.match(line):
        return None
    mark = next((mark for mark in "|\t;," if mark in line), " ")
    headings = tuple(
        cell and cell.lastgroup for cell in map(_HEADING.fullmatch, _cells(line, mark))
    )
    is_sentence = mark == " " and None in headings[1:]
    tells_moves = headings.count("target") == 1 and ("source" in headings or "disk" in headings)
    return Table(mark, headings) if tells_moves and not is_sentence else None


def row_of(table: Table, line: str) -> list[Entry]:
    cells = _cells(line, table.mark)
    if table.mark == " " and len(cells) == len(table.headings) + 1:  # a data frame's index
        del cells[0]
    values, others = {}, []
    for heading, cell in zip(table.headings, cells, strict=False):
        if not heading:
            others.append(cell)
        elif value := (_DISK_CELL if heading == "disk" else _PEG_CELL).fullmatch(cell):
            values[heading] = next(filter(None, value.groups()))
    if values.keys() != set(table.headings) - {None}:
        return []
    said = Said(**values)
    # Another column may still name the disk in words.
    return [Entry(said if said.disk else described(said, "", " ".join(others)).said, "table")]


def _cells(line: str, mark: str) -> list[str]:
    if mark == " ":
        return line.split()
    cells = re.findall(rf'(?:^|[{mark}]) *("[^"]*"|[^{mark}]*)', line)
    return [cell.strip(' "') for cell in cells]


@remembered
def split(text: str) -> tuple[LineShape, list[str]]:
    """A line's shape and its values. Beside capitals, a small letter is a word, such as "a"."""
    text = " ".join(TIME.sub("", text).split())
    parts = _VALUE.split(text)
    if sum(map(str.isupper, parts[1::2])) > 1 or not any(map(is_small_letter, parts[-2::2])):
        parts = _VALUE_BESIDE_CAPITALS.split(text)
    return tuple(parts[::2]), parts[1::2]


def by_format(texts: Iterable[str]) -> dict[str, Entry]:
    """The move in each text that has a repeated shape."""
    alike: dict[LineShape, list[str]] = defaultdict(list)
    for text in texts:
        if len(text) <= _MAX_LINE and len(shape := split(text)[0]) > 2:
            alike[shape].append(text)
    found: dict[str, Entry] = {}
    for same in alike.values():
        if len(same) >= MIN_REPEATS and (slots := _peg_slots(same[:SAMPLE])):
            found |= {text: _entry(text, *slots) for text in set(same)}
    return found


def _peg_slots(texts: list[str]) -> Sequence[int]:
    """The two columns of names, or else two of numbers, best those that never agree."""
    shapes, rows = zip(*map(split, texts), strict=True)
    if _NO_FORMAT.search("".join(shapes[0])):
        return ()
    columns = list(zip(*rows, strict=True))
    varying = [at for at, column in enumerate(columns) if len(set(column)) > 1]
    named = [at for at, column in enumerate(columns) if not any(map(str.isdecimal, column))]
    if varying_names := [at for at in named if at in varying]:
        named = varying_names if len(named) > 2 else named
        return named if len(named) == 2 else ()
    numbers = [at for at in varying if not counts_on(columns[at])]
    if len(numbers) not in (2, 3):
        return ()
    pairs = [numbers[-2:], numbers[:2], [numbers[0], numbers[-1]]]
    return min(pairs, key=lambda pair: sum(row[pair[0]] == row[pair[1]] for row in rows))


def counts_on(numbers: Sequence[str], share: float = 0.8) -> bool:
    """More than that share of them are one more than the one before, as disks seldom are."""
    values = [step_number(number) for number in numbers if number.isdecimal()]
    steps = sum(after == before + 1 for before, after in pairwise(values))
    return steps > share * (len(numbers) - 1)


def _entry(text: str, first: int, second: int) -> Entry:
    """The source is the first peg, unless only the second has a word for "from"."""
    shape, values = split(text)
    before, between, after = " ".join(shape[: first + 1]), shape[second], shape[second + 1]
    marks_first = _FROM.search(before) or _FROM_AFTER.search(shape[first + 1])
    marks_second = _FROM.search(between) or _FROM_AFTER.search(after) or "←" in between
    if marks_second and not marks_first:
        first, second = second, first
    others = [*values, ""]
    others[first] = others[second] = ""
    rest = "".join(map(str.__add__, shape, others))
    form = "pattern" if marks_first or marks_second or "→" in between else UNMARKED
    return described(Said("", values[first], values[second]), form, rest)._replace(is_mention=False)


def template_of(run: Run, text: str) -> str | None:
    """The template of lines that hold one move each, if no two columns could be confused."""
    count = len(run.moves)
    start = max(count - _TEMPLATE_LINES, count > MIN_REPEATS)  # The first may follow a prompt.
    moves, numbers = run.moves[start:], run.lines[start:]
    if run.layout in ("list", "positions") or len(set(numbers)) < len(numbers):
        return None
    names = {name for move in moves for name in move[1:] if name}
    value, lines = re.compile(rf"((?x:{TIME.pattern})|\d+|{any_of(names)})"), text.split("\n")
    rows = [value.split(lines[number - 1][:MAX_LINE].strip()) for number in numbers]
    slots = zip(("{disk}", "{from}", "{to}"), zip(*moves, strict=True), strict=True)
    wanted = {slot: values for slot, values in slots if any(values)}
    parts: list[str] = []
    for column in zip(*rows, strict=False):
        if run.form in ("object", "table") and wanted.keys() <= set(parts) and column[0]:
            return "".join([*parts, column[0][0], "{_}"])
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
    return "".join(parts) if is_whole else None
