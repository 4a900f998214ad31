"""What all endpoints share: errors, caching, compression, CORS and caps."""

import gzip
import io
import zlib

import pytest
import zstandard
from flask import Response

from hanoi_service.core.solvers import Busy, Solver
from hanoi_service.settings import Settings
from hanoi_service.solving import count
from hanoi_service.web.app import create_app

ENDLESS = "/moves?disks=64&format=ndjson"


def test_unknown_paths_and_methods(client):
    missing, wrong = client.get("/move"), client.get("/verify", data="AC")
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
    monkeypatch.setattr(count, "duration", lambda *_: {}["secret"])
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


def test_a_hook_can_narrow_cors():
    app = create_app()

    @app.after_request
    def narrow(response):
        response.access_control_allow_origin = "https://school.example"
        return response

    headers = app.test_client().get("/count?disks=3").headers
    assert headers.getlist("Access-Control-Allow-Origin") == ["https://school.example"]


def test_responses_to_get_can_be_cached(client):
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
def test_large_responses_are_compressed(client, url, accept, coding):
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
    assert client.post("/verify", data=large).status_code == 422
    assert client.post("/verify?disks=3&peg_base=1", data=large).status_code == 200


def test_uploads_share_a_budget_of_disk():
    app = create_app(Settings(max_disk_mib=1))
    for size, status in ((2**20, 200), (2**20 + 1, 503), (2**20, 200)):
        assert app.test_client().post("/verify?disks=1", data=" " * size).status_code == status
        assert app.extensions["hanoi"].disk.taken == 0


@pytest.mark.parametrize("hook", [lambda response: Response("mine"), lambda response: 1 / 0])
def test_a_hook_that_drops_a_stream_frees_what_it_held(hook):
    app = create_app()
    app.after_request(hook)
    with app.test_client().get(ENDLESS) as response:
        assert response.mimetype != "application/x-ndjson"
    assert app.extensions["hanoi"].streams.taken == app.extensions["hanoi"].waiting.taken == 0


@pytest.mark.parametrize("path", ["/count?disks=3", "/moves?disks=3", ENDLESS, "/"])
def test_any_tag_matches_a_star_but_only_where_there_is_a_response(client, path):
    with client.get(path, headers={"If-None-Match": "*"}) as response:
        assert (response.status_code, response.data) == (304, b"")
    assert client.get("/count?disks=x", headers={"If-None-Match": "*"}).status_code == 422


@pytest.mark.parametrize("header", ["If-Modified-Since", "If-Unmodified-Since", "If-Range"])
@pytest.mark.parametrize(
    "date", [f"Sat, 01 Jan {10**20} 00:00:00 GMT", f"1 Jan 2020 00:00:00 +{10**20}", "soon"]
)
def test_an_absurd_date_is_ignored(client, header, date):
    assert client.get("/", headers={header: date}).status_code == 200
    assert client.get("/", headers={header: date, "Range": "bytes=0-9"}).status_code in (200, 206)


def test_files_are_compressed_revalidated_and_sent_in_ranges(client):
    path, wants_gzip = "/docs/swagger-ui-bundle.js", {"Accept-Encoding": "gzip"}
    plain, packed = client.get(path), client.get(path, headers=wants_gzip)
    assert (
        gzip.decompress(packed.data) == plain.data and packed.headers["Vary"] == "Accept-Encoding"
    )
    assert client.get(path, headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304
    assert client.get(path, headers=wants_gzip | {"Range": "bytes=5-9"}).data == plain.data[5:10]
    beyond = client.get(path, headers={"Range": "bytes=99999999-"})
    assert (beyond.status_code, beyond.json["status"]) == (416, 416)
    assert beyond.headers["Content-Range"] == f"bytes */{len(plain.data)}"


@pytest.mark.parametrize(
    ("accept", "coding"),
    [
        ("identity;q=1, gzip;q=0.1", None),
        ("identity;q=0.1, GZIP", "gzip"),
        ("gzip;q=0.1", "gzip"),
        ("*;q=0.5, gzip", "gzip"),
        ("*, zstd;q=0", "gzip"),
        ("*;q=0", None),
        ("br", None),
    ],
)
def test_the_coding_is_the_one_that_the_client_likes_best(client, accept, coding):
    page = client.get("/moves?disks=10&per_page=1000", headers={"Accept-Encoding": accept})
    assert page.headers.get("Content-Encoding") == coding


@pytest.mark.parametrize(("coding", "status"), [("Identity", 200), ("", 200), ("gzip", 415)])
def test_a_body_must_be_uncompressed(client, coding, status):
    sent = client.post("/count", json={"disks": 3}, headers={"Content-Encoding": coding})
    assert sent.status_code == status


def test_a_search_that_would_wait_too_long_is_refused(client, monkeypatch):
    def busy(*arguments):
        raise Busy(7)

    monkeypatch.setattr(Solver, "solve", busy)
    refused = client.get("/solve?pegs=4&pos=DCBAABCD")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "7")
