"""Refusing what never reaches Flask. Only a worker may import this, as it loads the application."""

from typing import Any

from hanoi_service.errors import shorten
from hanoi_service.web import metrics
from hanoi_service.web.problems import OWN_FAULT, HttpError, respond_to
from hanoi_service.web.responses import CORS

_CURES = {
    414: "A URL is at most 8,190 bytes. Send the puzzle as JSON, with POST.",
    431: "Send at most 100 headers, each of at most 8,190 bytes, and 32 KiB with the URL.",
    500: OWN_FAULT,
}
_URL_CURE = " In a URL, percent-encode a space (%20) and anything that is not ASCII (é is %C3%A9)."


def write_error(sock: Any, status: int, reason: str, message: str) -> None:
    """Gunicorn's function of this name, with a problem document for its HTML."""
    fault = shorten(message.encode("latin-1", "replace").decode(errors="replace"), 80)
    cure = _URL_CURE if message.startswith(("Invalid Request Line", "Invalid HTTP Version")) else ""
    detail = _CURES.get(status, f"This is not valid HTTP: {fault}.{cure}")
    # 501 is for an unknown Transfer-Encoding, which is the client's mistake.
    write(sock, HttpError(detail, status=400 if status == 501 else status))


def write(sock: Any, problem: HttpError) -> None:
    response = respond_to(problem)
    fields = [*response.headers, *CORS.items(), ("Connection", "close")]
    head = "".join(f"{name}: {value}\r\n" for name, value in fields)
    metrics.record("none", "other", problem.status, 0)
    sock.settimeout(0)
    sock.sendall(f"HTTP/1.1 {response.status}\r\n{head}\r\n".encode() + response.data)
