"""Every error is an RFC 9457 problem document that says what to change."""

import json

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from hanoi_service.core.solvers import Busy
from hanoi_service.errors import InputError, problem_document, suggestion
from hanoi_service.web import metrics
from hanoi_service.web.responses import NO_STORE, Headers

MEDIA_TYPE = "application/problem+json"
OWN_FAULT = "The service failed to respond. This is its fault, not yours."


class HttpError(Exception):
    """A refusal that only HTTP knows. Bad input is an InputError."""

    def __init__(self, detail: str, *fields: str, status: int) -> None:
        self.detail, self.status = detail, status
        self.errors = {field: [detail] for field in fields}
        self.headers: Headers = {}

    def response(self) -> Response:
        document = problem_document(self.status, self.detail, self.errors)
        # Unlike msgspec, json escapes the lone surrogates that a request may have held.
        body = json.dumps(document, separators=(",", ":"))
        return Response(body, self.status, NO_STORE | self.headers, MEDIA_TYPE)


def unavailable(cap: str, retry_seconds: int) -> HttpError:
    """Counts the refusal too."""
    metrics.count("refusals", 1, cap)
    detail = f"This server is at its limit for {cap}. Ask again in {retry_seconds} s."
    problem = HttpError(detail, status=503)
    problem.headers["Retry-After"] = str(retry_seconds)
    return problem


def respond_to(error: Exception) -> Response:
    """Flask's handler for every exception."""
    return (error if isinstance(error, HttpError) else _as_problem(error)).response()


def _as_problem(error: Exception) -> HttpError:
    if isinstance(error, InputError):
        problem = HttpError(error.detail, status=error.status)
        problem.errors = error.errors
        return problem
    if isinstance(error, Busy):
        return unavailable("searches", error.seconds)
    if isinstance(error, ChildProcessError):
        problem = HttpError(f"{error} Send it again.", status=503)
        problem.headers["Retry-After"] = "1"
        return problem
    if isinstance(error, NotFound):
        paths = (rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments)
        return HttpError(f"There is no such path. {suggestion(request.path, paths)}", status=404)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        problem = HttpError(f"This path takes only these methods: {allowed}.", status=405)
        problem.headers["Allow"] = allowed
        return problem
    if isinstance(error, HTTPException):
        problem = HttpError(error.description or error.name, status=error.code or 400)
        problem.headers = {
            name: text for name, text in error.get_headers() if name != "Content-Type"
        }
        return problem
    current_app.logger.error("Failed to serve a request", exc_info=error)
    return HttpError(OWN_FAULT, status=500)
