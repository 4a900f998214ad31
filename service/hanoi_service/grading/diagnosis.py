"""Naming the bug behind a failed answer: the one small change that would make it right.

The last kind is this textbook recursion with a slip or two in it, known by the moves it prints:

    def hanoi(n, source, target, spare):
        if n == 0: return                      # or: if n == 1: print(n, source, target); return
        hanoi(n - 1, source, spare, target)    # the first call
        print(n, source, target)               # the move
        hanoi(n - 1, spare, target, source)    # the second call

There the source, target and spare are 0, 1 and 2, and a move is one byte. A call prints what the
whole program does for one disk fewer, with the pegs renamed, which is one `bytes.translate`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, compress, count, permutations, product, repeat
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.core.puzzle import CLASSIC, MAX_DISKS, Arc, Position, RawPuzzle, is_tower, tower
from hanoi_service.core.replay import Task, end_of, grade
from hanoi_service.core.rules import ANY_DISK, Attempt
from hanoi_service.core.solvers import Solver
from hanoi_service.grading.verdict import Diagnosis, Verdict
from hanoi_service.writing.names import PEGS, counted

_OR_CUT_OFF = " Or the answer was cut off, since a shortest solution begins with these moves."
_OR_NO_BASE = " Or the base case returns without moving the smallest disk, which prints the same."
_OTHER_WAY = "The tower goes from {} to {}, not from {} to {}."
_EITHER = "More than one bug prints these moves. Either: "
_NO_BASE = "The base case returns without moving the smallest disk."

_MAX_SLIPS = 2
# With fewer disks, a call's spare peg is never used, and most slips look alike. A disk is a byte.
_RECURSION_DISKS = range(3, 256)
# Two slips can print thousands of lists, so a short one may match by chance. Legal play has far
# fewer lists to choose from, and so needs more moves.
_MOVES_TO_SHOW_TWO_SLIPS = 7
_LEGAL_MOVES_TO_SHOW_TWO_SLIPS = 15

_PAIRS, _CALLS = list(product(range(3), repeat=2)), list(product(range(3), repeat=3))
_PRINTED = {pair: bytes([byte]) for byte, pair in enumerate(_PAIRS)}
_NEVER_PRINTED = 255
_RENAMED = {
    call: b"".join(_PRINTED[call[source], call[target]] for source, target in _PAIRS).ljust(256)
    for call in _CALLS
}
_LINES = ("first", "move", "second")
_RIGHT = (0, 1)
_TEXTBOOK: dict[Any, Any] = {
    "order": _LINES,
    "first": (0, 2, 1),
    "move": _RIGHT,
    "second": (2, 1, 0),
}
# What is printed for one disk. If the base case is at 0, the line "move" does that.
_RIGHT_BASES = ([_RIGHT], ["move"])
# Each slip's cure, the part of the program that has it, and all that may be written there.
_SLIPS: list[tuple[str, str, Iterable[Any]]] = [
    (
        "The lines are out of order. First move the smaller disks to the spare peg, then the "
        "largest disk, and then the smaller disks to the target.",
        "order",
        permutations(_LINES),
    ),
    ("The first call is missing, which moves the smaller disks to the spare peg.", "first", [()]),
    ("The second call is missing, which moves the smaller disks to the target.", "second", [()]),
    (
        "The first call should go from the source to the spare peg. Its spare is the target.",
        "first",
        _CALLS,
    ),
    ("The move between the calls should go from the source to the target.", "move", _PAIRS),
    (
        "The second call should go from the spare peg to the target. Its spare is the source.",
        "second",
        _CALLS,
    ),
    ("The base case should move its disk from the source to the target.", "base", zip(_PAIRS)),
    (_NO_BASE, "base", [()]),
    ("The base case should return after its move.", "base", [(_RIGHT, "move")]),
]
_EDITS = [(cure, part, written) for cure, part, options in _SLIPS for written in options]

_Cures: TypeAlias = list[str]


class _Program(NamedTuple):
    lines: tuple[tuple[int, ...], ...]  # the arguments of each call, and the two pegs of the move
    base: bytes  # what it prints for one disk

    def moves(self, disks: int) -> bytes:
        moves = self.base
        for _ in range(1, disks):
            parts = [_PRINTED.get(pegs) or moves.translate(_RENAMED[pegs]) for pegs in self.lines]
            moves = b"".join(parts)
        return moves


class _Outline(NamedTuple):
    """What decides which disks a program prints, whatever its pegs."""

    are_moves: tuple[bool, ...]  # for each line
    base_moves: int

    def disks(self, disks: int, most: int) -> bytes:
        """It stops once it has printed more than the `most`."""
        printed = b"\1" * self.base_moves
        for disk in range(2, disks + 1):
            printed = b"".join(bytes([disk]) if is_move else printed for is_move in self.are_moves)
            if len(printed) > most:
                break
        return printed


def diagnosed(verdict: Verdict, task: Task, attempts: Sequence[Attempt], solver: Solver) -> Verdict:
    """With the first kind of bug that fits the moves, if one does."""
    if verdict.solved or not attempts or (end := end_of(task.puzzle, attempts)) in task.goals:
        return verdict
    called = zip(verdict.read_as.peg_names or PEGS, PEGS, strict=False)
    names = [name or letter for name, letter in called]
    if bug := next(_bugs(task, attempts, end, names, solver), None):
        # The verdict's `remaining` will not do, since an unread answer is not played.
        left = end and grade(solver, task, attempts).remaining
        kind, detail = bug
        if left and len(attempts) + left == verdict.shortest:
            detail += _OR_CUT_OFF
        return verdict._replace(diagnosis=Diagnosis(kind, detail))
    return verdict


def _bugs(
    task: Task, attempts: Sequence[Attempt], end: Position | None, names: list[str], solver: Solver
) -> Iterator[tuple[str, str]]:
    """Each kind that fits, with its detail. `end` is where the moves lead, if all are legal."""
    puzzle, goals, _ = task
    if end and end != puzzle.start and is_tower(end) and is_tower(puzzle.goal):
        yield "other-goal", f"The tower is built on {names[end[0]]}, not {names[puzzle.goal[0]]}."

    # If the task is to move a tower, the source and the target of each goal.
    ways = [(puzzle.start[0], goal[0]) for goal in goals if puzzle.towers and goal != puzzle.start]
    disks, sources, targets = zip(*attempts, strict=True)
    for way in ways:
        size = targets.count(way[1]) - sources.count(way[1])
        other = (
            0 < size <= MAX_DISKS and size != puzzle.disks and _solved(puzzle, attempts, size, way)
        )
        if other and solver.distance(other) == len(attempts):
            detail = f"These are the right moves for {counted(size, 'disk')}, not {puzzle.disks}."
            yield "other-size", detail + _OR_NO_BASE * ([_NO_BASE] in _cures(puzzle, attempts, way))

    if end_of(puzzle, zip(disks, targets, sources, strict=True)) in goals:
        yield "swapped", "Each move names its target first, and then its source."

    if end_of(puzzle, zip(repeat(ANY_DISK), sources, targets)) in goals:
        turned = (puzzle.disks + 1 - disk for disk in disks)
        if end_of(puzzle, zip(turned, sources, targets, strict=True)):
            yield "disk-numbers", "The pegs are right, but the disks are counted from the largest."
        yield "disk-numbers", "The pegs are right, but not the disks that the moves name."

    for taken, way in product(permutations(range(puzzle.pegs), 2), ways[:1]):
        if _solved(puzzle, attempts, puzzle.disks, taken):
            kind, meant = ("swapped", taken[::-1]) if taken[::-1] in ways else ("other-start", way)
            yield kind, _OTHER_WAY.format(*(names[peg] for peg in taken + meant))

    by_goal = filter(None, (_cures(puzzle, attempts, way) for way in ways))
    found = min(by_goal, key=lambda cures: len(cures[0]), default=[])
    least = _LEGAL_MOVES_TO_SHOW_TWO_SLIPS if end else _MOVES_TO_SHOW_TWO_SLIPS
    if found and (len(found[0]) < _MAX_SLIPS or len(attempts) >= least):
        yield "recursion", _EITHER * (len(found) > 1) + " Or: ".join(map(" ".join, found))


def _solved(
    puzzle: RawPuzzle, attempts: Sequence[Attempt], disks: int, way: Arc
) -> RawPuzzle | None:
    """The puzzle of taking a tower that way, if the moves solve it."""
    other = puzzle._replace(start=tower(way[0], disks), goal=tower(way[1], disks))
    return other if end_of(other, attempts) == other.goal else None


def _cures(puzzle: RawPuzzle, attempts: Sequence[Attempt], way: Arc) -> list[_Cures]:
    """For each set of slips that prints exactly these moves, simplest first, and none padded."""
    size = puzzle.disks
    if puzzle.pegs != 3 or puzzle.rules != CLASSIC or size not in _RECURSION_DISKS:
        return []
    pegs = (*way, 3 - sum(way))
    in_bytes = dict(zip(product(pegs, repeat=2), count()))
    moves = bytes(in_bytes.get(attempt[1:], _NEVER_PRINTED) for attempt in attempts)
    named = list(map(itemgetter(0), attempts))
    fitting = []
    for outline, programs in _programs().items():
        disks = outline.disks(size, len(moves))
        if len(disks) == len(moves) and (named == list(disks) or set(named) == {ANY_DISK}):
            largest = bytes(compress(moves, map((size - 1).__le__, disks)))
            fitting += programs.get(largest, [])
    found: list[_Cures] = []
    for program, cures in sorted(fitting, key=lambda one: len(one[1])):
        if not any(map(set(cures).issuperset, found)) and program.moves(size) == moves:
            found.append(cures)
    return found


@cache
def _programs() -> dict[_Outline, dict[bytes, list[tuple[_Program, _Cures]]]]:
    """All with up to two slips: by their outline, and by the moves of their two largest disks."""
    # Swapping the calls and giving each the other's pegs make one program. The last name is
    # kept, which has the fewest slips.
    simplest: dict[_Program, _Cures] = {}
    for slips in reversed(range(_MAX_SLIPS + 1)):
        for edits, base in product(combinations(_EDITS, slips), _RIGHT_BASES):
            parts = _TEXTBOOK | {"base": base} | {part: written for _, part, written in edits}
            lines = tuple(filter(None, map(parts.get, parts["order"])))
            printed = b"".join(_PRINTED[parts.get(pegs, pegs)] for pegs in parts["base"])
            simplest[_Program(lines, printed)] = [cure for cure, _, _ in edits]
    table: Any = defaultdict(lambda: defaultdict(list))
    for program, cures in simplest.items():
        outline = _Outline(tuple(line in _PRINTED for line in program.lines), len(program.base))
        table[outline][_Program(program.lines, b"").moves(3)].append((program, cures))
    return dict(table)
