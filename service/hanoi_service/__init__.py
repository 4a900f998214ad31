"""The shortest Tower of Hanoi solution from any position, and a grader for answers.

>>> import hanoi_service as hanoi
>>> hanoi.solve(disks=64).count
18446744073709551615
>>> hanoi.verify("A -> B, A -> C, B -> C", disks=2).solved
True
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

__version__ = "3.0.0"

if TYPE_CHECKING:
    from hanoi_service.exports import *  # noqa: F403
else:
    # Loaded on first use, because the server's master process imports this package too, and
    # nothing of the application may be loaded before gevent has patched a worker.
    def __getattr__(name: str) -> object:
        is_submodule = name.isidentifier() and find_spec(f"{__name__}.{name}")
        if is_submodule or (name.startswith("_") and name != "__all__"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = (
            "solving.functions" if name in ("solve", "hint") else "exports"
        )  # which takes longer to load
        value = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})
