"""The Flask application: what happens to every request, around its view."""

import time
from collections.abc import Iterable
from functools import cached_property
from wsgiref.types import StartResponse, WSGIEnvironment

import flask
from flask import Flask, Request, Response, request

from hanoi_service.settings import Settings
from hanoi_service.web import cleanup, metrics, problems
from hanoi_service.web.arguments import this_request
from hanoi_service.web.bodies import announced_length, refuse_body
from hanoi_service.web.limits import Limits
from hanoi_service.web.response_cache import ResponseCache, key_of
from hanoi_service.web.responses import CORS, compress
from hanoi_service.web.routes import api
from hanoi_service.web.sending import MOVES_SENT
from hanoi_service.web.site import site
from hanoi_service.yielding import Abandoned, give_way, install_reserve

_CLIENT_LEFT = 499  # nginx's status
_SHORT_INPUT = 256  # bytes of query and body


class Service(Flask):
    def __init__(self, settings: Settings) -> None:
        super().__init__(__name__, static_folder=None)
        self.limits = Limits(settings)
        self._cache = ResponseCache()
        self.register_blueprint(api(self.limits))
        self.register_blueprint(site)
        self.register_error_handler(Exception, problems.respond_to)
        install_reserve(_reserve)

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Middleware wraps this, so it sees the responses from the cache too."""
        began = time.perf_counter()
        if (key := key_of(environ)) and (cached := self._cache.get(key)):
            body = cleanup.sent_whole(self.limits.memory, cached.body)
            if body is not None:
                start_response("200 OK", list(cached.headers))
                metrics.count("cache_hits")
                metrics.count("moves_sent", cached.moves)
                metrics.record(cached.route, "GET", 200, time.perf_counter() - began)
                return body
        return cleanup.released_after(super().wsgi_app, environ, start_response)

    def full_dispatch_request(self) -> Response:
        """Wraps the view and every hook, so that hooks see a plain body and count in the time."""
        began, asked, status = time.perf_counter(), this_request(), 500
        route = asked.url_rule.rule if asked.url_rule else "none"
        try:
            response = super().full_dispatch_request()
            compress(response, asked.environ)
            status = response.status_code
            if status == 200 and asked.blueprint == "api":
                self._offer_to_cache(asked, route, response)
            return response
        except Abandoned:
            status = _CLIENT_LEFT
            raise
        finally:
            metrics.record(route, asked.method, status, time.perf_counter() - began)

    def dispatch_request(self) -> Response:
        asked = this_request()
        is_get = asked.method in ("GET", "HEAD")
        if is_get and not asked.routing_exception:
            refuse_body(asked)
        if not _is_plain(asked):
            give_way()  # so that in a crowd it queues, or is refused, before any of its work
        response = self.make_response(super().dispatch_request())
        has_any_version = is_get and asked.environ.get("HTTP_IF_NONE_MATCH") == "*"
        if has_any_version and response.status_code == 200:
            response.status_code = 304
        elif asked.method != "HEAD":
            try:
                cleanup.hold_response(self.limits.memory, response, asked.environ)
            except problems.HttpError:
                response.close()
                raise
        return response

    def process_response(self, response: Response) -> Response:
        """Before the hooks, so that one of them can narrow it."""
        for name, value in CORS.items():
            response.headers.add(name, value)
        return super().process_response(response)

    def make_default_options_response(self) -> Response:
        """Any origin may send any header: nothing here is private."""
        methods = ", ".join(sorted(request.url_rule.methods or ())) if request.url_rule else ""
        headers = {
            "Allow": methods,
            "Access-Control-Allow-Methods": methods,
            "Access-Control-Allow-Headers": "*, Content-Type, If-None-Match, Authorization",
            "Access-Control-Max-Age": "86400",
        }
        return Response(status=204, headers=headers)

    def _offer_to_cache(self, asked: Request, route: str, response: Response) -> None:
        """A response has an ETag only if it is always the same."""
        key = key_of(asked.environ)
        if not key or not self._cache.is_repeated(key) or self._has_hooks:
            return
        if response.is_sequence and "ETag" in response.headers:
            moves = asked.environ.get(MOVES_SENT, 0)
            self._cache.keep(key, route, list(response.headers), response.data, moves)

    @cached_property
    def _has_hooks(self) -> bool:
        """Whoever adds one expects it to run for every request, so then nothing is cached."""
        by_blueprint = (
            self.before_request_funcs,
            self.after_request_funcs,
            self.teardown_request_funcs,
            self.url_value_preprocessors,
        )
        signals = flask.request_started, flask.request_finished, flask.request_tearing_down
        return bool(
            any(any(hooks.values()) for hooks in by_blueprint)
            or self.teardown_appcontext_funcs
            or any(signal.receivers for signal in signals)
        )


def _is_plain(asked: Request) -> bool:
    """Whether it looks quick, before it is parsed. If it is not, its work gives way later."""
    query = asked.query_string
    asks_for_more = b"format=" in query or b"include=" in query
    return not asks_for_more and len(query) + announced_length(asked) <= _SHORT_INPUT


def _reserve(nbytes: int) -> None:
    """The library may be in use elsewhere in this process, and then nothing is counted."""
    if flask.has_request_context() and isinstance(app := flask.current_app, Service):
        cleanup.hold(app.limits.memory.held(nbytes))


def create_app(settings: Settings | None = None) -> Service:
    return Service(settings or Settings())
