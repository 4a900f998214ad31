"""The paths that take no puzzle: the player, the reference, health and metrics."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, request, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST
from werkzeug.http import parse_date

from hanoi_service.web import metrics
from hanoi_service.web.bodies import refuse_body
from hanoi_service.web.limits import hold_slots, slots_for
from hanoi_service.web.openapi import as_json_text, as_yaml
from hanoi_service.web.responses import NO_STORE
from hanoi_service.web.sending import whole
from hanoi_service.yielding import give_way

site = Blueprint("site", __name__)

_PLAYER = Path(__file__).parents[1] / "player"
_REFERENCE = Path(__file__).parent / "reference"
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_VARY = {"Vary": "Accept-Encoding"}
_PLAYER_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# Swagger UI styles its elements inline, and its icons are data URLs.
_REFERENCE_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


@site.before_request
def take_no_body() -> None:
    if request.method != "OPTIONS":
        refuse_body(request)


@site.get("/")
@site.get("/player/<path:name>")
def player(name: str | None = None) -> Response:
    return _file(_PLAYER, name or "index.html", _PLAYER_POLICY)


@site.get("/docs")
@site.get("/docs/<name>")
def reference(name: str | None = None) -> Response:
    name = name or "index.html"
    is_ours = name in (file.name for file in _REFERENCE.iterdir())
    return _file(_REFERENCE if is_ours else _SWAGGER_UI, name, _REFERENCE_POLICY)


@site.get("/openapi.yaml")
def openapi() -> Response:
    give_way()
    return whole(_document(as_yaml), _VARY, "application/yaml")


@site.get("/openapi.json")
def openapi_json() -> Response:
    give_way()
    return whole(_document(as_json_text), _VARY)


@site.get("/healthz")
def health() -> Response:
    return whole(b'{"status":"pass"}', NO_STORE)


@site.get("/metrics")
def report() -> Response:
    return Response(metrics.report(), headers=NO_STORE, content_type=CONTENT_TYPE_LATEST)


def _file(folder: Path, name: str, policy: str) -> Response:
    give_way()  # a file may be megabytes
    _drop_absurd_dates()
    response = send_from_directory(folder, name)
    # Read whole, it is compressed like any response. Its tag then stands for several encodings.
    response.direct_passthrough = False
    with response:
        if response.status_code != 304:
            response.set_data(response.get_data())
            hold_slots(slots_for(response.data))
    response.headers["ETag"] = "W/" + response.headers["ETag"]
    response.headers.update(_VARY)
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _drop_absurd_dates() -> None:
    """Werkzeug ignores a date that it cannot read, but fails on one whose numbers overflow."""
    for header in ("HTTP_IF_MODIFIED_SINCE", "HTTP_IF_RANGE"):
        try:
            parse_date(request.environ.get(header))
        except OverflowError:
            request.environ[header] = "never"


@cache
def _document(written: Callable[[], str]) -> bytes:
    return written().encode()
