"""The textbook recursion, entered at any call or step without running what comes before.

hanoi(n, source, target, spare):        enter
    if n == 0: return                   base, the only step of such a call
    hanoi(n - 1, source, spare, target) clear
    move disk n from source to target   move
    hanoi(n - 1, spare, target, source) rebuild
                                        return
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle

# (call number, n, source, target, spare, moves made before it). Plain tuples are made four times
# as fast as named ones, and a walk makes one every third step.
Call: TypeAlias = tuple[int, int, int, int, int, int]
# (event, moves made after it, the open calls). The list is the walk's own: it changes at each step.
TraceStep: TypeAlias = tuple[str, int, list[Call]]

EVENTS = ("enter", "clear", "move", "rebuild", "return", "base")
_MOVE, _RETURN = EVENTS.index("move"), EVENTS.index("return")


def calls_of(n: int) -> int:
    return (2 << n) - 1


def steps_of(n: int) -> int:
    """The solution of S(n) = 2 S(n - 1) + 5 with S(0) = 1."""
    return (6 << n) - 5


def move_of(call: Call) -> int | None:
    """The number of the move that the call makes itself."""
    _, n, _, _, _, made = call
    return made + (1 << n - 1) if n else None


class Subtree(NamedTuple):
    """A call and all the calls within it."""

    shape: tuple[int, ...]  # two of one shape differ only in where their numbers begin
    calls: range
    moves: range  # from the number of moves made before it, to the number made after
    steps: range


class Recursion(NamedTuple):
    disks: int
    source: int
    target: int

    @staticmethod
    def of(puzzle: RawPuzzle) -> "Recursion | None":
        """The recursion that solves the puzzle, if that is the classic one on three pegs."""
        towers = puzzle.towers
        if puzzle.pegs != 3 or puzzle.rules != CLASSIC or not towers or towers[0] == towers[1]:
            return None
        return Recursion(puzzle.disks, *towers)

    def calls(self, start: int) -> Iterator[Call]:
        """The calls in the order made, from index `start` on."""
        pending = []
        call = self._root()
        while call[0] <= start:
            rebuild = _rebuild(call)
            if rebuild[0] <= start + 1:
                call = rebuild
            else:
                call = _clear(call)
                pending.append(rebuild)
        pending.append(call)
        while pending:
            call = pending.pop()
            yield call
            if call[1]:
                pending += _rebuild(call), _clear(call)

    def steps(self, start: int) -> Iterator[TraceStep]:
        """The steps from index `start` on."""
        stack, resume, phase = self._seek(start)
        while True:
            _, n, _, _, _, made = call = stack[-1]
            if not n:
                yield "base", made, stack
            elif phase == _RETURN:
                yield "return", made + (1 << n) - 1, stack
            else:
                if phase < _MOVE:
                    inner, resume_at = _clear(call), _MOVE
                else:
                    inner, resume_at = _rebuild(call), _RETURN
                for event in EVENTS[phase:resume_at]:
                    yield event, inner[5], stack
                stack.append(inner)
                resume.append(resume_at)
                phase = 0
                continue
            if not resume:
                return
            stack.pop()
            phase = resume.pop()

    def subtrees(self, n: int, made: int) -> Iterator[Subtree]:
        """The calls for n disks, 1 or more, from the first that ends after `made` moves or later.

        Like the moves of disk n, which they make, they go round the three pegs.
        """
        for index in range(made >> n, 1 << self.disks >> n):
            before = index << n
            move = before + (1 << n - 1)
            call, step = self.call_making(move), self.step_making(move) - steps_of(n - 1) - 2
            yield Subtree(
                (*self, n, index % 3),
                range(call, call + calls_of(n)),
                range(before, before + (1 << n)),
                range(step, step + steps_of(n)),
            )

    def call_making(self, move: int) -> int:
        """The number of the call that makes a move."""
        n, _, clears = self._path_to(move)
        return 1 + clears + 2 * (move - (1 << n - 1))

    def step_making(self, move: int) -> int:
        """The number of the step that makes a move."""
        n, rebuilds, clears = self._path_to(move)
        before_call = 2 * clears + 6 * (move - (1 << n - 1)) - rebuilds
        return before_call + 2 + steps_of(n - 1) + 1

    def _path_to(self, move: int) -> tuple[int, int, int]:
        """The disk that moves, and how many open calls are second and first inner calls.

        The bits of the move number above its lowest are those calls: 1 for a second, 0 for a first.
        """
        n = (move & -move).bit_length()
        rebuilds = move.bit_count() - 1
        return n, rebuilds, self.disks - n - rebuilds

    def _root(self) -> Call:
        return 1, self.disks, self.source, self.target, 3 - self.source - self.target, 0

    def _seek(self, index: int) -> tuple[list[Call], list[int], int]:
        """The open calls at a step, and as indexes of EVENTS, where each of them goes on."""
        stack, resume = [self._root()], []
        while index >= 2:
            call = stack[-1]
            inner = steps_of(call[1] - 1)
            if index < 2 + inner:
                index -= 2
                stack.append(_clear(call))
                resume.append(_MOVE)
            elif index < 4 + inner:
                return stack, resume, index - inner
            elif index < 4 + 2 * inner:
                index -= 4 + inner
                stack.append(_rebuild(call))
                resume.append(_RETURN)
            else:
                return stack, resume, _RETURN
        return stack, resume, index


def _clear(call: Call) -> Call:
    number, n, source, target, spare, made = call
    return number + 1, n - 1, source, spare, target, made


def _rebuild(call: Call) -> Call:
    number, n, source, target, spare, made = call
    return number + (1 << n), n - 1, spare, target, source, made + (1 << n - 1)
