import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import validate
from openapi_spec_validator import OpenAPIV31SpecValidator

COMMITTED = Path(__file__).parents[2] / "openapi.yaml"
DOCUMENT = yaml.safe_load(COMMITTED.read_text(encoding="utf-8"))
PICTURES = {"image/svg+xml": "svg", "image/png": "png", "image/gif": "gif"}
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
        # A picture is chosen by format alone.
        picture = {"format": PICTURES[accept]} if accept in PICTURES else {}
        options = {"query_string": query | picture, "json": body, "headers": {"Accept": accept}}
        response = client.open(path, method=method, buffered=True, **options)
        assert (response.status_code, response.mimetype) == (200, accept)
        assert 0 < len(response.data) < 2**17


def run(*command, cwd, **environment):
    environment = {"PATH": str(TOOLS), **environment}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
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


HANDING_BACK = """
import sys
from tower_of_hanoi_client import Client
from tower_of_hanoi_client.api.grading import verify
from tower_of_hanoi_client.api.positions import hint_from_body
from tower_of_hanoi_client.models import HintRequest, StacksByPeg, VerifyRequest

client = Client(sys.argv[1])
stacks = StacksByPeg.from_dict({"A": [1], "C": [2]})
hint = hint_from_body.sync(client=client, body=HintRequest(pos=stacks))
for move in (hint.best, hint.options[1], "A -> C", ["A", "C"]):
    print(verify.sync(client=client, body=VerifyRequest(pos="AC", moves=[move])).outcome)
"""


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    options = ["--path", COMMITTED, "--meta", "none", "--fail-on-warning"]
    run("openapi-python-client", "generate", *options, cwd=folder)
    return folder


@pytest.mark.slow
def test_a_generated_client_pages_through_64_disks_exactly(server, generated):
    numbers = run(sys.executable, "-c", PAGING, server.url, cwd=generated).split()
    assert numbers == [str(number) for number in range(2**64 - 215, 2**64)]


def test_a_generated_client_sends_back_the_moves_that_it_was_given(server, generated):
    assert run(sys.executable, "-c", HANDING_BACK, server.url, cwd=generated) == "optimal\n" * 4


def test_a_generated_client_has_plain_names_for_its_types(generated):
    files = [file.stem for file in generated.glob("*/models/*.py")]
    assert "hint_request" in files
    assert [name for name in files if re.search(r"_body|_type_\d", name)] == []


@pytest.mark.parametrize("pos", ["CBBAA", "[[3,2],[1],[]]", '{"A":[3,2],"B":[1]}'])
def test_a_query_may_hold_each_form_of_position(ask, pos):
    described = DOCUMENT["paths"]["/hint"]["get"]["parameters"]
    validate(pos, next(one["schema"] for one in described if one["name"] == "pos"))
    ask("/hint", query_string={"pos": pos})
