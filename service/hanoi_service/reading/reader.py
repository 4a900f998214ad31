"""From an answer to its likeliest reading, and the rivals to it. Nothing is played here."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from hanoi_service.reading import scope
from hanoi_service.reading.clauses import tidied
from hanoi_service.reading.entries import Flaw, Run, Unread, quoted
from hanoi_service.reading.free_text import Options, Reading, in_free_text, no_moves
from hanoi_service.reading.lists import as_text, given_list, lists_in
from hanoi_service.reading.names import with_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.positions import take_positions
from hanoi_service.reading.runs import chosen
from hanoi_service.reading.signs import DISOWNED
from hanoi_service.reading.template import LIST_LABEL, by_template, list_as_lines, read_with
from hanoi_service.writing.notation import ANSWER, NOTATIONS, Notation

_MAX_ASKED = 2**17  # characters
_NO_MOVES = re.compile(rf"{LIST_LABEL.pattern}\[\s*\]")
_OBJECT = re.compile(r"\s{0,99}\{")


def read(answer: str | Iterable[Any], options: Options) -> Reading:
    """A text comes without its thinking. Raises `Unread` if there is no reading."""
    if not isinstance(answer, str):
        return _in_list(answer, options)
    if options.lines:
        return _in_text(scope.lines_of(answer, *options.lines), options)
    closed, opened = scope.answer_tags(answer)
    if closed:
        reading = _in_text(scope.only(answer, *closed), options)
        return _with_afterword(reading, scope.only(answer, closed[1]), options)
    if opened:
        with suppress(Unread):
            return _in_text(scope.only(answer, opened), options)
    return _in_text(answer, options)


def _in_list(items: Iterable[Any], options: Options) -> Reading:
    """With a notation, a list of texts is a list of lines."""
    if options.notation and (items := list(items)) and isinstance(items[0], str):
        return _in_text("\n".join(as_text(item).strip() for item in items), options)
    is_named = options.given.peg_names or options.given.disk_names
    run = given_list(
        (with_signs(as_text(item), options.given) for item in items) if is_named else items
    )
    if run.broken and not run.moves and isinstance(items, list):
        with suppress(Unread):  # They may be positions.
            found = in_free_text("\n".join(map(as_text, items)), options)
            if found.run.layout == "positions":
                return found
    return Reading(_unless_positions(run, options))


def _in_text(text: str, options: Options) -> Reading:
    reading = _moves_in(text, options)
    if options.checks_positions:
        shown, _ = take_positions(tidied(text), options.puzzle, options.order)
        return reading._replace(shown=shown)
    return reading


def _moves_in(text: str, options: Options) -> Reading:
    if not text or text.isspace():
        raise no_moves(text)
    if options.notation:
        return Reading(read_with(text, options.notation))
    if asked := _with_given_names(text, options):
        return Reading(asked)
    signed = with_signs(text.rstrip(), options.given)
    if options.only_a_list:
        return Reading(_only_a_list(signed, options.puzzle.pegs))
    if _OBJECT.match(text) and not options.checks_positions:
        moves = unpacked(text)
        if isinstance(moves, str | list) and moves is not text:
            return read(moves, options._replace(lines=None))
    alike = by_template(signed, options.puzzle.pegs)
    run, rivals, _ = Reading(alike) if alike else in_free_text(signed, options)
    return Reading(_unless_positions(run, options), rivals)


def _unless_positions(run: Run, options: Options) -> Run:
    """With two disks, AA is no move from A to A, but a tower: the pairs may all be positions."""
    if options.puzzle.disks == 2 and run.form == "pair" and len(run.moves) > 1:
        for _, source, target in (run.moves[0], run.moves[-1]):
            if source == target and source.isalpha():
                detail = "The pairs of letters could be positions. Write moves like A -> C."
                return run._replace(flaw=Flaw(0, run.lines[0], detail, "ambiguous"))
    return run


def _with_afterword(reading: Reading, afterword: str, options: Options) -> Reading:
    """The text after an answer block may disown it, or give another final answer."""
    run, rivals, _ = reading
    if disowning := DISOWNED.search(afterword):
        line = afterword.count("\n", 0, disowning.start()) + 1
        detail = f"{quoted(disowning[0])} may take the answer back. End with the <answer> block."
        run = run._replace(flaw=run.flaw or Flaw(len(run.moves), line, detail))
    elif mark := scope.AFRESH.search(afterword):
        with suppress(Unread):
            later = in_free_text(scope.only(afterword, mark.end()), options).run
            if chosen([run, later], options.puzzle, options.given)[1]:
                rivals = [*rivals, later]
    return reading._replace(run=run, rivals=rivals)


def _with_given_names(text: str, options: Options) -> Run | None:
    """Given names may be any words, such as "to". In our own layouts, their place tells them."""
    _, peg_names, _, disk_names = options.given
    if not (peg_names or disk_names) or len(text) > _MAX_ASKED:
        return None
    usual, layout = ANSWER, "lines"
    if options.only_a_list:
        usual, layout, text = NOTATIONS["triple"], "list", list_as_lines(text)
    run = read_with(text, Notation(usual.template, peg_names or usual.peg_names, 1, disk_names))
    return run._replace(layout=layout) if run.moves and not run.flaw else None


def _only_a_list(text: str, pegs: int) -> Run:
    if _NO_MOVES.fullmatch(text):
        return Run(layout="list")
    run, (start, stop) = next(lists_in(text, pegs), (Run(layout="list"), (0, 0)))
    unfit = text[stop:] if LIST_LABEL.fullmatch(text, 0, start) and not run.cut_short else text
    if not (unfit := unfit.lstrip()):
        return run
    detail = f"notation=list takes one closed list of moves and nothing else, not {quoted(unfit)}."
    return run._replace(flaw=Flaw(0, text.count("\n") - unfit.count("\n") + 1, detail))
