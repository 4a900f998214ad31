"""The last part of `make bench`: what the costliest clients do to everyone else.

Each row has a fresh worker, so that its peak memory is that row's own.
"""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from random import Random

from load.meters import count_latencies, curl, peak_megabytes
from tests.servers import serving

ENDLESS = "/moves?disks=64&format=ndjson"
MEBIBYTE = 2**20

random = Random(1)
POS, GOAL = ("".join(random.choices("ABC", k=999)) + last for last in "AC")
LARGEST = f"pos={POS}&goal={GOAL}"


def stalled(path, coding="identity"):
    def run(server):
        with ExitStack() as held:
            for _ in range(4):
                greedy = ["curl", "-sf", "-o", "/dev/null", server.url + ENDLESS]
                reader = held.enter_context(subprocess.Popen(greedy))
                held.callback(reader.terminate)
            time.sleep(0.5)
            for _ in range(500):
                request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: {coding}\r\n\r\n"
                held.enter_context(server.connect()).sendall(request.encode())
            time.sleep(10)
            assert reader.poll() is None

    return run


def fetched(path):
    return lambda server: curl(server.url + path)


def graded(make_text, query="disks=21&peg_base=0", at_once=1):
    def run(server, text):
        def post(_):
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                connection.request("POST", f"/verify?{query}", text)
                assert connection.getresponse().status == 200

        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(post, range(at_once)))

    run.make_text = make_text
    return run


def filled(text, mebibytes=64):
    return lambda server: text * (mebibytes * MEBIBYTE // len(text.encode()))


def solution(options):
    return lambda server: server.get(f"/moves?{options}").text


def noise(mebibytes):
    words = [
        "Move",
        "disk",
        "from",
        "to",
        "A",
        "C",
        "->",
        "[",
        "]",
        ",",
        "1",
        "20",
        "\n",
        "zug",
        ":",
    ]
    return lambda server: " ".join(random.choices(words, k=mebibytes * MEBIBYTE // 3))[
        : mebibytes * MEBIBYTE
    ]


WORK = {
    "4 greedy streams, 500 stalled streams": stalled(ENDLESS),
    "The same, the stalled ones with zstd": stalled(ENDLESS, "zstd"),
    "The same, stalled on 3 MB pages": stalled("/moves?disks=1000&per_page=10000&start=" + "9" * 300),
    "The same, stalled on 60 MB pages of /trace": stalled("/trace?disks=1000&include=stack&start=" + "7" * 301),
    "The same, stalled on plans of 1,000 disks": stalled(f"/solve?{LARGEST}&include=plan&per_page=10000"),
    "The same, stalled on 6 MB downloads with zstd": stalled("/moves?disks=17&format=ndjson", "zstd"),
    "/count, 1,000 disks, `per_disk`": fetched(f"/count?{LARGEST}&include=per_disk"),
    "/count, 10,000 disks": fetched("/count?disks=10000&rate=1e-9"),
    "/solve, 1,000 disks, `plan`, 10,000 moves": fetched(f"/solve?{LARGEST}&include=plan&per_page=10000"),
    "/moves, 1,000 disks, 1,000 with `pos,why`": fetched(f"/moves?disks=1000&include=pos,why&per_page=1000&start={3**600}"),
    "/moves, 26 pegs, 1,000 disks, whole": fetched("/moves?disks=1000&pegs=26&per_page=10000"),
    "/hint, 26 pegs, 1,000 disks": fetched(f"/hint?pegs=26&pos={'ABCDEFGHIJKLMNOPQRSTUVWXY' * 40}"),
    "/puzzles, 1,000 of 1,000 disks": fetched("/puzzles?disks=1000&size=1000&goals=any"),
    "/calls, 1,000 disks, 10,000": fetched(f"/calls?disks=1000&per_page=10000&start={3**600}"),
    "/trace, 1,000 disks, 100 with `stack`": fetched(f"/trace?disks=1000&include=stack&start={3**630}"),
    "A first search, 4 pegs, 10 disks": fetched("/solve?pegs=4&pos=ABCDABCDAB"),
    "A first search, 7 pegs, 7 disks": fetched("/solve?pegs=7&pos=ABCDEFA"),
    "/verify, 2^21 - 1 triples": graded(solution("disks=21&format=txt&notation=triple")),
    "Four of those at once": graded(solution("disks=21&format=txt&notation=triple"), at_once=4),
    "/verify, 200 answers of 130 KB at once": graded(solution("disks=15&format=txt&notation=pair"), "disks=15", 200),
    "/verify, 50 MB of NDJSON": graded(solution("disks=20&format=ndjson"), "disks=20"),
    "/verify, 64 MiB of empty lines": graded(filled("\n")),
    "/verify, 64 MiB of `[`": graded(filled("[")),
    "/verify, 1 MiB of random words": graded(noise(1)),
    "/verify, 10 MiB of random words": graded(noise(10)),
}  # fmt: skip


def run(service, plain, scratch):
    print("\n| strain | took | /count p99 | /count worst | peak memory |\n" + "|---" * 5 + "|")
    for name, work in WORK.items():
        with serving() as server:
            arguments = [server]
            if hasattr(work, "make_text"):
                arguments.append(work.make_text(server).encode())
            with count_latencies(server) as latencies:
                time.sleep(0.05)
                began = time.perf_counter()
                work(*arguments)
                seconds = time.perf_counter() - began
                time.sleep(0.05)
            assert "Traceback" not in server.log()
            p99, worst = (
                sorted(latencies)[len(latencies) * 99 // 100] * 1000,
                max(latencies) * 1000,
            )
            figures = (
                f"{seconds:.2f} s | {p99:.0f} ms | {worst:.0f} ms | {peak_megabytes(server):.0f} MB"
            )
            print(f"| {name} | {figures} |", flush=True)
