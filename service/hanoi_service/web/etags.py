"""Which responses an HTTP cache may keep, and how it asks whether they still hold."""

from hashlib import blake2b
from pathlib import Path
from typing import Any

from flask import Request

from hanoi_service.questions.loading import Question, parameters
from hanoi_service.questions.operation import Operation
from hanoi_service.web.responses import NO_STORE, Headers

_VARY = {"Vary": "Accept, Accept-Encoding"}
UNCACHED = NO_STORE | _VARY

# A response depends on its URL and on this code alone, so replicas agree on every ETag.
_CODE = blake2b(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))),
    digest_size=12,
)


def caching_headers(
    request: Request, operation: Operation[..., Any], question: Question
) -> Headers:
    is_random = "seed" in parameters(operation.input) and "seed" not in question.given
    is_stream = question.format not in ("json", *operation.pictures)
    if is_random or is_stream or request.method == "POST":
        return UNCACHED
    digest = _CODE.copy()
    digest.update(operation.name.encode() + b"?" + request.query_string)
    return {"Cache-Control": "public, max-age=86400", **_VARY, "ETag": f'W/"{digest.hexdigest()}"'}


def is_unchanged(request: Request, headers: Headers) -> bool:
    known = request.environ.get("HTTP_IF_NONE_MATCH", "")
    return "ETag" in headers and headers["ETag"].removeprefix("W/") in known
