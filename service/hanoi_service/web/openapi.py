"""The OpenAPI document, made from the schemas. `make openapi` writes it to openapi.yaml."""

import inspect
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from hanoi_service import __version__
from hanoi_service.web import answers, problems
from hanoi_service.web.endpoint import Endpoint
from hanoi_service.web.questions import PuzzleQuestion
from hanoi_service.web.replies import MEDIA_TYPES
from hanoi_service.web.views import ENDPOINTS

_ABOUT = """\
The shortest Tower of Hanoi solution from any position, as pages or streams.

Send a puzzle in the query string, or as JSON with POST. Numbers that can pass 2^53 are decimal
strings in answers; send them as strings too. Every error is an RFC 9457 problem document.
"""
_PROBLEMS = {
    400: "The request cannot be read.",
    408: "The body arrived too slowly.",
    413: "The body is too large.",
    414: "The URL is too long.",
    415: "The body is compressed.",
    422: "A value is wrong, unknown, or in conflict with another.",
    503: "The server is full. Ask again after `Retry-After` seconds.",
}
_LIST_HEADERS = {
    "Link": "On a page: the links, or only `next` where all would pass 3 KB.",
    "X-Total-Count": "On a stream: how many rows it holds, unless it is cut.",
}
_ROWS = {"/moves": "Move", "/calls": "Call", "/trace": "Step"}
_PLAIN = {
    "/healthz": ("health", "Check that the service is up", "application/json", "object"),
    "/metrics": ("metrics", "Read the metrics, for Prometheus", "text/plain", "string"),
}
_TEXT = {"type": "string"}


def document() -> str:
    plugin = MarshmallowPlugin()
    info = {"description": _ABOUT}
    spec = APISpec("Tower of Hanoi", __version__, "3.1.0", [plugin], info=info)
    for status, meaning in _PROBLEMS.items():
        response = {
            "description": meaning,
            "content": {problems.MEDIA_TYPE: {"schema": answers.Problem}},
        }
        spec.components.response(f"Problem{status}", response)
    spec.components.schema("PuzzleArguments", _object(_properties(PuzzleQuestion)))
    for endpoint in ENDPOINTS:
        operations = {method.lower(): _operation(endpoint, method) for method in endpoint.methods}
        spec.path(endpoint.path, operations=operations)
    for path, (name, summary, media_type, kind) in _PLAIN.items():
        answer = {"description": "OK.", "content": {media_type: {"schema": {"type": kind}}}}
        operation = {"operationId": name, "summary": summary, "tags": ["operating"]}
        spec.path(path, operations={"get": {**operation, "responses": {200: answer}}})
    return yaml.dump(spec.to_dict(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        """Not every OpenAPI tool follows YAML anchors."""
        return True


def _operation(endpoint: Endpoint, method: str) -> dict[str, Any]:
    view = endpoint.view
    summary, _, description = inspect.cleandoc(view.__doc__ or "").partition("\n\n")
    operation: dict[str, Any] = {
        "operationId": view.__name__ + "_from_body" * (method != endpoint.methods[0]),
        "summary": summary,
        "description": description.replace("\n", " "),
        "tags": [view.__module__.rpartition(".")[2]],
    }
    if method == "GET" or endpoint.takes_file:
        operation["parameters"] = _parameters(endpoint.question)
    if method == "POST":
        operation["requestBody"] = _body(endpoint)
    responses: dict[int, Any] = {200: _answer(endpoint)}
    if method == "GET":
        responses[304] = {"description": "The `ETag` in `If-None-Match` is still good."}
    statuses = [status for status in _PROBLEMS if method == "POST" or status not in (408, 413, 415)]
    return operation | {
        "responses": responses | {status: f"Problem{status}" for status in statuses}
    }


def _properties(question: type[Schema]) -> dict[str, dict[str, Any]]:
    return {
        field.data_key or name: dict(field.metadata) for name, field in question().fields.items()
    }


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties}


def _parameters(question: type[Schema]) -> list[dict[str, Any]]:
    required = {name for name, field in question().fields.items() if field.required}
    parameters = []
    for name, schema in _properties(question).items():
        if name in ("moves", "order"):  # these mean something only in a body
            continue
        parameter = {"name": name, "in": "query", "description": schema.pop("description")}
        if name in required:
            parameter["required"] = True
        if "examples" in schema:
            parameter["example"] = schema.pop("examples")[0]
        if schema.get("type") == "array":
            parameter["explode"] = False
        # Of the forms of a position, a query can hold only the first.
        parameters.append(parameter | {"schema": schema.get("oneOf", [schema])[0]})
    return parameters


def _body(endpoint: Endpoint) -> dict[str, Any]:
    properties = _properties(endpoint.question)
    example = {
        name: one.pop("examples")[0] for name, one in properties.items() if "examples" in one
    }
    if issubclass(endpoint.question, PuzzleQuestion):
        properties["puzzle"] = {"$ref": "#/components/schemas/PuzzleArguments"}
    content: dict[str, Any] = {
        "application/json": {"schema": _object(properties), "example": example}
    }
    if endpoint.takes_file:
        file = {"type": "string", "format": "binary"}
        content["application/octet-stream"] = {"schema": file}
        content["multipart/form-data"] = {"schema": _object({"file": file})}
    return {"required": True, "content": content}


def _answer(endpoint: Endpoint) -> dict[str, Any]:
    content: dict[str, Any] = {MEDIA_TYPES[form]: {"schema": _TEXT} for form in endpoint.forms}
    content[MEDIA_TYPES["json"]] = {"schema": endpoint.answer}
    if endpoint.path not in _ROWS:
        return {"description": "The answer.", "content": content}
    return {
        "description": f"A page, or a stream. Each line of NDJSON is a `{_ROWS[endpoint.path]}`.",
        "headers": {
            name: {"description": about, "schema": _TEXT} for name, about in _LIST_HEADERS.items()
        },
        "content": content,
    }


if __name__ == "__main__":
    print(document(), end="")
