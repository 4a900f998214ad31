"""From an answer to its likeliest reading, and the rivals to it. Nothing is played here."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.reading import scope
from hanoi_service.reading.clauses import clauses_of, tidied
from hanoi_service.reading.entries import Flaw, Run, Unread, quoted
from hanoi_service.reading.free_text import (
    Options,
    Reading,
    in_free_text,
    no_moves,
    shown_in,
    with_afterword,
)
from hanoi_service.reading.lists import as_text, given_list, lists_in
from hanoi_service.reading.names import Given, settle, unknown_disk, with_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.positions import take_positions
from hanoi_service.reading.runs import disks_told
from hanoi_service.reading.shortcut import by_template
from hanoi_service.reading.template import LIST_LABEL, list_as_lines, read_with
from hanoi_service.writing.notation import ANSWER, NOTATIONS, Notation

_MAX_ASKED = 2**17  # characters
_OBJECT = re.compile(r"\s{0,99}\{")


def read(answer: str | Iterable[Any], options: Options) -> Reading:
    """A text comes without its thinking. Raises `Unread` if there is no reading."""
    if not isinstance(answer, str):
        return _in_list(answer, options)
    *tried, text = (
        [scope.lines_of(answer, *options.lines)] if options.lines else scope.answers(answer)
    )
    for block in tried:
        with suppress(Unread):
            return _in_text(block, options)
    reading = _in_text(text, options)
    afterword = "" if options.lines else scope.after_answer(answer)
    return with_afterword(reading, afterword, options) if afterword else reading


def attempts_in(answer: Any, puzzle: RawPuzzle, given: Given) -> list[Attempt]:
    """Every move that a text or one item names, with no audit."""
    if isinstance(answer, str):
        _, text = take_positions(tidied(with_signs(answer, given)), puzzle, "")
        entries = [entry for clause in clauses_of(text) for entry in clause.entries]
        moves = [disks_told([entry])[0](entry) or entry.said for entry in entries]
    else:
        moves = list(given_list([with_signs(as_text(answer), given)]).moves)
    names = settle(moves, puzzle, given)
    if names.is_base_open:
        raise Unread(
            "ambiguous", "The pegs could count from 0 or 1. Give peg_base, or use letters."
        )
    if names.unchecked:
        raise Unread("unreadable", unknown_disk(names.unchecked[0]))
    return [names.attempts[move] for move in moves]


def _in_list(items: Iterable[Any], options: Options) -> Reading:
    if options.given.peg_names or options.given.disk_names:
        items = (with_signs(as_text(item), options.given) for item in items)
    run = given_list(items)
    if run.broken and not run.moves and isinstance(items, list):
        with suppress(Unread):  # They may be positions.
            found = in_free_text("\n".join(map(as_text, items)), options)
            if found.run.layout == "positions":
                return found
    return Reading(run)


def _in_text(text: str, options: Options) -> Reading:
    if options.notation:
        run = read_with(text, options.notation, bool(options.given.peg_names))
        if not run.moves and not run.broken:
            raise no_moves(text)
        return Reading(run, shown=shown_in(text, options))
    if options.only_a_list:
        asked = _with_given_names(text, options)
        if asked:
            return Reading(asked._replace(layout="list"))
        return Reading(_only_a_list(with_signs(text, options.given), options))
    if asked := _with_given_names(text, options):
        return Reading(asked, shown=shown_in(text, options))
    if _OBJECT.match(text) and not options.checks_positions:
        moves = unpacked(text)
        if isinstance(moves, str | list) and moves is not text:
            return read(moves, options._replace(lines=None))
    signed = with_signs(text.rstrip(), options.given)
    if not options.checks_positions and (alike := by_template(signed, options.puzzle.pegs)):
        return Reading(alike)
    return in_free_text(signed, options)


def _with_given_names(text: str, options: Options) -> Run | None:
    """Given names may be any words, such as "to". In our own layouts, their place tells them."""
    _, peg_names, _, disk_names = options.given
    if (not peg_names and not disk_names) or len(text) > _MAX_ASKED:
        return None
    usual = NOTATIONS["triple"] if options.only_a_list else ANSWER
    notation = Notation(usual.template, peg_names or usual.peg_names, 1, disk_names)
    run = read_with(list_as_lines(text) if options.only_a_list else text, notation)
    return run if run.moves and not run.flaw else None


def _only_a_list(text: str, options: Options) -> Run:
    if not text.strip():
        raise no_moves(text)
    label = LIST_LABEL.match(text)
    start, stop = label.end() if label else 0, len(text.rstrip())
    if re.fullmatch(r"\[\s*\]", text[start:stop]):
        return Run(layout="list")
    run, span = next(lists_in(text, options.puzzle.pegs), (Run(layout="list"), (0, 0)))
    if span == (start, stop) and not run.cut_short:
        return run
    if span[0] == start and not run.cut_short:
        start = len(text) - len(text[span[1] :].lstrip())
    unfit = quoted(text[start : start + scope.MAX_LINE].partition("\n")[0])
    detail = f"notation=list takes one closed list of moves and nothing else, not {unfit}."
    return run._replace(flaw=Flaw(0, text.count("\n", 0, start) + 1, detail))
