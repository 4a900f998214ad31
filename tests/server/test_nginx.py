"""deploy/nginx.conf, in Debian's stock configuration, in front of two replicas."""

import json
import os
import re
import tempfile
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
import requests

from hanoi_service.server.outgoing import MOST_PATIENCE
from hanoi_service.settings import Settings
from tests import oracles
from tests.server.patching import ENDLESS_GRADING, patched
from tests.server.raw import ENDLESS, problem_on, upload
from tests.servers import PATIENCE, free_port, running, wait_until

pytestmark = pytest.mark.slow

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"
STOCK = Path("/etc/nginx")
PATIENT = {
    "connect_timeout 2s": f"connect_timeout {PATIENCE}s",
    "upstream_timeout 5s": f"upstream_timeout {PATIENCE}s",
}


def install(folder, port, site, keep_welcome_site):
    """Debian's own files and ours, moved into the folder and onto a loopback port."""

    def moved(text):
        text = re.sub(r"listen \[::\]:80\b.*|^user .*", "", text, flags=re.MULTILINE)
        text = text.replace("listen 80", f"listen 127.0.0.1:{port}")
        return re.sub(r"/etc/nginx(?=/conf.d|/sites)|/var/log/nginx|/var/cache|/run", folder, text)

    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    files = {
        "nginx.conf": (STOCK / "nginx.conf").read_text(),
        "conf.d/hanoi.conf": site,
        "conf.d/paths.conf": "".join(f"{name}_temp_path /run/{name};" for name in temporary),
    }
    if keep_welcome_site:
        files["sites-enabled/default"] = (STOCK / "sites-available" / "default").read_text()
    for name, text in files.items():
        Path(folder, name).parent.mkdir(exist_ok=True)
        Path(folder, name).write_text(moved(text))


@pytest.fixture(scope="module")
def proxy(program):
    nginx = program("nginx")
    if not (STOCK / "sites-available" / "default").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this nginx is not Debian's")

    @contextmanager
    def start(replicas, changes=(), keep_welcome_site=False):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)  # started as root, nginx runs its workers as nobody
            port, site = free_port(), CONFIGURATION.read_text()
            places = {f":800{n} ": f":{one.port} " for n, one in enumerate(replicas, 1)}
            for old, new in (places | PATIENT | dict(changes)).items():
                assert old in site
                site = site.replace(old, new)
            install(folder, port, site, keep_welcome_site)
            command = [nginx, "-e", "stderr", "-g", "daemon off;", "-c", f"{folder}/nginx.conf"]
            with running(command, port) as front:
                yield front

    return start


@pytest.fixture(scope="module")
def replicas():
    with patched() as one, patched() as two:
        yield [one, two]


@pytest.fixture(scope="module")
def front(proxy, replicas):
    with proxy(replicas) as running_proxy:
        yield running_proxy


def kill(replica):
    workers = replica.workers()
    replica.process.kill()
    for worker in workers:
        worker.kill()


def wait_until_cached(front, url):
    """Nginx stores a page only after it has sent it."""
    wait_until(lambda: front.get(url).headers["X-Cache"] == "HIT")


def assert_right(move):
    assert (move["disk"], move["from"], move["to"]) == oracles.nth_move(64, int(move["move"]))


def test_it_wins_over_the_welcome_site(proxy, replicas):
    with proxy(replicas, keep_welcome_site=True) as front:
        for host in ("localhost", "10.1.2.3", "hanoi.example"):
            assert front.get("/count?disks=3", headers={"Host": host}).json()["count"] == "7"


def test_pages_are_cached_and_the_longest_requests_pass(front):
    url = f"/moves?pos={'AB' * 500}&goal={'BC' * 500}&start={10**290}"
    first = front.get(url)
    assert first.headers["X-Cache"] == "MISS"
    wait_until_cached(front, url)
    assert first.json() == front.get(url).json()
    assert front.get(first.links["next"]["url"]).json()["moves"][0]["move"] == str(10**290 + 100)
    front.get("/moves?disks=17")
    answer = front.get("/moves?disks=17", headers={"Accept": "application/x-ndjson"}).content
    assert front.post("/verify?disks=17", data=answer).json()["optimal"]


def test_the_largest_form_upload_passes(front):
    answer = (b"A -> C".ljust(2**7 - 1) + b"\n") * 2**19
    assert front.post("/verify?disks=1", files={"file": answer}).json()["length"] == 2**19


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ("GET /metrics HTTP/1.1", 404),
        (f"GET /count?{'A' * 9000} HTTP/1.1", 414),
        ("GET /count HTTP/1.1", 422),
        ("GET /count HTTP/1.1\r\nX: " + "x" * 9000, 400),
        ("GET /count HTTP/3.0", 505),
        ("GET /../count HTTP/1.1", 400),
        ("TRACE /count HTTP/1.1", 405),
        ("POST /count HTTP/1.1\r\nTransfer-Encoding: magic", 501),
        ("POST /verify HTTP/1.1\r\nContent-Length: 99999999", 413),
        ("POST /grade HTTP/1.1\r\nContent-Length: 999999999", 413),
        ('GET /count?disks=5 HTTP/1.1\r\nIf-Match: "x"', 412),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_refusal_is_a_problem_document(front, sent, status):
    connection = front.connect()
    connection.sendall(f"{sent}\r\nHost: x\r\n\r\n".encode())
    assert problem_on(connection)["status"] == status


def test_a_get_with_a_body_is_refused_even_if_its_url_is_cached(front):
    wait_until_cached(front, "/count?disks=3")
    for body in (b'{"pegs":4}', iter([b'{"pegs":4}'])):
        assert front.get("/count?disks=3", data=body).status_code == 400


def test_long_work_stops_with_its_client_and_is_not_passed_on(proxy):
    def total(series):
        return sum(replica.metric(series) for replica in replicas)

    abandoned = 'hanoi_requests_total{method="POST",route="/verify",status="499"'
    impatient = {
        "read_timeout 300s": "read_timeout 1s",
        "upstream_timeout 5s": "upstream_timeout 1ms",
        "fail_timeout=2s": "max_fails=0",
    }
    with patched(in_worker=ENDLESS_GRADING) as one, patched(in_worker=ENDLESS_GRADING) as two:
        replicas = [one, two]
        with proxy(replicas) as front, upload(front, bytes(10**5)):
            wait_until(lambda: total("hanoi_held_disk") == 10**5)
        wait_until(lambda: total(abandoned) == 1)
        with proxy(replicas, impatient) as front:
            assert problem_on(upload(front, b"A -> C"))["status"] == 504
            wait_until(lambda: total(abandoned) >= 2 and not total("hanoi_held_memory"))
        assert total(abandoned) == 2


def test_a_reader_may_pause_for_as_long_as_the_service_allows():
    seconds = re.search(r"\ssend_timeout (\d+)s;", CONFIGURATION.read_text())[1]
    assert int(seconds) == MOST_PATIENCE * Settings().stall_seconds


def test_a_cut_shows_through_a_proxy_that_speaks_http_1_0(proxy):
    plain = {"proxy_http_version 1.1;": "proxy_http_version 1.0;"}
    with patched() as replica, proxy([replica, replica], plain) as front:
        stream = front.get(ENDLESS, stream=True)
        replica.process.terminate()
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            deque(stream.iter_content(2**16), maxlen=0)


def test_one_client_is_held_to_its_share(proxy, replicas):
    def is_refused(front):
        response = front.get("/healthz")
        return response.status_code == 429 and (
            response.json()["status"],
            response.headers["Retry-After"],
        ) == (429, "1")

    with proxy(replicas) as front, ExitStack() as held:
        for _ in range(100):
            assert held.enter_context(front.get(ENDLESS, stream=True)).ok
        assert is_refused(front)
    with proxy(replicas, {"rate=200r/s": "rate=1r/m", "burst=2000": "burst=5"}) as front:
        assert [is_refused(front) for _ in range(7)][::6] == [False, True]


def test_killing_a_replica_loses_no_page_and_no_move(proxy):
    done, pages = threading.Event(), []

    def read_pages(seed):
        random = Random(seed)
        with requests.Session() as session:
            while not done.is_set():
                page = random.randint(1, 2**57)
                response = session.get(f"{front.url}/moves?disks=64&page={page}", timeout=PATIENCE)
                moves = response.json()["moves"]
                assert [int(move["move"]) for move in moves] == list(
                    range(page * 100 - 99, page * 100 + 1)
                )
                assert_right(moves[-1])
                pages.append(page)

    with (
        patched() as one,
        patched() as two,
        proxy(replicas := [one, two], {"rate=200r/s": "rate=100000r/s"}) as front,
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
