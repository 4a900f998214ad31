"""What `server/` uses of gunicorn beyond its documented settings. Any release may rename it.

Of gevent it uses one such thing, a greenlet's `switch_out` hook, which only the tests can show.
"""

import mmap
import os
import time

from gunicorn import util
from gunicorn.config import Config
from gunicorn.http.body import LengthReader
from gunicorn.http.errors import LimitRequestHeaders, NoMoreData
from gunicorn.http.message import Request
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers import base
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

__all__ = ["AsyncWorker", "GeventWorker", "LimitRequestHeaders", "NoMoreData", "Request"]
__all__ += ["Heartbeat", "LengthReader", "SocketUnreader", "base", "util"]


def check() -> None:
    """Raises AttributeError for a name that is gone. To override or set one would do nothing."""
    source = SocketUnreader(None)
    source.unread(b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")
    request = Request(Config(), source, ("127.0.0.1", 0))
    _ = request.path, request.uri, request.version, request.body.failed, source.take_buffered
    _ = request.body.reader.limit_trailer_section, LengthReader(source, 0).length
    _ = GeventWorker.handle, GeventWorker.handle_error, GeventWorker.handle_exit
    _ = GeventWorker.init_process, GeventWorker.init_signals, GeventWorker.load_wsgi
    _ = GeventWorker.notify, AsyncWorker.handle_request, base.WorkerTmp, util.write_error


class Heartbeat:
    """Gunicorn's WorkerTmp without a file: the master would die if it could not make one."""

    def __init__(self, config: object) -> None:
        self._time = memoryview(mmap.mmap(-1, 8)).cast("d")
        self._file = open(os.devnull, "rb")  # noqa: PTH123, SIM115  (gunicorn asks for one)
        self.fileno, self.close = self._file.fileno, self._file.close
        self.notify()

    def notify(self) -> None:
        self._time[0] = time.monotonic()

    def last_update(self) -> float:
        return self._time[0]
