"""Sending rows, as a JSON page or a stream, in bounded memory and giving way to other requests."""

import errno
import time
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import orjson

from service.api.ask import Ask
from service.api.paging import Window
from service.api.replies import Headers, Reply, content_type
from service.notation.rows import Chunk, Rows
from service.turns import give_way

WHOLE_BYTES = 128 * 1024  # up to here an answer is made at once, and has a Content-Length
SHORT_BYTES = 8 * 2**20  # up to here it needs no stream slot
# A stalled client pins its chunk twice over, so large ones are for clients that have shown that
# they read. Still larger ones would leave the processor's cache.
_SMALL_CHUNK = 64 * 1024
_LARGE_CHUNK = 512 * 1024


class Listing(NamedTuple):
    ask: Ask
    rows: Rows
    window: Window
    count_sent: Callable[[int], None] | None = None

    def page(
        self, before: dict[str, Any], name: str, after: dict[str, Any], fields: Headers
    ) -> Reply:
        """A JSON object with the rows under `name`, between two sets of other members."""
        head = b'%b,"%b":[' % (orjson.dumps(before)[:-1], name.encode())
        tail = b"]," + orjson.dumps(after)[1:] if after else b"]}"
        return self._reply(head, tail, fields)

    def stream(self, fields: Headers) -> Reply:
        fields += [("X-Total-Count", str(self.window.size)), ("X-Accel-Buffering", "no")]
        return self._reply(self.rows.header, b"", fields)

    def _reply(self, head: bytes, tail: bytes, fields: Headers) -> Reply:
        ask, rows, window, _ = self
        fields.append(content_type(ask.form))
        size = window.size * rows.width
        if size <= WHOLE_BYTES:
            chunks = rows.chunks(window.start, window.stop, 2 * WHOLE_BYTES) if size else iter(())
            return Reply(b"".join(self._body(head, chunks, tail)), fields)
        body = self._paced(self._body(head, self._growing_chunks(), tail), size > SHORT_BYTES)
        if size <= SHORT_BYTES or ask.request.method == "HEAD":
            return Reply(body, fields)
        # Released when the server closes the reply: a generator that never started has no finally.
        ask.worker.streams.take()
        return Reply(body, fields, on_close=ask.worker.streams.release)

    def _growing_chunks(self) -> Iterator[Chunk]:
        _, rows, (start, stop, *_), _ = self
        proven = min(start + SHORT_BYTES // rows.width, stop)
        large = rows.chunks(proven, stop, _LARGE_CHUNK) if proven < stop else ()
        return chain(rows.chunks(start, proven, _SMALL_CHUNK), large)

    def _body(self, head: bytes, chunks: Iterator[Chunk], tail: bytes) -> Iterator[bytes]:
        count_sent = self.count_sent if self.ask.request.method != "HEAD" else None
        for text, count in chunks:
            if count_sent:
                count_sent(count)
            if tail:  # a page holds each last byte back, as it has no comma after its last row
                yield head + text[:-1]
                head = text[-1:]
            else:
                yield head + text
                head = b""
        yield tail if tail and self.window.size else head + tail

    def _paced(self, body: Iterator[bytes], is_long: bool) -> Iterator[bytes]:
        worker = self.ask.worker
        deadline = time.monotonic() + worker.settings.stream_seconds
        for text in body:
            if time.monotonic() > deadline or (is_long and worker.stopping):
                # Returning would send HTTP's terminator, and the stream would look whole.
                raise ConnectionResetError(errno.ECONNRESET, "The server cut the stream")
            yield text
            give_way()
