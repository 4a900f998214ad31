"""How long work shares its process with other requests, where a server runs it."""

from collections.abc import Callable

_hook: Callable[[], None] | None = None


def give_way() -> None:
    """Call about once a millisecond during long work. Outside a server it does nothing.

    In a server, other requests run meanwhile, and it raises if nobody waits for the work any more.
    So wherever it is called, the work must be safe to abandon.
    """
    if _hook:
        _hook()


def install(hook: Callable[[], None] | None) -> None:
    global _hook
    _hook = hook
