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
from hanoi_service.writing.names import PEGS

# (call number, n, source, target, spare, moves made before it). Plain tuples are made four times
# as fast as named ones, and a walk makes one every third step.
Call: TypeAlias = tuple[int, int, str, str, str, int]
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

    shape: tuple[object, ...]  # two of one shape differ only in where their numbers begin
    calls: range
    moves: range  # from the number of moves made before it, to the number made after
    steps: range


class Recursion(NamedTuple):
    disks: int
    source: str
    target: str
    spare: str

    @staticmethod
    def of(puzzle: RawPuzzle) -> "Recursion | None":
        """The recursion that solves the puzzle, if that is the classic one on three pegs."""
        towers = puzzle.towers
        if puzzle.pegs != 3 or puzzle.rules != CLASSIC or not towers or towers[0] == towers[1]:
            return None
        source, target = towers
        return Recursion(puzzle.disks, PEGS[source], PEGS[target], PEGS[3 - source - target])

    def calls(self, start: int) -> Iterator[Call]:
        """The calls in the order made, from index `start` on."""
        pending = []
        call: Call = 1, *self, 0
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
        stack, phase = self._seek(start)
        while stack:
            number, n, _, _, _, made = call = stack[-1]
            if n and phase < _RETURN:
                inner, pause = (_clear(call), _MOVE) if phase < _MOVE else (_rebuild(call), _RETURN)
                for event in EVENTS[phase:pause]:
                    yield event, inner[5], stack
                stack.append(inner)
                phase = 0
            else:
                yield "return" if n else "base", made + (1 << n) - 1, stack
                stack.pop()
                was_first = stack and stack[-1][0] == number - 1
                phase = _MOVE if was_first else _RETURN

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
        return 1 + self._clearing(move) + 2 * (move - (move & -move))

    def step_making(self, move: int) -> int:
        """The number of the step that makes a move."""
        return 6 * move + 2 * self._clearing(move) - move.bit_count() - 1

    def _clearing(self, move: int) -> int:
        """How many of the calls that are open at a move are first inner calls.

        The bits of the move number above its lowest are those calls: 1 for a second, 0 for a first.
        """
        return self.disks - (move & -move).bit_length() - move.bit_count() + 1

    def _seek(self, index: int) -> tuple[list[Call], int]:
        """The open calls at a step, and the step's index in EVENTS."""
        stack: list[Call] = [(1, *self, 0)]
        while index >= 2:
            call = stack[-1]
            inner = steps_of(call[1] - 1)
            if index < 2 + inner:
                index -= 2
                stack.append(_clear(call))
            elif index < 4 + inner:
                return stack, index - inner
            elif index < 4 + 2 * inner:
                index -= 4 + inner
                stack.append(_rebuild(call))
            else:
                return stack, _RETURN
        return stack, index


def _clear(call: Call) -> Call:
    number, n, source, target, spare, made = call
    return number + 1, n - 1, source, spare, target, made


def _rebuild(call: Call) -> Call:
    number, n, source, target, spare, made = call
    return number + (1 << n), n - 1, spare, target, source, made + (1 << n - 1)
