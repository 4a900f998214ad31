"""The verdict on one reading of an answer."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from hanoi_service.core.replay import Attempt, Grade, Task, grade, replay
from hanoi_service.core.solvers import Solver
from hanoi_service.grading import mistakes
from hanoi_service.grading.verdict import Mistake, ReadAs, Verdict
from hanoi_service.reading.names import Given, Reading, UnknownNames, settle
from hanoi_service.reading.positions import Shown, shown_in
from hanoi_service.reading.rows import Run
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.verify import Outcome
from hanoi_service.writing.names import PEGS, position_name
from hanoi_service.writing.values import Move, Puzzle
from hanoi_service.yielding import in_turns

MAX_ECHOED_MOVES = 10_000


class Judge(NamedTuple):
    solver: Solver
    task: Task
    arguments: Arguments
    text: str
    given: Given

    def verdict(self, run: Run) -> Verdict:
        puzzle = self.task.puzzle
        given = Given(self.given.peg_base) if run.layout == "positions" else self.given
        try:
            reading = settle(run, puzzle, given)
        except UnknownNames as unknown:
            return self.unread(mistakes.unknown_names(run, unknown.args, puzzle.pegs))
        stop, error = self._first_unplayable(reading)
        onto = any(row.is_onto for row in reading.attempts)
        result = grade(self.solver, self.task, _attempts(reading, stop), onto)
        is_whole = error is None and (self.task.skips or not result.fault)
        if result.fault and not (self.task.skips and error and error.reason in mistakes.UNREAD):
            error = mistakes.illegal(reading, puzzle, result.fault)
        moves = self._moves(reading, stop) if "moves" in self.arguments.get("include", ()) else None
        return self._verdict(
            result, error, is_whole, len(run.rows), _read_as(reading, puzzle.pegs), moves
        )

    def unread(self, error: Mistake) -> Verdict:
        moves: list[Move] | None = [] if "moves" in self.arguments.get("include", ()) else None
        return self._verdict(grade(self.solver, self.task, ()), error, False, 0, ReadAs(), moves)

    def positions(self, moves: Container[int] = ()) -> Iterator[Shown]:
        return shown_in(
            self.text,
            self.task.puzzle,
            self.arguments.get("order", ""),
            moves,
        )

    def _first_unplayable(self, reading: Reading) -> tuple[int, Mistake | None]:
        run, stop = reading.run, reading.readable
        if self.arguments.get("check") and run.layout != "positions":
            shown: dict[int, Shown] = {}
            for each in self.positions(
                set(in_turns(run.lines))
            ):  # the first one after a move is its own
                shown.setdefault(bisect_right(run.lines, each.line) - 1, each)
            for index, true in enumerate(replay(self.task, _attempts(reading, stop))):
                if (said := shown.get(index)) and said.position != true:
                    return index, mistakes.wrong_position(
                        run, index, said.text, true, self.task.puzzle.pegs
                    )
        return stop, mistakes.unreadable(reading) if stop < len(run.rows) else None

    def _moves(self, reading: Reading, stop: int) -> list[Move]:
        positions = chain([self.task.puzzle.start], replay(self.task, _attempts(reading, stop)))
        steps = (pair for pair in pairwise(positions) if pair[0] != pair[1])
        moves = []
        for number, (before, after) in enumerate(islice(steps, MAX_ECHOED_MOVES), 1):
            disk = next(disk for disk, peg in enumerate(before) if peg != after[disk])
            moves.append(Move(number, disk + 1, PEGS[before[disk]], PEGS[after[disk]]))
        return moves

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
        optimal = solved and (
            None if shortest is None and not error else not error and length <= (shortest or 0)
        )
        outcome: Outcome = "optimal" if optimal else "solved" if solved else "unfinished"
        if error and not solved:
            outcome = "unread" if error.reason in mistakes.UNREAD else "illegal"
        score: float | None = float(solved)
        if solved and length:
            score = None if shortest is None else min(shortest / length, 1.0)
        wasted = progress = None
        if shortest is not None and remaining is not None:
            wasted = result.legal + remaining - shortest
            progress = max(shortest - remaining, 0) / shortest if shortest else float(solved)
        return Verdict(
            puzzle=Puzzle.of(self.task.puzzle._replace(goal=result.goal)),
            outcome=outcome,
            score=score,
            progress=progress,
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


def _attempts(reading: Reading, stop: int) -> Iterator[Attempt]:
    return map(reading.attempts.__getitem__, islice(reading.run.rows, stop))


def _count_lines(lines: Sequence[int]) -> int:
    return len(set(lines)) if len(lines) < 256 else 1 + int(np.count_nonzero(np.diff(lines)))


def _read_as(reading: Reading, pegs: int) -> ReadAs:
    run = reading.run
    if not reading.attempts:
        return ReadAs(run.layout, cut_short=run.cut_short)
    # The first move may stand behind a prompt, so one from the middle shows the notation.
    usual = run.rows[len(run.rows) // 2]
    style = usual if usual in reading.attempts else next(iter(reading.attempts))
    names = {peg: name for name, peg in sorted(reading.pegs.items(), reverse=True)}
    first, last = run.lines[0], run.lines[-1]
    return ReadAs(
        layout="table" if style.form == "table" else run.layout,
        notation=style.form,
        template=style.template
        and style.template.replace(
            "{lead}", "{disk}" if reading.leading_numbers == "disks" else "{move}"
        ),
        peg_names=list(map(names.get, range(pegs))),
        peg_base=reading.peg_base,
        disk_base=reading.disk_base,
        leading_numbers=reading.leading_numbers,
        lines=[first, last] if first else None,
        skipped_lines=last - first + 1 - _count_lines(run.lines),
        cut_short=run.cut_short,
    )
