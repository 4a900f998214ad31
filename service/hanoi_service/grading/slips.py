"""The textbook recursion with a slip or two in it, recognised by the moves that it prints.

    def hanoi(n, source, target, spare):
        if n == 0: return                      # or: if n == 1: print(n, source, target); return
        hanoi(n - 1, source, spare, target)    # the first call
        print(n, source, target)               # the move
        hanoi(n - 1, spare, target, source)    # the second call

Here the source, target and spare are 0, 1 and 2, and a move is one byte. A call prints what the
whole program does for one disk fewer, with the pegs renamed, which is one `bytes.translate`.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

MAX_SLIPS = 2
MIN_DISKS = 3  # with fewer, a call's spare peg is never used, and most slips look alike
MAX_DISKS = 255  # a disk is one byte too


class Slip(IntEnum):
    ORDER = auto()
    NO_FIRST = auto()
    NO_SECOND = auto()
    FIRST_PEGS = auto()
    MOVE_PEGS = auto()
    SECOND_PEGS = auto()
    BASE_PEGS = auto()
    BASE_SILENT = auto()
    BASE_GOES_ON = auto()


Slips: TypeAlias = tuple[Slip, ...]
_Pegs: TypeAlias = tuple[int, ...]  # the arguments of a call, or the two pegs of the move

_SOURCE, _TARGET, _SPARE = _ROLES = range(3)
_FIRST, _MOVE, _SECOND = _TEXTBOOK = (
    (_SOURCE, _SPARE, _TARGET),
    (_SOURCE, _TARGET),
    (_SPARE, _TARGET, _SOURCE),
)
_WRONG_PEGS = {_FIRST: Slip.FIRST_PEGS, _MOVE: Slip.MOVE_PEGS, _SECOND: Slip.SECOND_PEGS}

MOVE_BYTES = {move: byte for byte, move in enumerate(product(_ROLES, repeat=2))}
_PRINTED = {move: bytes([byte]) for move, byte in MOVE_BYTES.items()}
_RENAMED = {
    call: bytes(MOVE_BYTES[call[source], call[target]] for source, target in MOVE_BYTES).ljust(256)
    for call in product(_ROLES, repeat=3)
}


class _Program(NamedTuple):
    lines: tuple[_Pegs, ...]
    base: bytes  # what it prints for one disk

    def moves(self, disks: int) -> bytes:
        moves = self.base
        for _ in range(1, disks):
            parts = [_PRINTED.get(pegs) or moves.translate(_RENAMED[pegs]) for pegs in self.lines]
            moves = b"".join(parts)
        return moves


class _Outline(NamedTuple):
    """What decides which disks a program prints, whatever its pegs."""

    lines: tuple[_Pegs, ...]  # of the textbook's
    base_moves: int
    slips: Slips

    def disks(self, disks: int) -> bytes:
        printed = bytes([1]) * self.base_moves
        for disk in range(2, disks + 1):
            printed = b"".join(bytes([disk]) if line == _MOVE else printed for line in self.lines)
        return printed

    def length(self, disks: int) -> int:
        calls = len(self.lines) - 1
        if calls == 1:
            return self.base_moves + disks - 1
        return ((self.base_moves + 1) << (disks - 1)) - 1


def explanations(disks: int, moves: bytes, named_disks: bytes | None) -> list[Slips]:
    """Each set of slips that prints exactly these moves, simplest first, and none that is padded.

    >>> moves = bytes(MOVE_BYTES[move] for move in [(0, 1), (0, 2), (0, 1)])
    >>> explanations(3, moves, named_disks=bytes([1, 2, 3]))
    [(<Slip.NO_SECOND: 3>,)]
    """
    # Swapping the calls and giving each the other's pegs make one program: keep the simpler name.
    by_program: dict[_Program, Slips] = {}
    for outline in _outlines(disks, len(moves)):
        printed_disks = outline.disks(disks)
        if named_disks in (None, printed_disks):
            for program, slips in _programs(outline, disks, printed_disks, moves):
                by_program[program] = min(by_program.get(program, slips), slips, key=len)
    found: list[Slips] = []
    for program, slips in sorted(by_program.items(), key=lambda item: len(item[1])):
        is_padded = any(set(simpler) <= set(slips) for simpler in found)
        if not is_padded and program.moves(disks) == moves:
            found.append(tuple(sorted(slips)))
    return found


@lru_cache(maxsize=256)
def _outlines(disks: int, length: int) -> list[_Outline]:
    bodies: dict[tuple[_Pegs, ...], Slips] = {
        _TEXTBOOK: (),
        (_MOVE, _SECOND): (Slip.NO_FIRST,),
        (_FIRST, _MOVE): (Slip.NO_SECOND,),
    }
    bases = {1: (), 0: (Slip.BASE_SILENT,), 2: (Slip.BASE_GOES_ON,)}
    outlines = [
        _Outline(lines, base_moves, missing + (Slip.ORDER,) * (lines != body) + base_slips)
        for body, missing in bodies.items()
        for lines in permutations(body)
        for base_moves, base_slips in bases.items()
    ]
    return [one for one in outlines if len(one.slips) <= MAX_SLIPS and one.length(disks) == length]


def _programs(
    outline: _Outline, disks: int, printed_disks: bytes, moves: bytes
) -> Iterator[tuple[_Program, Slips]]:
    """The programs of this outline that print the moves of the two largest disks as given."""
    largest = moves[printed_disks.index(disks)]
    printed = next(move for move, byte in MOVE_BYTES.items() if byte == largest)
    # Each call prints the second largest disk once.
    by_call = iter([moves[printed_disks.index(disks - 1)], moves[printed_disks.rindex(disks - 1)]])
    choices = [
        [printed] if line == _MOVE else _calls(largest, next(by_call)) for line in outline.lines
    ]
    least = sum(line not in pegs for line, pegs in zip(outline.lines, choices, strict=True))
    if len(outline.slips) + least > MAX_SLIPS:
        return
    for lines in product(*choices):
        wrong = (line for line, pegs in zip(outline.lines, lines, strict=True) if pegs != line)
        slips = (*outline.slips, *map(_WRONG_PEGS.__getitem__, wrong))
        for base, base_slips in _bases(outline.base_moves, printed):
            if len(slips) + len(base_slips) <= MAX_SLIPS:
                yield _Program(lines, base), slips + base_slips


@lru_cache(maxsize=len(MOVE_BYTES) ** 2)
def _calls(move: int, renamed: int) -> list[_Pegs]:
    return [call for call, table in _RENAMED.items() if table[move] == renamed]


@lru_cache
def _bases(length: int, printed: _Pegs) -> list[tuple[bytes, Slips]]:
    """What can be printed for one disk: by a base case at 1, by the move, by neither or by both."""
    right, by_the_move = _PRINTED[_MOVE], _PRINTED[printed]
    if length == 0:
        return [(b"", ())]
    if length == 2:
        return [(right + by_the_move, ())]
    return [
        (base, () if base in (right, by_the_move) else (Slip.BASE_PEGS,))
        for base in _PRINTED.values()
    ]
