"""When a worker keeps the memory that it has freed, and when it gives it back."""

import ctypes
import gc

_C_LIBRARY = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_C_LIBRARY, "malloc_trim")
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_CROWD_BYTES = 32 * 2**20


class Heap:
    def __init__(self) -> None:
        self._peak = 0
        if _IS_GLIBC:  # or a stream's every chunk may be mapped afresh, which halves its speed
            _C_LIBRARY.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
            _C_LIBRARY.mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)

    def give_back(self, held: int) -> None:
        """Call this now and then, with the bytes that clients hold."""
        self._peak = max(self._peak, held)
        if self._peak > max(_CROWD_BYTES, 4 * held):
            self._peak = held
            gc.collect()  # a crowd has left, and a little garbage keeps many of Python's arenas
        if _IS_GLIBC:  # by itself, it returns only the end of its heap
            _C_LIBRARY.malloc_trim(0)
