"""What only a real gunicorn shows."""

import json
import re
import socket
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import Mock

import pytest
import requests

from hanoi_service.server.outgoing import Outgoing
from tests.server.patching import patched
from tests.server.raw import ENDLESS, problem_on, send
from tests.servers import PATIENCE, serving, wait_until

pytestmark = pytest.mark.slow

PLAIN = {"Accept-Encoding": "identity"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")


def refusal_on(connection):
    problem = problem_on(connection)
    return problem["status"], problem["detail"]


def is_cut(stream):
    try:
        for _ in stream.iter_content(2**20):
            pass
    except requests.exceptions.ChunkedEncodingError:
        return True
    return False


def until_closed(connection):
    """Raises if it was reset."""
    return b"".join(iter(lambda: connection.recv(2**20), b""))


def over_http_1_0(server, path):
    connection = server.connect()
    connection.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
    return connection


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
    assert requests.head(server.url + ENDLESS, timeout=PATIENCE).ok
    assert server.metric("hanoi_moves_sent_total") == sent
    assert server.metric("hanoi_open_streams") == 0


def test_a_greedy_stream_holds_up_neither_the_heartbeat_nor_other_clients():
    audible = "connections.Connections.notify = lambda self: print('beat', flush=True)"
    with patched(in_master=audible) as server, greedy_reader(server) as reader:
        wait_until(lambda: server.metric("hanoi_open_streams") == 1)
        beats = server.log().count("beat")
        wait_until(lambda: server.log().count("beat") > beats)
        assert server.get("/count?disks=3").json()["count"] == "7"
        assert reader.is_alive()


@pytest.mark.parametrize(
    ("head", "rest", "status", "cure"),
    [
        ("GET /count?pos=" + "A" * 9000, b"\r\n", 414, "POST"),
        ("GET /count", b"X: " + b"x" * 9000 + b"\r\n\r\n", 431, "8,190"),
        ("GET /count", (b"X: " + b"x" * 8000 + b"\r\n") * 5, 431, "32 KiB"),
        ("GET /moves?peg_names=é,b,c", b"\r\n", 400, "not ASCII"),
        ("GET /moves?peg_names=a b", b"\r\n", 400, "%20"),
        ("POST /verify?disks=1", b"Transfer-Encoding: gzip, chunked\r\n\r\n", 400, "uncompressed"),
        ("GET /count", b"Bad Header\r\n\r\n", 400, "HTTP"),
        ("GET", b"\r\n", 400, "HTTP"),
        ("POST /count", b"Transfer-Encoding: magic\r\n\r\n", 400, "HTTP"),
        ("POST /count", b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400, "chunks"),
        ("POST /verify?disks=3", b"Content-Length: 99999999\r\n\r\n", 413, "64 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_http_gets_a_problem_document(server, head, rest, status, cure):
    got, detail = refusal_on(send(server, head, rest))
    assert (got, cure in detail) == (status, True)
    assert "Traceback" not in server.log()


def test_pipelined_requests_are_served_but_not_those_inside_a_broken_body(server):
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
    assert refusal_on(connection)[0] == 400
    assert server.metric("hanoi_open_uploads") == 0


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(server, connection):
    headers = f"Connection: {connection}\r\nContent-Length: {2**25}\r\n\r\n".encode()
    assert refusal_on(send(server, "POST /count", headers + bytes(2**25)))[0] == 413


def test_the_longest_head_passes_with_a_body_behind_it(server):
    cookies = {f"X-{n}": "x" * 8000 for n in range(4)}
    response = server.post("/verify?disks=1", headers=cookies, data="A -> C".ljust(10**5))
    assert response.json()["optimal"]


def test_the_longest_useful_url_passes(server):
    pos, goal = "AB" * 500, "BC" * 500
    assert server.get(f"/locate?pos={pos}&goal={goal}&at={goal}").json()["on_path"]


@linux_only
def test_stalled_clients_are_dropped_quietly():
    with patched("--stall-seconds", "1") as server, send(server, f"GET {ENDLESS}", b"\r\n"):
        sender = send(server, "POST /verify?disks=3", b"Content-Length: 99\r\n\r\nA -> C")
        assert refusal_on(sender)[0] == 408
        wait_until(lambda: "/moves" in server.log())
        wait_until(lambda: server.metric("hanoi_held_memory_bytes") == 0)
        assert "Traceback" not in server.log()


@linux_only
@pytest.mark.parametrize(("mebibytes", "seconds"), [(1, 60), (5, 300), (9, 300)])
def test_a_reader_that_has_taken_much_may_pause_for_longer(mebibytes, seconds):
    options = {}
    sock = Mock(
        send=lambda data, timeout: len(data),
        setsockopt=lambda level, option, value: options.update({option: value}),
    )
    outgoing = Outgoing(sock, 30, on_backlog=Mock())
    for _ in range(16 * mebibytes):
        outgoing.sendall(bytes(2**16))
    assert options[18] == 1000 * seconds  # Linux's TCP_USER_TIMEOUT


def test_a_stream_is_cut_visibly_at_its_deadline():
    # The deadline passes between its first chunk and its second.
    clock = """
        from itertools import count
        from types import SimpleNamespace
        from hanoi_service.web import sending
        sending.time = SimpleNamespace(monotonic=count(step=2).__next__)
    """
    with patched("--stream-seconds", "3", in_worker=clock) as server:
        assert is_cut(server.get(ENDLESS, stream=True))
        with over_http_1_0(server, ENDLESS) as connection, pytest.raises(ConnectionResetError):
            until_closed(connection)
        assert server.metric("hanoi_open_streams") == 0
        assert "Traceback" not in server.log()


def test_over_http_1_0_a_whole_stream_ends_without_a_reset(server):
    with over_http_1_0(server, "/moves?disks=17&format=txt") as connection:
        body = until_closed(connection).partition(b"\r\n\r\n")[2]
    assert len(body.splitlines()) == 2**17 - 1


@pytest.mark.parametrize("cause", ["error", "kill", "stop"])
def test_over_http_1_0_every_other_cut_is_a_reset_too(cause):
    streams = """
        import time
        @app.get("/cut/<cause>")
        def cut(cause):
            yield b"first"
            time.sleep(0 if cause == "error" else 10**6)
            raise ValueError
    """
    hurry = "master.OPTIONS['graceful_timeout'] = 1"
    with (
        patched(in_master=hurry, in_worker=streams) as server,
        over_http_1_0(server, f"/cut/{cause}") as connection,
    ):
        assert connection.recv(4096).startswith(b"HTTP/1.0 200")
        if cause == "kill":
            server.workers()[0].kill()
        elif cause == "stop":
            server.workers()[0].terminate()
        with pytest.raises(ConnectionResetError):
            until_closed(connection)


@pytest.mark.parametrize("root", ["/h", "/h/"])
def test_under_script_name_paths_work_with_and_without_it(root):
    with patched(before=f"import os; os.environ['SCRIPT_NAME'] = {root!r}") as server:
        for prefix in ("", "/h"):
            assert server.get(f"{prefix}/healthz").json() == {"status": "pass"}
            link = server.get(f"{prefix}/moves?disks=9").json()["links"]["next"]
            assert link.startswith("/h/moves?")


def test_sigterm_finishes_short_requests_and_cuts_streams():
    with patched() as server:
        stream = server.get(ENDLESS, stream=True, headers=PLAIN)
        download = server.get("/moves?disks=17&format=txt", stream=True, headers=PLAIN)
        server.process.terminate()
        assert is_cut(stream)
        assert len(download.text.splitlines()) == 2**17 - 1
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log()


def test_a_stalled_reader_does_not_keep_it_from_stopping():
    hurry = "master.OPTIONS['graceful_timeout'] = 1"
    with patched(in_master=hurry) as server, send(server, f"GET {ENDLESS}", b"\r\n"):
        wait_until(lambda: server.metric("hanoi_open_streams") == 1)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def test_a_killed_worker_comes_back_without_its_streams():
    with serving() as server, server.get(ENDLESS, stream=True):
        (worker,) = server.workers()
        worker.kill()
        wait_until(lambda: server.workers() not in ([], [worker]))
        assert server.metric("hanoi_open_streams") == 0
        assert server.metric('hanoi_requests_total{method="GET",route="/moves"') == 1


def test_metrics_add_up_over_workers():
    with patched("--max-streams", "1", workers=2) as server, ExitStack() as held:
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
        refusal_on(send(server, 'GET /count?x="\\%0A', b"\r\n"))
        server.get("/count?pos=" + "A" * 5000)
        wait_until(lambda: server.log().count("/count") == 2)
        entries = [json.loads(line) for line in server.log().splitlines() if "/count" in line]
        assert entries[0]["url"].startswith('/count?x="\\%0A')
        assert [entry["status"] for entry in entries] == [422, 422]
        assert len(entries[1]["url"]) < 4000
