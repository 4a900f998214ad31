"""How long work shares its process with other requests, where a server runs it."""

from collections.abc import Callable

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


def install(hook: Callable[[], None] | None) -> None:
    global _hook
    _hook = hook
