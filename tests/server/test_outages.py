"""What could take a whole worker or service down, and must not."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from tests.server.patching import ENDLESS_GRADING, patched
from tests.server.raw import ENDLESS, problem_on, response_on, send, upload
from tests.servers import HANOI_SERVICE, PATIENCE, free_port, running, serving, wait_until

pytestmark = pytest.mark.slow

COUNT = b"GET /count?disks=3 HTTP/1.1\r\nHost: x\r\n\r\n"
LONG = f"pos={'AB' * 499}CA&goal={'BC' * 500}"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"
MEMORY = "hanoi_held_memory_bytes"


def replace_worker(server):
    (worker,) = server.workers()
    worker.kill()
    wait_until(lambda: server.workers() not in ([], [worker]))


def is_closed(connection):
    connection.setblocking(False)
    with suppress(BlockingIOError):
        return connection.recv(1) == b""
    return False


def test_with_the_disk_full_only_uploads_are_refused(tmp_path):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f"mount -t tmpfs -o size=64k none {tmp_path}"
    if not shutil.which("unshare") or subprocess.run([*private, mount]).returncode:
        pytest.skip("needs a mount namespace")
    port = free_port()
    fill = f"head -c 65536 /dev/zero > {tmp_path}/filler"
    serve = f"TMPDIR={tmp_path} exec {HANOI_SERVICE} --bind 127.0.0.1:{port} --workers 1"
    with running([*private, f"{mount} && {fill} && {serve}"], port) as server:
        replace_worker(server)
        refusal = server.post("/verify?disks=1", data="A -> C".ljust(10**5))
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "5")
        assert server.post("/verify?disks=1", data="A -> C").json()["optimal"]
        assert server.metric('hanoi_refusals_total{cap="disk"}') == 1
        assert server.metric("hanoi_held_disk_bytes") == 0
        assert "Traceback" not in server.log()


def test_a_cleaner_may_remove_the_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving() as server:
        assert server.get("/count?disks=3").ok
        tmp_path.rmdir()
        replace_worker(server)
        assert server.metric('hanoi_requests_total{method="GET",route="/count"') == 1
        assert server.post("/verify?disks=1", data=" " * 10**5).status_code == 503


def test_without_a_writable_directory_it_says_so_in_one_line(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path / "missing")}
    command = [HANOI_SERVICE, "--bind", f"127.0.0.1:{free_port()}"]
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "Set TMPDIR" in line


def test_ctrl_c_ends_it_quietly():
    with serving(workers=2, process_group=0) as server, server.get(ENDLESS, stream=True):
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log() and "ERROR" not in server.log()


@pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")
def test_a_python_without_names_for_tcp_options_drops_stalled_readers():
    forget = "import _socket; [vars(_socket).pop(f'TCP_{name}', 0) for name in %r]"
    forget %= ["USER_TIMEOUT", "NOTSENT_LOWAT"]
    with (
        patched("--stall-seconds", "1", before=forget) as server,
        send(server, f"GET {ENDLESS}", b"\r\n"),
    ):
        wait_until(lambda: "/moves" in server.log())


def test_an_idle_connection_outlasts_the_deadline_for_a_head():
    hurry = "connections.HEAD_SECONDS = incoming.HEAD_SECONDS = 0.5"
    with patched(in_master=hurry) as server, ExitStack() as held:
        with server.frozen():
            idle, slow, silent = (held.enter_context(server.connect()) for _ in range(3))
            idle.sendall(COUNT)
            slow.sendall(COUNT + COUNT[:-2])
        assert response_on(idle)[0].status == response_on(slow)[0].status == 200
        wait_until(lambda: is_closed(slow) and is_closed(silent))
        idle.sendall(COUNT)
        assert response_on(idle)[0].status == 200


def test_an_idle_connection_is_closed_in_the_end():
    with patched("--idle-seconds", "1") as server, send(server, "GET /healthz", b"\r\n") as idle:
        assert response_on(idle)[0].status == 200
        assert idle.recv(1) == b""


def test_a_request_that_has_arrived_is_served_however_late_the_worker_is():
    with patched(in_master="incoming.HEAD_SECONDS = 0") as server:
        with server.frozen():
            connection = send(
                server, "GET /healthz", (b"X: " + b"x" * 8000 + b"\r\n") * 3 + b"\r\n"
            )
        with connection:
            assert response_on(connection)[0].status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs a backlog of hundreds")
@pytest.mark.parametrize(
    "path",
    [
        f"/count?{LONG}",
        "/count?disks=1000",
        "/solve?disks=9&include=plan",
        "/moves?disks=3&format=csv",
    ],
    ids=lambda path: path[:30],
)
def test_a_new_connection_overtakes_a_crowd_of_slow_requests(path):
    slow = """
        import time
        solve = app.extensions["hanoi"].solver.solve
        def solve_slowly(*arguments, **options):
            done = time.monotonic() + 0.003
            while time.monotonic() < done:
                pass
            return solve(*arguments, **options)
        app.extensions["hanoi"].solver.solve = solve_slowly
        app.before_request(lambda: None)  # which turns the cache off
    """
    stays_behind = "scheduler._BEHIND_SECONDS = 10**6"
    with patched(in_master=stays_behind, in_worker=slow) as server, ExitStack() as held:
        with server.frozen():
            paths = [*[path] * 400, "/count?disks=7"]
            clients = [held.enter_context(send(server, f"GET {one}", b"\r\n")) for one in paths]
        assert {response_on(client)[0].status for client in clients} == {200}
        assert server.log().partition("/count?disks=7")[0].count(path) < 300


@pytest.mark.parametrize(
    "name", ["util.write_error", "workers.base.WorkerTmp", "workers.base.Worker.load_wsgi"]
)
def test_without_one_of_gunicorns_internals_it_does_not_start(name):
    program = f"import gunicorn.workers.base; del gunicorn.{name}"
    program += "; from hanoi_service.server import cli; cli.main()"
    command = [sys.executable, "-c", program, "--bind", f"127.0.0.1:{free_port()}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1 and name.rpartition(".")[2] in done.stderr


def test_idle_connections_make_room_for_new_ones():
    with (
        patched(
            in_master="connections.CONNECTIONS = 10; master.OPTIONS['worker_connections'] = 74"
        ) as server,
        ExitStack() as held,
    ):
        connections = []
        for _ in range(100):
            connections.append(held.enter_context(server.connect()))
            connections[-1].sendall(COUNT)
            assert response_on(connections[-1])[0].status == 200
        assert connections[0].recv(1) == b"" and not is_closed(connections[-1])
        with ExitStack() as slow:
            heads = [slow.enter_context(send(server, "GET /count")) for _ in range(100)]
            assert server.get("/count?disks=3").ok
            wait_until(lambda: is_closed(heads[0]))
            assert not is_closed(heads[-1])
        assert (
            response_on(held.enter_context(send(server, "GET /healthz", b"\r\n")))[0].status == 200
        )
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    "sent",
    [
        f"GET /solve?{LONG}&include=plan&per_page=10000 HTTP/1.1\r\nHost: x\r\n\r\n",
        "GET /moves?disks=11&per_page=2000 HTTP/1.1\r\nHost: x\r\n\r\n" * 50,
        "GET /moves?disks=8&per_page=255 HTTP/1.1\r\nHost: x\r\n\r\n" * 100,
        "GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n",
        "GET /count HTTP/1.1\r\n" + f"X: {'x' * 8000}\r\n" * 4,
        "POST /count HTTP/1.1\r\nHost: x\r\nContent-Length: 9999\r\n\r\n{",
    ],
    ids=["stream", "cached pages", "small pages", "file", "head", "body"],
)
def test_stalled_clients_share_one_budget_and_give_it_back(tight, sent):
    refusals = tight.metric('hanoi_refusals_total{cap="memory"}')
    with ExitStack() as held:
        for _ in range(100):
            with suppress(ConnectionError):
                held.enter_context(tight.connect()).sendall(sent.encode())
        wait_until(lambda: tight.metric('hanoi_refusals_total{cap="memory"}') > refusals)
        assert 0 < tight.metric(MEMORY) <= 8 * 2**20
        assert tight.get("/count?disks=3").json()["count"] == "7"
    wait_until(lambda: tight.metric(MEMORY) == 0)
    assert "Traceback" not in tight.log()


@pytest.fixture(scope="module")
def tight():
    with patched("--max-memory-mib", "8", "--access-log", "off") as server:
        yield server


def test_waiting_for_a_lock_takes_from_the_budget_too(tight):
    with ExitStack() as held:
        search = "GET /count?pegs=4&pos=ABCDABCDABCDAB"
        with tight.frozen():
            waiting = [held.enter_context(send(tight, search, b"\r\n")) for _ in range(100)]
        assert {response_on(connection)[0].status for connection in waiting} == {200, 503}


def test_grading_stops_when_its_client_leaves():
    with patched(in_worker=ENDLESS_GRADING) as server:
        with upload(server, bytes(2**21)):
            wait_until(lambda: server.metric("hanoi_held_disk_bytes") == 2**21)
        wait_until(lambda: " 499 " in server.log())
        for held in ("hanoi_open_uploads", "hanoi_held_disk_bytes"):
            assert server.metric(held) == 0


def test_a_slow_stream_stops_between_chunks_when_its_client_leaves():
    slow = """
        @app.get("/slow")
        def chunks():
            yield b"first"
            while True:
                give_way()
    """
    with patched(in_worker=slow) as server:
        with send(server, "GET /slow", b"\r\n") as connection:
            assert b"first" in connection.recv(4096)
        wait_until(lambda: '"/slow"' in server.log())


def test_a_client_that_has_only_finished_sending_gets_its_response(server):
    with upload(server, b"A -> B\nB -> A\n" * 2**17) as connection:
        connection.shutdown(socket.SHUT_WR)
        response, body = response_on(connection)
    assert response.status == 200 and not json.loads(body)["solved"]


def test_a_get_with_a_body_is_refused_even_if_its_response_is_cached(server):
    for _ in range(3):
        assert server.get("/count?disks=3").ok
    for rest in (b"Content-Length: 2\r\n\r\n{}", CHUNKED + b"2\r\n{}\r\n0\r\n\r\n"):
        assert "POST" in problem_on(send(server, "GET /count?disks=3", rest))["detail"]
    for rest in (b"Content-Length: 0\r\n\r\n", CHUNKED + b"0\r\n\r\n"):
        with send(server, "GET /count?disks=3", rest) as connection:
            assert response_on(connection)[0].status == 200
