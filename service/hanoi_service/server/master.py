"""Gunicorn's settings, and its master process."""

import errno
import os
import resource
import sys
import tempfile
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from hanoi_service import shared_metrics
from hanoi_service.server import internals
from hanoi_service.server.connections import CONNECTIONS, Connections
from hanoi_service.server.internals import Heartbeat
from hanoi_service.settings import Settings

OPTIONS = {
    "worker_class": Connections,
    "worker_connections": CONNECTIONS + 64,  # for newcomers, while idle ones make room
    "backlog": CONNECTIONS,  # a client that finds it full tries again only after a second
    "timeout": 30,  # for a worker that has stopped giving way, not for a request
    "graceful_timeout": 5,  # how long a stalled reader can hold up a shutdown
    "limit_request_line": 8190,  # three positions of 1,000 disks and a move number fit
    "forwarded_allow_ips": "",  # links are relative, so no proxy's word is needed
    "sendfile": False,  # it would overtake the headers, which wait to leave with the body
    "control_socket_disable": True,
    "child_exit": lambda master, worker: worker.metrics.levels.zero(),
}


class _Master(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        super().__init__()

    def load_config(self) -> None:
        own = {"bind": self.settings.bind, "workers": self.settings.workers}
        for name, value in (OPTIONS | own | {"pre_fork": _assign_metrics}).items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        from hanoi_service.web.app import create_app

        return create_app(self.settings)


def serve(settings: Settings) -> None:
    internals.check()
    internals.base.WorkerTmp = Heartbeat  # gunicorn has no setting for this
    _choose_temporary_directory()
    _allow_open_files(4 * CONNECTIONS)
    # A reload runs old and new workers side by side, and SIGTTIN adds more.
    shared_metrics.share(2 * settings.workers + 16)
    _Master(settings).run()


def _choose_temporary_directory() -> None:
    """Python's own choice would fail on a full disk, where only uploads need to."""
    tempfile.tempdir = os.environ.get("TMPDIR") or "/tmp"
    try:
        tempfile.TemporaryFile().close()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            sys.exit(
                f"hanoi-service cannot keep uploads in {tempfile.tempdir}: {error.strerror}. "
                "Set TMPDIR to a writable directory."
            )


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            allowed = min(wanted, hard) if hard > 0 else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _assign_metrics(master: Any, worker: Any) -> None:
    taken = [other.metrics for other in master.WORKERS.values()]
    free = (place for place in shared_metrics.shared if place not in taken)
    worker.metrics = next(free, shared_metrics.own)
