"""The OpenAPI document, made from the schemas. `make openapi` writes it to openapi.yaml."""

import inspect
import json
import re
from copy import deepcopy
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
import yaml
from marshmallow import Schema

from hanoi_service import __version__
from hanoi_service.catalog import GRADINGS, HOMES, operation_named
from hanoi_service.errors import Problem
from hanoi_service.pictures.picture import MEDIA_TYPES as PICTURE_TYPES
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.operation import Operation
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.solving.moves import MoveSchema
from hanoi_service.web import problems
from hanoi_service.web.responses import MEDIA_TYPES
from hanoi_service.writing.results import NULLABLE, is_result, members_of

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
_TEXT: dict[str, Any] = {"type": "string"}
_JSON_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "number",
    msgspec.Raw: "number",
    str: "string",
    NoneType: "null",
}
_SENT_AS = {"Choice": "Settlement", "Reached": "Position"}
_ATTRIBUTE = re.compile(r"^    (\w+): (.*(?:\n        .*)*)", re.MULTILINE)  # in a docstring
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


def document() -> dict[str, Any]:
    types = _Types()
    types.schema(MoveSchema)  # first, since it describes a `Move` in full
    types.named |= {"Stream": _STREAM, "Picture": _PICTURE}
    types.named["PuzzleArguments"] = _object(_properties(PuzzleInput, "Puzzle"))
    paths: dict[str, Any] = {}
    for name in HOMES:
        methods = ["post"] if name in GRADINGS else ["get", "post"]
        paths[f"/{name}"] = {one: _operation(operation_named(name), one, types) for one in methods}
    for path, (name, summary, media_type, kind) in _PLAIN.items():
        answer = {"description": "OK.", "content": {media_type: {"schema": {"type": kind}}}}
        operation = {"operationId": name, "summary": summary, "tags": ["operating"]}
        paths[path] = {"get": {**operation, "responses": {"200": answer}}}
    content = {problems.MEDIA_TYPE: {"schema": types.schema(Problem)}}
    refusals: dict[str, Any] = {
        f"Problem{status}": {"description": meaning, "content": content}
        for status, meaning in _PROBLEMS.items()
    }
    refusals["Problem503"]["headers"] = {"Retry-After": _RETRY_AFTER}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tower of Hanoi", "version": __version__, "description": _ABOUT},
        "paths": types.with_titles_named(paths),
        "components": {"responses": refusals, "schemas": types.all()},
    }


def as_json_text() -> str:
    return json.dumps(document(), separators=(",", ":"))


def as_yaml() -> str:
    """By way of JSON, since not every OpenAPI tool follows the anchors of shared parts."""
    unshared = json.loads(as_json_text())
    return yaml.safe_dump(unshared, sort_keys=False, allow_unicode=True, width=100)


class _Types:
    """The components, after which a generated client names its types."""

    def __init__(self) -> None:
        self.named: dict[str, Any] = {}

    def all(self) -> dict[str, Any]:
        walked = {name: self.with_titles_named(one) for name, one in list(self.named.items())}
        return self.named | walked

    def schema(self, hint: Any, may_be_null: bool = True) -> dict[str, Any]:
        """The JSON Schema of a result's type: see `writing/results.py`."""
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._annotated(*inner)
        if origin in (Union, UnionType):
            forms = [self.schema(one) for one in inner if may_be_null or one is not NoneType]
            return {"anyOf": forms} if forms[1:] else forms[0]
        if origin is Literal:
            return _TEXT | {"enum": list(inner)}
        if origin in (list, tuple):
            return {"type": "array", "items": self.schema(inner[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.schema(inner[1])}
        if is_result(hint):
            return self._result(hint)
        return {} if hint is Any else {"type": _JSON_TYPES[hint]}

    def with_titles_named(self, part: Any) -> Any:
        """Each schema that has a title becomes a component."""
        if isinstance(part, list):
            return list(map(self.with_titles_named, part))
        if not isinstance(part, dict):
            return part
        part = {key: self.with_titles_named(value) for key, value in part.items()}
        if "type" not in part or not isinstance(part.get("title"), str):
            return part
        name = part.pop("title")
        here = {"description": part.pop("description")} if "description" in part else {}
        if self.named.setdefault(name, part) != part:
            raise ValueError(f"Two types are called {name}.")
        return _reference(name) | here

    def _annotated(self, hint: Any, mark: Any, *more: Any) -> dict[str, Any]:
        if isinstance(mark, str):
            return _TEXT | {"pattern": mark}
        if isinstance(mark, tuple):
            return _TEXT | {"enum": list(mark)}
        return self.schema(hint, may_be_null=NULLABLE in more)

    def _result(self, kind: type) -> dict[str, Any]:
        if (name := _name_of(kind)) not in self.named:
            self.named[name] = {}  # for a type that holds its own kind
            docs = "\n".join(
                inspect.cleandoc(base.__doc__ or "") for base in reversed(kind.__mro__)
            )
            about = {name: " ".join(text.split()) for name, text in _ATTRIBUTE.findall(docs)}
            members = members_of(kind)
            properties = {one.name: self.schema(one.hint) for one in members}
            for one in members:
                if one.attribute in about:
                    properties[one.name] = properties[one.name] | {
                        "description": about[one.attribute]
                    }
            self.named[name] = _object(
                properties, [one.name for one in members if not one.is_omitted]
            )
            self.named[name]["additionalProperties"] = False
            if (summary := (kind.__doc__ or "").partition("\n")[0]).endswith("."):
                self.named[name]["description"] = summary
        return _reference(name)


def _name_of(kind: type) -> str:
    return _SENT_AS.get(kind.__name__, kind.__name__.removesuffix("Schema"))


def _reference(name: str, section: str = "schemas") -> dict[str, Any]:
    return {"$ref": f"#/components/{section}/{name}"}


def _operation(operation: Operation[..., Any], method: str, types: _Types) -> dict[str, Any]:
    takes_file = operation.name in GRADINGS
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
    responses = {"200": _response(operation, types)}
    if method == "get":
        responses["304"] = {"description": "The `ETag` in `If-None-Match` is still good."}
    statuses = [status for status in _PROBLEMS if method == "post" or status not in (408, 413, 415)]
    refusals = {str(status): _reference(f"Problem{status}", "responses") for status in statuses}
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


def _parameters(operation: Operation[..., Any]) -> list[dict[str, Any]]:
    described = []
    for name, json_schema in _properties(operation.input, operation.name).items():
        if name == "moves":  # it belongs in the body
            continue
        parameter = {"name": name, "in": "query", "description": json_schema.pop("description")}
        # Swagger UI fills in every example, and an optional one would contradict what is typed.
        examples = json_schema.pop("examples", None)
        if parameters(operation.input)[name].required:
            parameter |= {"required": not operation.pictures, "example": examples[0]}
        if json_schema.get("type") == "array":
            parameter["explode"] = False
        # A client would not write stacks into a query as JSON text.
        forms = json_schema.get("oneOf", [json_schema])
        forms = [form for form in forms if form["type"] not in ("array", "object")] or forms
        described.append(parameter | {"schema": {"anyOf": forms} if forms[1:] else forms[0]})
    return described


def _body(operation: Operation[..., Any]) -> dict[str, Any]:
    if operation.name in ("grade", "inspect"):
        return _BATCH
    properties = _properties(operation.input, operation.name)
    example = {
        name: one.pop("examples")[0] for name, one in properties.items() if "examples" in one
    }
    if issubclass(operation.input, PuzzleInput):
        properties["puzzle"] = _reference("PuzzleArguments")
    needed = sorted(properties.keys() & {"at", "moves"})  # a picture needs no `after`
    request = {"title": _type_name(f"{operation.name}_request"), **_object(properties, needed)}
    content: dict[str, Any] = {"application/json": {"schema": request, "example": example}}
    if operation.name not in GRADINGS:
        return {"required": True, "content": content}
    content["application/octet-stream"] = {"schema": _FILE}
    content["multipart/form-data"] = {
        "schema": {"title": "AnswerUpload", **_object({"file": _FILE})}
    }
    return {"required": True, "description": _ANSWER, "content": content}


def _response(operation: Operation[..., Any], types: _Types) -> dict[str, Any]:
    content: dict[str, Any] = {
        MEDIA_TYPES[to]: {"schema": _reference("Stream")} for to in operation.formats
    }
    content[MEDIA_TYPES["json"]] = {"schema": types.schema(operation.output)}
    content |= {PICTURE_TYPES[to]: {"schema": _reference("Picture")} for to in operation.pictures}
    if not operation.row or "ndjson" not in operation.formats:
        return {"description": "The result.", "content": content}
    return {
        "description": f"JSON, or a stream. Each line of NDJSON is a `{_name_of(operation.row)}`.",
        "headers": {
            name: {"description": about, "schema": _TEXT} for name, about in _LIST_HEADERS.items()
        },
        "content": content,
    }


if __name__ == "__main__":
    print(as_yaml(), end="")
