"""`make load`: runs the locustfile against a new service, and reports its memory as it goes.

Fails on any error. The argument is how many seconds to run: `make load ARGS=600`.
"""

import subprocess
import sys
from contextlib import suppress

from load.meters import HERE
from tests.servers import serving

USERS = 100


def main(seconds=30):
    with serving("--access-log", "off") as server:
        (worker,) = server.workers()
        options = ["--headless", "--only-summary", "--stop-timeout", "5", "--host", server.url]
        options += ["-f", HERE / "locustfile.py", "-u", str(USERS), "-r", "20", "-t", f"{seconds}s"]
        megabytes = []
        with subprocess.Popen([sys.executable, "-m", "locust", *options]) as locust:
            while locust.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    locust.wait(seconds / 10)
                megabytes.append(round(worker.memory_info().rss / 1e6))
        print(f"The worker's memory in MB, every {seconds / 10:g} s:", *megabytes)
        assert server.workers() == [worker] and "Traceback" not in server.log(), server.log()
        return locust.returncode


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
