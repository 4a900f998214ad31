"""From an answer to its likeliest reading, and the rivals to it. Nothing is played here."""

import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import merge
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle, tower
from hanoi_service.core.replay import Attempt
from hanoi_service.reading import scope, shortcut
from hanoi_service.reading.audit import audited
from hanoi_service.reading.choosing import chosen
from hanoi_service.reading.clauses import check_size, clauses_of, tidied
from hanoi_service.reading.entries import EXAMPLES, Clause, Flaw, Run, Unread, quoted
from hanoi_service.reading.finders import TUPLES
from hanoi_service.reading.formats import counts_on
from hanoi_service.reading.lists import as_text, given_list, lists_in
from hanoi_service.reading.names import Given, settle, unknown_disk, unknown_pegs, with_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.positions import Shown, steps_between, take_positions
from hanoi_service.reading.runs import Placed, disks_told, groups_in
from hanoi_service.reading.tables import table_under
from hanoi_service.reading.template import LIST_LABEL, read_with
from hanoi_service.reading.words import verbose
from hanoi_service.writing.notation import Notation

_AFRESH = verbose(
    r"""(?im) final \s (?: answer | solution | sequence | list | moves? )
    | start \s (?: over | again ) | try \s again | corrected \s (?: solution | sequence | list )
    | ^ \W{0,9} (?: solution \W{0,9} $ | answer \W{0,3} : )
    | (?: \b moves \W{0,3} = | "moves" \s? : ) \s{0,9} (?= \[ )"""
)
_SAVED_PAGE = verbose(r"""\s* \{ .*? "moves" \s* : \s* (?= \[ )""")
_NO_MOVES_NEEDED = re.compile(r"[^\[\d]{0,20}\[\s*\]\W*")
_MAX_MARKS = 8
_MAX_RUNS = 200
_MARGIN = 2**12  # characters at each end of a long text, where a title or a total may stand
_TEMPLATE_LINES = 3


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
    rivals: Sequence[Run] = ()  # other moves, which are no recap or excerpt of it
    shown: Sequence[Shown] = ()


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
    return _in_text(text, options)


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
            found = _in_free_text("\n".join(map(as_text, items)), options)
            if found.run.layout == "positions":
                return found
    return Reading(run)


def _in_text(text: str, options: Options) -> Reading:
    if options.notation:
        run = read_with(text, options.notation, bool(options.given.peg_names))
        if not run.moves and not run.broken:
            raise _no_moves(text)
        return Reading(run, shown=_shown(text, options))
    if options.only_a_list:
        return Reading(_only_a_list(with_signs(text, options.given), options))
    if text[:99].lstrip().startswith("{") and not options.checks_positions:
        moves = unpacked(text)
        if isinstance(moves, str | list) and moves is not text:
            return read(moves, options._replace(lines=None))
    signed = with_signs(text, options.given)
    if not options.checks_positions and (found := _by_template(signed, options)):
        return found
    return _in_free_text(signed, options)


def _shown(text: str, options: Options) -> list[Shown]:
    if not options.checks_positions:
        return []
    return take_positions(tidied(text), options.puzzle, options.order)[0]


def _only_a_list(text: str, options: Options) -> Run:
    if not text.strip():
        raise _no_moves(text)
    label = LIST_LABEL.match(text)
    start, stop = label.end() if label else 0, len(text.rstrip())
    if re.fullmatch(r"\[\s*\]", text[start:stop]):
        return Run(layout="list")
    run, span = next(lists_in(text, options.puzzle.pegs), (Run(layout="list"), (0, 0)))
    if span == (start, stop) and not run.cut_short:
        return run
    if span[0] == start and not run.cut_short:
        start = len(text) - len(text[span[1] :].lstrip())
    unfit = quoted(text[start : start + 80].partition("\n")[0])
    detail = f"notation=list takes one closed list of moves and nothing else, not {unfit}."
    return run._replace(flaw=Flaw(0, text.count("\n", 0, start) + 1, detail))


# The short cut


def _by_template(text: str, options: Options) -> Reading | None:
    if len(text) > 4 * _MARGIN:
        return _by_its_ends(text, options)
    body = text.strip("\n")
    head = "\n".join(body.split("\n", _TEMPLATE_LINES)[:_TEMPLATE_LINES])
    if len(head) > _MARGIN // 4 or not (learned := _learned(head, options.puzzle.pegs)):
        return None
    run, notation = learned
    if not (moves := shortcut.read_alike(body, notation)):
        return None
    first = text.index(body[0]) + 1
    return Reading(run._replace(moves=moves, lines=range(first, first + len(moves))))


@lru_cache(maxsize=256)
def _learned(head: str, pegs: int) -> tuple[Run, Notation] | None:
    """The notation of the first lines, if each is a move and nothing else."""
    if head.count("\n") < _TEMPLATE_LINES - 1:
        return None
    with suppress(Unread):
        run, rivals, _ = _in_free_text(head, Options(RawPuzzle(pegs, tower(0, 0), tower(0, 0))))
        is_plain = list(run.lines) == [1, 2, 3] and not (run.flaw or run.cut_short or rivals)
        if (
            is_plain
            and "pattern" not in str(run.form)
            and (notation := shortcut.notation_of(run, pegs))
        ):
            return run._replace(irregular=None), notation
    return None


def _by_its_ends(text: str, options: Options) -> Reading | None:
    """Reads the two ends of a long text in the usual way, and what is between by their template."""
    start, stop = text.find("\n", _MARGIN) + 1, text.rfind("\n", 0, -_MARGIN) + 1
    for _ in range(_TEMPLATE_LINES):  # in case the lines are long
        start, stop = text.find("\n", start) + 1 or stop, text.rfind("\n", 0, max(stop - 1, 0)) + 1
    if not 0 < start < stop or start + len(text) - stop > 16 * _MARGIN:
        return None
    seam = text.count("\n", 0, start)
    try:
        run, rivals, _ = _in_free_text(text[:start] + text[stop:], options)
    except Unread:
        return None
    at = bisect_left(run.lines, seam)
    is_whole = list(run.lines[max(at - 1, 0) : at + 3]) == list(range(seam - 1, seam + 3))
    notation = is_whole and not rivals and shortcut.notation_of(run, options.puzzle.pegs)
    if not notation or not (middle := shortcut.read_alike(text[start:stop], notation)):
        return None
    return Reading(shortcut.spliced(run, at + 1, middle))


# Free text


def _in_free_text(text: str, options: Options) -> Reading:
    """What follows the last mark of a final answer, if that has moves."""
    if page := _SAVED_PAGE.match(text, 0, _MARGIN):
        for run, (start, _) in lists_in(scope.only(text, page.end()), options.puzzle.pegs):
            if start <= _MARGIN and not options.checks_positions:
                return Reading(run)
    marks = deque((mark.end() for mark in scope.matches(_AFRESH, text)), _MAX_MARKS)
    later: list[Clause] = []
    for start, stop in reversed([*pairwise([0, *(() if options.lines else marks), len(text)])]):
        runs, clauses, shown = _candidates(scope.only(text, start, stop), later, options)
        if runs:
            run, rivals = chosen(runs, options.puzzle, options.given, bool(options.lines))
            return Reading(_with_template(run, text), rivals, shown)
        later = clauses
    return Reading(_empty_run(text, later, options))


def _candidates(
    text: str, later: list[Clause], options: Options
) -> tuple[list[Run], list[Clause], list[Shown]]:
    lists = []
    for found in lists_in(text, options.puzzle.pegs):
        lists.append(found)
        _check_runs(len(lists))
    shown = _shown(text, options) if lists else []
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
    if walk := _positions_alone(beside, clauses, runs, options.puzzle):
        runs.append(walk)
    return runs, clauses, shown or beside


def _check_runs(count: int) -> None:
    if count > _MAX_RUNS:
        raise Unread("ambiguous", "The answer has hundreds of lists of moves. Send one alone.")


def _is_a_drawing(group: list[Placed], puzzle: RawPuzzle) -> bool:
    """Rows of numbers, many of which could be no move in any position."""
    rows = [entry for _, entry in group[:999] if entry.form.endswith(TUPLES)]
    if (
        len(rows) > 1
        and rows[0].form.endswith("quadruple")
        and not counts_on([row.step for row in rows])
    ):
        return True  # as calls are
    odd = sum(
        source == target or (target.isdecimal() and int(target) > puzzle.pegs)
        for (_, source, target), *_ in rows
    )
    return odd > 1 and 4 * odd > len(group[:999]) and rows[0].said.target.isdecimal()


def _positions_alone(
    shown: list[Shown], clauses: list[Clause], runs: list[Run], puzzle: RawPuzzle
) -> Run | None:
    """The moves between positions, if there are few others. A start and an end only illustrate."""
    if len(shown) <= 2 * max((len(run.moves) for run in runs), default=0):
        return None
    steps = list(steps_between(shown, puzzle.start))
    moves = sum(bool(step.entries) for step in steps)
    if not moves or 2 * moves < len(steps) or (moves == 1 and clauses):
        return None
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
    """From some lines in the middle, since the first may follow a prompt."""
    middle = len(run.moves) // 2
    part = slice(max(middle - 8, int(middle > 1)), middle + 8)
    numbers = run.lines[part]
    if run.layout in ("list", "positions") or len(set(numbers)) < len(numbers):
        return run
    lines = scope.lines_of(text, numbers[0], numbers[-1]).lstrip("\n").split("\n")
    sample = [lines[number - numbers[0]][: scope.MAX_LINE] for number in numbers]
    return run._replace(template=shortcut.template_of(sample, run.moves[part], run.form))


def _empty_run(text: str, clauses: list[Clause], options: Options) -> Run:
    """An empty list or table is an answer. Otherwise this says why there is none."""
    if len(text) < _MARGIN and not clauses and table_under(text.strip()):
        return Run(layout="table")
    if len(text) < _MARGIN and _NO_MOVES_NEEDED.fullmatch(text.strip()):
        return Run(layout="list")
    if not options.given.peg_names and (names := _varying_words(clauses, options.puzzle.pegs)):
        signed = with_signs(text, Given(peg_names=tuple(names)))
        with suppress(Unread):
            if _in_free_text(signed, options._replace(given=Given(peg_names=tuple(names)))):
                text = ""
        if not text:
            raise unknown_pegs(names)
    raise _no_moves(text)


def _varying_words(clauses: list[Clause], pegs: int) -> list[str]:
    """As many words as pegs, which come in many of the lines but not in all: their names?"""
    lines = [set(re.findall(r"[^\W\d]+", clause.text[:200])) for clause in clauses[:99]]
    counts = Counter(word for line in lines for word in line)
    most = max(counts.values(), default=0)
    is_bare = all(len(line) == 2 for line in lines)
    names = sorted(
        word for word, count in counts.items() if count > 1 and (count < most or is_bare)
    )
    return names if len(names) == pegs else []


def _no_moves(text: str) -> Unread:
    if "\0" in text[:999]:
        detail = "This is not text. Save a document or a workbook as plain text or CSV."
        return Unread("no-moves", detail)
    said = " ".join(text[: 2**20].split(maxsplit=30)[:30])
    detail = f"No moves were found in {quoted(said)}." if said else "The answer is empty."
    cure = f"Write moves like {EXAMPLES}, outside any thinking, or give their template as notation."
    return Unread("no-moves", f"{detail} {cure}")
