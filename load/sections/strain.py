"""What the costliest clients do to everyone else, and to a worker's 1 GB.

Each row has a fresh worker, so that its peak memory is that row's own. STRAIN=word chooses rows.
A row that fails says so, and the others still run.
"""

import json
import os
import resource
import socket
import subprocess
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from operator import le
from random import Random
from typing import NamedTuple

from load.comparing import row
from load.meters import curl, latencies, megabytes, repeated
from load.sections.searches import HARD_17
from tests.servers import serving, wait_until
from tests.zips import zipped

ENDLESS = "/moves?disks=64&format=ndjson"
MEBIBYTE = 2**20
CROWD = 4096
MOST_MEGABYTES = 1000
IDLE_MEGABYTES = 400  # once the clients have left
# In milliseconds: /count on an open connection, /count on a new one, and a small /verify.
IN_A_CROWD, OTHERWISE = (500, 3500), (50, 250, 250)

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

    def line():
        start, goal = four_peg_pair(15)
        return json.dumps({"pegs": 4, "pos": start, "goal": goal, "moves": "A -> B " * 400}) + "\n"

    bodies = ["".join(line() for _ in range(100)).encode() for _ in range(6)]
    with stalled(server, [post("/grade?format=ndjson", body) for body in bodies], len(bodies)):
        wait_until(server.graders)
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


def everything(server, text):
    """The worker's slots, its searches and both graders, all at their fullest."""
    four_pegs = "{}/count?pegs=4&pos={}&goal={}"
    for _ in range(3):
        curl(four_pegs.format(server.url, *four_peg_pair(15)))
    with ThreadPoolExecutor() as pool:
        grading = pool.submit(server.post, "/verify?disks=3", data=text)
        wait_until(lambda: server.metric("hanoi_held_disk_bytes") >= len(text) or grading.done())
        with stalled(server, [get("/moves?disks=17&format=ndjson", "zstd")]):
            wait_for_quiet(server)
            searched = server.get(four_pegs.format("", *HARD_17[0]))
            assert searched.ok, searched.text
            assert grading.result().status_code in (200, 413), grading.result().text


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
SPACED_LIST = "[" + ",".join([" " * 185 + "[1,0,1]"] * 10) + "]"
MANY_KEYS = (
    "[" * 8 + json.dumps(dict.fromkeys(map(str, range(90_000)), 0), separators=",:") + "]" * 8
)
CROWDS = {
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
    "200 answers of 130 KB at once": graded(solution("disks=15&format=txt&notation=pair"), "disks=15", 200),
    "Stalled streams, searches and 64 MiB of emoji, all at once": Sending(filled("🙂 A -> C" + " " * 23 + "\n", 63), everything),
}  # fmt: skip
ALONE = {
    "4 abandoned uploads of 48 MiB, then an honest one": Sending(solution("disks=20&format=ndjson"), abandoned),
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
    "/verify, a list with long spaces": graded(lambda server: SPACED_LIST, "disks=2&notation=list&peg_names=L,M,R"),
    "/verify, 90,000 keys in eight lists": graded(lambda server: f'{{"moves":{MANY_KEYS}}}', "disks=3"),
    "/step, the same": graded(lambda server: f'{{"action":{MANY_KEYS}}}', "disks=3", path="/step"),
    "/verify, 40,000 moves taken back": graded(lambda server: "Wait, A -> C, no. " * 40_000),
    "/verify, 63 MiB of moves with an emoji": graded(filled("🙂 A -> C" + " " * 23 + "\n", 63), "disks=3"),
    "/grade, a zip of 20 MiB of blank lines": graded(lambda server: zipped({"a.txt": "\n" * 20 * MEBIBYTE}), "disks=3", path="/grade"),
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
    print("| strain | took | /count | new connection | small /verify | peak | afterwards |")
    print("|---" * 7 + "|")
    for rows, most_waits in (CROWDS, IN_A_CROWD), (ALONE, OTHERWISE):
        for name in filter(lambda name: os.environ.get("STRAIN", "") in name, rows):
            with serving("--access-log", "off") as server:
                try:
                    row(name, *figures(server, rows[name], most_waits))
                except Exception:
                    traceback.print_exc()
                    row(name, False, "failed")


def figures(server, work, most_waits):
    """Whether all is within its limits, and the row's cells."""
    (worker,) = server.workers()
    if isinstance(work, Sending):
        text = work.make_text(server)
        work = partial(work.run, text=text.encode() if isinstance(text, str) else text)
    probes = [
        latencies(server, "/count?disks=64"),
        latencies(server, "/count?disks=64&rate={}", pause=0.02, reconnects=True),
        latencies(server, "/verify?disks=1", b"A -> C", pause=0.05),
    ]
    with ExitStack() as held:
        waits = [held.enter_context(probe) for probe in probes[: len(most_waits)]]
        peaks = held.enter_context(repeated(partial(megabytes, server, "VmHWM"), pause=0.1))
        began = time.perf_counter()
        work(server)
        took = time.perf_counter() - began
        time.sleep(0.15)
    wait_until(lambda: server.metric("hanoi_held_memory_bytes") == 0)
    time.sleep(1.3)  # a worker gives memory back once a second
    assert server.workers() == [worker] and "Traceback" not in server.log(), server.log()
    worst, memory = [1000 * max(seconds) for seconds in waits], [max(peaks), megabytes(server)]
    holds = all(map(le, worst + memory, [*most_waits, MOST_MEGABYTES, IDLE_MEGABYTES]))
    cells = [f"{wait:,.0f} ms" for wait in worst] + [""] * (len(probes) - len(worst))
    return holds, f"{took:.2f} s", *cells, *(f"{size:.0f} MB" for size in memory)
