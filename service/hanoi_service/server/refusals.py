"""Refusing what never reaches Flask. Only a worker may import this, as it loads the application."""

from typing import Any

from gunicorn import util

from hanoi_service.errors import shorten
from hanoi_service.web import metrics
from hanoi_service.web.problems import HttpError
from hanoi_service.web.responses import CORS

_CURES = {
    414: "A URL is at most 8,190 bytes. Send the puzzle as JSON, with POST.",
    431: "Send at most 100 headers, each of at most 8,190 bytes.",
}


def write_error(sock: Any, status: int, reason: str, message: str) -> None:
    """Gunicorn's function of this name, with a problem document for its HTML."""
    if status == 501:  # an unknown Transfer-Encoding is the client's mistake
        status = 400
    detail = _CURES.get(status) or (
        f"This is not valid HTTP: {shorten(message, 80)}. In a URL, write a space as %20."
    )
    _write(sock, HttpError(detail if status < 500 else reason, status=status))


def write_if_problem(sock: Any, error: Exception) -> bool:
    """For a head that there is no memory for."""
    if isinstance(error, HttpError):
        _write(sock, error)
    return isinstance(error, HttpError)


def _write(sock: Any, problem: HttpError) -> None:
    response = problem.response()
    fields = [*response.headers, *CORS.items(), ("Connection", "close")]
    head = "".join(f"{name}: {value}\r\n" for name, value in fields)
    metrics.record("none", "other", problem.status, 0)
    util.write_nonblock(sock, f"HTTP/1.1 {response.status}\r\n{head}\r\n".encode() + response.data)
