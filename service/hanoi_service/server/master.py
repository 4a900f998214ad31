"""Gunicorn's settings, and its master process."""

import os
import resource
import shutil
import tempfile
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from gunicorn.app.base import BaseApplication

from hanoi_service.settings import Settings

if TYPE_CHECKING:
    from hanoi_service.web.app import Service

# A gevent worker answers nothing once these are all in use, so they lie far above the caps.
CONNECTIONS = 4096
OPTIONS = {
    "worker_class": "hanoi_service.server.connections.Connections",
    "worker_connections": CONNECTIONS,
    "timeout": 30,  # for a worker that has stopped giving way, not for a request
    "keepalive": 5,  # also the deadline for a request's headers
    "graceful_timeout": 5,  # how long a stalled reader can hold up a shutdown
    "limit_request_line": 8190,  # three positions of 1,000 disks and a move number fit
    "forwarded_allow_ips": "",  # links are relative, so no proxy's word is needed
    "sendfile": False,  # it would overtake the headers, which wait to leave with the body
    "control_socket_disable": True,
}


class _Master(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        super().__init__()

    def load_config(self) -> None:
        own = {"bind": self.settings.bind, "workers": self.settings.workers}
        for name, value in {**OPTIONS, **own, "child_exit": _forget_gauges}.items():
            self.cfg.set(name, value)

    def load(self) -> "Service":
        from hanoi_service.web.app import create_app

        return create_app(self.settings)


def serve(settings: Settings) -> None:
    _allow_open_files(4 * CONNECTIONS)
    master = os.getpid()
    metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="hanoi-metrics-")
    try:
        _Master(settings).run()
    finally:
        if os.getpid() == master:  # a worker that exits passes through here too
            shutil.rmtree(metrics)


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
            )


def _forget_gauges(arbiter: Any, worker: Any) -> None:
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
