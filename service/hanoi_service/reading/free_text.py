"""Reading a text in which anything may stand around the moves."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from heapq import merge
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.reading import scope
from hanoi_service.reading.audit import DISOWNED, audited, taken_back
from hanoi_service.reading.choosing import chosen
from hanoi_service.reading.clauses import check_size, clauses_of, tidied
from hanoi_service.reading.entries import EXAMPLES, SAMPLE, Clause, Flaw, Run, Unread, quoted
from hanoi_service.reading.finders import TUPLES
from hanoi_service.reading.formats import MIN_REPEATS, counts_on, template_of
from hanoi_service.reading.lists import lists_in, opens_list
from hanoi_service.reading.names import Given, unknown_pegs, with_signs
from hanoi_service.reading.positions import Shown, steps_between, take_positions
from hanoi_service.reading.runs import Placed, groups_in
from hanoi_service.reading.scope import AFRESH
from hanoi_service.reading.signs import is_drawing, is_unread_move
from hanoi_service.reading.tables import table_under
from hanoi_service.reading.words import verbose
from hanoi_service.writing.notation import Notation

_BEFORE_LIST = verbose(
    r"""\s* (?: moves \s? = \s* | (?P<page> \{ .*? "moves" \s* : \s* ) )? (?= \[ )"""
)
_NO_MOVES_NEEDED = re.compile(r"[^\[\d]{0,20}\[\s*\]\W*")
_MAX_MARKS = 8
_MAX_RUNS = 200
_SHORT = 2**12  # characters
_TEMPLATE_LINES = 16
_NAME_LINES, _NAME_WIDTH = 99, 200  # where the names of pegs are sought
_ODD_ROWS = 1 / 8  # If a larger share of rows are impossible moves, the rows are a drawing.
_MAX_UNREAD = 2  # lines like moves, beside positions that are read alone


class Options(NamedTuple):
    puzzle: RawPuzzle
    given: Given = Given()
    notation: Notation | None = None
    only_a_list: bool = False
    lines: tuple[int, int] | None = None
    order: str = ""
    checks_positions: bool = False


class Reading(NamedTuple):
    run: Run
    rivals: Sequence[Run] = ()  # other moves, which are no recap of it
    shown: Sequence[Shown] = ()


def in_free_text(text: str, options: Options) -> Reading:
    """What follows the last mark of a final answer, if that has moves."""
    if whole := _one_list(text, options):
        return Reading(whole)
    marks = deque((mark.end() for mark in AFRESH.finditer(text)), _MAX_MARKS)
    later: list[Clause] = []
    bounds = [0, len(text)] if options.lines else [0, *marks, len(text)]
    for start, stop in reversed([*pairwise(bounds)]):
        runs, clauses, shown = _candidates(scope.only(text, start, stop), later, options)
        if runs:
            run, rivals = chosen(runs, options.puzzle, options.given, bool(options.lines))
            if len(marks) == _MAX_MARKS and run.layout != "list":  # one draft among many
                run = run._replace(irregular=run.lines[0])
            return Reading(_with_template(run, text), rivals, shown)
        later = clauses
    return Reading(_empty_run(text, later, options))


def with_afterword(reading: Reading, afterword: str, options: Options) -> Reading:
    """The text after an answer block may disown it, or give another final answer."""
    if disowning := DISOWNED.search(afterword):
        line = afterword.count("\n", 0, disowning.start()) + 1
        detail = f"{quoted(disowning[0])} may take the answer back. End with the <answer> block."
        flaw = reading.run.flaw or Flaw(len(reading.run.moves), line, detail)
        return reading._replace(run=reading.run._replace(flaw=flaw))
    if mark := AFRESH.search(afterword):
        with suppress(Unread):
            later = in_free_text(scope.only(afterword, mark.end()), options).run
            if chosen([reading.run, later], options.puzzle, options.given, joins=False)[1]:
                return reading._replace(rivals=[*reading.rivals, later])
    return reading


def _one_list(text: str, options: Options) -> Run | None:
    """The list that is all of the text, or the `moves` of an object too large to be unpacked."""
    before = _BEFORE_LIST.match(text, 0, _SHORT)
    if not before or options.checks_positions or not (before["page"] or text.endswith("]")):
        return None
    if not opens_list(text, options.puzzle.pegs, before.end()):
        return None
    run, (_, stop) = next(lists_in(text, options.puzzle.pegs, before.end()))
    return run if before["page"] or stop == len(text) else None


def _candidates(
    text: str, later: list[Clause], options: Options
) -> tuple[list[Run], list[Clause], list[Shown]]:
    lists = []
    for found in lists_in(text, options.puzzle.pegs):
        lists.append(found)
        _check_runs(len(lists))
    shown = shown_in(text, options) if lists else []
    check_size(text := scope.without(text, [span for _, span in lists]))
    beside, text = take_positions(tidied(text), options.puzzle, options.order)
    clauses = clauses_of(text) + later
    groups = [
        group
        for group in groups_in(clauses, restarts=not options.lines)
        if not _is_a_drawing(group, options.puzzle)
    ]
    _check_runs(len(groups))
    taken = {at for group in groups for at, _ in group}
    runs = [run for run, _ in lists] + [audited(clauses, group, taken) for group in groups]
    runs = [_unless_shown_to_go_on(run, beside, options.puzzle) for run in runs]
    if walk := _positions_alone(beside, clauses, runs, options.puzzle):
        runs.append(walk)
    runs = [taken_back(run, clauses) if run.lines else run for run in runs]
    return runs, clauses, shown or beside


def _unless_shown_to_go_on(run: Run, shown: list[Shown], puzzle: RawPuzzle) -> Run:
    """After the last move, a position that is one move past the goal may be one more."""
    if run.flaw or not run.lines or [one.position for one in shown[-2:-1]] != [puzzle.goal]:
        return run
    step = next(steps_between(shown[-1:], puzzle.goal), None)
    if not step or not step.entries or shown[-2].line < run.lines[-1]:
        return run
    detail = f"{quoted(step.text)} shows one move more than the answer names. Name each move."
    return run._replace(flaw=Flaw(len(run.moves), step.line, detail))


def _check_runs(count: int) -> None:
    if count > _MAX_RUNS:
        raise Unread("ambiguous", "The answer has hundreds of lists of moves. Send one alone.")


def _is_a_drawing(group: list[Placed], puzzle: RawPuzzle) -> bool:
    """Rows of numbers, many of which could be no move in any position."""
    rows = [entry for _, entry in group[:SAMPLE] if entry.form.endswith(TUPLES)]
    has_four_values = len(rows) > 1 and rows[0].form.endswith("quadruple")
    if has_four_values and not counts_on([row.step for row in rows]):
        return True  # They are calls, such as (3, A, C, B).
    odd = sum(
        source == target or (target.isdecimal() and int(target) > puzzle.pegs)
        for (_, source, target), *_ in rows
    )
    return odd > 1 and odd > _ODD_ROWS * len(group[:SAMPLE]) and rows[0].said.target.isdecimal()


def _positions_alone(
    shown: list[Shown], clauses: list[Clause], runs: list[Run], puzzle: RawPuzzle
) -> Run | None:
    """The moves between positions, if there are few others. A start and an end only illustrate."""
    if len(shown) <= 2 * max((len(run.moves) for run in runs), default=0):
        return None
    steps = list(steps_between(shown, puzzle.start))
    moves = sum(bool(step.entries) for step in steps)
    has_talk = not all(is_drawing(clause.text) for clause in clauses[:SAMPLE])
    if not moves or 2 * moves < len(steps) or (moves == 1 and has_talk):
        return None
    if sum(map(is_unread_move, clauses[:SAMPLE])) > _MAX_UNREAD:
        return None  # They may be moves that were not understood.
    clauses = list(merge(clauses, steps, key=attrgetter("line")))
    group = [
        Placed(at, entry)
        for at, clause in enumerate(clauses)
        for entry in clause.entries
        if entry.form == "position"
    ]
    run = audited(clauses, group, set())
    jump = next((at for at, step in enumerate(steps) if not step.entries), None)
    if jump is None or (run.flaw and run.flaw.moves < jump):
        return run
    detail = f"{quoted(steps[jump].text)} is not one move from the position before it."
    flaw = Flaw(jump, steps[jump].line, detail, "not-one-move")
    irregular = run.irregular if run.irregular and run.irregular < flaw.line else None
    return run._replace(flaw=flaw, broken=len(steps) - moves, irregular=irregular)


def _with_template(run: Run, text: str) -> Run:
    """From the last lines, since the first may follow a prompt."""
    skipped = 1 if len(run.moves) > MIN_REPEATS else 0
    part = slice(max(len(run.moves) - _TEMPLATE_LINES, skipped), None)
    numbers = run.lines[part]
    if run.layout in ("list", "positions") or len(set(numbers)) < len(numbers):
        return run
    lines = scope.lines_of(text, numbers[0], numbers[-1]).lstrip("\n").split("\n")
    sample = [lines[number - numbers[0]][: scope.MAX_LINE] for number in numbers]
    return run._replace(template=template_of(sample, run.moves[part], run.form))


def _empty_run(text: str, clauses: list[Clause], options: Options) -> Run:
    """An empty list or table is an answer. Otherwise this says why there is none."""
    if len(text) < _SHORT and not clauses and table_under(text.strip()):
        return Run(layout="table")
    if len(text) < _SHORT and _NO_MOVES_NEEDED.fullmatch(text.strip()):
        return Run(layout="list")
    if not options.given.peg_names and (names := _varying_words(clauses, options.puzzle.pegs)):
        named = Given(peg_names=tuple(names))
        try:
            in_free_text(with_signs(text, named), options._replace(given=named))
        except Unread:
            raise no_moves(text) from None
        raise unknown_pegs(names)
    raise no_moves(text)


def _varying_words(clauses: list[Clause], pegs: int) -> list[str]:
    """As many words as pegs, which come in many of the lines but not in all: their names?"""
    lines = [
        set(re.findall(r"[^\W\d]+", clause.text[:_NAME_WIDTH])) for clause in clauses[:_NAME_LINES]
    ]
    counts = Counter(word for line in lines for word in line)
    most = max(counts.values(), default=0)
    is_bare = all(len(line) == 2 for line in lines)
    names = sorted(
        word for word, count in counts.items() if count > 1 and (count < most or is_bare)
    )
    return names if len(names) == pegs else []


def no_moves(text: str) -> Unread:
    if "\0" in text[:_SHORT]:
        detail = "This is not text. Save a document or a workbook as plain text or CSV."
        return Unread("no-moves", detail)
    said = " ".join(text.lstrip()[:_SHORT].split())
    detail = f"No moves were found in {quoted(said)}." if said else "The answer is empty."
    cure = f"Write moves like {EXAMPLES}, outside any thinking, or give their template as notation."
    return Unread("no-moves", f"{detail} {cure}")


def shown_in(text: str, options: Options) -> list[Shown]:
    if not options.checks_positions:
        return []
    return take_positions(tidied(text), options.puzzle, options.order)[0]
