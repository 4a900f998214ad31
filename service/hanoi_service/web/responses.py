"""What responses share: media types, headers and compression."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from wsgiref.types import WSGIEnvironment

import zstandard
from isal import isal_zlib
from werkzeug import datastructures
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import ClosingIterator

Headers: TypeAlias = dict[str, str]

OK = "200 OK"
MEDIA_TYPES = {
    "json": "application/json",
    "ndjson": "application/x-ndjson",
    "csv": "text/csv",
    "txt": "text/plain",
}
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Link, ETag, X-Total-Count, Retry-After, Content-Disposition",
}
PREFLIGHT = {  # Any origin may send any header: nothing here is private.
    "Access-Control-Allow-Headers": "*, Content-Type, If-None-Match, Authorization",
    "Access-Control-Max-Age": "86400",
}
NO_STORE = {"Cache-Control": "no-store"}
VARY = {"Vary": "Accept, Accept-Encoding"}
UNCACHED = NO_STORE | VARY
UNBUFFERED = {"X-Accel-Buffering": "no"}  # nginx passes such a response on as it comes

MIN_COMPRESSED_BYTES = 16 * 1024
# A 32 KiB window keeps a stream's compressor at 0.3 MB, and move lines shrink as well with it.
_ZSTD = zstandard.ZstdCompressionParameters.from_level(1, window_log=15)


class WsgiResponse(NamedTuple):
    """A response as WSGI passes it on."""

    status: str
    headers: list[tuple[str, str]]
    body: Iterable[bytes]

    def with_body(self, body: Iterable[bytes]) -> "WsgiResponse":
        """To close the new body closes the old one, as WSGI asks."""
        return self._replace(body=ClosingIterator(body, getattr(self.body, "close", None)))

    def without_body(self, status: str, *more: tuple[str, str]) -> "WsgiResponse":
        headers = [header for header in self.headers if not header[0].startswith("Content-")]
        return self.with_body(())._replace(status=status, headers=[*headers, *more])


def compressed(response: WsgiResponse, environ: WSGIEnvironment) -> WsgiResponse:
    """A large body is compressed, if the client asks."""
    if not (coding := _best_coding(environ.get("HTTP_ACCEPT_ENCODING"))):
        return response
    headers = datastructures.Headers(response.headers)
    size = headers.get("Content-Length", type=int)
    if (size is not None and size < MIN_COMPRESSED_BYTES) or "Content-Encoding" in headers:
        return response
    headers["Content-Encoding"] = coding
    if "Accept-Encoding" not in headers.get("Vary", ""):
        headers.add("Vary", "Accept-Encoding")
    body: Iterable[bytes] = _in_coding(response.body, coding)
    if size is not None:
        body = [whole := b"".join(body)]
        headers["Content-Length"] = len(whole)
    return response.with_body(body)._replace(headers=list(headers))


@lru_cache(maxsize=64)
def _best_coding(accept_encoding: str | None) -> str | None:
    """Of those that the client likes equally, the earlier here."""
    qualities = parse_accept_header(accept_encoding)
    best = max(("zstd", "gzip", "identity"), key=qualities.quality)
    return best if qualities.quality(best) and best != "identity" else None


def _in_coding(chunks: Iterable[bytes], coding: str) -> Iterator[bytes]:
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
