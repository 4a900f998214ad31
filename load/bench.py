"""`make bench`: one worker with default settings, each figure beside its yardstick.

It fails if a row misses its limit. It needs Linux, gcc, curl and wrk.
Arguments choose files of sections/: `make bench ARGS=pages`.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from load.comparing import missed
from load.meters import HERE, output_of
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
    return f"\nMissed: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
