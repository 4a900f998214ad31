"""Named numbers that each worker keeps and any worker can add up.

They lie in memory that the workers inherit from their master. Unlike a file, it cannot be deleted,
and a full disk does not touch it.
"""

import mmap
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

_CELLS = 2048
_NAMES_START = 8 * _CELLS
_TABLE_BYTES = _NAMES_START + 96 * _CELLS


class SharedNumbers:
    """Numbers, and after them their names, one a line. Only one process writes to a table."""

    def __init__(self, memory: bytearray | mmap.mmap) -> None:
        self._memory = memory
        self._numbers = memoryview(memory)[:_NAMES_START].cast("d")
        self._cells: dict[str, int] = {}
        self._writing = threading.Lock()

    def add(self, name: str, amount: float = 1) -> None:
        """A full table ignores new names."""
        with self._writing:
            if name in self._cells or self._enter(name):
                self._numbers[self._cells[name]] += amount

    def items(self) -> Iterator[tuple[str, float]]:
        return zip(self._names(), self._numbers, strict=False)

    def zero(self) -> None:
        self._memory[:_NAMES_START] = bytes(_NAMES_START)

    def _names(self) -> list[str]:
        """A line that lacks its end is still being written."""
        end = self._memory.find(b"\0", _NAMES_START)
        return self._memory[_NAMES_START:end].decode(errors="replace").split("\n")[:-1]

    def _enter(self, name: str) -> bool:
        if name not in (names := self._names()):
            line = f"{name}\n".encode()
            start = max(self._memory.rfind(b"\n", _NAMES_START) + 1, _NAMES_START)
            if len(names) == _CELLS or start + len(line) >= _TABLE_BYTES:
                return False
            self._memory[start : start + len(line)] = line
            names.append(name)
        self._cells[name] = names.index(name)
        return True


class WorkerMetrics(NamedTuple):
    counts: SharedNumbers  # these outlive a worker, and the next one counts on
    levels: SharedNumbers  # these say what a worker holds now, and end with it


own = WorkerMetrics(SharedNumbers(bytearray(_TABLE_BYTES)), SharedNumbers(bytearray(_TABLE_BYTES)))
shared: list[WorkerMetrics] = []


def share(places: int) -> None:
    """Make room for this many workers. Call it before they are forked."""
    for _ in range(places):
        shared.append(
            WorkerMetrics(
                SharedNumbers(mmap.mmap(-1, _TABLE_BYTES)),
                SharedNumbers(mmap.mmap(-1, _TABLE_BYTES)),
            )
        )


def adopt(metrics: WorkerMetrics) -> None:
    global own
    own = metrics


def totals() -> dict[str, float]:
    sums: dict[str, float] = defaultdict(float)
    for metrics in shared or [own]:
        for table in metrics:
            for name, number in table.items():
                sums[name] += number
    return sums
