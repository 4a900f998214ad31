"""/verify: read the candidates, grade them, and abstain where they disagree."""

import io
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import Any

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.operations import mistakes
from hanoi_service.operations.judging import Judge
from hanoi_service.operations.operation import operation
from hanoi_service.operations.verdict import Verdict
from hanoi_service.reading.names import peg_numbers
from hanoi_service.reading.positions import moves_between
from hanoi_service.reading.reader import (
    Options,
    are_one_list,
    candidates,
    joined,
    other_readings,
    without_examples,
)
from hanoi_service.reading.rows import Kind, Row, Run, styled
from hanoi_service.reading.runs import MAX_RUNS, is_mention
from hanoi_service.reading.scope import decoded, folded
from hanoi_service.schemas import verify as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.notation import notation_of, peg_names_of
from hanoi_service.schemas.puzzle_builder import count_pegs
from hanoi_service.turns import give_way
from hanoi_service.writing.notation import numbered_pegs


@operation(schemas.VerifyInput, schemas.Verdict, "grading")
def verify(arguments: Arguments, solver: Solver) -> Verdict:
    """Grade an answer

    Reads a list of moves in almost any notation and language, and plays it: at most 64 MiB and 2^21
    moves. A bad answer is a result, not an error. Where pegs are numbers, give `peg_base`.
    """
    options = _options(arguments)
    runs, text = candidates(_answer(arguments["moves"]), options)
    task, peg_base = schemas.task_of(arguments, peg_numbers(runs))
    disk_base = arguments.get("disk_base", 1 if "notation" in arguments else None)
    judge = Judge(solver, task, arguments, text, options.peg_names, peg_base, disk_base)
    if "notation" not in arguments and all(map(is_mention, runs)):
        steps = moves_between(judge.positions(), task.puzzle.start, text)
        runs = [steps] if steps and (not runs or len(steps.rows) > 2) else runs
    if runs:
        return _choose(
            judge, without_examples(runs, task.puzzle.disks), is_told=options.lines is not None
        )
    if task.puzzle.start in task.goals and text.strip() in ("", "0"):  # a count of no moves
        return judge.verdict(Run([], []))
    return judge.unread(mistakes.no_moves(text))


def _choose(judge: Judge, runs: list[Run], is_told: bool) -> Verdict:
    """Legality never picks a reading. It only shows where the choice of one would matter."""
    run, verdict = runs[-1], judge.verdict(runs[-1])
    if len(runs) > MAX_RUNS or any(
        _gist(judge.verdict(rival)) != _gist(verdict) for rival in runs[:-1]
    ):
        if len(runs) <= MAX_RUNS and (is_told or are_one_list(runs)):
            return judge.verdict(joined(runs))
        return judge.unread(mistakes.rivals(runs))
    if verdict.solved and run.sequel:
        rest = Row(styled(Kind.BROKEN), quote="...")
        return judge.verdict(Run([*run.rows, rest], [*run.lines, run.sequel], run.layout, True))
    if verdict.solved or is_told:
        return verdict
    for other in other_readings(run):
        if len(other.rows) >= (verdict.shortest or 1) and judge.verdict(other).solved:
            return judge.unread(mistakes.rivals([run, other]))
    if _names_disks_otherwise(judge, run, verdict):
        return judge.unread(mistakes.odd_disks(run))
    return verdict


def _gist(verdict: Verdict) -> tuple[object, ...]:
    return verdict.outcome, verdict.length, verdict.valid_moves, verdict.pos


def _names_disks_otherwise(judge: Judge, run: Run, verdict: Verdict) -> bool:
    """Some programs count disks from the largest, or name them by their width."""
    error, rows = verdict.error, run.rows
    if not error or error.move != 1 or error.reason not in ("not-on-top", "unknown-disk"):
        return False
    if (
        len(rows) < 3
        or "notation" in judge.arguments
        or "disk_base" in judge.arguments
        or run.layout != "lines"
    ):
        return False
    if (rows[0].disk, rows[0].lead) != (rows[2].disk, rows[2].lead):
        return False
    bare = {
        row: replace(row, style=styled(row.kind, row.style.form), disk="", lead="")
        for row in run.distinct
    }
    return judge.verdict(Run(list(map(bare.__getitem__, rows)), run.lines)).solved


def _options(arguments: Arguments) -> Options:
    pegs = count_pegs(arguments)
    names, written = peg_names_of(arguments, pegs) or (), arguments.get("notation")
    notation = notation_of(arguments, pegs, reading=True) if written not in (None, "list") else None
    if notation and not names and notation.peg_names[0].isdecimal():  # a notation of numbers
        first = arguments.get("peg_base", int(notation.peg_names[0]))
        names = numbered_pegs(first)[:pegs]
        notation = notation._replace(peg_names=names)
    names = names if notation else tuple(map(folded, names))
    return Options(pegs, names, notation, written == "list", arguments.get("lines"))


def _answer(moves: Any) -> str | Iterable[Any]:
    """A door may put bytes, an open file or any sequence in `moves`."""
    if isinstance(moves, str):
        return moves
    if hasattr(moves, "read"):
        pieces = list(_pieces(moves))
        moves = pieces[0][:0].join(pieces) if pieces else ""
    if isinstance(moves, bytes | bytearray | memoryview):
        return "".join(_pieces(decoded(io.BytesIO(moves))))
    if not isinstance(moves, Iterable) or isinstance(moves, Mapping | Set):
        detail = "An answer is text, bytes, an open file or a list of moves."
        raise InputError(detail, "moves")
    return moves


def _pieces(file: Any) -> Iterator[Any]:
    while piece := file.read(2**18):
        give_way()
        yield piece
