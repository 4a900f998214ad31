"""The verdict on one run of moves, taken at its word."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from hanoi_service.core.replay import Attempt, Grade, Onto, Task, grade, replay
from hanoi_service.core.solvers import Solver
from hanoi_service.grading import mistakes
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.verdict import (
    UNREAD,
    Mistake,
    Outcome,
    ReadAs,
    Verdict,
    progress_of,
    score_of,
)
from hanoi_service.reading.entries import Flaw, Run
from hanoi_service.reading.names import Given, Names
from hanoi_service.reading.positions import Shown
from hanoi_service.writing.names import PEGS, position_name
from hanoi_service.writing.values import Move, Puzzle

MAX_ECHOED_MOVES = 10_000


class Judge(NamedTuple):
    solver: Solver
    task: Task
    given: Given = Given()
    echoes_moves: bool = False

    @staticmethod
    def of(question: VerifyQuestion, solver: Solver) -> "Judge":
        return Judge(solver, question.task, question.options.given, "moves" in question.include)

    def verdict(self, run: Run, names: Names) -> Verdict:
        """Play stops at the run's flaw, unless an illegal move comes first."""
        stop, error = len(run.moves), None
        if flaw := run.flaw:
            stop, error = flaw.moves, mistakes.of_flaw(flaw)
        onto = any(type(target) is Onto for _, _, target in names.attempts.values())
        result = grade(self.solver, self.task, attempts_of(run, names, stop), onto)
        is_whole = error is None and (self.task.skips or not result.fault)
        if result.fault and not (self.task.skips and error and error.reason in UNREAD):
            error = mistakes.illegal(run, names, self.given, self.task.puzzle, result.fault)
        moves = self._moves(attempts_of(run, names, stop)) if self.echoes_moves else None
        length = len(run.moves) + run.broken
        return self._verdict(result, error, is_whole, length, self._read_as(run, names), moves)

    def unread(self, error: Mistake) -> Verdict:
        moves: list[Move] | None = [] if self.echoes_moves else None
        return self._verdict(grade(self.solver, self.task, ()), error, False, 0, ReadAs(), moves)

    def on_turns(self, attempts: Sequence[Attempt], error: Mistake | None) -> Verdict:
        """The verdict on turns that a referee has read. `error` is the first bad one."""
        result = grade(self.solver, self.task, attempts)
        moves = self._moves(iter(attempts)) if self.echoes_moves else None
        is_whole = self.task.skips or not error
        return self._verdict(result, error, is_whole, len(attempts), ReadAs("turns"), moves)

    def wrong_position(self, run: Run, names: Names, shown: Sequence[Shown]) -> Flaw | None:
        """The first position that is shown after a move, and is not the one that it leads to."""
        after: dict[int, Shown] = {}
        for each in shown:
            after.setdefault(bisect_right(run.lines, each.line) - 1, each)
        stop = run.flaw.moves if run.flaw else len(run.moves)
        for at, true in enumerate(replay(self.task, attempts_of(run, names, stop))):
            if (said := after.get(at)) and said.position != true:
                detail = mistakes.wrong_position(said.text, true, self.task.puzzle.pegs)
                return Flaw(at, run.lines[at], detail, "wrong-position")
        return None

    def _moves(self, attempts: Iterator[Attempt]) -> list[Move]:
        positions = chain([self.task.puzzle.start], replay(self.task, attempts))
        steps = (pair for pair in pairwise(positions) if pair[0] != pair[1])
        moves = []
        for number, (before, after) in enumerate(islice(steps, MAX_ECHOED_MOVES), 1):
            disk = next(disk for disk, peg in enumerate(before) if peg != after[disk])
            moves.append(Move(number, disk + 1, PEGS[before[disk]], PEGS[after[disk]]))
        return moves

    def _read_as(self, run: Run, names: Names) -> ReadAs:
        if not run.moves:
            return ReadAs(run.layout, cut_short=run.cut_short)
        called = mistakes.pegs_as_called(names, self.given)
        first, last = run.lines[0], run.lines[-1]
        return ReadAs(
            layout=run.layout,
            notation=run.form,
            template=run.template,
            peg_names=list(map(called.get, range(self.task.puzzle.pegs))),
            peg_base=names.peg_base,
            disk_base=names.disk_base,
            leading_numbers=run.leading_numbers,
            lines=[first, last] if first else None,
            skipped_lines=last - first + 1 - _count_distinct(run.lines),
            cut_short=run.cut_short,
        )

    def _verdict(
        self,
        result: Grade,
        error: Mistake | None,
        is_whole: bool,
        length: int,
        read_as: ReadAs,
        moves: list[Move] | None,
    ) -> Verdict:
        """`is_whole` says that play went on to the end of the answer."""
        shortest, remaining = result.shortest, result.remaining
        solved = is_whole and result.position == result.goal
        optimal: bool | None = False
        if solved and not error:
            optimal = None if shortest is None else length <= shortest
        outcome: Outcome = "unfinished"
        if solved:
            outcome = "optimal" if optimal else "solved"
        elif error:
            # A bad turn is skipped like an illegal move, even where it named none.
            outcome = (
                "unread" if error.reason in UNREAD and read_as.layout != "turns" else "illegal"
            )
        score: float | None = float(solved)
        if solved and length:
            score = None if shortest is None else score_of(shortest, length)
        wasted = progress = None
        if shortest is not None and remaining is not None:
            wasted = result.legal + remaining - shortest
            progress = progress_of(shortest, remaining) if shortest else float(solved)
        return Verdict(
            puzzle=Puzzle.of(self.task.puzzle._replace(goal=result.goal)),
            outcome=outcome,
            score=score,
            progress=0.0 if outcome == "unread" else progress,
            valid=error is None,
            solved=solved,
            optimal=optimal,
            length=length,
            valid_moves=result.legal,
            illegal_moves=result.illegal if self.task.skips else None,
            error=error,
            pos=position_name(result.position),
            shortest=shortest,
            remaining=remaining,
            wasted=wasted,
            first_detour=result.first_detour,
            read_as=read_as,
            moves=moves,
        )


def attempts_of(run: Run, names: Names, stop: int | None = None) -> Iterator[Attempt]:
    return map(names.attempts.__getitem__, islice(run.moves, stop))


def _count_distinct(lines: Sequence[int]) -> int:
    if isinstance(lines, range):
        return len(lines)
    return len(set(lines)) if len(lines) < 256 else 1 + int(np.count_nonzero(np.diff(lines)))
