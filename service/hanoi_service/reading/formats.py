"""Finding moves by the format string that a program repeats, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

from hanoi_service.reading.entries import SAMPLE, Entry, Said
from hanoi_service.reading.finders import TIME, described
from hanoi_service.reading.memory import remembered
from hanoi_service.reading.words import (
    FROM,
    FROM_AFTER,
    PEG_NAME,
    PLAN,
    WORD_START,
    any_of,
    is_small_letter,
    step_number,
    verbose,
)

LineShape: TypeAlias = tuple[str, ...]  # the text around a line's values
Values: TypeAlias = tuple[str, ...]

MIN_REPEATS = 3
UNMARKED = "unmarked-pattern"  # no known word says which peg is the source
_MAX_LINE = 200
_MAX_FORMATS = 4
_VALUE = verbose(rf"( \d+ | {WORD_START} (?<!\w['’]) {PEG_NAME} )")
_CALL = re.compile(r"\w\([, ]+\)")
_FROM, _FROM_AFTER = verbose(FROM), verbose(FROM_AFTER)


@remembered()
def split(text: str) -> tuple[LineShape, Values]:
    """A line's shape and its values. Beside capitals, a small letter is a word, such as "a"."""
    parts = _VALUE.split(" ".join(TIME.sub("", text).split()))
    if sum(map(str.isupper, parts[1::2])) > 1 or not any(map(is_small_letter, parts[-2::2])):
        for at in reversed(range(1, len(parts), 2)):
            if is_small_letter(parts[at]):
                parts[at - 1 : at + 2] = ["".join(parts[at - 1 : at + 2])]
    return tuple(parts[::2]), tuple(parts[1::2])


def by_format(texts: Iterable[str]) -> dict[str, Entry]:
    """The move in each text that has a repeated shape."""
    rows: dict[LineShape, list[Values]] = defaultdict(list)
    splits: dict[str, tuple[LineShape, Values]] = {}
    for text in texts:
        if len(text) <= _MAX_LINE:
            shape, values = splits[text] = splits.get(text) or split(text)
            rows[shape].append(values)
    repeated = (shape for shape in rows if len(shape) > 2 and len(rows[shape]) >= MIN_REPEATS)
    usual = sorted(repeated, key=lambda shape: -len(rows[shape]))[:_MAX_FORMATS]
    slots = {shape: pegs for shape in usual if (pegs := _peg_slots(shape, rows[shape][:SAMPLE]))}
    return {
        text: _entry(shape, values, slots[shape])
        for text, (shape, values) in splits.items()
        if shape in slots
    }


def _peg_slots(shape: LineShape, rows: list[Values]) -> tuple[int, int] | None:
    """The two columns of names, or else two of numbers, best those that never agree."""
    columns = list(zip(*rows, strict=True))
    varying = [at for at, column in enumerate(columns) if len(set(column)) > 1]
    named = [at for at, column in enumerate(columns) if not any(map(str.isdecimal, column))]
    if len(named) > 2:
        named = [at for at in named if at in varying]
    words = "".join(shape)
    if not varying or PLAN.search(words) or _CALL.search(words) or not re.search(r"[^\W\d]", words):
        return None
    if len(named) == 2 and not set(named).isdisjoint(varying):
        return named[0], named[1]
    numbers = [at for at in varying if not counts_on(columns[at])]
    if not set(named).isdisjoint(varying) or len(numbers) not in (2, 3):
        return None
    pairs = [*reversed([*pairwise(numbers)]), (numbers[0], numbers[-1])]
    return min(pairs, key=lambda pair: sum(row[pair[0]] == row[pair[1]] for row in rows))


def counts_on(numbers: Sequence[str], share: float = 0.8) -> bool:
    """More than that share of them are one more than the one before, as disks seldom are."""
    values = [step_number(number) for number in numbers if number.isdecimal()]
    steps = sum(after == before + 1 for before, after in pairwise(values))
    return steps > share * (len(numbers) - 1)


def _entry(shape: LineShape, values: Values, slots: tuple[int, int]) -> Entry:
    """The source is the first peg, unless only the second has a word for "from"."""
    first, second = slots
    before, between, after = " ".join(shape[: first + 1]), shape[second], shape[second + 1]
    marks_first = _FROM.search(before) or _FROM_AFTER.search(shape[first + 1])
    marks_second = _FROM.search(between) or _FROM_AFTER.search(after) or "←" in between
    source, target = (second, first) if marks_second and not marks_first else slots
    others = ["" if at in slots else value for at, value in enumerate(values)]
    rest = "".join(map(str.__add__, shape, [*others, ""]))
    form = "pattern" if marks_first or marks_second or "→" in between else UNMARKED
    entry = described(Said("", values[source], values[target]), form, rest)
    return entry._replace(is_mention=False)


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
