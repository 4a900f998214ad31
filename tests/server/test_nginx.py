"""deploy/nginx.conf, with real nginx in front of two replicas."""

import json
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
import requests

from tests import oracles
from tests.servers import free_port, running, serving, wait_until

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"
ENDLESS = "/moves?disks=64&format=ndjson"
MAIN = """
daemon off; pid {folder}/pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body; proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/1; uwsgi_temp_path {folder}/2; scgi_temp_path {folder}/3;
    {site}
}}
"""


@pytest.fixture
def cluster(program):
    nginx = program("nginx")

    @contextmanager
    def start(changes=()):
        with serving() as one, serving() as two, tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)  # started as root, nginx runs its workers as nobody
            port, site = free_port(), CONFIGURATION.read_text()
            places = {
                "127.0.0.1:8001": f"127.0.0.1:{one.port}",
                "127.0.0.1:8002": f"127.0.0.1:{two.port}",
            }
            places |= {"listen 80": f"listen 127.0.0.1:{port}", "/var/cache": folder}
            for old, new in (places | dict(changes)).items():
                assert old in site
                site = site.replace(old, new)
            (main := Path(folder, "nginx.conf")).write_text(MAIN.format(folder=folder, site=site))
            with running([nginx, "-e", "stderr", "-c", main], port) as front:
                yield front, [one, two]

    return start


def kill(replica):
    workers = replica.workers()
    replica.process.kill()
    for worker in workers:
        worker.kill()


def assert_right(move):
    assert (move["disk"], move["from"], move["to"]) == oracles.nth_move(64, int(move["move"]))


def test_pages_are_cached_and_the_longest_requests_pass(cluster):
    with cluster() as (front, _):
        url = f"/moves?pos={'AB' * 500}&goal={'BC' * 500}&start={10**290}"
        first, second = front.get(url), front.get(url)
        assert [page.headers["X-Cache"] for page in (first, second)] == ["MISS", "HIT"]
        assert first.json() == second.json()
        assert front.get(first.links["next"]["url"]).json()["moves"][0]["move"] == str(
            10**290 + 100
        )
        front.get("/moves?disks=17")
        answer = front.get("/moves?disks=17", headers={"Accept": "application/x-ndjson"}).content
        assert front.post("/verify?disks=17", data=answer).json()["optimal"]
        for path, status in (("/metrics", 404), ("/count?" + "A" * 9000, 414), ("/count", 422)):
            refusal = front.get(path)
            assert refusal.status_code == refusal.json()["status"] == status
            assert refusal.headers["Content-Type"] == "application/problem+json"


def test_one_client_is_held_to_its_share(cluster):
    def is_refused(front):
        answer = front.get("/healthz")
        return answer.status_code == 429 and (
            answer.json()["status"],
            answer.headers["Retry-After"],
        ) == (429, "1")

    with cluster() as (front, _), ExitStack() as held:
        for _ in range(100):
            assert held.enter_context(front.get(ENDLESS, stream=True)).ok
        assert is_refused(front)
    with cluster({"rate=200r/s": "rate=1r/m", "burst=2000": "burst=5"}) as (front, _):
        assert [is_refused(front) for _ in range(7)][::6] == [False, True]


def test_killing_a_replica_loses_no_page_and_no_move(cluster):
    done, pages = threading.Event(), []

    def read_pages(seed):
        random = Random(seed)
        with requests.Session() as session:
            while not done.is_set():
                page = random.randint(1, 2**57)
                answer = session.get(f"{front.url}/moves?disks=64&page={page}", timeout=30)
                moves = answer.json()["moves"]
                assert [int(move["move"]) for move in moves] == list(
                    range(page * 100 - 99, page * 100 + 1)
                )
                assert_right(moves[-1])
                pages.append(page)

    with (
        cluster({"rate=200r/s": "rate=100000r/s"}) as (front, replicas),
        ThreadPoolExecutor() as pool,
    ):
        start, plain = 10**19, {"Accept-Encoding": "identity"}
        stream = front.get(f"{ENDLESS}&start={start}", stream=True, headers=plain)
        readers = [pool.submit(read_pages, seed) for seed in range(4)]
        try:
            wait_until(lambda: len(pages) > 200)
            (streaming,) = (replica for replica in replicas if replica.metric("hanoi_open_streams"))
            kill(streaming)
            received = bytearray()
            with suppress(requests.exceptions.ChunkedEncodingError):
                for chunk in stream.iter_content(2**16):
                    received += chunk
                pytest.fail("the cut stream looked whole")
            so_far = len(pages)
            wait_until(lambda: len(pages) > so_far + 200)
        finally:
            done.set()
        for reader in readers:
            reader.result()

        *lines, _partial = received.split(b"\n")
        rest = front.get(f"{ENDLESS}&start={start + len(lines)}&limit=1000").content.splitlines()
        moves = [json.loads(line) for line in lines + rest]
        assert [int(move["move"]) for move in moves] == list(
            range(start, start + len(lines) + 1000)
        )
        for move in moves[-2000:]:
            assert_right(move)
