"""How far a long search has come, on a line of the terminal that is wiped afterwards."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_service.core.solvers.table_cache import Progress


@contextmanager
def search_progress() -> Iterator[Progress | None]:
    """None where standard error is no terminal, so that logs stay clean."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    line = ""

    def show(at_least: int, nbytes: int) -> None:
        nonlocal line
        line = f"Searching: at least {at_least} moves, {nbytes // 10**6:,} MB"
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
