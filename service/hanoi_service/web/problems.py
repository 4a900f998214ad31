"""Every error is an RFC 9457 problem document that says what to change."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from http import HTTPStatus

from flask import current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from hanoi_service.web.replies import NO_STORE, Headers, Reply

MEDIA_TYPE = "application/problem+json"


class Problem(Exception):
    def __init__(self, detail: str, *fields: str, status: int = 422) -> None:
        self.detail, self.status = detail, status
        self.errors = {field: [detail] for field in fields}
        self.headers: Headers = []

    @staticmethod
    def by_field(errors: dict[str, list[str]]) -> "Problem":
        problem = Problem(" ".join(f"{name}: {' '.join(said)}" for name, said in errors.items()))
        problem.errors = errors
        return problem

    def reply(self) -> Reply:
        document = {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": self.detail,
            "errors": self.errors,
        }
        # Unlike orjson, json escapes the lone surrogates that a request may have held.
        body = json.dumps(document, separators=(",", ":")).encode()
        return Reply(body, [("Content-Type", MEDIA_TYPE), NO_STORE, *self.headers], self.status)


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def suggestion(name: str, names: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence that leads from a mistaken name to the right one."""
    known = sorted(names)
    if nearest := get_close_matches(shorten(name), known, 1, likeness):
        return f"Did you mean {nearest[0]}?"
    return f"Use one of: {', '.join(known)}."


def reply_to(error: Exception) -> Reply:
    """Flask's handler for every exception."""
    return (error if isinstance(error, Problem) else _as_problem(error)).reply()


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, NotFound):
        paths = (rule.rule for rule in current_app.url_map.iter_rules() if not rule.arguments)
        return Problem(f"There is no such path. {suggestion(request.path, paths)}", status=404)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        problem = Problem(f"This path takes only these methods: {allowed}.", status=405)
        problem.headers.append(("Allow", allowed))
        return problem
    if isinstance(error, HTTPException):
        return Problem(error.description or error.name, status=error.code or 400)
    current_app.logger.error("Failed to answer a request", exc_info=error)
    return Problem("The service failed to answer. This is its fault, not yours.", status=500)
