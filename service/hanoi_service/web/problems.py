"""Every error is an RFC 9457 problem document that says what to change."""

import json

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from hanoi_service.core.solvers import Busy
from hanoi_service.errors import InputError, problem_document, suggestion
from hanoi_service.web import metrics
from hanoi_service.web.responses import NO_STORE

MEDIA_TYPE = "application/problem+json"
OWN_FAULT = "The service failed to respond. This is its fault, not yours."


class HttpError(InputError):
    """A refusal that only HTTP knows."""

    def __init__(self, detail: str, *fields: str, status: int, **headers: str) -> None:
        super().__init__(detail, *fields)
        self.status, self.headers = status, headers


def unavailable(cap: str, retry_seconds: int) -> HttpError:
    """Counts the refusal too."""
    metrics.count("refusals", 1, cap)
    detail = f"This server is at its limit for {cap}. Ask again in {retry_seconds} s."
    return HttpError(detail, status=503, **{"Retry-After": str(retry_seconds)})


def respond_to(error: Exception) -> Response:
    """Flask's handler for every exception."""
    problem = error if isinstance(error, InputError) else _as_problem(error)
    document = problem_document(problem.status, problem.detail, problem.errors)
    # Unlike msgspec, json escapes the lone surrogates that a request may have held.
    body = json.dumps(document, separators=(",", ":"))
    return Response(body, problem.status, NO_STORE | getattr(problem, "headers", {}), MEDIA_TYPE)


def _as_problem(error: Exception) -> HttpError:
    if isinstance(error, Busy):
        return unavailable("searches", error.seconds)
    if isinstance(error, ChildProcessError):
        return HttpError(f"{error} Send it again.", status=503, **{"Retry-After": "1"})
    if isinstance(error, NotFound):
        paths = (rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments)
        return HttpError(f"There is no such path. {suggestion(request.path, paths)}", status=404)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = f"This path takes only these methods: {allowed}."
        return HttpError(detail, status=405, Allow=allowed)
    if isinstance(error, HTTPException):
        detail, headers = error.description or error.name, dict(error.get_headers())
        return HttpError(detail, status=error.code or 400, **headers)
    current_app.logger.error("Failed to serve a request", exc_info=error)
    return HttpError(OWN_FAULT, status=500)
