"""A running service and its graders. A grader that is suspended stands for a long grading."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

from tests.servers import has_ended, serving, wait_until

pytestmark = pytest.mark.slow
LARGE = b" " * 200_000 + b"A -> C"
MIB = 2**20


@contextmanager
def with_a_stuck_grader(*flags):
    with serving(*flags) as server, ThreadPoolExecutor(8) as clients:
        assert server.post("/verify?disks=1", data=LARGE).json()["optimal"]
        (grader,) = server.graders()
        grader.suspend()
        try:
            yield server, grader, clients
        finally:
            with suppress(psutil.NoSuchProcess):
                grader.kill()


def wait_for_jobs(server, count):
    wait_until(lambda: server.metric("hanoi_held_memory_bytes") >= count * MIB)


def send_large(client):
    head = b"POST /verify?disks=1 HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(LARGE)
    client.sendall(head + LARGE)


def test_only_a_text_of_some_length_starts_a_grader():
    with serving() as server:
        assert server.get("/moves?disks=64&page=2").ok
        assert server.get("/step?disks=1&action=AC").json()["solved"]
        assert server.graders() == []
        long = "So be it. " * 10 + "\nAction: A -> C"
        assert server.get("/step", params={"disks": 1, "action": long}).json()["solved"]
        assert len(server.graders()) == 1


def test_answers_that_come_together_share_one_grader():
    request = b"POST /verify?disks=1 HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\nAC"
    with serving() as server, ExitStack() as held:
        with server.frozen():
            clients = [held.enter_context(server.connect()) for _ in range(5)]
            for client in clients:
                client.sendall(request)
        assert all(client.recv(12) == b"HTTP/1.1 200" for client in clients)
        assert len(server.graders()) == 1


def test_a_small_answer_does_not_wait_and_a_death_fails_one_request():
    with with_a_stuck_grader() as (server, grader, clients):
        first = clients.submit(server.post, "/verify?disks=1", data=LARGE)
        wait_for_jobs(server, 1)
        second = clients.submit(server.post, "/grade?disks=1", json=[{"moves": "AC"}])
        wait_for_jobs(server, 2)
        assert server.post("/verify?disks=1", data="A -> C").json()["optimal"]
        assert server.get("/count?disks=2").json()["count"] == "3"
        grader.kill()
        assert (first.result().status_code, first.result().headers["Retry-After"]) == (503, "1")
        assert second.result().json()["summary"]["mean_score"] == 1


def test_a_full_queue_gives_503():
    with with_a_stuck_grader("--max-memory-mib", "4") as (server, _, clients):
        for _ in range(3):
            clients.submit(server.post, "/verify?disks=1", data=LARGE)
        wait_for_jobs(server, 3)
        assert server.post("/verify?disks=1", data=LARGE).status_code == 503
        assert server.post("/verify?disks=1", data="A -> C").ok


def test_a_client_that_leaves_has_its_grading_killed():
    with with_a_stuck_grader() as (server, grader, _):
        with server.connect() as client:
            send_large(client)
            wait_for_jobs(server, 1)
        wait_until(lambda: has_ended(grader) and not server.metric("hanoi_held_"))
        assert server.post("/verify?disks=1", data=LARGE).json()["optimal"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_grader_outlives_its_worker(ending):
    with with_a_stuck_grader() as (server, grader, _), server.connect() as client:
        send_large(client)
        wait_for_jobs(server, 1)
        (server.workers()[0] if ending == signal.SIGKILL else server.process).send_signal(ending)
        wait_until(lambda: has_ended(grader))


def test_a_death_in_a_batch_costs_one_row():
    """Each of these rows needs a long search, so each is a job of its own."""
    goals = ("B" * 12 + "CD" * at + "C" * (4 - 2 * at) for at in range(3))
    rows = [{"pegs": 4, "pos": "A" * 14, "goal": goal[-14:], "moves": "AB"} for goal in goals]
    with serving() as server:
        lines = server.post("/grade?format=ndjson", json=rows, stream=True).iter_lines(1)
        results = [json.loads(next(lines))]
        for grader in server.graders():
            grader.kill()
        results += map(json.loads, lines)
    assert [result["row"] for result in results] == [1, 2, 3]
    assert sum("problem" in result for result in results) <= 1
    assert all(result.get("outcome", "unfinished") == "unfinished" for result in results)
