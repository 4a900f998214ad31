"""The OpenAPI document, made from the schemas. `make openapi` writes it to openapi.yaml."""

from copy import deepcopy
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin, resolver
from marshmallow import Schema

from hanoi_service import __version__
from hanoi_service.batches.grade_schema import RefusedRowSchema, ResultSchema
from hanoi_service.catalog import GRADINGS, QUESTIONS
from hanoi_service.pictures.picture import MEDIA_TYPES as PICTURE_TYPES
from hanoi_service.questions.loading import parameters, required
from hanoi_service.questions.operation import Operation
from hanoi_service.questions.problem import ProblemSchema
from hanoi_service.questions.puzzle import DiskMoveSchema, PuzzleInput
from hanoi_service.web import problems
from hanoi_service.web.responses import MEDIA_TYPES

_ABOUT = """\
The shortest Tower of Hanoi solution from any position, as pages or streams.

Send a puzzle in the query string, or as JSON with POST. Numbers that can pass 2^53 are decimal
strings in responses; send them as strings too. Every error is an RFC 9457 problem document.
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
_RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
_ANSWER = (
    "A JSON object with the puzzle and `moves`. Or put the puzzle in the query, and send the "
    "answer itself, as the body or a form upload."
)
_PLAIN = {
    "/healthz": ("health", "Check that the service is up", "application/json", "object"),
    "/metrics": ("metrics", "Read the metrics, for Prometheus", "text/plain", "string"),
}
_CHOICES_DIFFER = ("format", "include")  # from one operation to the next
_TEXT = {"type": "string"}
# openapi-fetch unites the types of all formats, and a string among them keeps `data.moves` from
# compiling. These two conditions bind only objects, so any text meets them, but TypeScript sees a
# contradiction and leaves the type out. Streams are still typed, by `parseAs: "text"`.
_STREAM = _TEXT | {
    "description": "Text, one row a line. The conditions only say that it is never an object.",
    "allOf": [{"properties": {"json": {"const": n}}, "required": ["json"]} for n in (0, 1)],
    "examples": ["One row a line."],
}
_FILE = {"type": "string", "format": "binary"}
_PICTURE = _FILE | {
    "description": "Chosen by `format`, never by `Accept`.",
    "allOf": _STREAM["allOf"],
}
_ROWS = [
    {"id": "right", "disks": 2, "moves": "A -> B, A -> C, B -> C"},
    {"id": "wrong", "disks": 2, "moves": "A -> C, A -> C"},
]
_BATCH = {
    "required": True,
    "description": "The rows or a zip, whatever the content type; or a form with files.",
    "content": {
        "application/json": {
            "schema": {
                "type": "array",
                "items": {"title": "Row", "type": "object", "additionalProperties": True},
            },
            "example": _ROWS,
        },
        "application/octet-stream": {"schema": _FILE},
        "multipart/form-data": {
            "schema": {
                "title": "BatchUpload",
                "type": "object",
                "properties": {"file": {"type": "array", "items": _FILE}},
            }
        },
    },
}


def document() -> str:
    plugin = MarshmallowPlugin()
    info = {"description": _ABOUT}
    spec = APISpec("Tower of Hanoi", __version__, "3.1.0", [plugin], info=info)
    for status, meaning in _PROBLEMS.items():
        response: dict[str, Any] = {
            "description": meaning,
            "content": {problems.MEDIA_TYPE: {"schema": ProblemSchema}},
        }
        if status == 503:
            response["headers"] = {"Retry-After": _RETRY_AFTER}
        spec.components.response(f"Problem{status}", response)
    for result in (ResultSchema, RefusedRowSchema, DiskMoveSchema):
        spec.components.schema(resolver(result), schema=result)
    spec.components.schema("Stream", _STREAM)
    spec.components.schema("Picture", _PICTURE)
    spec.components.schema("PuzzleArguments", _object(_properties(PuzzleInput, "Puzzle")))
    for one in (*QUESTIONS, *GRADINGS):
        methods = ["post"] if one in GRADINGS else ["get", "post"]
        spec.path(f"/{one.name}", operations={name: _operation(one, name) for name in methods})
    for path, (name, summary, media_type, kind) in _PLAIN.items():
        answer = {"description": "OK.", "content": {media_type: {"schema": {"type": kind}}}}
        operation = {"operationId": name, "summary": summary, "tags": ["operating"]}
        spec.path(path, operations={"get": {**operation, "responses": {200: answer}}})
    described = _with_named_types(spec.to_dict())
    return yaml.dump(described, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        """Not every OpenAPI tool follows YAML anchors."""
        return True


def _with_named_types(described: dict[str, Any]) -> dict[str, Any]:
    """Each schema that has a title becomes a component, after which a client names its type."""
    named: dict[str, Any] = {}

    def referring(part: Any) -> Any:
        if isinstance(part, list):
            return [referring(item) for item in part]
        if not isinstance(part, dict):
            return part
        part = {key: referring(value) for key, value in part.items()}
        if "type" not in part or not isinstance(part.get("title"), str):
            return part
        name = part.pop("title")
        here = {"description": part.pop("description")} if "description" in part else {}
        if named.setdefault(name, part) != part:
            raise ValueError(f"Two types are called {name}.")
        return {"$ref": f"#/components/schemas/{name}", **here}

    described = {key: referring(part) for key, part in described.items()}
    if twice := named.keys() & described["components"]["schemas"].keys():
        raise ValueError(f"Two types are called {twice.pop()}.")
    described["components"]["schemas"] |= named
    return described


def _operation(operation: Operation[object], method: str) -> dict[str, Any]:
    takes_file = operation in GRADINGS
    described: dict[str, Any] = {
        "operationId": operation.name + "_from_body" * (method == "post" and not takes_file),
        "summary": operation.summary,
        "description": operation.description,
        "tags": [operation.topic],
    }
    if method == "get" or takes_file:
        described["parameters"] = _parameters(operation)
    if method == "post":
        described["requestBody"] = _body(operation)
    responses: dict[int, Any] = {200: _response(operation)}
    if method == "get":
        responses[304] = {"description": "The `ETag` in `If-None-Match` is still good."}
    statuses = [status for status in _PROBLEMS if method == "post" or status not in (408, 413, 415)]
    refusals = {status: f"Problem{status}" for status in statuses}
    return described | {"responses": responses | refusals}


def _properties(schema: type[Schema], owner: str) -> dict[str, dict[str, Any]]:
    """The JSON Schema of each parameter, with a title for each list of choices."""
    properties = {name: deepcopy(dict(one.metadata)) for name, one in parameters(schema).items()}
    for name, json_schema in properties.items():
        title = _type_name(f"{owner}_{name}" if name in _CHOICES_DIFFER else name)
        for form in json_schema.get("oneOf", [json_schema.get("items", json_schema)]):
            if "enum" in form:
                form.setdefault("title", title)
    return properties


def _type_name(name: str) -> str:
    return name.title().replace("_", "")


def _object(properties: dict[str, Any], needed: list[str] | None = None) -> dict[str, Any]:
    return {"type": "object", "properties": properties} | ({"required": needed} if needed else {})


def _parameters(operation: Operation[object]) -> list[dict[str, Any]]:
    described = []
    for name, json_schema in _properties(operation.input, operation.name).items():
        if name == "moves":  # it belongs in the body
            continue
        parameter = {"name": name, "in": "query", "description": json_schema.pop("description")}
        # Swagger UI fills in every example, and an optional one would contradict what is typed.
        examples = json_schema.pop("examples", None)
        if name in required(operation.input):
            parameter |= {"required": not operation.pictures, "example": examples[0]}
        if json_schema.get("type") == "array":
            parameter["explode"] = False
        # A client would not write stacks into a query as JSON text.
        forms = json_schema.get("oneOf", [json_schema])
        forms = [form for form in forms if form["type"] not in ("array", "object")] or forms
        described.append(parameter | {"schema": {"anyOf": forms} if forms[1:] else forms[0]})
    return described


def _body(operation: Operation[object]) -> dict[str, Any]:
    if operation.name in ("grade", "inspect"):
        return _BATCH
    properties = _properties(operation.input, operation.name)
    example = {
        name: one.pop("examples")[0] for name, one in properties.items() if "examples" in one
    }
    if issubclass(operation.input, PuzzleInput):
        properties["puzzle"] = {"$ref": "#/components/schemas/PuzzleArguments"}
    needed = [] if operation.pictures else required(operation.input)  # a picture needs no `after`
    needed = needed + ["moves"] * ("moves" in properties)
    request = {"title": _type_name(f"{operation.name}_request"), **_object(properties, needed)}
    content: dict[str, Any] = {"application/json": {"schema": request, "example": example}}
    if operation not in GRADINGS:
        return {"required": True, "content": content}
    content["application/octet-stream"] = {"schema": _FILE}
    content["multipart/form-data"] = {
        "schema": {"title": "AnswerUpload", **_object({"file": _FILE})}
    }
    return {"required": True, "description": _ANSWER, "content": content}


def _response(operation: Operation[object]) -> dict[str, Any]:
    content: dict[str, Any] = {MEDIA_TYPES[to]: {"schema": "Stream"} for to in operation.formats}
    content[MEDIA_TYPES["json"]] = {"schema": operation.output}
    content |= {PICTURE_TYPES[to]: {"schema": "Picture"} for to in operation.pictures}
    if not operation.row or "ndjson" not in operation.formats:
        return {"description": "The result.", "content": content}
    return {
        "description": f"JSON, or a stream. Each line of NDJSON is a `{resolver(operation.row)}`.",
        "headers": {
            name: {"description": about, "schema": _TEXT} for name, about in _LIST_HEADERS.items()
        },
        "content": content,
    }


if __name__ == "__main__":
    print(document(), end="")
