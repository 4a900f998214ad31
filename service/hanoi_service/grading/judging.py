"""The verdict on moves that are taken at their word: one run of them, or the turns of a game."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from operator import ne
from typing import NamedTuple

import numpy as np

from hanoi_service.core.puzzle import stacks
from hanoi_service.core.replay import Grade, Task, grade, replay
from hanoi_service.core.rules import ANY_DISK, Attempt
from hanoi_service.core.solvers import Solver
from hanoi_service.grading import mistakes
from hanoi_service.grading.question import VerifyQuestion
from hanoi_service.grading.referee import Turn
from hanoi_service.grading.verdict import (
    UNREAD,
    Mistake,
    Outcome,
    ReadAs,
    Verdict,
    progress_of,
    score_of,
)
from hanoi_service.reading.actions import OPEN_BASE
from hanoi_service.reading.entries import Flaw, Run, quoted
from hanoi_service.reading.names import Given, Names
from hanoi_service.reading.positions import Shown
from hanoi_service.writing.names import position_name
from hanoi_service.writing.values import Move, Puzzle

MAX_ECHOED_MOVES = 10_000
_BAD_TURN = (ANY_DISK, 0, 0)  # illegal in every position


class Judge(NamedTuple):
    solver: Solver
    task: Task
    given: Given = Given()
    include: tuple[str, ...] = ()

    @staticmethod
    def of(question: VerifyQuestion, solver: Solver) -> "Judge":
        return Judge(solver, question.task, question.options.given, question.include)

    def on_run(self, run: Run, names: Names) -> Verdict:
        """Play stops at the run's flaw, unless an illegal move comes first."""
        flaw = run.flaw
        error = flaw and Mistake(flaw.moves + 1, flaw.line or None, flaw.reason, flaw.detail)
        result = grade(self.solver, self.task, _playable(run, names))
        if result.fault and not (self.task.skips and error and error.reason in UNREAD):
            error = mistakes.illegal(run, names, self.given, self.task.puzzle, result.fault)
        length, read_as = len(run.moves) + run.broken, self._read_as(run, names)
        return self._verdict(result, error, read_as, _playable(run, names), length, not flaw)

    def on_turns(self, turns: list[Turn]) -> Verdict:
        """It is `unread` only if no action named a move."""
        bad = [turn for turn in turns if isinstance(turn, Mistake)]
        if bad and len(bad) == len(turns) and all(turn.reason in UNREAD for turn in bad):
            is_base_open = any(turn.detail == OPEN_BASE.detail for turn in bad)
            return self.unread(mistakes.OPEN_BASE if is_base_open else bad[0])
        attempts = [_BAD_TURN if isinstance(turn, Mistake) else turn for turn in turns]
        result, error = grade(self.solver, self.task, attempts), bad[0] if bad else None
        return self._verdict(result, error, ReadAs("turns"), attempts, len(turns), True)

    def unread(self, error: Mistake) -> Verdict:
        return self._verdict(grade(self.solver, self.task, ()), error, ReadAs(), (), 0, False)

    def wrong_position(self, run: Run, names: Names, shown: Sequence[Shown]) -> Flaw | None:
        """The first position that is shown after a move, and is not the one that it leads to."""
        after = {bisect_right(run.lines, each.line) - 1: each for each in reversed(shown)}
        for at, true in enumerate(replay(self.task, _playable(run, names))):
            if (said := after.get(at)) and said.position != true:
                piles = stacks(true, self.task.puzzle.pegs)
                detail = f"After this move the stacks are {piles}, not {quoted(said.text)}."
                return Flaw(at, run.lines[at], detail, "wrong-position")
        return None

    def _moves(self, attempts: Iterable[Attempt]) -> Iterator[Move]:
        positions = chain([self.task.puzzle.start], replay(self.task, attempts))
        steps = (pair for pair in pairwise(positions) if pair[0] != pair[1])
        for number, (before, after) in enumerate(islice(steps, MAX_ECHOED_MOVES), 1):
            at = [*map(ne, before, after)].index(True)
            yield Move.of(number, (at + 1, before[at], after[at]))

    def _read_as(self, run: Run, names: Names) -> ReadAs:
        if not run.moves:
            return ReadAs(run.layout, cut_short=run.cut_short)
        called = mistakes.pegs_as_called(names, self.given)
        first, last = run.lines[0], run.lines[-1]
        is_unbroken = isinstance(run.lines, range)
        further_lines = last - first if is_unbroken else int(np.count_nonzero(np.diff(run.lines)))
        return ReadAs(
            layout=run.layout,
            notation=run.form,
            template=run.template,
            peg_names=list(map(called.get, range(self.task.puzzle.pegs))),
            peg_base=names.peg_base,
            disk_base=names.disk_base,
            leading_numbers=run.leading_numbers,
            lines=[first, last] if first else None,
            skipped_lines=last - first - further_lines,
            cut_short=run.cut_short,
        )

    def _verdict(
        self,
        result: Grade,
        error: Mistake | None,
        read_as: ReadAs,
        attempts: Iterable[Attempt],
        length: int,
        is_whole: bool,
    ) -> Verdict:
        """`is_whole` says that all of the answer was read."""
        shortest, remaining = result.shortest, result.remaining
        solved = is_whole and (self.task.skips or not error) and result.position == result.goal
        outcome: Outcome = "unfinished"
        score: float | None = 0.0
        optimal: bool | None = False
        if solved:
            score = None if shortest is None else score_of(shortest, length)
            optimal = not error and (None if score is None else score == 1)
            outcome = "optimal" if optimal else "solved"
        elif error:
            # A bad turn is skipped like an illegal move, even where it named none.
            outcome = (
                "unread" if error.reason in UNREAD and read_as.layout != "turns" else "illegal"
            )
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
            moves=list(self._moves(attempts)) if "moves" in self.include else None,
            is_diagnosed="diagnosis" in self.include,
        )


def _playable(run: Run, names: Names) -> Iterator[Attempt]:
    return map(names.attempts.__getitem__, islice(run.moves, run.flaw and run.flaw.moves))
