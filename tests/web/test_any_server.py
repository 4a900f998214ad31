"""The application under Flask's own server, under threads, and inside another application."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import hanoi_service as hanoi
from tests import oracles
from tests.servers import free_port, running, wait_until

COMMANDS = {
    "flask": "flask --app hanoi_service run --port {}",
    "threads": "gunicorn --threads 8 --no-control-socket "
    "--bind 127.0.0.1:{} hanoi_service:create_app()",
}


@pytest.fixture(scope="module", params=COMMANDS)
def threaded(request):
    port = free_port()
    with running([sys.executable, "-m", *COMMANDS[request.param].format(port).split()], port) as up:
        yield up


@pytest.mark.slow
def test_many_clients_at_once_get_their_own_moves_and_are_all_counted(threaded):
    def moves_on(page):
        """A large page holds slots, and each comes often enough to be kept."""
        moves = threaded.get(f"/moves?disks=64&per_page=500&page={page}").json()["moves"]
        return [(move["disk"], move["from"], move["to"]) for move in moves[::100]]

    pages = [1 + number % 20 * 10**15 for number in range(200)]
    sent = threaded.metric("hanoi_moves_sent_total")
    with ThreadPoolExecutor(8) as pool:
        for page, moves in zip(pages, pool.map(moves_on, pages), strict=True):
            first = (page - 1) * 500 + 1
            assert moves == [oracles.nth_move(64, first + at) for at in range(0, 500, 100)]
    assert threaded.metric("hanoi_moves_sent_total") - sent == 200 * 500
    assert threaded.metric("hanoi_cache_hits_total")
    wait_until(lambda: threaded.metric("hanoi_held_memory_bytes") == 0)


@pytest.mark.slow
def test_it_solves_streams_and_grades(threaded):
    assert threaded.get("/count?disks=64").json()["count"] == str(2**64 - 1)
    assert len(threaded.get("/solve?disks=3").json()["moves"]) == 7
    download = threaded.get("/moves?disks=15&format=txt").content
    with ThreadPoolExecutor(4) as pool:
        graded = pool.map(lambda _: threaded.post("/verify?disks=15", data=download), range(4))
        assert [verdict.json()["outcome"] for verdict in graded] == ["optimal"] * 4


def test_mounted_in_another_application_its_links_keep_the_prefix():
    site = Flask("site")
    site.get("/")(lambda: "mine")
    site.wsgi_app = DispatcherMiddleware(site.wsgi_app, {"/hanoi": hanoi.create_app()})
    client = site.test_client()
    for _ in range(3):  # the last comes from the cache
        link = client.get("/hanoi/moves?disks=9").json["links"]["next"]
        assert link.startswith("/hanoi/moves?")
    assert client.get(link).json["moves"][0]["move"] == "101"
    assert client.get("/hanoi").location.endswith("/hanoi/")
    assert client.get("/hanoi/nowhere").json["status"] == 404
    assert client.post("/hanoi/verify?disks=1", data="A -> C").json["optimal"]
    assert client.get("/").text == "mine" and not client.get("/nowhere").is_json


def test_the_document_is_the_same_as_json_and_as_yaml(client):
    described = client.get("/openapi.json").json
    assert described == yaml.safe_load(client.get("/openapi.yaml").text)
    first = [one["name"] for one in described["paths"]["/moves"]["get"]["parameters"][:5]]
    assert first == ["disks", "pos", "page", "per_page", "format"]
