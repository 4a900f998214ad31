"""An operation's arguments, from a request's query, JSON body and Accept header."""

from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from flask import request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from hanoi_service.questions.loading import Arguments, gathered, pairs_in
from hanoi_service.questions.operation import Operation
from hanoi_service.web.bodies import receive_json
from hanoi_service.web.responses import MEDIA_TYPES


def question_for(operation: Operation[..., Any]) -> Any:
    """The question that the query and a JSON body ask."""
    body = pairs_in(receive_json(request)) if request.method == "POST" else ()
    return operation.load(with_format(operation, gathered(query_pairs(), body)))


def query_pairs() -> list[tuple[str, str]]:
    return parse_qsl(request.query_string.decode(errors="replace"), keep_blank_values=True)


def with_format(operation: Operation[..., Any], arguments: Arguments) -> Arguments:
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
