"""Naming the bug behind a failed answer: the one small change that would make it right."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from operator import countOf, itemgetter
from typing import Any

from hanoi_service.core.puzzle import CLASSIC, MAX_DISKS, Arc, Position, RawPuzzle, is_tower, tower
from hanoi_service.core.replay import Attempt, Task
from hanoi_service.core.rules import ANY_DISK, Board, Foul
from hanoi_service.core.solvers import Solver
from hanoi_service.grading import slips
from hanoi_service.grading.slips import Slip
from hanoi_service.grading.verdict import Diagnosis

_DISK, _SOURCE, _TARGET = range(3)  # the members of an attempt

# Two slips can print thousands of lists, so a short one may match by chance. Legal play has far
# fewer lists to choose from, and so needs more moves.
_MOVES_TO_SHOW_TWO_SLIPS = 7
_LEGAL_MOVES_TO_SHOW_TWO_SLIPS = 15

_OR_CUT_OFF = " Or the answer was cut off, since a shortest solution begins with these moves."
_OR_NO_BASE = " Or the base case returns without moving the smallest disk, which prints the same."

_CURES = {
    Slip.ORDER: "The lines are out of order. First move the smaller disks to the spare peg, then "
    "the largest disk, and then the smaller disks to the target.",
    Slip.NO_FIRST: "The first call is missing, which moves the smaller disks to the spare peg.",
    Slip.NO_SECOND: "The second call is missing, which moves the smaller disks to the target.",
    Slip.FIRST_PEGS: "The first call should go from the source to the spare peg. "
    "Its spare is the target.",
    Slip.MOVE_PEGS: "The move between the calls should go from the source to the target.",
    Slip.SECOND_PEGS: "The second call should go from the spare peg to the target. "
    "Its spare is the source.",
    Slip.BASE_PEGS: "The base case should move its disk from the source to the target.",
    Slip.BASE_SILENT: "The base case returns without moving the smallest disk.",
    Slip.BASE_GOES_ON: "The base case should return after its move.",
}


def diagnose(
    solver: Solver, task: Task, attempts: Sequence[Attempt], peg_names: Sequence[str]
) -> Diagnosis | None:
    """The first kind of bug that fits, or None if none does or the moves solve the task."""
    answer = _FailedAnswer(solver, task, attempts, peg_names)
    if not attempts or answer.end in task.goals:
        return None
    checks = {
        "other-goal": answer.other_goal,
        "other-size": answer.other_size,
        "swapped": answer.swapped,
        "disk-numbers": answer.disk_numbers,
        "other-start": answer.other_start,
        "recursion": answer.recursion,
    }
    for kind, check in checks.items():
        if detail := check():
            return Diagnosis(kind, detail + _OR_CUT_OFF * answer.is_on_the_way())
    return None


class _FailedAnswer:
    """Each check gives the detail of its kind, or None."""

    def __init__(
        self,
        solver: Solver,
        task: Task,
        attempts: Sequence[Attempt],
        peg_names: Sequence[str],
    ) -> None:
        self._solver, self._attempts, self._names = solver, attempts, peg_names
        self._puzzle, self._goals = task.puzzle, task.goals
        board = Board(task.puzzle)
        _, self._foul = board.play(attempts)
        self.end = None if self._foul else board.position
        self._puzzles = [task.puzzle._replace(goal=goal) for goal in task.goals]
        # The source and target of each goal, if the task is to move a tower.
        self._towers = [one.towers for one in self._puzzles if one.towers and one.start != one.goal]

    def is_on_the_way(self) -> bool:
        """Whether the moves are the beginning of a shortest solution."""
        for puzzle in self._puzzles:
            left = self.end and self._solver.distance(puzzle.starting_at(self.end))
            if left and left + len(self._attempts) == self._solver.distance(puzzle):
                return True
        return False

    def other_goal(self) -> str | None:
        end, goal = self.end, self._puzzle.goal
        is_elsewhere = end not in (self._puzzle.start, *self._goals)
        if end and is_tower(end) and is_tower(goal) and is_elsewhere:
            return f"The tower is built on {self._names[end[0]]}, not {self._names[goal[0]]}."
        return None

    def other_size(self) -> str | None:
        for source, target in self._towers:
            disks = countOf(self._each(_TARGET), target) - countOf(self._each(_SOURCE), target)
            if not 0 < disks <= MAX_DISKS or disks == self._puzzle.disks:
                continue
            other = self._solved(disks, source, target)
            if other and self._solver.distance(other) == len(self._attempts):
                size = "1 disk" if disks == 1 else f"{disks} disks"
                detail = f"These are the right moves for {size}, not {self._puzzle.disks}."
                may_lack_base = (Slip.BASE_SILENT,) in self._explanations(source, target)
                return detail + _OR_NO_BASE * may_lack_base
        return None

    def swapped(self) -> str | None:
        if _end(self._puzzle, self._each(_DISK, _TARGET, _SOURCE)) in self._goals:
            return "Each move names its target first, and then its source."
        return self._other_way((asked[::-1], asked) for asked in self._towers)

    def disk_numbers(self) -> str | None:
        if self._foul not in (Foul.NOT_ON_TOP, Foul.UNKNOWN_DISK):
            return None  # Without its disks, the answer would fail in the same way.
        unnamed = ((ANY_DISK, source, target) for _, source, target in self._attempts)
        if _end(self._puzzle, unnamed) not in self._goals:
            return None
        turned = (self._puzzle.disks + 1 - disk for disk in self._each(_DISK))
        if _end(self._puzzle, zip(turned, self._each(_SOURCE), self._each(_TARGET), strict=True)):
            return "The pegs are right, but the disks are counted from the largest."
        return "The pegs are right, but not the disks that the moves name."

    def other_start(self) -> str | None:
        """One that starts on the right peg has another goal, or is right."""
        return self._other_way(product(permutations(range(self._puzzle.pegs), 2), self._towers))

    def recursion(self) -> str | None:
        by_goal = filter(None, (self._explanations(*pegs) for pegs in self._towers))
        found = min(by_goal, key=lambda explanations: len(explanations[0]), default=[])
        if not found or not self._is_enough_to_show(found[0]):
            return None
        cures = [" ".join(map(_CURES.__getitem__, one)) for one in found]
        if len(cures) == 1:
            return cures[0]
        return f"More than one bug prints these moves. Either: {' Or: '.join(cures)}"

    def _other_way(self, ways: Iterable[tuple[Arc, Arc]]) -> str | None:
        """The detail, if the moves take the tower one of these ways, and not the one asked."""
        for way, asked in ways:
            if self._solved(self._puzzle.disks, *way):
                names = map(self._names.__getitem__, way + asked)
                return "The tower goes from {} to {}, not from {} to {}.".format(*names)
        return None

    def _solved(self, disks: int, source: int, target: int) -> RawPuzzle | None:
        """The puzzle of that tower, if the moves solve it."""
        other = self._puzzle._replace(start=tower(source, disks), goal=tower(target, disks))
        return other if _end(other, self._attempts) == other.goal else None

    def _explanations(self, source: int, target: int) -> list[slips.Slips]:
        puzzle = self._puzzle
        is_textbook = puzzle.pegs == 3 and puzzle.rules == CLASSIC
        if not is_textbook or not slips.MIN_DISKS <= puzzle.disks <= slips.MAX_DISKS:
            return []
        roles = (source, target, 3 - source - target)
        in_bytes = {(roles[a], roles[b]): byte for (a, b), byte in slips.MOVE_BYTES.items()}
        try:
            moves = bytes(map(in_bytes.__getitem__, self._each(_SOURCE, _TARGET)))
            disks = None if set(self._each(_DISK)) == {ANY_DISK} else bytes(self._each(_DISK))
        except (KeyError, ValueError):  # a peg or a disk that no such program prints
            return []
        return slips.explanations(puzzle.disks, moves, disks)

    def _is_enough_to_show(self, found: slips.Slips) -> bool:
        least = _LEGAL_MOVES_TO_SHOW_TWO_SLIPS if self.end else _MOVES_TO_SHOW_TWO_SLIPS
        return len(found) < slips.MAX_SLIPS or len(self._attempts) >= least

    def _each(self, *members: int) -> Iterator[Any]:
        return map(itemgetter(*members), self._attempts)


def _end(puzzle: RawPuzzle, attempts: Iterable[Attempt]) -> Position | None:
    """Where the moves lead, if all are legal."""
    board = Board(puzzle)
    _, foul = board.play(attempts)
    return None if foul else board.position
