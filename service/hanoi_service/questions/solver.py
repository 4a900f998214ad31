"""The library's one solver, so that all its functions share their searches."""

from hanoi_service.core.solvers import Solver

solver = Solver()
