"""What responses share: media types, headers and compression."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias
from wsgiref.types import WSGIEnvironment

import zstandard
from flask import Response
from isal import isal_zlib
from werkzeug.http import parse_accept_header

Headers: TypeAlias = dict[str, str]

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


def compress(response: Response, environ: WSGIEnvironment) -> None:
    """Compress a large body, if the client asks. A file that a hook or view passes on is left."""
    coding = _best_coding(environ.get("HTTP_ACCEPT_ENCODING"))
    if not coding or response.direct_passthrough:
        return
    size = response.content_length
    if (size is not None and size < MIN_COMPRESSED_BYTES) or response.content_encoding:
        return
    response.content_encoding = coding
    if "Accept-Encoding" not in response.headers.get("Vary", ""):
        response.vary.add("Accept-Encoding")
    compressed = _compressed(response.iter_encoded(), coding)
    if size is None:
        response.response = compressed
    else:
        response.set_data(b"".join(compressed))


@lru_cache(maxsize=64)
def _best_coding(accept_encoding: str | None) -> str | None:
    """Of those that the client likes equally, the earlier here."""
    qualities = parse_accept_header(accept_encoding)
    best = max(("zstd", "gzip", "identity"), key=qualities.quality)
    return best if qualities.quality(best) and best != "identity" else None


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
