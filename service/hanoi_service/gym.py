"""The puzzle as a Gymnasium environment. It needs the extra `gym`."""

from functools import lru_cache
from itertools import permutations
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hanoi_service.core.puzzle import Position, RawPuzzle, Rules
from hanoi_service.core.rules import ANY_DISK, legal_moves
from hanoi_service.core.solvers import disks_in_reach
from hanoi_service.errors import InputError
from hanoi_service.pictures.picture import Picture
from hanoi_service.playing.game import Game
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.operation import own_solver
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.values import DiskMove

Observation: TypeAlias = NDArray[np.int64]
Info: TypeAlias = dict[str, Any]

_DISKS_IN_64_BITS = 39  # A distance is under 3 to the power of the disks.
_NO_REWARD = "A reward needs a start that is not the goal, and the fewest moves from there."


class _Large(int):
    """A vector environment packs a plain int into 64 bits, and keeps any other type as it is."""


class HanoiEnv(gymnasium.Env[Observation, int]):
    """An observation is each disk's peg, smallest disk first. Actions count AB, AC, BA, and so on.

    The keywords and the reward are those of `Game`, and `max_turns` truncates an episode.

    >>> env = gymnasium.make("hanoi_service.gym:Hanoi-v0", disks=3)
    >>> env.reset()[1]["action_mask"].tolist()
    [1, 1, 0, 0, 0, 0]
    >>> env.step(1)[0].tolist()
    [2, 0, 0]
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, *, render_mode: str | None = None, random_start: bool = False, **keywords: Any
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError("render_mode is ansi or rgb_array.", "render_mode")
        self.render_mode, self._random_start = render_mode, random_start
        self.game = Game(**keywords)
        self._puzzle = puzzle = self.game.raw_puzzle
        reach = disks_in_reach(puzzle.pegs, puzzle.rules)
        if random_start and keywords.keys() & {"pos", "from", "from_"}:
            raise InputError(
                "random_start draws the start. Leave out pos and from.", "random_start"
            )
        if not (0 < puzzle.disks <= reach if random_start else self.game.shortest):
            raise InputError(f"{_NO_REWARD} Here they are known for {reach} disks.", "disks")
        self._moves = dict(
            enumerate(DiskMove(ANY_DISK, *pair) for pair in permutations(PEGS[: puzzle.pegs], 2))
        )
        # Whether `remaining` may pass 64 bits, or be None
        self._is_large = puzzle.disks > min(_DISKS_IN_64_BITS, reach)
        self.action_space = gymnasium.spaces.Discrete(len(self._moves))  # type: ignore[assignment]
        self.observation_space = gymnasium.spaces.MultiDiscrete([puzzle.pegs] * puzzle.disks)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        puzzle = self._puzzle.starting_at(self._start(**options or {}))
        if puzzle != self.game.raw_puzzle:
            self.game._begin(replace(self.game._question, puzzle=puzzle))
        self.game.reset()
        return self._seen()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        move = self._moves.get(int(action))
        if move is None:
            raise InputError(f"An action is from 0 to {len(self._moves) - 1}.", "action")
        step = self.game.step(move)
        observation, info = self._seen()
        solved = step.remaining == 0
        return observation, step.reward or 0.0, solved, step.done and not solved, info

    def action_masks(self) -> Any:
        """Which actions are legal, as MaskablePPO asks for them."""
        return self._seen()[1]["action_mask"].astype(bool)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return Picture(self.game.raw_position, self._puzzle.pegs).pixels()
        return self.game.text if self.render_mode else None

    def _seen(self) -> tuple[Observation, Info]:
        pegs, _, _, rules = self._puzzle
        position, remaining = self.game.raw_position, self.game.remaining
        if self._is_large and remaining is not None:
            remaining = _Large(remaining)
        mask = _mask(pegs, rules, *dict.fromkeys(position)).copy()
        return np.fromiter(position, np.int64), {"action_mask": mask, "remaining": remaining}

    def _start(self, pos: Any = None, **others: Any) -> Position:
        """`pos` is written as the keyword is. A random start is any position but the goal."""
        if others:
            raise InputError("The only option is pos. Give the rest to gymnasium.make.", "options")
        puzzle, question = self._puzzle, self.game._question
        if pos is not None:
            keywords = {
                "pos": pos,
                "disks": puzzle.disks,
                "pegs": puzzle.pegs,
                "peg_base": question.peg_base,
                "order": question.given.get("order"),
            }
            start: Position = from_keywords(PuzzleInput, keywords).puzzle.start
            if not own_solver.distance(puzzle.starting_at(start)):
                raise InputError(_NO_REWARD, "pos")
            return start
        start = puzzle.goal if self._random_start else puzzle.start
        while start == puzzle.goal:
            start = bytes(self.np_random.integers(puzzle.pegs, size=puzzle.disks).tolist())
        return start


@lru_cache(maxsize=4096)
def _mask(pegs: int, rules: Rules, *by_top_disk: int) -> NDArray[np.int8]:
    """The legal moves depend only on which pegs have disks, and on the order of their tops."""
    tops = bytes(by_top_disk)
    legal = {move[1:] for move in legal_moves(RawPuzzle(pegs, tops, tops, rules))}
    return np.array([arc in legal for arc in permutations(range(pegs), 2)], np.int8)


gymnasium.register("Hanoi-v0", entry_point=f"{__name__}:HanoiEnv")
