"""An operation's arguments, from a request's query, JSON body and Accept header."""

from functools import lru_cache
from urllib.parse import parse_qsl

import flask
from flask import Request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from hanoi_service.questions.loading import Arguments, load, load_object, merge
from hanoi_service.questions.operation import Operation
from hanoi_service.web.bodies import receive_json
from hanoi_service.web.responses import MEDIA_TYPES


def this_request() -> Request:
    """The object behind Flask's proxy, which costs a microsecond at each use."""
    return flask.request._get_current_object()  # type: ignore[attr-defined, no-any-return]


def from_request(request: Request, operation: Operation[object]) -> Arguments:
    arguments = _query(request, operation)
    if request.method == "POST":
        in_body = load_object(operation.input, receive_json(request))
        arguments = merge(operation.input, arguments, in_body)
    return _with_format(request, operation, arguments)


def from_query(request: Request, operation: Operation[object]) -> Arguments:
    """For an operation whose body is a file."""
    return _with_format(request, operation, _query(request, operation))


def _query(request: Request, operation: Operation[object]) -> Arguments:
    query = request.query_string.decode(errors="replace")
    return load(operation.input, parse_qsl(query, keep_blank_values=True)) if query else {}


def _with_format(request: Request, operation: Operation[object], arguments: Arguments) -> Arguments:
    if "format" not in arguments and len(formats := operation.formats) > 1:
        arguments["format"] = _accepted(request.environ.get("HTTP_ACCEPT"), formats)
    return arguments


@lru_cache(maxsize=128)
def _accepted(accept: str | None, formats: tuple[str, ...]) -> str:
    by_type = {MEDIA_TYPES[format]: format for format in formats}
    wanted = parse_accept_header(accept, MIMEAccept)
    # A parameter such as charset=utf-8 would keep a type from matching.
    bare = MIMEAccept([(value.partition(";")[0], quality) for value, quality in wanted])
    return by_type[bare.best_match(by_type, default=MEDIA_TYPES["json"])]
