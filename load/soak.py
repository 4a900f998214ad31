"""`make load`: runs the locustfile against a new service, and reports its memory as it goes.

Fails on any error, or past 350 MB. The argument is how many seconds to run: `make load ARGS=600`.
"""

import subprocess
import sys
from contextlib import suppress

from load.meters import HERE, megabytes
from tests.servers import serving

USERS, MOST_MEGABYTES = 100, 350


def main(seconds=30):
    with serving("--access-log", "off") as server:
        (worker,) = server.workers()
        options = ["--headless", "--only-summary", "--stop-timeout", "5", "--host", server.url]
        options += ["-f", HERE / "locustfile.py", "-u", str(USERS), "-r", "20", "-t", f"{seconds}s"]
        memory = []
        with subprocess.Popen([sys.executable, "-m", "locust", *options]) as locust:
            while locust.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    locust.wait(seconds / 10)
                memory.append(round(megabytes(server)))
        print(f"MB in the worker and its graders, every {seconds / 10:g} s:", *memory)
        assert max(memory) < MOST_MEGABYTES
        assert server.workers() == [worker] and "Traceback" not in server.log(), server.log()
        return locust.returncode


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
