import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

COMMITTED = Path(__file__).parents[2] / "openapi.yaml"
DOCUMENT = yaml.safe_load(COMMITTED.read_text(encoding="utf-8"))
TOOLS = Path(sys.executable).parent
OPERATIONS = [(path, method) for path, item in DOCUMENT["paths"].items() for method in item]


def test_the_committed_document_is_current(client):
    assert client.get("/openapi.yaml").data == COMMITTED.read_bytes(), "run make openapi"


def test_it_is_valid():
    assert list(OpenAPIV31SpecValidator(DOCUMENT).iter_errors()) == []


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_its_examples_work_and_are_short_in_every_format(client, path, method):
    operation = DOCUMENT["paths"][path][method]
    query = {
        one["name"]: one["example"] for one in operation.get("parameters", []) if "example" in one
    }
    if method == "get" and path not in ("/healthz", "/metrics"):
        query.setdefault("disks", 3)  # the one thing left for the reader to type
    bodies = operation.get("requestBody", {}).get("content", {})
    body = bodies.get("application/json", {}).get("example")
    for accept in operation["responses"]["200"]["content"]:
        options = {"query_string": query, "json": body, "headers": {"Accept": accept}}
        response = client.open(path, method=method, buffered=True, **options)
        assert (response.status_code, response.mimetype) == (200, accept)
        assert 0 < len(response.data) < 2**17


def run(*command, cwd, **environment):
    environment = {"PATH": str(TOOLS), **environment}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_schemathesis_finds_no_fault_and_no_mismatch(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_headers_conformance,response_schema_conformance,unsupported_method"
    options = ["--checks", checks, "--seed", "1", "--max-examples", "30", "--no-color"]
    hooks = str(Path(__file__).with_name("schemathesis_hooks.py"))
    url = f"{server.url}/openapi.yaml"
    report = run("schemathesis", "run", url, *options, cwd=tmp_path, SCHEMATHESIS_HOOKS=hooks)
    assert f"Tested: {len(OPERATIONS)}" in report


PAGING = """
import sys
from tower_of_hanoi_client import Client
from tower_of_hanoi_client.api.solving import moves

client = Client(sys.argv[1])
pages = int(moves.sync(client=client, disks=64).pages)
for page in range(pages - 2, pages + 1):
    for move in moves.sync(client=client, disks=64, page=str(page)).moves:
        print(move.move)
"""


def test_a_generated_client_pages_through_64_disks_exactly(server, tmp_path):
    run(
        "openapi-python-client",
        "generate",
        "--path",
        COMMITTED,
        "--meta",
        "none",
        "--fail-on-warning",
        cwd=tmp_path,
    )
    numbers = run(sys.executable, "-c", PAGING, server.url, cwd=tmp_path).split()
    assert numbers == [str(number) for number in range(2**64 - 215, 2**64)]
