"""Sending a listing, in bounded memory and giving way to other requests."""

import errno
import time
from collections.abc import Iterator

from flask import Response, request

from hanoi_service.errors import InputError
from hanoi_service.operations.listing import DOWNLOADS, MAX_DOWNLOAD, Listing
from hanoi_service.schemas.loading import Arguments
from hanoi_service.turns import give_way
from hanoi_service.web import metrics
from hanoi_service.web.responses import MEDIA_TYPES, Headers
from hanoi_service.web.worker import Worker
from hanoi_service.writing.rows import Chunk

WHOLE_BYTES = 128 * 1024  # up to here a response is made at once, and has a Content-Length
SHORT_BYTES = 8 * 2**20  # up to here it needs no stream slot
MAX_LINK_HEADER = 3000  # nginx's default buffer for all headers is 4 KB
# A stalled client pins its chunk twice over, so large ones are for clients that have shown that
# they read. Still larger ones would leave the processor's cache.
_SMALL_CHUNK = 64 * 1024
_LARGE_CHUNK = 512 * 1024
_RELATIONS = ("first", "prev", "next", "last")


def send(worker: Worker, listing: Listing, arguments: Arguments, headers: Headers) -> Response:
    if (
        listing.format in DOWNLOADS
        and listing.window.size > MAX_DOWNLOAD
        and "limit" not in arguments
    ):
        raise InputError(
            f"A {listing.format} download of more than 2^26 ({MAX_DOWNLOAD:,}) moves could fill a "
            "disk. Say how many you want with limit, or use format=ndjson.",
            "limit",
        )
    listing, is_head = listing.under(request.root_path), request.method == "HEAD"
    headers, media_type = headers | _describe(listing), MEDIA_TYPES[listing.format]
    text = listing.text(_chunks(listing, counted=listing.name == "moves" and not is_head))
    if (size := listing.most_bytes) <= WHOLE_BYTES:
        return Response(b"".join(text), headers=headers, mimetype=media_type)
    # Whatever writes a very wide row holds as much in memory.
    is_long = size > SHORT_BYTES or listing.rows.width > WHOLE_BYTES
    response = Response(_paced(worker, text, is_long), headers=headers, mimetype=media_type)
    if is_long and not is_head:
        # Released when the server closes the response: a generator never started has no finally.
        worker.streams.take()
        response.call_on_close(worker.streams.release)
    return response


def _describe(listing: Listing) -> Headers:
    headers = {}
    if listing.links and (link := _link_header(listing.links)):
        headers["Link"] = link
    if listing.format != "json":
        headers |= {"X-Total-Count": str(listing.window.size), "X-Accel-Buffering": "no"}
    if listing.format in DOWNLOADS:
        file = f"{listing.file_stem}.{listing.format}"
        headers["Content-Disposition"] = f'attachment; filename="{file}"'
    return headers


def _link_header(links: dict[str, str | None]) -> str:
    """The links to other pages, or only `next` where they would be too long."""
    header = ", ".join([f'<{url}>; rel="{rel}"' for rel in _RELATIONS if (url := links.get(rel))])
    if len(header) <= MAX_LINK_HEADER:
        return header
    return f'<{links["next"]}>; rel="next"' if links["next"] else ""


def _chunks(listing: Listing, counted: bool) -> Iterator[Chunk]:
    rows, (start, stop) = listing.rows, listing.window[:2]
    proven = min(start + SHORT_BYTES // rows.width, stop)
    for first, last, size in (start, proven, _SMALL_CHUNK), (proven, stop, _LARGE_CHUNK):
        for chunk in rows.chunks(first, last, size) if first < last else ():
            if counted:
                metrics.moves_sent.inc(chunk[1])
            yield chunk


def _paced(worker: Worker, body: Iterator[bytes], is_long: bool) -> Iterator[bytes]:
    deadline = time.monotonic() + worker.settings.stream_seconds
    for text in filter(None, body):
        if time.monotonic() > deadline or (is_long and worker.stopping):
            # Returning would send HTTP's terminator, and the stream would look whole.
            raise ConnectionResetError(errno.ECONNRESET, "The server cut the stream")
        yield text
        give_way()
