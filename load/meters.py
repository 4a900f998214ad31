"""Ways to measure a rate. Each fails on an answer that is not a success."""

import json
import multiprocessing
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

HERE = Path(__file__).parent


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def requests_per_second(server, paths, seconds=1, connections=8):
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(paths))
        file.flush()
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "-s", HERE / "paths.lua"]
        report = output_of("wrk", *options, server.url, "--", file.name)
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])


def curl(url, *options):
    """The seconds taken and the bytes received."""
    flags = ["--silent", "--fail", "--output", "/dev/null", "--write-out", "%{json}"]
    report = json.loads(output_of("curl", *flags, *options, url))
    return report["time_total"], report["size_download"]


def streamed_per_second(server, path, rows, coding="identity"):
    """Compressed answers are not unpacked: that work is the client's."""
    seconds, _ = curl(f"{server.url}{path}&limit={rows}", "-H", f"Accept-Encoding: {coding}")
    return rows / seconds


def printed_per_second(program, form, disks=23):
    began = time.perf_counter()
    subprocess.run([program, str(disks), str(10**19), form], check=True, stdout=subprocess.DEVNULL)
    return (2**disks - 1) / (time.perf_counter() - began)


def graded_per_second(server, query, file):
    began = time.perf_counter()
    url = f"{server.url}/verify?{query}"
    verdict = json.loads(output_of("curl", "--silent", "--fail", "--data-binary", f"@{file}", url))
    seconds = time.perf_counter() - began
    assert verdict["optimal"], verdict
    return verdict["length"] / seconds


@contextmanager
def repeated(measure, pause):
    """Collects what `measure` gives meanwhile. It runs in a process of its own, free of our GIL."""
    context = multiprocessing.get_context("fork")
    (ours, theirs), values = context.Pipe(), []

    def repeat():
        measure()  # to connect, or to start a grader
        theirs.send("ready")
        values.append(measure())
        while not theirs.poll(pause):
            values.append(measure())
        theirs.send(values)

    (process := context.Process(target=repeat)).start()
    theirs.close()  # so that a failure there raises here
    try:
        ours.recv()
        yield values
        ours.send("done")
        values += ours.recv()
    finally:
        process.kill()
        process.join()


def latencies(server, path, body=None, pause=0.005, reconnects=False):
    """Collects the seconds that a request takes. A `{}` in its path keeps it out of the cache."""
    connection, numbers = HTTPConnection("127.0.0.1", server.port, timeout=60), count(1)

    def ask():
        began = time.perf_counter()
        connection.request("POST" if body else "GET", path.format(next(numbers)), body)
        response = connection.getresponse()
        text = response.read()
        assert response.status == 200, text
        if reconnects:
            connection.close()
        return time.perf_counter() - began

    return repeated(ask, pause)


def megabytes(server, measure="VmRSS"):
    """The memory of the worker with its graders. `VmHWM` adds up the peak of each. Linux only."""
    (worker,) = server.workers()
    total = 0
    for process in worker, *worker.children():
        with suppress(OSError):  # it has just ended
            status = Path(f"/proc/{process.pid}/status").read_text()
            total += sum(map(int, re.findall(rf"{measure}:\s*(\d+)", status)))
    return total * 1024 / 1e6
