"""Ways to measure a rate. Each fails on an answer that is not a success."""

import json
import re
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import requests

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
def count_latencies(server):
    """Collects the seconds that /count takes, asked 200 times a second meanwhile."""
    latencies, done = [], threading.Event()

    def ask():
        with requests.Session() as session:
            while not done.wait(0.005):
                began = time.perf_counter()
                session.get(f"{server.url}/count?disks=64", timeout=30).raise_for_status()
                latencies.append(time.perf_counter() - began)

    thread = threading.Thread(target=ask)
    thread.start()
    try:
        yield latencies
        assert thread.is_alive(), "/count failed"
    finally:
        done.set()
        thread.join()


def peak_megabytes(server):
    """The most memory that the worker has held so far. Linux only."""
    (worker,) = server.workers()
    status = Path(f"/proc/{worker.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
