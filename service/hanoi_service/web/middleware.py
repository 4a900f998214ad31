"""What happens to every request outside Flask: the cache, CORS, compression and the metrics.

So Flask's hooks see a plain body, and a request counts however it ends.
"""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug.wsgi import ClosingIterator

from hanoi_service.catalog import HOMES
from hanoi_service.web import metrics
from hanoi_service.web.caching import ResponseCache, key_of
from hanoi_service.web.limits import HELD, held_by
from hanoi_service.web.responses import CORS, OK, PREFLIGHT, WsgiResponse, compressed
from hanoi_service.yielding import Abandoned

_CLIENT_LEFT = 499  # nginx's status


class Middleware:
    def __init__(self, app: Flask) -> None:
        self._flask, self._cache = app.wsgi_app, ResponseCache(app)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, status, path = time.perf_counter(), 500, environ.get("PATH_INFO", "")
        method = environ["REQUEST_METHOD"] = environ["REQUEST_METHOD"].upper()  # as Flask does
        route = path if path[1:] in HOMES else None
        key = route and key_of(environ)
        try:
            if not (response := key and self._cache.get(key, environ)):
                route, response = self._from_flask(environ, route)
                response = _finished(response, environ)
                if key:
                    response = self._cache.offer(key, response, environ)
            status = int(response.status[:3])
            start_response(response.status, list(response.headers))
        except BaseException as error:
            status = _CLIENT_LEFT if isinstance(error, Abandoned) else 500
            held_by(environ).close()
            raise
        finally:
            seconds = time.perf_counter() - began
            metrics.record(route or "none", method, status, seconds)
        return (
            ClosingIterator(response.body, environ[HELD].close)
            if HELD in environ
            else response.body
        )

    def _from_flask(self, environ: WSGIEnvironment, route: str | None) -> tuple[str, WsgiResponse]:
        """The route and the response. Flask starts a response before it returns the body."""
        head: list[Any] = []

        def note(*started: Any) -> Any:
            head.extend((route or request.url_rule, *started))

        body = self._flask(environ, note)
        return str(head[0] or "none"), WsgiResponse(head[1], head[2], body)


def _finished(response: WsgiResponse, environ: WSGIEnvironment) -> WsgiResponse:
    named, method = dict(response.headers), environ["REQUEST_METHOD"]
    # A hook may have narrowed CORS.
    response.headers.extend([header for header in CORS.items() if header[0] not in named])
    if response.status != OK:
        return response
    if method == "OPTIONS":
        allowed = {"Access-Control-Allow-Methods": named.get("Allow", "")} | PREFLIGHT
        return response.without_body("204 NO CONTENT", *allowed.items())
    if method != "POST" and environ.get("HTTP_IF_NONE_MATCH") == "*":
        return response.without_body("304 NOT MODIFIED")
    return compressed(response, environ) if method != "HEAD" else response
