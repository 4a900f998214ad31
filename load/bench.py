"""`make bench`: one worker with default settings, each figure beside its yardstick.

Needs Linux, gcc, curl and wrk. Arguments choose files of sections/: `make bench ARGS=pages`.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from load.meters import HERE, output_of, peak_megabytes
from tests.servers import free_port, running, serving

SECTIONS = sorted(file.stem for file in (HERE / "sections").glob("*.py"))


def main(chosen):
    port = free_port()
    gunicorn = [sys.executable, "-m", "gunicorn", "-k", "gevent", "--no-control-socket"]
    yardsticks = running([*gunicorn, "-b", f"127.0.0.1:{port}", "load.yardsticks:app"], port)
    with yardsticks as plain, tempfile.TemporaryDirectory() as scratch:
        output_of("gcc", "-O2", "-o", Path(scratch, "hanoi"), HERE / "hanoi.c")
        for name in chosen or SECTIONS:
            print(f"\n## {name}\n")
            with serving() as service:
                import_module(f"load.sections.{name}").run(service, plain, Path(scratch))
                print(f"\nThe worker's peak memory: {peak_megabytes(service):.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
