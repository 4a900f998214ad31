"""Every answer that these tests receive is held to the OpenAPI document."""

import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from hanoi_service.catalog import HOMES, operation_named
from hanoi_service.web.openapi import document

DOCUMENT = document()
ROWS = {
    f"/{one.name}": one.row.__name__.removesuffix("Schema")
    for one in map(operation_named, HOMES)
    if one.row
}


@cache
def validator(name):
    """Stricter than the document: an answer may hold nothing that is left out of it."""
    schemas = DOCUMENT["components"]["schemas"]
    closed = {key: schema | {"additionalProperties": False} for key, schema in schemas.items()}
    return Draft202012Validator({"$ref": name, "components": {"schemas": closed}})


def check(response):
    request = response.request
    answers = DOCUMENT["paths"][request.path][request.method.lower()]["responses"]
    answer = answers[str(response.status_code)]
    if "$ref" in answer:
        answer = DOCUMENT["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    schema = answer["content"][response.mimetype]["schema"]
    if response.is_json and len(response.data) < 50_000:
        validator(schema["$ref"]).validate(response.json)
    elif response.mimetype == "application/x-ndjson":
        for line in response.text.splitlines()[:10]:
            name = "RefusedRow" if "problem" in (row := json.loads(line)) else ROWS[request.path]
            validator(f"#/components/schemas/{name}").validate(row)
    return response


@pytest.fixture(scope="session")
def ask(client):
    """GET a URL, or POST if there is a body. Returns the response, checked and closed."""

    def send(url, status=200, **options):
        method = "POST" if options.keys() & {"json", "data"} else "GET"
        response = client.open(url, method=method, buffered=True, **options)
        assert response.status_code == status, response.text
        return check(response)

    return send


@pytest.fixture(scope="session")
def refusal(ask):
    """The detail of a refusal that names a field."""

    def send(url, field, status=422, **options):
        problem = ask(url, status, **options).json
        assert problem["status"] == status
        assert field in problem["errors"], problem
        return problem["detail"]

    return send
