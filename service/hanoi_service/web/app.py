"""The Flask application."""

import time

from flask import Flask, Response, request

from hanoi_service.settings import Settings
from hanoi_service.web import metrics, problems
from hanoi_service.web.responses import CORS, compress
from hanoi_service.web.site import site
from hanoi_service.web.views import api
from hanoi_service.web.worker import Worker


class Service(Flask):
    def __init__(self, settings: Settings) -> None:
        super().__init__(__name__, static_folder=None)
        self.worker = Worker(settings)
        self.register_blueprint(api(self.worker))
        self.register_blueprint(site)
        self.register_error_handler(Exception, problems.respond_to)

    def full_dispatch_request(self) -> Response:
        """Wraps the view and every hook, so that hooks see a plain body and count in the time."""
        began = time.perf_counter()
        response = super().full_dispatch_request()
        response.headers.extend(CORS)
        compress(response)
        rule = request.url_rule
        seconds = time.perf_counter() - began
        metrics.record(rule.rule if rule else "none", request.method, response.status_code, seconds)
        return response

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


def create_app(settings: Settings | None = None) -> Service:
    return Service(settings or Settings())
