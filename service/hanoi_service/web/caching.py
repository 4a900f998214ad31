"""Responses that are always the same: their ETags, and a cache of them in front of Flask."""

from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from wsgiref.types import WSGIEnvironment

import flask
from flask import Flask

from hanoi_service.core.cache import Cache
from hanoi_service.questions.loading import Question
from hanoi_service.questions.operation import PICTURE_FORMATS, Operation
from hanoi_service.web import metrics
from hanoi_service.web.arguments import may_have_body
from hanoi_service.web.limits import SLOT, held_by, slots_for
from hanoi_service.web.responses import OK, UNCACHED, VARY, Headers, WsgiResponse
from hanoi_service.web.sending import MOVES_SENT

CACHE_BYTES = 8 * 2**20
MAX_RESPONSE_BYTES = 128 * 1024
_ENTRY_BYTES = 2048  # Python's own objects
_MOST_SEEN = 8192
_Key: TypeAlias = tuple[str | None, ...]
_KEY = ("SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "HTTP_ACCEPT", "HTTP_ACCEPT_ENCODING")
_LASTING = "public, max-age=86400"

# A response depends on its URL and on this code alone, so replicas agree on every ETag.
_CODE = blake2b(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))),
    digest_size=12,
)


def caching_headers(
    operation: Operation[..., Any], question: Question, environ: WSGIEnvironment
) -> Headers:
    is_random = operation.name == "puzzles" and "seed" not in question.given
    is_stream = question.format != "json" and question.format not in PICTURE_FORMATS
    if is_random or is_stream or environ["REQUEST_METHOD"] == "POST":
        return UNCACHED
    digest = _CODE.copy()
    digest.update(f"{operation.name}?{environ.get('QUERY_STRING')}".encode())
    return {"Cache-Control": _LASTING, **VARY, "ETag": f'W/"{digest.hexdigest()}"'}


def is_unchanged(headers: Headers, environ: WSGIEnvironment) -> bool:
    known = environ.get("HTTP_IF_NONE_MATCH", "")
    return "ETag" in headers and headers["ETag"].removeprefix("W/") in known


class _Kept(NamedTuple):
    response: WsgiResponse
    slots: int
    moves: int
    size: int


class ResponseCache:
    """Keeps the response to a GET request that has come twice.

    The first is not kept, so that a walk through many pages pushes nothing out.
    """

    def __init__(self, app: Flask) -> None:
        self._app, self._waiting = app, app.extensions["hanoi"].waiting
        self._responses: Cache[_Key, _Kept] = Cache(CACHE_BYTES, lambda kept: kept.size)
        self._seen: set[int] = set()

    def get(self, key: _Key, environ: WSGIEnvironment) -> WsgiResponse | None:
        """With no slot for it, it is left to Flask to refuse."""
        if not (kept := self._responses.get(key)):
            return None
        if kept.slots:
            if not self._waiting.has_room(kept.slots * SLOT):
                return None
            held_by(environ).enter_context(self._waiting.held(kept.slots * SLOT))
        metrics.count("cache_hits")
        metrics.count("moves_sent", kept.moves)
        return kept.response

    def offer(self, key: _Key, response: WsgiResponse, environ: WSGIEnvironment) -> WsgiResponse:
        """The same response, whose body may have been read."""
        if not self._is_repeated(key):
            return response
        named = dict(response.headers)
        is_small = int(named.get("Content-Length", CACHE_BYTES)) <= MAX_RESPONSE_BYTES
        is_lasting = response.status == OK and named.get("Cache-Control") == _LASTING
        if not is_small or not is_lasting or self._has_hooks():
            return response
        body = b"".join(response.body)
        size, moves = len(body) + len(str((key, named))) + _ENTRY_BYTES, environ.get(MOVES_SENT, 0)
        self._responses.keep(
            key, _Kept(response._replace(body=[body]), slots_for(body), moves, size)
        )
        return response.with_body([body])

    def _is_repeated(self, key: _Key) -> bool:
        if hash(key) in self._seen:
            return True
        if len(self._seen) >= _MOST_SEEN:
            self._seen.clear()
        self._seen.add(hash(key))
        return False

    def _has_hooks(self) -> bool:
        """Whoever adds one expects it to run for every request, so then nothing is kept."""
        app = self._app
        kinds = (
            app.before_request_funcs,
            app.after_request_funcs,
            app.teardown_request_funcs,
            app.url_value_preprocessors,
        )
        signals = flask.request_started, flask.request_finished, flask.request_tearing_down
        hooks = any(kind.get(owner) for kind in kinds for owner in (None, "api"))
        return bool(hooks or app.teardown_appcontext_funcs or any(one.receivers for one in signals))


def key_of(environ: WSGIEnvironment) -> _Key | None:
    """All that the response depends on, or None unless the request is a plain GET."""
    is_get = environ["REQUEST_METHOD"] == "GET"
    if not is_get or may_have_body(environ) or "HTTP_IF_NONE_MATCH" in environ:
        return None
    return tuple(map(environ.get, _KEY))
