"""Reading a text in which anything may stand around the moves."""

import re
from collections import Counter, deque
from collections.abc import Sequence, Sized
from itertools import chain, islice, pairwise
from operator import attrgetter, ne
from statistics import mode
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.reading import scope
from hanoi_service.reading.audit import audited, taken_back
from hanoi_service.reading.clauses import check_size, clauses_of, tidied
from hanoi_service.reading.entries import ENOUGH, EXAMPLES, Clause, Flaw, Run, Said, Unread, quoted
from hanoi_service.reading.finders import TUPLES
from hanoi_service.reading.formats import MIN_REPEATS, counts_on, table_under, template_of
from hanoi_service.reading.lists import lists_in
from hanoi_service.reading.names import Given, unknown_pegs
from hanoi_service.reading.positions import Shown, steps_between, take_positions
from hanoi_service.reading.runs import Placed, chosen, groups_in, moves_made
from hanoi_service.reading.signs import DRAWING, is_unread_move
from hanoi_service.reading.words import verbose
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation

_BEFORE_LIST = verbose(
    r"""\s* (?: moves \s? = \s* | (?P<page> \{ .*? "moves" \s* : \s* ) )? (?= \[ )"""
)
_NO_MOVES_NEEDED = re.compile(r"[^\[\d]{0,20}\[\s*\]\W*")
_TWO_LETTERS = re.compile(r"\b([A-Za-z])/?([A-Za-z])\b")
_MAX_MARKS = 8
_MAX_RUNS = 200
_MAX_AUDITED = 2**17  # Each run is audited against every clause.
_SHORT = 2**12  # characters
_NAME_LINES = 99  # where the names of pegs are sought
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
    """What follows the last mark of a final answer, if that has moves.

    A mention of a move or two, which could not be a whole answer, does not replace a longer one.
    """
    puzzle = options.puzzle
    if whole := _one_list(text, puzzle.pegs):
        return Reading(whole)
    marks = deque((mark.end() for mark in scope.AFRESH.finditer(text)), _MAX_MARKS)
    enough = min(sum(map(ne, puzzle.start, puzzle.goal)), MIN_REPEATS)
    clauses, mention = list[Clause](), None
    bounds = [0, len(text)] if options.lines else [0, *marks, len(text)]
    for start, stop in reversed([*pairwise(bounds)]):
        runs, clauses = _candidates(scope.only(text, start, stop), clauses, options)
        if runs:
            run, rivals = chosen(runs, puzzle, options.given)
            if len(marks) == _MAX_MARKS and run.layout != "list":  # one draft among many
                run = run._replace(irregular=run.lines[0])
            reading = Reading(run._replace(template=template_of(run, text)), rivals)
            if len(run.moves) >= enough or run.layout == "list":
                return reading
            mention = mention or reading
    return mention or Reading(_empty_run(text, clauses, options))


def _one_list(text: str, pegs: int) -> Run | None:
    """The list that is all of the text, or the `moves` of an object too large to be unpacked."""
    before = _BEFORE_LIST.match(text, 0, _SHORT)
    if before and (before["page"] or text.endswith("]")):
        for run, (start, stop) in islice(lists_in(text, pegs, before.end()), 1):
            is_all = stop == len(text) or (before["page"] and not run.cut_short)
            return run if start == before.end() and is_all else None
    return None


def _candidates(text: str, later: list[Clause], options: Options) -> tuple[list[Run], list[Clause]]:
    puzzle = options.puzzle
    lists = list(islice(lists_in(text, puzzle.pegs), _MAX_RUNS + 1))
    _check_runs(lists)
    check_size(text := scope.without(text, [span for _, span in lists]))
    shown, text = take_positions(tidied(text), puzzle, options.order)
    clauses = _without_words(clauses_of(text), options) + later
    groups = groups_in(clauses, restarts=not options.lines)
    groups = [group for group in groups if not _is_a_drawing(group, puzzle.pegs)]
    _check_runs(groups, len(clauses))
    taken = {each.at for group in groups for each in group}
    runs = [run for run, _ in lists] + [audited(clauses, group, taken) for group in groups]
    runs = [_unless_shown_to_go_on(run, shown, puzzle) for run in runs]
    if len(shown) > 2 * max((len(run.moves) for run in runs), default=0):  # or they illustrate
        runs += _positions_alone(list(steps_between(shown, puzzle.start)), clauses)
    return [taken_back(run, clauses) if run.lines else run for run in runs], clauses


def _without_words(clauses: list[Clause], options: Options) -> list[Clause]:
    """Two letters, as in NA or y/n, are no move if one of them is no peg of this answer."""
    uses = Counter(chain(*{entry.said for clause in clauses for entry in clause.entries}))
    usual = "".join([PEGS[: options.puzzle.pegs + 1], *options.given.peg_names]).upper()

    strays = {name for name in uses if uses[name] == 1 and name.upper() not in usual}

    def is_word(text: str, said: Said) -> bool:
        letters = tuple(filter(None, said))
        return not strays.isdisjoint(letters) and letters in _TWO_LETTERS.findall(text, 0, ENOUGH)

    return [
        Clause(line, text, [entry for entry in entries if not is_word(text, entry.said)])
        for line, text, entries in clauses
    ]


def _unless_shown_to_go_on(run: Run, shown: list[Shown], puzzle: RawPuzzle) -> Run:
    """After the last move and the goal, one more position may be one more move."""
    if run.flaw or not run.lines or len(shown) < 2:
        return run
    end, last = shown[-2:]
    is_on = end.position == puzzle.goal and sum(map(ne, last.pegs, puzzle.goal)) == 1
    detail = f"{quoted(last.text)} shows one move more than the answer names. Name each move."
    flaw = Flaw(len(run.moves), last.line, detail)
    return run._replace(flaw=flaw) if is_on and end.line >= run.lines[-1] else run


def _check_runs(runs: Sized, clauses: int = 0) -> None:
    if len(runs) > _MAX_RUNS or len(runs) * clauses > _MAX_AUDITED:
        raise Unread("ambiguous", "The answer has too many lists of moves. Send one alone.")


def _is_a_drawing(group: list[Placed], pegs: int) -> bool:
    """Rows of numbers, many of which could be no move in any position."""
    rows = [each.entry for each in group if each.entry.form.endswith(TUPLES)]
    has_four_values = len(rows) > 1 and rows[0].form.endswith("quadruple")
    if has_four_values and not counts_on([row.step for row in rows]):
        return True  # They are calls, such as (3, 1, 3, 2).
    odd = sum(
        target.isdecimal() and (source == target or int(target) > pegs)
        for (_, source, target), *_ in rows
    )
    return odd > max(1, _ODD_ROWS * len(group))


def _positions_alone(steps: list[Clause], clauses: list[Clause]) -> list[Run]:
    """The run of the moves between positions, if most steps are moves and little else could be."""
    are_moves = [bool(step.entries) for step in steps]
    moves = sum(are_moves)
    has_talk = not all(DRAWING.match(clause.text) for clause in clauses)
    is_too_few = moves < (2 if has_talk else 1) or 2 * moves < len(steps)
    if is_too_few or sum(map(is_unread_move, clauses)) > _MAX_UNREAD:
        return []
    clauses = sorted(clauses + steps, key=attrgetter("line"))
    group = [each for each in moves_made(clauses) if each.entry.form == "position"]
    run, jump = audited(clauses, group, set()), [*are_moves, False].index(False)
    if all(are_moves) or (run.flaw and run.flaw.moves < jump):
        return [run]
    detail = f"{quoted(steps[jump].text)} is not one move from the position before it."
    flaw = Flaw(jump, steps[jump].line, detail, "not-one-move")
    return [run._replace(flaw=flaw, broken=len(steps) - moves, irregular=None)]


def _empty_run(text: str, clauses: list[Clause], options: Options) -> Run:
    """An empty list or table is an answer. Otherwise this says why there is none."""
    if not clauses and table_under(text.strip()):
        return Run(layout="table")
    if _NO_MOVES_NEEDED.fullmatch(text.strip()):
        return Run(layout="list")
    if not options.given.peg_names and (names := _varying_words(clauses, options.puzzle.pegs)):
        raise unknown_pegs(names)
    raise no_moves(text)


def _varying_words(clauses: list[Clause], pegs: int) -> list[str]:
    """As many words as pegs, which come in many of the lines but not in all: their names?"""
    lines = [set(re.findall(r"[^\W\d]+", clause.text[:ENOUGH])) for clause in clauses[:_NAME_LINES]]
    counts = Counter(word for line in lines for word in line)
    most = max(counts.values(), default=0)
    is_bare = lines and mode(map(len, lines)) == 2
    often = [word for word, count in counts.items() if count > max(len(lines) / pegs, 1)]
    names = sorted(word for word in often if counts[word] < most or is_bare)
    return names if len(names) == pegs else []


def no_moves(text: str) -> Unread:
    if "\0" in text[:_SHORT]:
        detail = "This is not text. Save a document or a workbook as plain text or CSV."
        return Unread("no-moves", detail)
    said = " ".join(text.lstrip()[:_SHORT].split())
    detail = f"No moves were found in {quoted(said)}." if said else "The answer is empty."
    cure = f"Write moves like {EXAMPLES}, one on each line."
    return Unread("no-moves", f"{detail} {cure}")
