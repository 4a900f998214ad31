"""Sending rows, as a JSON page or a stream, in bounded memory and giving way to other requests."""

import errno
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import orjson

from hanoi_service.turns import give_way
from hanoi_service.web.ask import Ask
from hanoi_service.web.paging import Window
from hanoi_service.web.replies import Headers, Reply, content_type
from hanoi_service.writing.rows import Chunk, Rows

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

    def page(self, members: dict[str, Any], name: str, fields: Headers, **more: Rows) -> Reply:
        """A JSON object: the members, then any `more` lists whole, then the rows under `name`."""
        parts: list[Iterable[bytes]] = [(orjson.dumps(members)[:-1],)]
        more_bytes = 0
        for other, rows in more.items():
            parts.append(_array(other, rows.chunks(0, rows.total, _SMALL_CHUNK)))
            more_bytes += rows.total * rows.width
        return self._reply([*parts, _array(name, self._chunks()), (b"}",)], fields, more_bytes)

    def stream(self, fields: Headers) -> Reply:
        fields += [("X-Total-Count", str(self.window.size)), ("X-Accel-Buffering", "no")]
        return self._reply([(self.rows.header,), (text for text, _ in self._chunks())], fields)

    def _reply(self, parts: list[Iterable[bytes]], fields: Headers, more_bytes: int = 0) -> Reply:
        ask, rows, window, _ = self
        fields.append(content_type(ask.form))
        size = window.size * rows.width + more_bytes
        if size <= WHOLE_BYTES:
            return Reply(b"".join(chain(*parts)), fields)
        # Whatever writes a very wide row holds as much in memory.
        is_long = size > SHORT_BYTES or rows.width > WHOLE_BYTES
        body = self._paced(filter(None, chain(*parts)), is_long)
        if not is_long or ask.request.method == "HEAD":
            return Reply(body, fields)
        # Released when the server closes the reply: a generator that never started has no finally.
        ask.worker.streams.take()
        return Reply(body, fields, on_close=ask.worker.streams.release)

    def _chunks(self) -> Iterator[Chunk]:
        ask, rows, (start, stop, _, _, _), count_sent = self
        proven = min(start + SHORT_BYTES // rows.width, stop)
        for first, last, size in (start, proven, _SMALL_CHUNK), (proven, stop, _LARGE_CHUNK):
            for chunk in rows.chunks(first, last, size) if first < last else ():
                if count_sent and ask.request.method != "HEAD":
                    count_sent(chunk[1])
                yield chunk

    def _paced(self, body: Iterator[bytes], is_long: bool) -> Iterator[bytes]:
        worker = self.ask.worker
        deadline = time.monotonic() + worker.settings.stream_seconds
        for text in body:
            if time.monotonic() > deadline or (is_long and worker.stopping):
                # Returning would send HTTP's terminator, and the stream would look whole.
                raise ConnectionResetError(errno.ECONNRESET, "The server cut the stream")
            yield text
            give_way()


def _array(name: str, chunks: Iterable[Chunk]) -> Iterator[bytes]:
    """Each chunk's last byte waits for the next, since the comma after the last row must go."""
    yield b',"%b":[' % name.encode()
    held = b""
    for text, _ in chunks:
        yield held + text[:-1]
        held = text[-1:]
    yield b"]"
