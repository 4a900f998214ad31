"""Between the oracles' letters and the core's numbers."""

from itertools import chain

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle
from hanoi_service.core.rules import allowing
from hanoi_service.core.solution import unpack
from hanoi_service.core.solvers import Solver

SOLVER = Solver()


def position(letters):
    return bytes(ord(letter) - ord("A") for letter in letters)


def letters(pegs):
    return "".join(chr(ord("A") + peg) for peg in pegs)


def rules(allowed, pegs=3):
    if allowed is None:
        return CLASSIC
    return allowing((tuple(position(pair)) for pair in allowed.split(",")), pegs)


def puzzle(start, goal, pegs=3, allowed=None):
    return RawPuzzle(pegs, position(start), position(goal), rules(allowed, pegs))


def solve(start, goal, pegs=3, allowed=None):
    return SOLVER.solve(puzzle(start, goal, pegs, allowed))


def moves(solution, start=0, stop=None, size=1024):
    stop = solution.count if stop is None else stop
    blocks = solution.blocks(start, stop, size) if start < stop else ()
    return [(disk, *letters(pegs)) for disk, *pegs in map(unpack, chain.from_iterable(blocks))]
