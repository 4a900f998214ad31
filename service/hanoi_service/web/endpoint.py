"""What all endpoints do around their view: validate, choose the format, cache and compress."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeAlias

import orjson
from flask import Request
from marshmallow import Schema
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from hanoi_service.web.arguments import check_required, from_query, with_body
from hanoi_service.web.ask import Ask
from hanoi_service.web.bodies import receive_json
from hanoi_service.web.replies import MEDIA_TYPES, NO_STORE, Headers, Reply, content_type
from hanoi_service.web.worker import Worker

View: TypeAlias = Callable[[Ask], dict[str, Any] | Reply]

_JSON = content_type("json")
_VARY = ("Vary", "Accept, Accept-Encoding")
_FRESH = ("Cache-Control", "public, max-age=86400")
# An answer depends on its URL and on this code alone, so replicas agree on every ETag.
_CODE = blake2b(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))),
    digest_size=12,
)


@dataclass(frozen=True)
class Endpoint:
    """The view's docstring is its description in openapi.yaml."""

    path: str
    view: View
    question: type[Schema]
    answer: type[Schema]
    forms: tuple[str, ...] = ("json",)
    takes_file: bool = False  # then the view reads the body itself, and there is no GET
    random_without: str | None = None  # an argument without which the answer may not be cached

    @property
    def methods(self) -> list[str]:
        return ["POST"] if self.takes_file else ["GET", "POST"]

    def respond(self, request: Request, worker: Worker) -> Reply:
        environ = request.environ
        has_body = request.method == "POST" or environ.get("CONTENT_LENGTH", "0") not in ("", "0")
        arguments = from_query(self.question, request.query_string.decode(errors="replace"))
        if has_body and not self.takes_file:
            arguments = with_body(self.question, arguments, receive_json(request))
        check_required(self.question, arguments)
        form = arguments.get("format") or _accepted(environ.get("HTTP_ACCEPT"), self.forms)

        caching: Headers = [NO_STORE, _VARY]
        is_random = self.random_without and self.random_without not in arguments
        if form == "json" and not has_body and not is_random:
            tag = _etag(self.path.encode() + request.query_string)
            caching = [_FRESH, _VARY, ("ETag", f"W/{tag}")]
            if tag in environ.get("HTTP_IF_NONE_MATCH", ""):
                return Reply(b"", caching, 304)

        answer = self.view(Ask(arguments, form, request, worker))
        reply = answer if isinstance(answer, Reply) else Reply(orjson.dumps(answer), [_JSON])
        reply.fields += caching
        reply.compress(environ.get("HTTP_ACCEPT_ENCODING", ""))
        return reply


def _etag(url: bytes) -> str:
    digest = _CODE.copy()
    digest.update(url)
    return f'"{digest.hexdigest()}"'


@lru_cache(maxsize=128)
def _accepted(accept: str | None, forms: tuple[str, ...]) -> str:
    by_type = {MEDIA_TYPES[form]: form for form in forms}
    wanted = parse_accept_header(accept, MIMEAccept)
    # A parameter such as charset=utf-8 would keep a type from matching.
    bare = MIMEAccept([(value.partition(";")[0], quality) for value, quality in wanted])
    return by_type[bare.best_match(by_type, default=MEDIA_TYPES["json"])]
