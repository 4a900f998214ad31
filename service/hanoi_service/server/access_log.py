"""One line per request on stdout. Gunicorn's own log takes half as long as a whole request."""

import os
import time
from contextlib import suppress
from datetime import timedelta
from functools import partial
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

# A pipe keeps a write of up to 4,096 bytes in one piece, so that workers' lines never mix.
_MAX_URL = 3500

_TEXT = "{} {} {} {} {} {} {:.3f}ms\n"
_JSON = '{{"time":"{}","client":"{}","method":"{}","url":{},"status":{},"bytes":{},"ms":{:.3f}}}\n'


def _write(pattern: str, resp: Any, req: Any, environ: dict[str, Any], elapsed: timedelta) -> None:
    # Quoting escapes whatever could end the line or steer a terminal. The method is a token.
    url = quoted(req.uri)
    if len(url) > _MAX_URL:
        url = quoted(req.uri[: _MAX_URL // 6] + "...")
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    asked = now, environ.get("REMOTE_ADDR"), req.method, url
    responded = str(resp.status)[:3], resp.sent, elapsed.total_seconds() * 1000
    with suppress(OSError):  # a full disk or a closed pipe must not fail the request
        os.write(1, pattern.format(*asked, *responded).encode())


WRITERS = {"text": partial(_write, _TEXT), "json": partial(_write, _JSON), "off": lambda *_: None}
