"""What the costliest clients do to everyone else, and to a worker's 500 MB.

Each row has a fresh worker, so that its peak memory is that row's own. STRAIN=word chooses rows.
A row that fails says so, and the others still run.
"""

import json
import os
import resource
import socket
import subprocess
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from random import Random
from typing import NamedTuple

from load.meters import count_latencies, curl, peak_megabytes
from tests.servers import serving, wait_until

ENDLESS = "/moves?disks=64&format=ndjson"
MEBIBYTE = 2**20
CROWD = 4096
PROMISED_MEGABYTES = 500
PROMISED_SECONDS = 2  # for a new connection

random = Random(1)
POS, GOAL = ("".join(random.choices("ABC", k=999)) + last for last in "AC")
LARGEST = f"pos={POS}&goal={GOAL}"
WORDS = ["Move", "disk", "from", "to", "A", "C", "->", "[", "]", ",", "1", "20", "\n", "zug", ":"]


def get(path, coding="identity"):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: {coding}\r\n\r\n".encode()


def post(path, body, missing=0, headers=""):
    size = f"Content-Length: {len(body) + missing}"
    return f"POST {path} HTTP/1.1\r\nHost: x\r\n{headers}{size}\r\n\r\n".encode() + body


@contextmanager
def stalled(server, requests, clients=CROWD):
    """Clients that send one of the requests each, and then neither read nor send."""
    with ExitStack() as held:
        for client in range(clients):
            connection = held.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect(("127.0.0.1", server.port))
            with suppress(ConnectionError):  # refused
                connection.sendall(requests[client % len(requests)])
        yield


def wait_for_quiet(server):
    """Until the worker has done all that it can for its clients, or for 3 s."""
    (worker,) = server.workers()
    for _ in range(6):
        if worker.cpu_percent(0.5) < 20:
            return


def crowd(*requests, clients=CROWD):
    def run(server):
        with stalled(server, requests, clients):
            wait_for_quiet(server)

    return run


def batches_of_searches(server):
    """Beside six batches with a new goal in each row, a search and a grading still get a turn."""

    def row():
        start, goal = four_peg_pair(15)
        return json.dumps({"pegs": 4, "pos": start, "goal": goal, "moves": "A -> B " * 400}) + "\n"

    bodies = ["".join(row() for _ in range(100)).encode() for _ in range(6)]
    with stalled(server, [post("/grade?format=ndjson", body) for body in bodies], len(bodies)):
        wait_until(lambda: server.metric("hanoi_open_searches"))
        server.post("/verify?disks=1", data=b"A -> C".ljust(30_000)).raise_for_status()
        curl("{}/count?pegs=4&pos={}&goal={}".format(server.url, *four_peg_pair(15)), "-m", "30")


def four_peg_pair(disks):
    return ["".join(random.choices("ABCD", k=disks - 1)) + last for last in "AB"]


def greedy_beside_stalled(server):
    with ExitStack() as held:
        for _ in range(4):
            greedy = ["curl", "-sf", "-o", "/dev/null", server.url + ENDLESS]
            reader = held.enter_context(subprocess.Popen(greedy))
            held.callback(reader.terminate)
        time.sleep(0.5)
        with stalled(server, [get(ENDLESS)], 500):
            time.sleep(3)
        assert reader.poll() is None


def searches_beside_crowd(server):
    """The kept tables fill up, while the budget for waiting requests is spent."""
    with stalled(server, [get("/moves?disks=17&format=ndjson", "zstd")]):
        wait_for_quiet(server)
        for _ in range(3):
            start, goal = four_peg_pair(15)
            curl(f"{server.url}/count?pegs=4&pos={start}&goal={goal}")


def abandoned(server, text):
    """An honest upload follows four that took every slot, and whose clients hung up."""
    with stalled(server, [post("/verify?disks=3", text)], 4):
        wait_until(lambda: server.metric("hanoi_held_disk_bytes") >= 2 * len(text))
    wait_until(lambda: server.metric("hanoi_open_uploads") == 0)
    assert server.metric('hanoi_requests_total{method="POST",route="/verify",status="499"') >= 1
    assert server.post("/verify?disks=1", data=b"A -> C".ljust(2 * MEBIBYTE)).json()["optimal"]


def past_the_disk_budget(server):
    with stalled(server, [post("/verify?disks=3", bytes(MEBIBYTE), missing=1)], 1400):
        wait_until(lambda: server.metric("hanoi_refusals_total"))
        assert server.metric("hanoi_held_disk_bytes") <= 1280 * MEBIBYTE


def fetched(path):
    return lambda server: curl(server.url + path)


class Sending(NamedTuple):
    """Work with a text, which is made before the clock starts."""

    make_text: Callable
    run: Callable


def graded(
    make_text, query="disks=21&peg_base=0", at_once=1, path="/verify", media_type="text/plain"
):
    def run(server, text):
        def send(_):
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                connection.request("POST", f"{path}?{query}", text, {"Content-Type": media_type})
                response = connection.getresponse()
                assert response.status == 200, response.read()
                response.read()

        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(send, range(at_once)))

    return Sending(make_text, run)


def filled(text, mebibytes=64):
    return lambda server: text * (mebibytes * MEBIBYTE // len(text.encode()))


def uploaded(make_text):
    head = '--b\r\nContent-Disposition: form-data; name="file"; filename="answer.txt"\r\n\r\n'
    return lambda server: f"{head}{make_text(server)}\r\n--b--\r\n"


def replies(server):
    row = json.dumps({"moves": f"<think>{'So disk 1 goes first. ' * 1500}</think> A -> C"}) + "\n"
    return filled(row, 256)(server)


def solution(options):
    return lambda server: server.get(f"/moves?{options}").text


def noise(mebibytes):
    size = mebibytes * MEBIBYTE
    return lambda server: " ".join(random.choices(WORDS, k=size // 3))[:size]


ROW = b'{"moves":"A -> C, A -> B"}\n'
DATASETS = ["disks=20&size=100000&distinct=true", "disks=1000&size=10000&goals=any", "disks=9&pegs=4&size=100000&distance=10-30&include=prompt", "disks=14&size=100&include=solution"]  # fmt: skip
LARGE_ACTION = json.dumps({"action": {"x": [[]] * 240_000}}).encode()
HEADER = b"X: " + b"x" * 8000 + b"\r\n"
LONG_NAMES = "peg_names=" + ",".join(peg * 40 for peg in "ABCD")
PICTURES = [f"/{kind}&disks=32&pegs=4&{LONG_NAMES}" for kind in ("moves?format=gif&limit=256", "moves?format=svg&limit=256", "position?format=png")]  # fmt: skip
FORM_TYPE = "multipart/form-data; boundary=b"
FORM = f"Content-Type: {FORM_TYPE}\r\n"
WORK = {
    "4 greedy streams, 500 stalled streams": greedy_beside_stalled,
    "4,096 idle connections": crowd(get("/count?disks=3")),
    "4,096 stalled streams and downloads, with zstd": crowd(get(ENDLESS, "zstd"), get("/moves?disks=17&format=ndjson", "zstd")),
    "The same, beside searches of 15 disks": searches_beside_crowd,
    "4,096 stalled on plans of 1,000 disks": crowd(get(f"/solve?{LARGEST}&include=plan&per_page=10000")),
    "4,096 stalled on 3 MB pages, and on pages with `pos,why`": crowd(get("/moves?disks=1000&per_page=10000&start=" + "9" * 300), get(f"/moves?{LARGEST}&per_page=1000&include=pos,why")),
    "4,096 stalled on 60 MB pages of /trace": crowd(get("/trace?disks=1000&include=stack&start=" + "7" * 301)),
    "4,096 stalled on streams of 1,000 disks under other rules": crowd(*(get(f"/moves?pos={POS[n:] + POS[:n]}&rules=cyclic&format=ndjson") for n in range(64))),
    "4,096 stalled on datasets": crowd(*(get(f"/puzzles?{kind}&format=ndjson") for kind in DATASETS)),
    "4,096 stalled on the results of /grade": crowd(post("/grade?disks=3&include=input", ROW * 400)),
    "4,096 stalled on the largest GIFs, handouts and PNGs": crowd(*map(get, PICTURES)),
    "4,096 stalled on Swagger UI": crowd(get("/docs/swagger-ui-bundle.js")),
    "4,096 that ask for 10 pages each and read none": crowd(get("/moves?disks=11&per_page=2000") * 10),
    "4,096 that wait for one search": crowd(get("/count?pegs=4&pos=ABCDABCDABCDABC")),
    "200 datasets that need one table": crowd(*(get(f"/puzzles?disks=7&rules=adjacent&goals=any&distance=5&seed={n}") for n in range(200)), clients=200),
    "1,000 datasets of every size": crowd(get("/puzzles?disks=1-1000&size=1&format=ndjson"), clients=1000),
    "100 actions of 1 MB that wait for one search": crowd(post("/step?pegs=4&pos=ABCDABCDABCDABC", LARGE_ACTION), clients=100),
    "6 batches of searches, then a search and a grading": batches_of_searches,
    "4,096 counts of 10,000 disks": crowd(*(get(f"/count?disks=10000&rules=cyclic&rate={n + 1}") for n in range(CROWD))),
    "4,096 gradings of 7 KB": crowd(post("/verify?disks=10", b"Go: A -> C\nthen C -> A\n" * 300)),
    "4,096 stalled in 24 KB of headers": crowd(b"GET /count HTTP/1.1\r\n" + HEADER * 3),
    "600 heads of 800 KB": crowd(b"GET /count HTTP/1.1\r\n" + HEADER * 99, clients=600),
    "4,096 stalled in bodies and forms": crowd(post("/count", b" " * 32_000, 1), post("/verify?disks=3", b"--b\r\nX: " + b"x" * 100_000, 10**6, FORM)),
    "1,400 stalled in 1 MiB uploads, past the disk's budget": past_the_disk_budget,
    "4 abandoned uploads, then an honest one": Sending(noise(8), abandoned),
    "/count, 1,000 disks, `per_disk`": fetched(f"/count?{LARGEST}&include=per_disk"),
    "/count, 10,000 disks": fetched("/count?disks=10000&rate=1e-9"),
    "/solve, 1,000 disks, `plan`, 10,000 moves": fetched(f"/solve?{LARGEST}&include=plan&per_page=10000"),
    "/moves, 1,000 disks, 1,000 with `pos,why`": fetched(f"/moves?disks=1000&include=pos,why&per_page=1000&start={3**600}"),
    "/moves, 26 pegs, 1,000 disks, whole": fetched("/moves?disks=1000&pegs=26&per_page=10000"),
    "/hint, 26 pegs, 1,000 disks": fetched(f"/hint?pegs=26&pos={'ABCDEFGHIJKLMNOPQRSTUVWXY' * 40}"),
    "/puzzles, 1,000 of 1,000 disks": fetched("/puzzles?disks=1000&size=1000&goals=any"),
    "/calls, 1,000 disks, 10,000": fetched(f"/calls?disks=1000&per_page=10000&start={3**600}"),
    "/trace, 1,000 disks, 100 with `stack`": fetched(f"/trace?disks=1000&include=stack&start={3**630}"),
    "The largest GIF: 256 moves of 32 disks, with long names": fetched(PICTURES[0]),
    "A first search, 4 pegs, 10 disks": fetched("/solve?pegs=4&pos=ABCDABCDAB"),
    "A first search, 4 pegs, 15 disks": fetched("/solve?pegs=4&pos=ABCDABCDABCDABC"),
    "A first search, 7 pegs, 7 disks": fetched("/solve?pegs=7&pos=ABCDEFA"),
    "/verify, 2^21 - 1 triples": graded(solution("disks=21&format=txt&notation=triple")),
    "Four of those at once": graded(solution("disks=21&format=txt&notation=triple"), at_once=4),
    "/verify, 200 answers of 130 KB at once": graded(solution("disks=15&format=txt&notation=pair"), "disks=15", 200),
    "/verify, 50 MB of NDJSON": graded(solution("disks=20&format=ndjson"), "disks=20"),
    "/verify, 8 MiB of empty lines": graded(filled("\n", 8)),
    "/verify, 8 MiB of `[`": graded(filled("[", 8)),
    "/verify, 1 MiB of random words": graded(noise(1)),
    "/verify, two of 8 MiB of short lines at once": graded(filled("so\nA->C ok\n", 8), at_once=2),
    "/grade, 12 rows of 1 MB of short lines at once": graded(lambda server: json.dumps({"moves": "a\n" * 340_000}), "disks=3", 12, "/grade"),
    "/grade, four uploads of 50 MB at once": graded(uploaded(solution("disks=20&format=ndjson")), "disks=20", 4, "/grade", FORM_TYPE),
    "/grade, 256 MiB of replies": graded(replies, "disks=3&format=ndjson", path="/grade"),
}  # fmt: skip


def run(service, plain, scratch):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * CROWD, most_files), most_files))
    print("| strain | took | /count p99 | worst | new connection | peak memory | afterwards |")
    print("|---" * 7 + "|")
    for name, work in WORK.items():
        if os.environ.get("STRAIN", "") in name:
            with serving("--access-log", "off") as server:
                try:
                    cells = " | ".join(figures(server, work))
                except Exception:
                    traceback.print_exc()
                    cells = "**failed**"
                print(f"| {name} | {cells} |", flush=True)


@contextmanager
def newcomer_latencies(server):
    """Collects the seconds that a new connection waits for a count that no cache holds."""
    latencies, done = [], threading.Event()

    def ask():
        while not done.wait(0.02):
            began = time.perf_counter()
            server.get(f"/count?disks=64&rate={len(latencies) + 1}").raise_for_status()
            latencies.append(time.perf_counter() - began)

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask)
        try:
            yield latencies
        finally:
            done.set()
        asking.result()


def figures(server, work):
    (worker,) = server.workers()
    if isinstance(work, Sending):
        work = partial(work.run, text=work.make_text(server).encode())
    with count_latencies(server) as latencies, newcomer_latencies(server) as newcomers:
        wait_until(lambda: latencies and newcomers)
        began = time.perf_counter()
        work(server)
        yield f"{time.perf_counter() - began:.2f} s"
        time.sleep(0.05)
    yield f"{sorted(latencies)[len(latencies) * 99 // 100] * 1000:.0f} ms"
    yield f"{max(latencies) * 1000:.0f} ms"
    yield f"{max(newcomers) * 1000:,.0f} ms" + " **missed**" * (max(newcomers) > PROMISED_SECONDS)
    peak = peak_megabytes(server)
    yield f"{peak:.0f} MB" + " **missed**" * (peak > PROMISED_MEGABYTES)
    wait_until(lambda: server.metric("hanoi_held_memory_bytes") == 0)
    time.sleep(1.3 * (peak > 95))  # a worker gives memory back once a second
    yield f"{worker.memory_info().rss / 1e6:.0f} MB"
    assert server.workers() == [worker] and "Traceback" not in server.log(), server.log()
