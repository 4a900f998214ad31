"""/puzzles."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial

from hanoi_service.core import random_puzzles
from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError
from hanoi_service.operations.listing import Listing
from hanoi_service.operations.operation import operation
from hanoi_service.operations.paging import Window
from hanoi_service.operations.reach import require_three_pegs
from hanoi_service.schemas import puzzles as schemas
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import PuzzleBuilder
from hanoi_service.turns import give_way
from hanoi_service.writing.names import (
    position_name,
)
from hanoi_service.writing.rows import one_by_one


@operation(schemas.PuzzlesInput, schemas.PuzzleSet, "positions", schemas.RandomPuzzle)
def puzzles(arguments: Arguments, solver: Solver) -> Listing:
    """Make random puzzles

    Three-peg puzzles, each drawn evenly from all the possible ones. They may repeat.
    """
    seed = arguments["seed"] if "seed" in arguments else secrets.randbits(48)
    size = arguments.get("size", 10)
    draw = _drawing(arguments)

    def lines(start: int, stop: int) -> Iterator[str]:
        for index in range(start, stop):
            puzzle = draw(seed, index)
            start_name, goal_name = position_name(puzzle.start), position_name(puzzle.goal)
            count = solver.distance(puzzle)
            yield f'{{"pos":"{start_name}","goal":"{goal_name}","count":"{count}"}},'
            give_way()

    rows = one_by_one(size, 40 + 3 * arguments["disks"], lines)
    window = Window(0, size, size, size, 1)
    return Listing("puzzles", rows, window, "json", "hanoi-puzzles", {"seed": str(seed)})


def _drawing(arguments: Arguments) -> Callable[[int, int], Puzzle]:
    """The function from a seed and an index to a puzzle of the kind asked for."""
    disks, distance = arguments["disks"], arguments.get("distance")
    builder = PuzzleBuilder(arguments)
    require_three_pegs(builder.pegs, "/puzzles", "only there is every distance known")
    if arguments.get("goals") == "any":
        if given := sorted(arguments.keys() & {"distance", "to"}):
            raise InputError(
                f"{given[0]} is for tower goals. Leave it out, or use goals=tower.", *given
            )
        return partial(random_puzzles.between_any, disks)
    target = builder.peg("to", 2)
    if distance is None:
        return partial(random_puzzles.to_tower, disks, target)
    if distance >> disks:
        detail = f"With {disks} disks, distance must be from 0 to {2**disks - 1}."
        raise InputError(detail, "distance")
    return partial(random_puzzles.at_distance, disks, target, distance)
