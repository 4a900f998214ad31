"""Between the oracles' letters and the core's numbers."""

from itertools import chain

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.solution import unpack
from hanoi_service.core.solvers import Solver

SOLVER = Solver()


def position(letters):
    return bytes(ord(letter) - ord("A") for letter in letters)


def letters(pegs):
    return "".join(chr(ord("A") + peg) for peg in pegs)


def puzzle(start, goal, pegs=3):
    return Puzzle(pegs, position(start), position(goal))


def solve(start, goal, pegs=3):
    return SOLVER.solve(puzzle(start, goal, pegs))


def moves(solution, start=0, stop=None, size=1024):
    stop = solution.count if stop is None else stop
    blocks = solution.blocks(start, stop, size) if start < stop else ()
    return [(disk, *letters(pegs)) for disk, *pegs in map(unpack, chain.from_iterable(blocks))]
