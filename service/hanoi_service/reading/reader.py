"""From an answer, as text or as a list, to the runs that could be meant."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from hanoi_service.reading import scope
from hanoi_service.reading.lines import Noise, Sheet
from hanoi_service.reading.lists import as_text, given_list, last_list
from hanoi_service.reading.phrases import AFRESH
from hanoi_service.reading.rows import BROKEN, MOVE, Row, Run, Span
from hanoi_service.reading.runs import is_mention, runs_in
from hanoi_service.reading.template import read_with
from hanoi_service.writing.notation import Notation

# A move whose members each have a line, as in YAML.
_RECORD = re.compile(r"(?i)\b(?:dis[ck]: .{1,20}\n[ *-]{0,9})?from: .{1,20}\n[ *-]{0,9}to: .+")


class Options(NamedTuple):
    pegs: int
    peg_names: tuple[str, ...] = ()
    notation: Notation | None = None
    only_a_list: bool = False
    lines: Span | None = None


def candidates(answer: str | Iterable[Any], options: Options) -> tuple[list[Run], str]:
    """The runs, and the part of the text that they were sought in."""
    try:
        if isinstance(answer, str):
            return _in_text(scope.plain(answer), options)
        run = given_list(answer, options.pegs, options.peg_names)
    except Noise as noise:
        return [Run([Row(BROKEN, "noise")], [*noise.args])], ""
    if isinstance(answer, list) and all(row.kind != MOVE for row in run.distinct):
        return [run], "\n".join(map(as_text, answer))  # They may be positions.
    return [run], ""


def _in_text(text: str, options: Options) -> tuple[list[Run], str]:
    texts = [text]
    if "<" in text or options.lines:
        text = scope.without_thinking(text)
        texts = [scope.lines_of(text, *options.lines)] if options.lines else scope.answers(text)
    for text in texts:
        if options.notation:
            run = read_with(text, options.notation, bool(options.peg_names))
            runs = [run] if run.rows else []
        elif options.only_a_list:
            runs = _only_a_list(text, options) if text.strip() else []
        elif (moves := _moves_member(text)) is not None:
            return candidates(moves, options._replace(lines=None))
        else:
            runs = _in_free_text(text := scope.folded(text), options)
        if runs:
            break
    return runs, text


def _moves_member(text: str) -> Any:
    """The `moves` of a reply that is one JSON object. Its other members are never read."""
    if len(text) <= 2**20 and text.lstrip().startswith("{"):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            members = {name.lower(): value for name, value in msgspec.json.decode(text).items()}
            return members["moves"] if isinstance(members.get("moves"), str | list) else None
    return None


def _in_free_text(text: str, options: Options) -> list[Run]:
    """The last bracketed list is the answer, unless the answer begins afresh after it."""
    found = last_list(text, options.pegs, options.peg_names) if "[" in text else None
    if found:
        if not (afresh := scope.search(AFRESH, text, found[1][1])):
            return [found[0]]
        text = scope.only(text, afresh.start())
    sheet = Sheet(options.pegs, options.peg_names).read(text)
    runs = runs_in(sheet)
    if not runs and (joined := _records_joined(text)):
        runs = runs_in(Sheet(options.pegs, options.peg_names).read(joined))
    if found and all(map(is_mention, runs)):
        return [found[0]]
    if not runs and len(sheet.rows) == 1 and sheet.rows[0].form == "header":
        return [Run(layout="table")]
    if not runs and len(text) < 999 and re.fullmatch(r"[^\[\d]{0,20}\[\s*\]\W*", text.strip()):
        return [Run(layout="list")]
    return runs


def _records_joined(text: str) -> str | None:
    """The text with each record on one line, if it has records and all are whole."""
    members = len(re.findall(r"(?i)\b(?:from|to):", text)) if len(text) <= 2**17 else 0
    joined, records = _RECORD.subn(_on_one_line, text) if members else (text, 0)
    return joined if 0 < members == 2 * records else None


def _on_one_line(record: re.Match[str]) -> str:
    return " ".join(word for word in record[0].split() if word not in "*-") + "\n" * record[
        0
    ].count("\n")


def _only_a_list(text: str, options: Options) -> list[Run]:
    start, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    if re.fullmatch(r"\[\s*\]", text[start:stop]):
        return [Run(layout="list")]
    found = last_list(text, options.pegs, options.peg_names)
    if found and found[1][0] == start and not found[0].cut_short:
        if found[1][1] == stop:
            return [found[0]]
        start = len(text) - len(text[found[1][1] :].lstrip())
    unfit = Row(BROKEN, "list", quote=text[start : start + 80].partition("\n")[0])
    return [Run([unfit], [text.count("\n", 0, start) + 1], "list")]
