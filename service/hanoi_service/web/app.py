"""The Flask application."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Request, Response, request
from flask.globals import request_ctx
from flask.sessions import NullSession, SessionInterface

from hanoi_service.settings import Settings
from hanoi_service.web import metrics, problems
from hanoi_service.web.endpoint import Endpoint
from hanoi_service.web.replies import Reply
from hanoi_service.web.site import site
from hanoi_service.web.views import ENDPOINTS
from hanoi_service.web.worker import Worker


class _NoSessions(SessionInterface):
    """Flask's default builds a new, empty session for every request."""

    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class Service(Flask):
    session_interface = _NoSessions()

    def __init__(self, settings: Settings) -> None:
        super().__init__(__name__, static_folder=None)
        self.worker = Worker(settings)
        for endpoint in ENDPOINTS:
            view = partial(self._respond, endpoint)
            self.add_url_rule(endpoint.path, endpoint.path, view, methods=endpoint.methods)
        self.register_blueprint(site)
        self.register_error_handler(Exception, problems.reply_to)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and Flask would inspect each one on every request."""
        return func

    def _respond(self, endpoint: Endpoint) -> Reply:
        return endpoint.respond(request_ctx.request, self.worker)

    def full_dispatch_request(self) -> Response:
        began = time.perf_counter()
        response = super().full_dispatch_request()
        asked = request_ctx.request
        route = asked.url_rule.rule if asked.url_rule else "none"
        metrics.record(route, asked.method, response.status_code, time.perf_counter() - began)
        return response

    def make_default_options_response(self) -> Response:
        """Any origin may send any header: nothing here is private."""
        methods = ", ".join(sorted(request.url_rule.methods or ())) if request.url_rule else ""
        fields = [
            ("Allow", methods),
            ("Access-Control-Allow-Methods", methods),
            ("Access-Control-Allow-Headers", "*, Content-Type, If-None-Match, Authorization"),
            ("Access-Control-Max-Age", "86400"),
        ]
        return Reply(b"", fields, 204)


def create_app(settings: Settings | None = None) -> Service:
    return Service(settings or Settings())
