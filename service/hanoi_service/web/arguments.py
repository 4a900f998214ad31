"""An operation's arguments, from a request's query, JSON body and Accept header."""

from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from flask import request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from hanoi_service.questions.loading import Arguments, gathered, pairs_in
from hanoi_service.questions.operation import Operation
from hanoi_service.web.bodies import receive_json, refuse_body
from hanoi_service.web.responses import MEDIA_TYPES


def question_for(operation: Operation[..., Any], environ: WSGIEnvironment) -> Any:
    """The question that the query and a JSON body ask."""
    pairs = query_pairs(environ)
    if environ["REQUEST_METHOD"] == "POST":
        pairs += pairs_in(receive_json())
    elif may_have_body(environ):
        refuse_body(request)
    return operation.load(with_format(operation, gathered(pairs), environ))


def may_have_body(environ: WSGIEnvironment) -> bool:
    return bool(environ.get("CONTENT_LENGTH")) or "HTTP_TRANSFER_ENCODING" in environ


def query_pairs(environ: WSGIEnvironment) -> list[tuple[str, Any]]:
    query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
    return parse_qsl(query, keep_blank_values=True)


def with_format(
    operation: Operation[..., Any], arguments: Arguments, environ: WSGIEnvironment
) -> Arguments:
    if "format" not in arguments and len(formats := operation.formats) > 1:
        arguments["format"] = _accepted(environ.get("HTTP_ACCEPT"), formats)
    return arguments


@lru_cache(maxsize=128)
def _accepted(accept: str | None, formats: tuple[str, ...]) -> str:
    by_type = {MEDIA_TYPES[format]: format for format in formats}
    wanted = parse_accept_header(accept, MIMEAccept)
    # A parameter such as charset=utf-8 would keep a type from matching.
    bare = MIMEAccept([(value.partition(";")[0], quality) for value, quality in wanted])
    return by_type[bare.best_match(by_type, default=MEDIA_TYPES["json"])]
