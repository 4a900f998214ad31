"""Answers repeat a few short lines, so what was made of each is kept. It changes no verdict."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(longest: int = 300, count: int = 4096) -> Callable[[_Function], _Function]:
    """As `lru_cache`, for a function of a text. Long texts are not kept, to bound the memory."""

    def decorate(function: _Function) -> _Function:
        cached = lru_cache(count)(function)

        @wraps(function)
        def call(text: str, *others: Any) -> Any:
            return (cached if len(text) <= longest else function)(text, *others)

        return cast(_Function, call)

    return decorate
