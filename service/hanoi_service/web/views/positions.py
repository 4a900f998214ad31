"""/position, /locate, /hint and /puzzles."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from hanoi_service.core import hints, random_puzzles
from hanoi_service.core.puzzle import Puzzle, stacks
from hanoi_service.turns import give_way
from hanoi_service.web.ask import Ask, require_three_pegs
from hanoi_service.web.paging import Window
from hanoi_service.web.problems import Problem
from hanoi_service.web.puzzles import PuzzleReader
from hanoi_service.web.replies import Reply
from hanoi_service.web.sending import Listing
from hanoi_service.writing.names import (
    PEGS,
    decimal,
    move_fields,
    numbered_move,
    position_name,
    puzzle_fields,
)
from hanoi_service.writing.rows import one_by_one


def position(ask: Ask) -> dict[str, Any]:
    """Find the position after a move

    Where the disks stand after any number of moves, with the moves on either side.
    """
    solution, after = ask.solution(), ask.arguments["after"]
    if after > solution.count:
        raise Problem(f"after must be from 0 to {solution.count}, the number of moves.", "after")
    reached = solution.position(after)
    return {
        "puzzle": puzzle_fields(solution.puzzle),
        "after": str(after),
        "pos": position_name(reached),
        "stacks": dict(zip(PEGS, stacks(reached, solution.puzzle.pegs), strict=False)),
        "last": numbered_move(after, solution.move(after)),
        "next": numbered_move(after + 1, solution.move(after + 1)),
        "remaining": str(solution.count - after),
    }


def locate(ask: Ask) -> dict[str, Any]:
    """Find a position in the solution

    After how many moves the solution reaches a position, if it ever does.
    """
    solution, at = ask.solution(), PuzzleReader(ask.arguments).position("at")
    if len(at) != solution.puzzle.disks:
        detail = f"at has {len(at):,} disks, but the puzzle has {solution.puzzle.disks:,}."
        raise Problem(f"{detail} Make them agree.", "at")
    after = solution.locate(at)
    return {
        "puzzle": puzzle_fields(solution.puzzle),
        "on_path": after is not None,
        "after": decimal(after),
    }


def hint(ask: Ask) -> dict[str, Any]:
    """Get a hint

    The best next move, and every legal move with the position and the distance that it leaves.
    """
    puzzle = ask.puzzle()
    distance, best, options = hints.hint(ask.worker.solver, puzzle)
    return {
        "puzzle": puzzle_fields(puzzle),
        "count": decimal(distance),
        "best": numbered_move(1, best),
        "options": [
            {
                **move_fields(option.move),
                "pos": position_name(option.position),
                "count": decimal(option.distance),
                "best": option.best,
            }
            for option in options
        ],
    }


def puzzles(ask: Ask) -> Reply:
    """Make random puzzles

    Three-peg puzzles, each drawn evenly from all the possible ones. They may repeat.
    """
    arguments = ask.arguments
    seed = arguments["seed"] if "seed" in arguments else secrets.randbits(48)
    size = arguments.get("size", 10)
    draw = _drawing(ask)

    def lines(start: int, stop: int) -> Iterator[str]:
        for index in range(start, stop):
            puzzle = draw(seed, index)
            start_name, goal_name = position_name(puzzle.start), position_name(puzzle.goal)
            count = ask.worker.solver.distance(puzzle)
            yield f'{{"pos":"{start_name}","goal":"{goal_name}","count":"{count}"}},'
            give_way()

    rows = one_by_one(size, 40 + 3 * arguments["disks"], lines)
    listing = Listing(ask, rows, Window(0, size, size, size, 1))
    return listing.page({"seed": str(seed)}, "puzzles", [])


def _drawing(ask: Ask) -> Callable[[int, int], Puzzle]:
    """The function from a seed and an index to a puzzle of the kind asked for."""
    arguments = ask.arguments
    disks, distance = arguments["disks"], arguments.get("distance")
    reader = PuzzleReader(arguments)
    require_three_pegs(reader.pegs, "/puzzles", "only there is every distance known")
    if arguments.get("goals") == "any":
        if given := sorted(arguments.keys() & {"distance", "to"}):
            raise Problem(
                f"{given[0]} is for tower goals. Leave it out, or use goals=tower.", *given
            )
        return partial(random_puzzles.between_any, disks)
    target = reader.peg("to", arguments.get("to", "C"))
    if distance is None:
        return partial(random_puzzles.to_tower, disks, target)
    if distance >> disks:
        detail = f"With {disks} disks, distance must be from 0 to {2**disks - 1}."
        raise Problem(detail, "distance")
    return partial(random_puzzles.at_distance, disks, target, distance)
