"""Sending a result: whole, or as a stream in bounded memory that gives way to other requests."""

import errno
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from wsgiref.types import WSGIEnvironment

from flask import Response, request

from hanoi_service.core.solvers.table_cache import Busy
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import DOWNLOADS, MAX_DOWNLOAD, Listing
from hanoi_service.questions.loading import Question
from hanoi_service.web import metrics
from hanoi_service.web.limits import FREE_BYTES, Limits, hold, hold_slots, limits, slots_for
from hanoi_service.web.responses import MEDIA_TYPES, UNBUFFERED, Headers
from hanoi_service.writing.row_source import Chunk
from hanoi_service.yielding import give_way

CHUNK_BYTES = 64 * 1024
WHOLE_BYTES = 128 * 1024  # up to here a response is made at once, and has a Content-Length
SHORT_BYTES = 8 * 2**20  # up to here it does not count against the cap on streams
MAX_LINK_HEADER = 3000  # nginx's default buffer for all headers is 4 KB
MOVES_SENT = "hanoi_service.moves_sent"  # in the environ: how many a whole response holds
# For a client that has shown that it reads. Larger ones would leave the processor's cache.
_LARGE_CHUNK = 512 * 1024
_FEW_STREAMS = 8  # so many may have large chunks
_RELATIONS = ("first", "prev", "next", "last")


def whole(body: bytes, headers: Headers, media_type: str = MEDIA_TYPES["json"]) -> Response:
    hold_slots(slots_for(body))
    return Response(body, headers=headers, mimetype=media_type)


def send_listing(
    listing: Listing, question: Question, headers: Headers, environ: WSGIEnvironment
) -> Response:
    is_unlimited_download = listing.format in DOWNLOADS and "limit" not in question.given
    if is_unlimited_download and listing.window.size > MAX_DOWNLOAD:
        raise InputError(
            f"A {listing.format} download of more than 2^26 ({MAX_DOWNLOAD:,}) moves could fill a "
            "disk. Say how many you want with limit, or use format=ndjson.",
            "limit",
        )
    listing = listing.under(request.root_path) if environ.get("SCRIPT_NAME") else listing
    headers, media_type = headers | _describe(listing), MEDIA_TYPES[listing.format]
    has_moves = listing.name == "moves" and environ["REQUEST_METHOD"] != "HEAD"
    if (size := listing.most_bytes) > WHOLE_BYTES:
        text = listing.text(_chunks(limits(), listing, has_moves))
        return stream(text, headers, media_type, is_long=size > SHORT_BYTES)
    if size > FREE_BYTES:
        give_way()  # so that in a crowd a large page queues before it is made
    if has_moves:
        environ[MOVES_SENT] = listing.window.size
        metrics.count("moves_sent", listing.window.size)
    return whole(b"".join(listing.text(listing.chunks(CHUNK_BYTES))), headers, media_type)


def stream(
    chunks: Iterable[bytes], headers: Headers, media_type: str, *, is_long: bool
) -> Response:
    """Chunks of about 64 KiB, sent in turns and cut at the deadline.

    A long stream counts against the cap on streams, and is also cut when the server stops.
    """
    if request.method != "HEAD":
        hold_slots(1)
        if is_long:
            hold(limits().streams.held(1))
    return Response(_paced(limits(), chunks, is_long), headers=headers, mimetype=media_type)


def download_headers(file_stem: str, format: str) -> Headers:
    """None, unless browsers are to save this format."""
    if format not in DOWNLOADS:
        return {}
    return {"Content-Disposition": f'attachment; filename="{file_stem}.{format}"'}


def _describe(listing: Listing) -> Headers:
    headers = {}
    if listing.links and (link := _link_header(listing.links)):
        headers["Link"] = link
    if listing.format != "json":
        headers |= {"X-Total-Count": str(listing.window.size), **UNBUFFERED}
    return headers | download_headers(listing.file_stem, listing.format)


def _link_header(links: dict[str, str | None]) -> str:
    """The links to other pages, or where they would be too long only `next`, or none."""
    for wanted in _RELATIONS, ("next",):
        header = ", ".join([f'<{url}>; rel="{rel}"' for rel in wanted if (url := links.get(rel))])
        if len(header) <= MAX_LINK_HEADER:
            return header
    return ""


def _chunks(limits: Limits, listing: Listing, has_moves: bool) -> Iterator[Chunk]:
    rows, (start, stop) = listing.rows, listing.window[:2]

    def between(first: int, last: int, size: int) -> Iterator[Chunk]:
        for chunk in rows.chunks(first, last, size):
            if has_moves:
                metrics.count("moves_sent", chunk[1])
            yield chunk

    proven = min(start + SHORT_BYTES // rows.width, stop)
    yield from between(start, proven, CHUNK_BYTES)
    yield from between(
        proven, stop, _LARGE_CHUNK if limits.streams.taken <= _FEW_STREAMS else CHUNK_BYTES
    )


def _paced(limits: Limits, body: Iterable[bytes], is_long: bool) -> Iterator[bytes]:
    deadline = time.monotonic() + limits.settings.stream_seconds
    with suppress(Busy, ChildProcessError, InputError):  # a refusal comes too late now
        for text in filter(None, body):
            if time.monotonic() > deadline or (is_long and limits.stopping):
                break
            yield text
            give_way()
        else:
            return
    # Returning would send HTTP's terminator, and the stream would look whole.
    raise ConnectionResetError(errno.ECONNRESET, "The server cut the stream")
