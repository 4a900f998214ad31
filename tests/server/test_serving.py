"""What only a real gunicorn shows."""

import json
import re
import socket
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice

import pytest
import requests

from tests.server.raw import ENDLESS, problem_on, send
from tests.servers import free_port, running, serving, wait_until

PLAIN = {"Accept-Encoding": "identity"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")


def answer_on(connection):
    problem = problem_on(connection)
    return problem["status"], problem["detail"]


def is_cut(stream):
    try:
        for _ in stream.iter_content(2**20):
            pass
    except requests.exceptions.ChunkedEncodingError:
        return True
    return False


@contextmanager
def greedy_reader(server):
    def read():
        while not done.is_set() and connection.recv(2**20):
            pass

    done = threading.Event()
    with send(server, f"GET {ENDLESS}", b"\r\n") as connection:
        (thread := threading.Thread(target=read)).start()
        try:
            yield thread
        finally:
            done.set()
            thread.join()


def test_a_stream_stops_when_its_client_leaves(server):
    with server.get(ENDLESS, stream=True) as stream:
        lines = stream.iter_lines()
        assert next(lines) == b'{"move":"1","disk":1,"from":"A","to":"B"}'
        assert server.metric("hanoi_open_streams") == 1
    wait_until(lambda: server.metric("hanoi_open_streams") == 0)
    sent = server.metric("hanoi_moves_sent_total")
    assert requests.head(server.url + ENDLESS, timeout=30).ok
    assert server.metric("hanoi_moves_sent_total") == sent
    assert server.metric("hanoi_open_streams") == 0


def test_a_greedy_stream_outlives_the_timeout_and_holds_nobody_up():
    port = free_port()
    program = (
        "from hanoi_service.server import cli, master; master.OPTIONS['timeout'] = 2; cli.main()"
    )
    command = [sys.executable, "-c", program, "--bind", f"127.0.0.1:{port}", "--workers", "1"]
    with running(command, port) as server, greedy_reader(server) as reader:
        workers = server.workers()
        for _ in range(8):
            time.sleep(0.5)
            assert server.get("/count?disks=3").json()["count"] == "7"
        assert reader.is_alive() and server.workers() == workers


@pytest.mark.parametrize(
    ("head", "rest", "status", "cure"),
    [
        ("GET /count?pos=" + "A" * 9000, b"\r\n", 414, "POST"),
        ("GET /count", b"X: " + b"x" * 9000 + b"\r\n\r\n", 431, "8,190"),
        ("GET /count", b"Bad Header\r\n\r\n", 400, "HTTP"),
        ("GET", b"\r\n", 400, "HTTP"),
        ("POST /count", b"Transfer-Encoding: magic\r\n\r\n", 400, "HTTP"),
        ("POST /count", b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400, "chunks"),
        ("POST /verify?disks=3", b"Content-Length: 99999999\r\n\r\n", 413, "64 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_http_gets_a_problem_document(server, head, rest, status, cure):
    got, detail = answer_on(send(server, head, rest))
    assert (got, cure in detail) == (status, True)
    assert "Traceback" not in server.log()


def test_pipelined_requests_are_answered_but_not_those_inside_a_broken_body(server):
    count = b"GET /count?disks=%d HTTP/1.1\r\nHost: x\r\n\r\n"
    broken = b"POST /count HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
    with server.connect() as connection, connection.makefile("rb") as received:
        connection.sendall(count % 1 + count % 2 + broken)
        time.sleep(0.1)
        with suppress(ConnectionError):
            connection.sendall(count % 3)
        text = b""
        with suppress(ConnectionError):
            while more := received.read1():
                text += more
    assert re.findall(rb"HTTP/1.1 (\d+) ", text) == [b"200", b"200", b"400"]


def test_a_body_is_never_used_in_part(server):
    assert server.post("/count", data=iter([b'{"disks":3}', b" " * 2**20])).status_code == 413
    assert (
        server.post("/verify?disks=1", data=iter([b"AC", *[b" " * 2**20] * 64])).status_code == 413
    )
    connection = send(server, "POST /verify?disks=1", b"Content-Length: 99\r\n\r\nAC\n")
    connection.shutdown(socket.SHUT_WR)
    assert answer_on(connection)[0] == 400
    assert server.metric("hanoi_open_uploads") == 0


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(server, connection):
    headers = f"Connection: {connection}\r\nContent-Length: {2**25}\r\n\r\n".encode()
    assert answer_on(send(server, "POST /count", headers + bytes(2**25)))[0] == 413


def test_the_longest_useful_url_passes(server):
    pos, goal = "AB" * 500, "BC" * 500
    assert server.get(f"/locate?pos={pos}&goal={goal}&at={goal}").json()["on_path"]


@linux_only
def test_stalled_clients_are_dropped_quietly_and_a_steady_one_is_kept():
    with serving("--stall-seconds", "2") as server, ExitStack() as held:
        held.enter_context(send(server, f"GET {ENDLESS}", b"\r\n"))
        steady = held.enter_context(send(server, f"GET {ENDLESS}", b"\r\n"))
        sender = send(
            server, "POST /verify?disks=3", b"Content-Length: 9000000\r\n\r\n" + b" " * 2**21
        )
        silent = held.enter_context(send(server, "GET /count"))

        def open_streams():
            assert steady.recv(16_384)
            return server.metric("hanoi_open_streams")

        wait_until(lambda: open_streams() == 2)
        wait_until(lambda: open_streams() == 1)
        for _ in range(60):
            time.sleep(0.05)
            assert open_streams() == 1
        assert answer_on(sender)[0] == 408
        assert silent.recv(1) == b""
        assert server.metric("hanoi_open_uploads") == 0
        assert "Traceback" not in server.log()


@linux_only
def test_a_reader_that_has_taken_much_may_pause_for_longer():
    with serving("--stall-seconds", "1") as server:
        chunks = server.get(ENDLESS, stream=True, headers=PLAIN).iter_content(2**16)
        for _ in range(2):
            assert sum(map(len, islice(chunks, 400))) > 10**7
            time.sleep(2.5)
        assert server.metric("hanoi_open_streams") == 1


def test_a_stream_is_cut_visibly_at_its_deadline():
    with serving("--stream-seconds", "1") as server:
        assert is_cut(server.get(ENDLESS, stream=True))
        assert server.metric("hanoi_open_streams") == 0
        assert "Traceback" not in server.log()


def test_sigterm_finishes_short_requests_and_cuts_streams():
    with serving() as server, send(server, f"GET {ENDLESS}", b"\r\n"):
        stream = server.get(ENDLESS, stream=True, headers=PLAIN)
        download = server.get("/moves?disks=17&format=txt", stream=True, headers=PLAIN)
        server.process.terminate()
        assert is_cut(stream)
        assert len(download.text.splitlines()) == 2**17 - 1
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log()


def test_a_killed_worker_comes_back_without_its_streams():
    with serving() as server, server.get(ENDLESS, stream=True):
        (worker,) = server.workers()
        worker.kill()
        wait_until(lambda: server.workers() not in ([], [worker]))
        assert server.metric("hanoi_open_streams") == 0
        assert server.metric('hanoi_requests_total{method="GET",route="/moves"') == 1


def test_metrics_add_up_over_workers():
    with serving("--max-streams", "1", workers=2) as server, ExitStack() as held:
        statuses = []

        def both_workers_stream():
            statuses.append(held.enter_context(server.get(ENDLESS, stream=True)).status_code)
            return statuses.count(200) == 2 and 503 in statuses

        wait_until(both_workers_stream)
        assert server.metric("hanoi_open_streams") == 2
        assert server.metric('hanoi_refusals_total{cap="streams"}') == statuses.count(503)
        assert server.metric('hanoi_request_duration_seconds_count{route="/moves"}') == len(
            statuses
        )


def test_an_access_log_line_cannot_be_forged():
    with serving("--access-log", "json") as server:
        answer_on(send(server, 'GET /count?x="\\%0A', b"\r\n"))
        server.get("/count?pos=" + "A" * 5000)
        wait_until(lambda: server.log().count("/count") == 2)
        entries = [json.loads(line) for line in server.log().splitlines() if "/count" in line]
        assert entries[0]["url"].startswith('/count?x="\\%0A')
        assert [entry["status"] for entry in entries] == [422, 422]
        assert len(entries[1]["url"]) < 4000
