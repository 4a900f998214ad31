"""One line per request on stdout, written when the answer ends.

Gunicorn's own access log takes half as long as a whole request.
"""

import os
import time
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

# A pipe keeps a write of up to 4,096 bytes in one piece, so that workers' lines never mix.
_MAX_URL = 3500

_TEXT = "{0} {1} {2} {3} {4} {5} {6:.3f}ms\n"
_JSON = (
    '{{"time":"{0}","client":"{1}","method":"{2}","url":{3},'
    '"status":{4},"bytes":{5},"ms":{6:.3f}}}\n'
)


def _writer(pattern: str) -> Callable[..., None]:
    def write(resp: Any, req: Any, environ: dict[str, Any], elapsed: timedelta) -> None:
        # Quoting escapes whatever could end the line or steer a terminal. The method is a token.
        url = quoted(req.uri)
        if len(url) > _MAX_URL:
            url = quoted(req.uri[: _MAX_URL // 6] + "...")
        line = pattern.format(
            _timestamp(int(time.time())),
            environ.get("REMOTE_ADDR"),
            req.method,
            url,
            str(resp.status)[:3],
            resp.sent,
            elapsed.total_seconds() * 1000,
        )
        try:  # noqa: SIM105
            os.write(1, line.encode())
        except OSError:  # a full disk or a closed pipe must not fail the request
            pass

    return write


@lru_cache(maxsize=1)
def _timestamp(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(second))


WRITERS: dict[str, Callable[..., None]] = {
    "text": _writer(_TEXT),
    "json": _writer(_JSON),
    "off": lambda *request: None,
}
