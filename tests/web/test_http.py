"""What all endpoints share: errors, caching, compression, CORS and caps."""

import gzip
import io
import zlib

import pytest
import zstandard

from hanoi_service.operations import solving
from hanoi_service.settings import Settings
from hanoi_service.web.app import create_app

ENDLESS = "/moves?disks=64&format=ndjson"


def test_unknown_paths_and_methods(client):
    missing, wrong = client.get("/move"), client.get("/verify")
    assert missing.mimetype == wrong.mimetype == "application/problem+json"
    assert (missing.status_code, wrong.status_code) == (404, 405)
    assert "Did you mean /moves?" in missing.json["detail"]
    assert wrong.headers["Allow"] == "OPTIONS, POST"


@pytest.mark.parametrize(
    "path", ["/player/../app.py", "/player/%00", "/docs/..", "/player/" + "x" * 300]
)
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_fault_is_a_problem_document_that_leaks_nothing(client, monkeypatch):
    monkeypatch.setattr(solving, "duration", lambda *_: {}["secret"])
    response = client.get("/count?disks=3")
    assert (response.status_code, response.json["status"]) == (500, 500)
    assert "secret" not in response.text


def test_flasks_own_hooks_work():
    app = create_app()

    @app.after_request
    def stamp(response):
        response.headers["X-Mine"] = response.mimetype
        return response

    for path in (
        "/count?disks=3",
        "/moves?disks=3",
        ENDLESS,
        "/count",
        "/nowhere",
        "/healthz",
        "/",
    ):
        with app.test_client().get(path) as response:
            assert response.status_code < 500 and response.headers["X-Mine"] == response.mimetype


def test_answers_to_get_can_be_cached(client):
    first, other = client.get("/moves?disks=3"), client.get("/moves?disks=4")
    assert first.headers["ETag"] != other.headers["ETag"]
    assert "max-age" in first.headers["Cache-Control"]
    known = {"If-None-Match": f'"x", {first.headers["ETag"]}'}
    again = client.get("/moves?disks=3", headers=known)
    assert (again.status_code, again.data) == (304, b"")
    assert all(
        again.headers[name] == first.headers[name] for name in ("ETag", "Vary", "Cache-Control")
    )
    assert client.get("/moves?disks=4", headers=known).status_code == 200
    assert client.get("/moves?disks=3", headers=known | {"Accept": "text/csv"}).status_code == 200


def test_cors_is_open(client):
    for response in (client.get("/count?disks=3"), client.get("/count"), client.get("/nowhere")):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "X-Total-Count" in response.headers["Access-Control-Expose-Headers"]
    preflight = client.options("/verify", headers={"Access-Control-Request-Method": "POST"})
    assert preflight.status_code == 204
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in preflight.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("url", ["/moves?disks=10&per_page=1000", "/moves?disks=15&format=csv"])
@pytest.mark.parametrize(
    ("accept", "coding"), [("gzip, br", "gzip"), ("gzip, zstd", "zstd"), ("zstd;q=0, gzip", "gzip")]
)
def test_large_answers_are_compressed(client, url, accept, coding):
    plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": accept})
    assert ("Content-Encoding" in plain.headers, packed.headers["Content-Encoding"]) == (
        False,
        coding,
    )
    unpack = gzip.decompress if coding == "gzip" else zstandard.decompress
    assert unpack(packed.data, *[2**24] * (coding == "zstd")) == plain.data
    assert len(packed.data) < len(plain.data) / 3


@pytest.mark.parametrize("coding", ["gzip", "zstd"])
def test_the_first_compressed_chunk_can_be_read(client, coding):
    reader = (
        zlib.decompressobj(31) if coding == "gzip" else zstandard.ZstdDecompressor().decompressobj()
    )
    with client.get(ENDLESS, headers={"Accept-Encoding": coding}) as stream:
        lines = reader.decompress(next(stream.response))
    assert lines.startswith(b'{"move":"1",') and lines.endswith(b"}\n")


def test_past_the_stream_cap_only_long_streams_are_refused():
    client = create_app(Settings(max_streams=1)).test_client()
    with client.get(ENDLESS):
        refused = client.get(ENDLESS)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
        assert client.head(ENDLESS).headers["X-Total-Count"] == str(2**64 - 1)
        assert len(client.get("/moves?disks=15&format=csv").text.splitlines()) == 2**15
    with client.get(ENDLESS) as stream:
        assert stream.status_code == 200


def test_past_the_other_caps_cheap_requests_pass():
    client = create_app(Settings(max_uploads=0, max_searches=0)).test_client()
    assert client.post("/verify?disks=3", data=" " * (2**20 + 1)).status_code == 503
    assert client.post("/verify?disks=3", data="AC").status_code == 200
    assert client.get("/count?pegs=4&pos=BAAAAAAA").status_code == 503
    assert client.get("/count?pegs=4&pos=BAAA").status_code == 200


def test_a_refused_upload_gives_its_slot_back():
    client = create_app(Settings(max_uploads=1)).test_client()
    large = b"1 2\n" + b" " * 2**21
    cut = {"input_stream": io.BytesIO(large), "environ_overrides": {"CONTENT_LENGTH": str(2**22)}}
    assert client.post("/verify?disks=3", **cut).status_code == 400
    assert client.post("/verify?disks=3", data=large).status_code == 422
    assert client.post("/verify?disks=3&peg_base=1", data=large).status_code == 200
