"""Loading the pickles of 2.0.0 and 3.0.0, which name private modules and hold private values."""

import copyreg
import pickle
from importlib import import_module
from types import SimpleNamespace
from typing import IO, Any, Self

from hanoi_service.batches.result import Result
from hanoi_service.playing.game import Game, GameStep, naming_in
from hanoi_service.playing.step import referee_for
from hanoi_service.writing.names import position_name
from hanoi_service.writing.values import Puzzle

# What a game of 3.0.0 holds beside public values.
_PRIVATE = ("Board", "BoardText", "Given", "Notation", "Referee", "Spellings", "Stacks", "Wording")


def unpickle(file: IO[bytes]) -> Any:
    """`pickle.load`, also for the verdicts of 2.0.0 and the verdicts and games of 3.0.0.

    Like any pickle, the file can run code, so load only your own.
    """
    return _Unpickler(file).load()


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name == "_reconstructor":
            return _rebuilt
        if not module.startswith("hanoi_service.") or module == "hanoi_service.core.puzzle":
            return super().find_class(module, name)
        if name in _PRIVATE:
            return _Private
        public = import_module("hanoi_service")
        return _CHANGED.get(name) or getattr(public, name, None) or super().find_class(module, name)


def _rebuilt(kind: Any, base: Any, state: Any) -> Any:
    """Protocols 0 and 1 make a tuple without its class, so newer members would be missing."""
    if hasattr(kind, "_fields"):
        return kind(*state)
    return copyreg._reconstructor(kind, base, state)  # type: ignore[attr-defined]


class _Private(SimpleNamespace):
    """Keeps an old object's members, or an old tuple's `fields`."""

    def __new__(cls, *fields: Any) -> Self:
        private = super().__new__(cls)
        private.fields = fields
        return private


class _Game3(Game):
    def __setstate__(self, state: Any) -> None:
        old = state["_referee"]
        first_base, base = old._first_wording.given.fields[0], old._wording.given.fields[0]
        played = old.turns, position_name(old.position), base, old._decided_in, ()
        puzzle, keywords = Puzzle.of(state["_puzzle"]), naming_in(state["_arguments"])
        self.__class__ = Game  # type: ignore[assignment]
        self.__setstate__((puzzle, keywords, first_base, played))
        # 3.0.0 read such turns again for each verdict, so it kept only their text.
        if first_base is None:
            again = referee_for(self._question)
            for action in state["_actions"]:
                again.play(action)
            self._referee.by_base = again.by_base


class _GameStep3(GameStep):
    __slots__ = ()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.__class__ = GameStep  # type: ignore[assignment]
        GameStep.__init__(self, **state[1])


class _Result2(Result):
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__class__ = Result  # type: ignore[assignment]
        vars(self).update({"added": state.pop("_included", {})} | state)


_CHANGED = {"Result": _Result2, "Game": _Game3, "GameStep": _GameStep3}
