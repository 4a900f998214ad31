"""How long work shares its process with other requests, where a server runs it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

_Item = TypeVar("_Item")

_hook: Callable[[], None] | None = None


class Abandoned(BaseException):
    """Nobody waits for this work any more. Like KeyboardInterrupt, it is not to be caught."""


def give_way() -> None:
    """Call about once a millisecond during long work. Outside a server it does nothing.

    In a server, other requests run meanwhile, and it raises if the client has left or the server
    is full. So wherever it is called, the work must be safe to abandon.
    """
    if _hook:
        _hook()


def reserve(nbytes: int) -> None:
    """Call before taking memory that is kept while giving way. Outside a server it does nothing."""


def in_turns(items: Sequence[_Item], size: int = 4096) -> Iterable[_Item]:
    """The items, giving way after every `size`, as fast as a list for `set`, `map` or `join`."""

    def batch(at: int) -> Sequence[_Item]:
        give_way()
        return items[at : at + size]

    return (
        items if len(items) <= size else chain.from_iterable(map(batch, range(0, len(items), size)))
    )


def install(hook: Callable[[], None] | None) -> None:
    global _hook
    _hook = hook
