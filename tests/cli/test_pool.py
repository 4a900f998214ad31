import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import islice, product

import psutil
import pytest

from hanoi_service.cli import pool
from tests.servers import HANOI, has_ended, wait_until

pytestmark = pytest.mark.slow

ROWS = [
    {"id": f"t{at}", "disks": 1 + at % 2, "reply": ["AC", "AB", "?", None][at % 4]}
    for at in range(40)
]
NDJSON = "".join(json.dumps(row) + "\n" for row in ROWS) + "broken\n"


def test_several_cores_keep_the_order(hanoi, monkeypatch):
    monkeypatch.setattr(pool, "_SHARE_WEIGHT", 1000)
    line = "grade --answer-field reply --format json --jobs"
    assert hanoi(line, 2, stdin=NDJSON.encode()) == hanoi(line, 1, stdin=NDJSON.encode())


def test_there_are_never_too_many_workers(monkeypatch):
    monkeypatch.setattr(pool, "usable_cores", lambda: 64)
    assert [pool.count_workers(jobs) for jobs in (None, 3, 10**30)] == [64, 3, 128]


@contextmanager
def searching(tmp_path):
    """The command, whose workers have hours of searches before them."""
    goals = ("".join(goal) + "B" for goal in islice(product("ABCD", repeat=13), 0, 10**7, 997))
    rows = (f"4,{'A' * 14},{goal},A -> B\n" for goal in goals)
    (file := tmp_path / "rows.csv").write_text("pegs,pos,goal,moves\n" + "".join(rows))
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with psutil.Popen([HANOI, "grade", file, "--jobs", "2"], **pipes, **heed) as process:
        try:
            wait_until(lambda: len(process.children()) == 2)
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def test_one_ctrl_c_stops_the_workers_searches(tmp_path):
    with searching(tmp_path) as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_a_worker_that_is_killed_gives_one_line(tmp_path):
    with searching(tmp_path) as process:
        for worker in process.children():
            worker.kill()
        assert (process.wait(60), process.stderr.read().count(b"\n")) == (2, 1)


def test_no_worker_outlives_the_command(tmp_path):
    (file := tmp_path / "rows.jsonl").write_text('{"disks":1,"moves":"AC"}\n' * 20_000)
    command = [HANOI, "grade", file, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        process.kill()

    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))


def test_ctrl_c_does_not_reach_a_worker_that_is_starting(tmp_path):
    (file := tmp_path / "rows.jsonl").write_text('{"disks":1,"moves":"AC"}\n' * 450_000)
    command = [HANOI, "grade", file, "--jobs", "2"]
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes, **heed) as process:
        wait_until(psutil.Process(process.pid).children)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        assert (process.stderr.read(), process.wait()) == (b"", 130)
