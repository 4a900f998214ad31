"""A real `hanoi-service`, for the tests and benchmarks that need one."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
import requests

HANOI = Path(sys.executable).with_name("hanoi")
HANOI_SERVICE = str(Path(sys.executable).with_name("hanoi-service"))
PATIENCE = 300  # seconds. It only keeps a broken test from hanging, and is no measure of speed.


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=PATIENCE, **options)

    def post(self, path, **options):
        return requests.post(self.url + path, timeout=PATIENCE, **options)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def graders(self):
        return [grader for worker in self.workers() for grader in worker.children()]

    @contextmanager
    def frozen(self):
        """What is sent meanwhile has all arrived by the time that the worker looks."""
        (worker,) = self.workers()
        worker.suspend()
        try:
            yield
        finally:
            worker.resume()

    def log(self):
        return self.log_file.read_text()

    def metric(self, series):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(series))

    def is_up(self):
        assert self.process.poll() is None, self.log()
        try:
            return self.get("/healthz").ok
        except requests.ConnectionError:
            return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


@contextmanager
def running(command, port, **options):
    """Any server that serves /healthz on the port, from start to stop."""
    with tempfile.NamedTemporaryFile("ab") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            server = Server(process, port, Path(log.name))
            wait_until(server.is_up)
            yield server
        finally:
            process.terminate()
            process.wait(PATIENCE)


def serving(*flags, workers=1, port=None, program=HANOI_SERVICE, **options):
    port = port or free_port()
    command = [program, "--bind", f"127.0.0.1:{port}", "--workers", str(workers), *flags]
    environment = {name: value for name, value in os.environ.items() if "HANOI_" not in name}
    return running(command, port, env=environment, **options)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
