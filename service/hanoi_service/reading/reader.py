"""From an answer, as text or as a list, to the runs that could be meant."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hanoi_service.reading import scope
from hanoi_service.reading.lines import Sheet
from hanoi_service.reading.lists import given_list, last_list
from hanoi_service.reading.phrases import FRESH
from hanoi_service.reading.rows import Kind, Row, Run, Span, styled
from hanoi_service.reading.runs import is_mention, runs_in
from hanoi_service.reading.template import read_with
from hanoi_service.writing.notation import Notation

_EMPTY_LIST = re.compile(r"[^\[\d]{0,20}\[\s*\]\W*")


class Options(NamedTuple):
    pegs: int
    peg_names: tuple[str, ...] = ()
    notation: Notation | None = None
    only_a_list: bool = False
    lines: Span | None = None


class Candidates(NamedTuple):
    runs: list[Run]
    text: str  # the part that was read


def candidates(answer: str | Iterable[Any], options: Options) -> Candidates:
    if not isinstance(answer, str):
        return Candidates([given_list(answer, options.pegs, options.peg_names)], "")
    text = scope.without_thinking(scope.plain(answer))
    texts = [scope.lines_of(text, *options.lines)] if options.lines else scope.answers(text)
    for text in texts:
        if options.notation:
            runs = (
                [run]
                if (run := read_with(text, options.notation, not options.peg_names)).rows
                else []
            )
        elif options.only_a_list:
            runs = _only_a_list(text, options)
        elif (member := scope.moves_member(text)) is not None:
            return candidates(member, options._replace(lines=None))
        else:
            runs = _free_text(text := scope.folded(text), options)
        if runs:
            break
    return Candidates(runs, text)


def _free_text(text: str, options: Options) -> list[Run]:
    """The last bracketed list is the answer, unless the answer begins afresh after it."""
    found = last_list(text, options.pegs, options.peg_names) if "[" in text else None
    if found:
        if not (fresh := scope.search(FRESH, text, found.stop)):
            return [found.run]
        text = scope.only(text, fresh.start())
    sheet = Sheet(options.pegs, options.peg_names).read(text)
    runs = runs_in(sheet.rows, sheet.lines)
    if found and all(map(is_mention, runs)):
        return [found.run]
    if not runs and len(text) < 300 and _EMPTY_LIST.fullmatch(text.strip()):
        return [Run([], [], "list")]
    if not runs and [row.style.form for row in sheet.rows] == ["header"]:
        return [Run([], [], "table")]
    return [_without_cut_off_line(run, text) for run in runs]


def _without_cut_off_line(run: Run, text: str) -> Run:
    """A text may stop in the middle of a line that began like the one before it."""
    if len(run.rows) < 2 or run.rows[-1].style.form == run.rows[-2].style.form:
        return run
    *_, before, last = ["", *re.sub(r"[0-9]+|\b[A-Z]\b", "0", text[-999:]).split("\n")]
    if last.strip() and before.startswith(last) and run.lines[-1] == text.count("\n") + 1:
        return replace(run.part(0, len(run.rows) - 1), cut_short=True, sequel=run.lines[-1])
    return run


def _only_a_list(text: str, options: Options) -> list[Run]:
    start, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    if start >= stop or re.fullmatch(r"\[\s*\]", text[start:stop]):
        return [Run([], [], "list")] * (start < stop)
    found = last_list(text, options.pegs, options.peg_names)
    if found and (found.start, found.stop) == (start, stop) and not found.run.cut_short:
        return [found.run]
    if found and found.start == start and not found.run.cut_short:
        start = stop - len(text[found.stop : stop].lstrip())
    unfit = Row(styled(Kind.BROKEN, "list"), quote=text[start : start + 80].partition("\n")[0])
    return [Run([unfit], [text.count("\n", 0, start) + 1], "list")]


def without_examples(runs: list[Run], disks: int) -> list[Run]:
    """A run under "For 2 disks" is an example, if the puzzle has more and another is far longer."""
    longest = max(len(run.rows) for run in runs)
    return [
        run for run in runs if (run.for_disks or disks) >= disks or 2 * len(run.rows) >= longest
    ]


def are_one_list(runs: list[Run]) -> bool:
    """Notations may be mixed, line by line, where no other could be a recap of the usual one."""
    *_, second, longest = sorted(len(run.rows) for run in runs)
    lines = max(run.lines[-1] for run in runs) - min(run.lines[0] for run in runs) + 1
    is_unbroken = (
        lines == sum(len(run.rows) for run in runs) == sum(run.count_lines() for run in runs)
    )
    return is_unbroken and 2 * second < longest and sum(run.rows[0].step == "1" for run in runs) < 2


def joined(runs: list[Run]) -> Run:
    """Every entry of them all, in the order of the text."""
    entries = sorted(
        ((line, row) for run in runs for line, row in zip(run.lines, run.rows, strict=True)),
        key=lambda entry: entry[0],
    )
    return Run([row for _, row in entries], [line for line, _ in entries], runs[-1].layout)


def other_readings(run: Run) -> Iterator[Run]:
    """What the author could have meant instead: with its mentions, without them, or a part."""
    if run.whole:
        yield run.whole
    if loose := {at for at, row in enumerate(run.rows[:9999]) if row.style.is_hedged}:
        yield run.without(loose)
    cuts, stop = run.cuts, len(run.rows)
    yield from (run.part(cut, stop) for cut in dict.fromkeys(cuts[-6:] + cuts[:3]))
    yield from (run.part(0, cut) for cut in dict.fromkeys(cuts[:3] + cuts[-3:]))
    if len(cuts) > 1:
        yield run.part(cuts[0], cuts[-1])
