"""The paths that take no puzzle: the player, the reference, health and metrics."""

from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from hanoi_service.web import metrics
from hanoi_service.web.openapi import document
from hanoi_service.web.responses import NO_STORE, json_response

site = Blueprint("site", __name__)

_PLAYER = Path(__file__).parent / "player"
_REFERENCE = Path(__file__).parent / "reference"
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_PLAYER_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# Swagger UI styles its elements inline, and its icons are data URLs.
_REFERENCE_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


@site.get("/")
@site.get("/player/<path:name>")
def player(name: str | None = None) -> Response:
    return _file(_PLAYER, name or "index.html", _PLAYER_POLICY)


@site.get("/docs")
@site.get("/docs/<name>")
def reference(name: str | None = None) -> Response:
    folder = _REFERENCE if name in (None, "start.js") else _SWAGGER_UI
    return _file(folder, name or "index.html", _REFERENCE_POLICY)


@site.get("/openapi.yaml")
def openapi() -> Response:
    return Response(_document(), headers={"Vary": "Accept-Encoding"}, mimetype="application/yaml")


@site.get("/healthz")
def health() -> Response:
    return json_response({"status": "pass"}, NO_STORE)


@site.get("/metrics")
def report() -> Response:
    return Response(metrics.report(), headers=NO_STORE, content_type=CONTENT_TYPE_LATEST)


def _file(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


@cache
def _document() -> bytes:
    return document().encode()
