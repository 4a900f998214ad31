"""When a worker keeps the memory that it has freed. Only glibc needs to be told."""

import ctypes

_C_LIBRARY = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_C_LIBRARY, "malloc_trim")
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_chunks() -> None:
    """Or a stream's every chunk may be mapped afresh, which halves its speed."""
    if _IS_GLIBC:
        _C_LIBRARY.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        _C_LIBRARY.mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)


def give_back() -> None:
    """By itself, glibc returns only the end of its heap to the system."""
    if _IS_GLIBC:
        _C_LIBRARY.malloc_trim(0)
