"""A solution as a Python sequence, which makes its moves only when they are asked for."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, repeat
from typing import Any, SupportsIndex, Unpack, overload

from hanoi_service.core import solution as core
from hanoi_service.core.puzzle import Position
from hanoi_service.pictures import notebook
from hanoi_service.pictures.picture import MAX_DRAWN_MOVES, Frames, Picture, frames_for, picture_of
from hanoi_service.questions.keywords import PuzzleKeywords, as_sent, from_keywords
from hanoi_service.questions.loading import Arguments, checked
from hanoi_service.questions.operation import own_solver
from hanoi_service.questions.puzzle import PuzzleInput, PuzzleQuestion
from hanoi_service.questions.puzzle_builder import TOP_FIRST, PuzzleBuilder
from hanoi_service.solving.positions import LocateInput, PositionInput, moves_before, position_after
from hanoi_service.solving.reach import solution_of
from hanoi_service.writing.names import PEGS, position_name
from hanoi_service.writing.results import public
from hanoi_service.writing.values import Move, Puzzle


@public
class Moves:
    """Some moves of a solution. Like a `range`, it is lazy, and so are its slices.

    `len()` works below 2**63 moves, which is Python's limit, and `count` at any size.
    """

    def __init__(self, solution: core.RawSolution, indexes: range) -> None:
        self._solution, self._indexes = solution, indexes

    @property
    def count(self) -> int:
        indexes = self._indexes
        return indexes.index(indexes[-1]) + 1 if indexes else 0

    def __len__(self) -> int:
        try:
            return len(self._indexes)
        except OverflowError:
            raise OverflowError("These are too many moves for len(). Use count.") from None

    def __bool__(self) -> bool:
        return bool(self._indexes)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...

    @overload
    def __getitem__(self, index: slice) -> "Moves": ...

    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Moves":
        if isinstance(index, slice):
            return Moves(self._solution, self._indexes[index])
        try:
            at = self._indexes[operator.index(index)]
        except IndexError:
            raise IndexError(f"There are only {self.count} moves, and the first is [0].") from None
        return next(self._run(at, at + 1))

    def __iter__(self) -> Iterator[Move]:
        indexes = self._indexes
        if indexes and indexes.step == 1:
            return self._run(indexes.start, indexes.stop)
        # Moves that lie close together are made in runs, and the rest of each run is dropped.
        size = max(core.BLOCK_SIZE // indexes.step**2, 1)
        parts = (indexes[at : at + size] for at in range(0, self.count, size))
        return chain.from_iterable(map(self._picked, parts))

    def __reversed__(self) -> Iterator[Move]:
        return iter(self[::-1])

    def __contains__(self, move: object) -> bool:
        """A move says where it belongs, so there is no need to search."""
        if not isinstance(move, tuple) or not move or type(move[0]) is not int:
            return False
        return move[0] - 1 in self._indexes and move == next(self._run(move[0] - 1, move[0]))

    def frames(self, *, peg_names: str | Sequence[str] | None = None) -> Frames:
        """A frame for each move, to save as a handout in SVG or as an animated GIF."""
        cure = f"Take a slice, such as solution[:{MAX_DRAWN_MOVES}]."
        return frames_for(self._solution, self._indexes, _naming(peg_names), cure)

    def __eq__(self, other: object) -> bool:
        """Equal if they are the same range of the same puzzle's moves. No move is made."""
        if not isinstance(other, Moves):
            return NotImplemented
        return (self._solution.puzzle, self._indexes) == (other._solution.puzzle, other._indexes)

    def __hash__(self) -> int:
        return hash((self._solution.puzzle, self._indexes))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the puzzle, which is solved again when it is loaded."""
        return vars(self) | {"_solution": Puzzle.of(self._solution.puzzle)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _solution=solve(state["_solution"])._solution)

    def __repr__(self) -> str:
        return f"<{self.count} moves>"

    def _repr_html_(self) -> str:
        return notebook.moves_html(self._solution, self._indexes, self.count)

    def _run(self, start: int, stop: int) -> Iterator[Move]:
        """No Python runs for each move: tuple.__new__ is what Move() would call."""
        return map(tuple.__new__, repeat(Move), chain.from_iterable(self._rows(start, stop)))

    def _picked(self, indexes: range) -> list[Move]:
        first, last = sorted((indexes[0], indexes[-1]))
        return list(self._run(first, last + 1))[:: indexes.step]

    def _rows(self, start: int, stop: int) -> Iterator[Iterator[tuple[Any, ...]]]:
        for block in self._solution.blocks(start, stop):
            columns = _kept_columns if isinstance(block, core.Motif) else _columns
            yield zip(count(start + 1), *columns(block), strict=False)
            start += len(block)


@public
class Solution(Moves):
    """All moves of a shortest solution.

    >>> solution = solve(disks=3)
    >>> [move.from_ + move.to for move in solution[-3:]]
    ['BA', 'BC', 'AC']
    >>> solution.position(after=4)
    'BBC'
    >>> solution.locate("BBC")
    4
    """

    def __init__(self, question: PuzzleQuestion) -> None:
        solution, self._given = solution_of(question, own_solver), question.given
        super().__init__(solution, range(solution.count))

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(self._solution.puzzle)

    @property
    def proven_shortest(self) -> bool:
        """False where the length is only presumed to be the least."""
        return self._solution.proven_shortest

    @property
    def per_disk(self) -> list[int]:
        """How often each disk moves, smallest first."""
        return self._solution.per_disk()

    def position(self, after: int) -> str:
        """The peg of each disk, smallest first, after that many moves."""
        return position_name(self._after(after))

    def picture(self, after: int = 0, *, peg_names: str | Sequence[str] | None = None) -> Picture:
        """The position after that many moves, to show in a notebook or to save as SVG or PNG."""
        return picture_of(self._after(after or 0), self._solution.puzzle.pegs, _naming(peg_names))

    def locate(self, at: str | list[Any] | dict[str, Any]) -> int | None:
        """After how many moves a position is reached, or None if never. It undoes `position`."""
        written = {
            "at": checked(LocateInput, "at", as_sent(at)),
            "pegs": self._solution.puzzle.pegs,
            "peg_base": PuzzleBuilder(self._given).known_base(),
            # `position` gives strings smallest first, whatever the order.
            "order": "top-first" if self._given.get("order") in TOP_FIRST else None,
        }
        return moves_before(self._solution, PuzzleBuilder(written).position("at"))

    def _after(self, after: int) -> Position:
        return position_after(self._solution, checked(PositionInput, "after", as_sent(after)))

    def __repr__(self) -> str:
        return f"<Solution of {self.count} moves: {self.puzzle.to_dict()}>"


def solve(
    puzzle: Puzzle | Mapping[str, Any] | None = None, **keywords: Unpack[PuzzleKeywords]
) -> Solution:
    """The shortest solution, as a lazy sequence of moves. `puzzle` may be a row of `puzzles`.

    >>> solve(disks=64)[2**63 - 1]
    Move(move=9223372036854775808, disk=64, from_='A', to='C')
    >>> solve(pos="CBBAA", to="B").count
    25
    """
    return Solution(from_keywords(PuzzleInput, {"puzzle": puzzle, **keywords}))


def _naming(peg_names: Any) -> Arguments:
    if peg_names is None:
        return {}
    return {"peg_names": checked(PositionInput, "peg_names", as_sent(peg_names))}


def _columns(block: core.Block) -> tuple[tuple[Any, ...], ...]:
    return tuple(zip(*map(_named, block), strict=True))


_kept_columns = lru_cache(maxsize=256)(_columns)


@lru_cache(maxsize=4096)
def _named(packed: int) -> tuple[int, str, str]:
    disk, source, target = core.unpack(packed)
    return disk, PEGS[source], PEGS[target]
