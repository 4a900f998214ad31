"""A cache of results that differ in size. For results of one size, `lru_cache` does as well."""

import os
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):  # or a child could inherit the lock from another thread
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Cache(Generic[_Key, _Value]):
    """Keeps the values that were used last, up to a total size. Safe in threads."""

    def __init__(self, size: int, size_of: Callable[[_Value], int]) -> None:
        self._kept: LRUCache[_Key, _Value] = LRUCache(size, size_of)

    def get(self, key: _Key) -> _Value | None:
        with _lock:
            return self._kept.get(key)

    def keep(self, key: _Key, value: _Value) -> _Value:
        with _lock:
            self._kept[key] = value
        return value
