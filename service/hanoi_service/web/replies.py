"""The one kind of response that the API sends, and its compression."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias
from wsgiref.types import StartResponse, WSGIEnvironment

import zstandard
from flask import Response
from isal import isal_zlib
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import ClosingIterator

Headers: TypeAlias = list[tuple[str, str]]

MEDIA_TYPES = {
    "json": "application/json",
    "ndjson": "application/x-ndjson",
    "csv": "text/csv",
    "txt": "text/plain",
}
CORS = [
    ("Access-Control-Allow-Origin", "*"),
    (
        "Access-Control-Expose-Headers",
        "Link, ETag, X-Total-Count, Retry-After, Content-Disposition",
    ),
]
NO_STORE = ("Cache-Control", "no-store")

MIN_COMPRESSED_BYTES = 16 * 1024
# A 32 KiB window keeps a stream's compressor at 0.3 MB, and move lines shrink as well with it.
_ZSTD = zstandard.ZstdCompressionParameters.from_level(1, window_log=15)


class Reply(Response):
    """A response whose headers are all ours, and complete.

    Werkzeug checks and copies each header three times, which costs as much as solving a puzzle.
    These are a plain list, `fields`, which the server checks once.
    """

    def __init__(
        self,
        body: bytes | Iterator[bytes],
        fields: Headers,
        status: int = 200,
        on_close: Callable[[], None] | None = None,
    ) -> None:
        self.body, self.fields, self.status_code, self._release = body, fields, status, on_close

    def compress(self, accept_encoding: str) -> None:
        """Compress a large body, if the client asks."""
        body = self.body
        if isinstance(body, bytes) and len(body) < MIN_COMPRESSED_BYTES:
            return
        if coding := _best_coding(accept_encoding):
            self.fields.append(("Content-Encoding", coding))
            if isinstance(body, bytes):
                self.body = b"".join(_compressed([body], coding))
            else:
                self.body = _compressed(body, coding)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body, fields = self.body, self.fields + CORS
        if isinstance(body, bytes) and self.status_code not in (204, 304):
            fields.append(("Content-Length", str(len(body))))
        start_response(self.status, fields)
        if environ["REQUEST_METHOD"] == "HEAD":
            body = b""
        chunks = [body] if isinstance(body, bytes) else body
        return ClosingIterator(chunks, self._release) if self._release else chunks


def content_type(form: str) -> tuple[str, str]:
    media_type = MEDIA_TYPES[form]
    return "Content-Type", media_type + "; charset=utf-8" * media_type.startswith("text/")


@lru_cache(maxsize=64)
def _best_coding(accept_encoding: str) -> str | None:
    return parse_accept_header(accept_encoding).best_match(("zstd", "gzip"))


def _compressed(chunks: Iterable[bytes], coding: str) -> Iterator[bytes]:
    """Each chunk is flushed, so that the client can read it at once."""
    if coding == "zstd":
        zstd = zstandard.ZstdCompressor(compression_params=_ZSTD).compressobj()
        for chunk in chunks:
            yield zstd.compress(chunk) + zstd.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
        yield zstd.flush()
    else:
        gzip = isal_zlib.compressobj(1, wbits=31)
        for chunk in chunks:
            yield gzip.compress(chunk) + gzip.flush(isal_zlib.Z_SYNC_FLUSH)
        yield gzip.flush()
