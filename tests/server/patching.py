"""Services whose clocks and workloads are set by the test, so that no test races the machine."""

import signal
import sys
from pathlib import Path
from textwrap import dedent, indent

from tests.servers import PATIENCE, free_port, running

_PROGRAM = """
{before}
from hanoi_service.server import cli, connections, incoming, master, scheduler
master.OPTIONS.update(timeout=0, graceful_timeout={patience})
connections.HEAD_SECONDS = incoming.HEAD_SECONDS = {patience}
{in_master}
load = master._Master.load
def load_changed(self):
    app = load(self)
    from hanoi_service.yielding import give_way
{in_worker}
    return app
master._Master.load = load_changed
cli.main()
"""

ENDLESS_GRADING = f"""
    import sys
    sys.path.append({str(Path(__file__).parents[2])!r})
    from hanoi_service.web import in_grader
    from tests.server.patching import never_end
    in_grader.QUICK_BYTES, in_grader._write_result = 0, never_end
"""


def never_end(*_):
    signal.pause()


def patched(*flags, before="", in_master="", in_worker="", workers=1):
    """No deadline passes unless the flags or statements set it. `in_worker` may change `app`."""
    program = _PROGRAM.format(
        patience=2 * PATIENCE,
        before=before,
        in_master=in_master,
        in_worker=indent(dedent(in_worker), "    "),
    )
    port = free_port()
    own = ["--bind", f"127.0.0.1:{port}", "--workers", str(workers)]
    own += ["--stall-seconds", str(2 * PATIENCE), "--idle-seconds", str(2 * PATIENCE)]
    return running([sys.executable, "-c", program, *own, *flags], port)
