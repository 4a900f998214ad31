"""Sending a listing, in bounded memory and giving way to other requests."""

import errno
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from flask import Response, request

from hanoi_service.core.solvers import Busy
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import DOWNLOADS, MAX_DOWNLOAD, Listing
from hanoi_service.questions.loading import Question
from hanoi_service.web import metrics
from hanoi_service.web.arguments import this_request
from hanoi_service.web.cleanup import CHUNK_BYTES, CHUNK_COPIES, FREE_BYTES, hold
from hanoi_service.web.limits import Limits
from hanoi_service.web.problems import HttpError
from hanoi_service.web.responses import MEDIA_TYPES, UNBUFFERED, Headers
from hanoi_service.writing.row_source import Chunk
from hanoi_service.yielding import give_way

WHOLE_BYTES = 128 * 1024  # up to here a response is made at once, and has a Content-Length
SHORT_BYTES = 8 * 2**20  # up to here it needs no stream slot
MAX_LINK_HEADER = 3000  # nginx's default buffer for all headers is 4 KB
MOVES_SENT = "hanoi_service.moves_sent"  # in the environ: how many a whole response holds

# For a client that has shown that it reads. Larger ones would leave the processor's cache.
_LARGE_CHUNK = 512 * 1024
_FEW_STREAMS = 8  # so many may have large chunks
# Wider rows hold the numbers of hundreds of disks, and their writer keeps some for every disk.
_NARROW_ROW, _MANY_DISKS_BYTES = 256, 768 * 1024
_RELATIONS = ("first", "prev", "next", "last")


def send(limits: Limits, listing: Listing, question: Question, headers: Headers) -> Response:
    if (
        listing.format in DOWNLOADS
        and listing.window.size > MAX_DOWNLOAD
        and "limit" not in question.given
    ):
        raise InputError(
            f"A {listing.format} download of more than 2^26 ({MAX_DOWNLOAD:,}) moves could fill a "
            "disk. Say how many you want with limit, or use format=ndjson.",
            "limit",
        )
    asked = this_request()
    listing, is_head = listing.under(asked.root_path), asked.method == "HEAD"
    headers, media_type = headers | _describe(listing), MEDIA_TYPES[listing.format]
    has_moves = listing.name == "moves" and not is_head
    if (size := listing.most_bytes) <= WHOLE_BYTES:
        # In a crowd a large page queues first, unless it would hold memory that it has not claimed.
        if size > FREE_BYTES and not listing.rows.state_bytes:
            give_way()
        body = b"".join(listing.text(listing.chunks(CHUNK_BYTES)))
        if has_moves:
            asked.environ[MOVES_SENT] = listing.window.size
            metrics.count("moves_sent", listing.window.size)
        return Response(body, headers=headers, mimetype=media_type)
    if not is_head:
        hold(limits.memory.held(_state_bytes(listing)))
    text = listing.text(_chunks(limits, listing, has_moves))
    return stream(limits, text, headers, media_type, is_long=size > SHORT_BYTES)


def stream(
    limits: Limits, chunks: Iterable[bytes], headers: Headers, media_type: str, *, is_long: bool
) -> Response:
    """Chunks of about 64 KiB, sent in turns and cut at the deadline.

    A long stream takes a slot, and is also cut when the server stops.
    """
    if is_long and request.method != "HEAD":
        hold(limits.streams.held(1))
    return Response(_paced(limits, chunks, is_long), headers=headers, mimetype=media_type)


def download_headers(file_stem: str, format: str) -> Headers:
    """None, unless browsers are to save this format."""
    if format not in DOWNLOADS:
        return {}
    return {"Content-Disposition": f'attachment; filename="{file_stem}.{format}"'}


def _state_bytes(listing: Listing) -> int:
    """What the listing keeps between chunks, beyond what any stream does."""
    lists = [listing.rows, *(rows for _, rows in listing.more)]
    width = max(rows.width for rows in lists)
    many_disks = _MANY_DISKS_BYTES if width > _NARROW_ROW else 0
    return sum(rows.state_bytes for rows in lists) + many_disks + CHUNK_COPIES * width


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
        for chunk in rows.chunks(first, last, size) if first < last else ():
            if has_moves:
                metrics.count("moves_sent", chunk[1])
            yield chunk

    proven = min(start + SHORT_BYTES // rows.width, stop)
    yield from between(start, proven, CHUNK_BYTES)
    claim = CHUNK_COPIES * _LARGE_CHUNK
    if limits.streams.taken <= _FEW_STREAMS and limits.memory.has_room(claim):
        with limits.memory.held(claim):
            yield from between(proven, stop, _LARGE_CHUNK)
    else:
        yield from between(proven, stop, CHUNK_BYTES)


def _paced(limits: Limits, body: Iterable[bytes], is_long: bool) -> Iterator[bytes]:
    deadline = time.monotonic() + limits.settings.stream_seconds
    with suppress(Busy, HttpError):  # a refusal comes too late now
        for text in filter(None, body):
            if time.monotonic() > deadline or (is_long and limits.stopping):
                break
            yield text
            give_way()
        else:
            return
    # Returning would send HTTP's terminator, and the stream would look whole.
    raise ConnectionResetError(errno.ECONNRESET, "The server cut the stream")
