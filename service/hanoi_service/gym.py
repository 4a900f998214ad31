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
from hanoi_service.grading.verdict import Mistake
from hanoi_service.pictures.picture import Picture
from hanoi_service.playing.game import Game, GameStep
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.questions.operation import own_solver
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.writing.values import DiskMove

Observation: TypeAlias = NDArray[np.int64]
Info: TypeAlias = dict[str, Any]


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
        self._puzzle = puzzle = self.game.reset().raw_puzzle
        self._check(keywords)
        self._pegs, self._rules = puzzle.pegs, puzzle.rules
        arcs = permutations(range(puzzle.pegs), 2)
        self._moves = {action: DiskMove.of((ANY_DISK, *arc)) for action, arc in enumerate(arcs)}
        # Whether `remaining` may pass 64 bits, or be None
        self._is_large = (
            3**puzzle.disks > np.iinfo(np.int64).max
            or disks_in_reach(puzzle.pegs, puzzle.rules) < puzzle.disks
        )
        self.action_space = gymnasium.spaces.Discrete(len(self._moves))  # type: ignore[assignment]
        self.observation_space = gymnasium.spaces.MultiDiscrete([puzzle.pegs] * puzzle.disks)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if (puzzle := self._puzzle.starting_at(self._start(options or {}))) != self.game._puzzle:
            self.game._begin(replace(self.game._question, puzzle=puzzle))
        start = self.game.reset()
        self._observation = np.fromiter(start.raw_position, np.int64)
        return self._observation.copy(), self._info(start)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        move = self._moves.get(int(action))
        if move is None:
            raise InputError(f"An action is from 0 to {len(self._moves) - 1}.", "action")
        step = self.game.step(move)
        if step.turn and not isinstance(step.turn, Mistake):
            disk, _, target = step.turn
            self._observation[disk - 1] = target
        solved = step.remaining == 0
        truncated = step.done and not solved
        return self._observation.copy(), step.reward or 0.0, solved, truncated, self._info(step)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as MaskablePPO asks for them."""
        return self._legal(self.game._last).astype(bool)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return Picture(bytes(self._observation.tolist()), self._puzzle.pegs).pixels()
        return self.game.text if self.render_mode else None

    def _info(self, step: GameStep) -> Info:
        remaining = step.remaining
        if self._is_large and remaining is not None:
            remaining = _Large(remaining)
        return {"action_mask": self._legal(step).copy(), "remaining": remaining}

    def _legal(self, step: GameStep) -> NDArray[np.int8]:
        return _mask(self._pegs, self._rules, *dict.fromkeys(step.raw_position))

    def _start(self, options: dict[str, Any]) -> Position:
        """`pos` is the start of one episode, written as the keyword is."""
        if options.keys() - {"pos"}:
            raise InputError("The only option is pos. Give the rest to gymnasium.make.", "options")
        if options.get("pos") is None:
            return self._drawn_start() if self._random_start else self._puzzle.start
        given, puzzle = self.game._question.given, self._puzzle
        keywords = {
            "disks": puzzle.disks,
            "pegs": puzzle.pegs,
            "peg_base": self.game._question.peg_base,
            "order": given.get("order"),
        }
        start: Position = from_keywords(PuzzleInput, keywords | options).puzzle.start
        if start == puzzle.goal or own_solver.distance(puzzle.starting_at(start)) is None:
            raise InputError(
                "pos is the goal, or its distance is out of reach. Give another.", "pos"
            )
        return start

    def _drawn_start(self) -> Position:
        """Any position but the goal, each as likely as another."""
        pegs, start = self._puzzle.pegs, self._puzzle.goal
        while start == self._puzzle.goal:
            start = bytes(self.np_random.integers(pegs, size=len(start)).tolist())
        return start

    def _check(self, keywords: dict[str, Any]) -> None:
        puzzle, reach = self._puzzle, disks_in_reach(self._puzzle.pegs, self._puzzle.rules)
        if self._random_start and not keywords.keys().isdisjoint(("pos", "from", "from_")):
            raise InputError(
                "random_start draws the start. Leave out pos and from.", "random_start"
            )
        if self.game.shortest is None or (self._random_start and puzzle.disks > reach):
            detail = f"The reward needs the fewest moves, which are known for {reach} disks here."
            raise InputError(f"{detail} Use fewer disks, or three pegs.", "disks")
        if not puzzle.disks or (self.game.solved and not self._random_start):
            raise InputError("The puzzle is solved before any move. Give another.", "disks")


@lru_cache(maxsize=4096)
def _mask(pegs: int, rules: Rules, *by_top_disk: int) -> NDArray[np.int8]:
    """The legal moves depend only on which pegs have disks, and on the order of their tops."""
    tops = bytes(by_top_disk)
    legal = {move[1:] for move in legal_moves(RawPuzzle(pegs, tops, tops, rules))}
    return np.array([arc in legal for arc in permutations(range(pegs), 2)], np.int8)


gymnasium.register("Hanoi-v0", entry_point=f"{__name__}:HanoiEnv")
