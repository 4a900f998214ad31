"""Responses that are always the same: their ETags, and a cache of them in front of Flask."""

import time
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import flask
from flask import Flask, request
from werkzeug.wsgi import ClosingIterator

from hanoi_service.catalog import HOMES
from hanoi_service.core.cache import Cache
from hanoi_service.questions.loading import Question
from hanoi_service.questions.operation import PICTURE_FORMATS, Operation
from hanoi_service.web import metrics
from hanoi_service.web.limits import sent_whole
from hanoi_service.web.responses import UNCACHED, VARY, Headers
from hanoi_service.web.sending import MOVES_SENT

CACHE_BYTES = 8 * 2**20
MAX_RESPONSE_BYTES = 128 * 1024
_ENTRY_BYTES = 2048  # Python's own objects
_MOST_SEEN = 8192
_KEY = ("SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "HTTP_ACCEPT", "HTTP_ACCEPT_ENCODING")
_LASTING = "public, max-age=86400"
_OWN_HOOKS = 2  # those of `create_app`

# A response depends on its URL and on this code alone, so replicas agree on every ETag.
_CODE = blake2b(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))),
    digest_size=12,
)


def caching_headers(operation: Operation[..., Any], question: Question) -> Headers:
    is_random = operation.name == "puzzles" and "seed" not in question.given
    is_stream = question.format != "json" and question.format not in PICTURE_FORMATS
    environ = request.environ
    if is_random or is_stream or environ["REQUEST_METHOD"] == "POST":
        return UNCACHED
    digest = _CODE.copy()
    digest.update(f"{operation.name}?{environ.get('QUERY_STRING')}".encode())
    return {"Cache-Control": _LASTING, **VARY, "ETag": f'W/"{digest.hexdigest()}"'}


def is_unchanged(headers: Headers) -> bool:
    known = request.environ.get("HTTP_IF_NONE_MATCH", "")
    return "ETag" in headers and headers["ETag"].removeprefix("W/") in known


class _Kept(NamedTuple):
    headers: list[tuple[str, str]]
    body: bytes
    moves: int
    size: int


class ResponseCache:
    """WSGI middleware that answers a GET request from memory, once it has come twice.

    The first is not kept, so that a walk through many pages pushes nothing out.
    """

    def __init__(self, app: Flask, inner: WSGIApplication) -> None:
        self._app, self._inner, self._waiting = app, inner, app.extensions["hanoi"].waiting
        self._responses: Cache[object, _Kept] = Cache(CACHE_BYTES, lambda kept: kept.size)
        self._seen: set[int] = set()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        if not _is_plain_get(environ):
            return self._inner(environ, start)
        key = tuple(map(environ.get, _KEY))
        if not (kept := self._responses.get(key)):
            is_repeated = self._is_repeated(key)
            return (
                self._keeping(key, environ, start) if is_repeated else self._inner(environ, start)
            )
        if (body := sent_whole(self._waiting, kept.body)) is None:
            return self._inner(environ, start)  # which refuses it
        start("200 OK", list(kept.headers))
        metrics.count("cache_hits")
        metrics.count("moves_sent", kept.moves)
        metrics.record(environ["PATH_INFO"], "GET", 200, time.perf_counter() - began)
        return body

    def _is_repeated(self, key: tuple[Any, ...]) -> bool:
        if hash(key) in self._seen:
            return True
        if len(self._seen) >= _MOST_SEEN:
            self._seen.clear()
        self._seen.add(hash(key))
        return False

    def _keeping(
        self, key: tuple[Any, ...], environ: WSGIEnvironment, start: StartResponse
    ) -> Iterable[bytes]:
        sent: list[tuple[str, str]] = []

        def noting(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            sent.extend(headers if status == "200 OK" else ())
            return start(status, headers, *error)

        body = self._inner(environ, noting)
        named = dict(sent)
        is_small = int(named.get("Content-Length", CACHE_BYTES)) <= MAX_RESPONSE_BYTES
        is_an_answer = named.get("Cache-Control") == _LASTING and environ["PATH_INFO"][1:] in HOMES
        if not is_small or not is_an_answer or self._has_hooks():
            return body
        whole = b"".join(body)
        size = len(whole) + len(str((key, sent))) + _ENTRY_BYTES
        self._responses.keep(key, _Kept(sent, whole, environ.get(MOVES_SENT, 0), size))
        return ClosingIterator([whole], getattr(body, "close", None))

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
        hooks = sum(len(hooks) for kind in kinds for hooks in kind.values()) - _OWN_HOOKS
        return bool(hooks or app.teardown_appcontext_funcs or any(one.receivers for one in signals))


def _is_plain_get(environ: WSGIEnvironment) -> bool:
    return (
        environ["REQUEST_METHOD"] == "GET"
        and not environ.get("CONTENT_LENGTH")
        and "HTTP_TRANSFER_ENCODING" not in environ
        and "HTTP_IF_NONE_MATCH" not in environ
    )
