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

__version__ = "4.0.0"

# These load without the grader, or in the case of Flask's factory only when they are named.
_HOMES = {"solve": "solving.solution", "hint": "solving.hints", "create_app": "web.app"}

if TYPE_CHECKING:
    from hanoi_service.exports import *  # noqa: F403
    from hanoi_service.web.app import create_app as create_app
else:
    # Loaded on first use, because the server's master process imports this package too, and
    # nothing of the application may be loaded before gevent has patched a worker.

    def __getattr__(name: str) -> object:
        is_submodule = name.isidentifier() and find_spec(f"{__name__}.{name}")
        if not is_submodule and (name == "__all__" or not name.startswith("_")):
            home = import_module(f"{__name__}.{_HOMES.get(name, 'exports')}")
            if hasattr(home, name):
                return globals().setdefault(name, getattr(home, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})
