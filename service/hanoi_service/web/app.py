"""The Flask application, and what happens to every request around its view."""

import time
from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from hanoi_service.settings import Settings
from hanoi_service.web import metrics, problems
from hanoi_service.web.bodies import refuse_body
from hanoi_service.web.caching import ResponseCache
from hanoi_service.web.limits import Limits, released_after
from hanoi_service.web.responses import CORS, PREFLIGHT, compress
from hanoi_service.web.routes import api
from hanoi_service.web.site import site
from hanoi_service.yielding import Abandoned

_CLIENT_LEFT = 499  # nginx's status
_ROUTE, _STATUS = "hanoi_service.route", "hanoi_service.status"  # in the environ


def create_app(settings: Settings | None = None) -> Flask:
    """The service as a WSGI application, for any server or to mount in another."""
    app = Flask("hanoi_service", static_folder=None)
    app.extensions["hanoi"] = Limits(settings or Settings())
    app.register_blueprint(api)
    app.register_blueprint(site)
    app.register_error_handler(Exception, problems.respond_to)
    app.before_request(_begin)
    app.after_request(_finish)  # Flask runs it last, so that other hooks see a plain body
    cache = ResponseCache(app, partial(_counted, app.wsgi_app))
    app.wsgi_app = cache  # type: ignore[assignment]
    return app


def _counted(
    app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse
) -> Iterable[bytes]:
    """Outside Flask, so that a request counts in the metrics however it ends."""
    began = time.perf_counter()
    try:
        return released_after(app, environ, start)
    except Abandoned:
        environ[_STATUS] = _CLIENT_LEFT
        raise
    finally:
        route, status = environ.get(_ROUTE, "none"), environ.get(_STATUS, 500)
        metrics.record(route, environ["REQUEST_METHOD"], status, time.perf_counter() - began)


def _begin() -> None:
    if route := request.url_rule:
        request.environ[_ROUTE] = route.rule
        if request.method in ("GET", "HEAD"):
            refuse_body(request)


def _finish(response: Response) -> Response:
    environ, headers = request.environ, response.headers
    method = environ["REQUEST_METHOD"]
    if response.status_code == 200:
        if method == "OPTIONS":
            response.status_code = 204
            headers.update(PREFLIGHT | {"Access-Control-Allow-Methods": headers["Allow"]})
        elif method != "POST" and environ.get("HTTP_IF_NONE_MATCH") == "*":
            response.status_code = 304
        else:
            compress(response, environ)
    for name, value in CORS.items():
        headers.setdefault(name, value)  # another hook may have narrowed it
    environ[_STATUS] = response.status_code
    return response
