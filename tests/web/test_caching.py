import gc
import tracemalloc

import flask
import pytest
from prometheus_client.parser import text_string_to_metric_families

from hanoi_service.web import caching
from hanoi_service.web.app import create_app

PAGE = "/moves?disks=10&per_page=1000"


def total(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def hits_of(client, url, times=4, **options):
    before = total(client, "hanoi_cache_hits_total")
    for _ in range(times):
        client.open(url, buffered=True, **options)
    return total(client, "hanoi_cache_hits_total") - before


@pytest.fixture
def app():
    return create_app()


def test_a_cached_response_is_the_one_that_flask_gives(app):
    client, uncached = app.test_client(), create_app()
    uncached.after_request(lambda response: response)
    variants = [
        {},
        {"headers": {"Accept": "text/csv"}},
        {"headers": {"Accept-Encoding": "gzip"}},
        {"headers": {"If-None-Match": "*"}},
        {"base_url": "http://localhost/mounted"},
        {"method": "HEAD"},
        {"method": "POST", "json": {"to": "B"}},
        {"data": "{}"},
    ]
    assert hits_of(client, PAGE) == 2
    for options in variants * 3:
        ours, theirs = (one.open(PAGE, **options) for one in (client, uncached.test_client()))
        assert (ours.status, ours.headers, ours.data) == (
            theirs.status,
            theirs.headers,
            theirs.data,
        )


def test_a_cached_response_counts_in_the_metrics(app):
    def counts():
        return [
            total(client, "hanoi_requests_total", route="/moves", status="200"),
            total(client, "hanoi_request_duration_seconds_bucket", route="/moves", le="+Inf"),
            total(client, "hanoi_moves_sent_total"),
        ]

    client = app.test_client()
    before = counts()
    assert hits_of(client, PAGE, 5) == 3
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [5, 5, 5000]
    assert app.extensions["hanoi"].waiting.taken == 0


@pytest.mark.parametrize(
    "url",
    [
        "/puzzles?disks=3",
        "/moves?disks=3&format=ndjson",
        "/moves?disks=14&per_page=10000",
        "/count?disks=x",
        "/healthz",
    ],
)
def test_random_responses_streams_and_refusals_are_never_kept(app, url):
    assert hits_of(app.test_client(), url) == 0


@pytest.mark.parametrize(
    "kind", ["before_request", "after_request", "teardown_request", "teardown_appcontext", "signal"]
)
def test_a_hook_runs_for_every_request(app, kind):
    calls = []

    def hook(given=None, **more):
        calls.append(1)
        return given

    if kind == "signal":
        flask.request_finished.connect(hook, app)
    else:
        getattr(app, kind)(hook)
    for _ in range(4):
        app.test_client().get("/count?disks=3")
    flask.request_finished.disconnect(hook)
    assert len(calls) == 4


def test_the_cache_keeps_to_its_size(monkeypatch):
    monkeypatch.setattr(caching, "CACHE_BYTES", 2**18)
    client = create_app().test_client()

    def ask_twice(numbers):
        for page in numbers:
            for _ in range(2):
                client.get(f"/moves?disks=64&per_page=10&page={page}")

    ask_twice(range(1, 20))
    tracemalloc.start()
    try:
        ask_twice(range(20, 600))
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 2 * 2**18
    finally:
        tracemalloc.stop()
