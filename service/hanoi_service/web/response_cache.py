"""Whole responses to requests that come again and again, kept in front of Flask."""

from typing import NamedTuple, TypeAlias
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache

Key: TypeAlias = tuple[str | None, ...]

CACHE_BYTES = 8 * 2**20
MAX_RESPONSE_BYTES = 128 * 1024

_ENTRY_BYTES = 2048  # Python's own objects
_MOST_SEEN = 8192


class CachedResponse(NamedTuple):
    route: str
    headers: list[tuple[str, str]]
    body: bytes
    moves: int
    size: int


def key_of(environ: WSGIEnvironment) -> Key | None:
    """All that the response depends on, or None unless the request is a plain GET."""
    get = environ.get
    if (
        get("REQUEST_METHOD") != "GET"
        or get("CONTENT_LENGTH")
        or "HTTP_TRANSFER_ENCODING" in environ
        or "HTTP_IF_NONE_MATCH" in environ
    ):
        return None
    return (
        get("SCRIPT_NAME"),
        get("PATH_INFO"),
        get("QUERY_STRING"),
        get("HTTP_ACCEPT"),
        get("HTTP_ACCEPT_ENCODING"),
    )


class ResponseCache:
    def __init__(self) -> None:
        self._responses: LRUCache[Key, CachedResponse] = LRUCache(
            CACHE_BYTES, lambda kept: kept.size
        )
        self._seen: set[int] = set()
        self.get = self._responses.get

    def is_repeated(self, key: Key) -> bool:
        """Only a second request is kept, so that a walk through many pages pushes nothing out."""
        if (mark := hash(key)) in self._seen:
            return True
        if len(self._seen) >= _MOST_SEEN:
            self._seen.clear()
        self._seen.add(mark)
        return False

    def keep(
        self, key: Key, route: str, headers: list[tuple[str, str]], body: bytes, moves: int
    ) -> None:
        texts = [*filter(None, key), *(value for _, value in headers)]
        size = len(body) + sum(map(len, texts)) + _ENTRY_BYTES
        if len(body) <= MAX_RESPONSE_BYTES and size <= CACHE_BYTES:
            self._responses[key] = CachedResponse(route, headers, body, moves, size)
