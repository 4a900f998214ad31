"""A result with many rows, which is written piece by piece: a JSON page, or a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import quote
from zlib import crc32

import msgspec

from hanoi_service.core.puzzle import CLASSIC, RawPuzzle
from hanoi_service.questions.paging import ListQuestion, Window
from hanoi_service.writing.names import puzzle_fields, rules_name
from hanoi_service.writing.row_source import Chunk, Rows

MAX_DOWNLOAD = 2**26  # browsers save these formats, so more rows could fill a disk
DOWNLOADS = ("csv", "txt")

_CARRIED = ("notation", "peg_names", "disk_names", "disk_base", "include")
_CHUNK_BYTES = 64 * 1024
_NAME_PART = 60  # characters. A file's whole name has room for 255.


class Listing(NamedTuple):
    name: str  # of the rows in a JSON page
    rows: Rows
    window: Window
    format: str
    file_stem: str
    members: dict[str, Any]  # what a JSON page begins with
    links: dict[str, str | None] | None = None  # relative to the service's root
    plan: Rows | None = None  # which a JSON page holds whole

    @property
    def most_bytes(self) -> int:
        plan = self.plan.total * self.plan.width if self.plan else 0
        return self.window.size * self.rows.width + plan

    def under(self, root: str) -> "Listing":
        """The same, for a service that is mounted at a path."""
        if not self.links:
            return self
        return self._replace(links={name: url and root + url for name, url in self.links.items()})

    def chunks(self, chunk_bytes: int) -> Iterable[Chunk]:
        return self.rows.chunks(self.window.start, self.window.stop, chunk_bytes)

    def text(self, chunks: Iterable[Chunk]) -> Iterator[bytes]:
        """The whole page or stream, around the chunks of its window."""
        if self.format != "json":
            return chain((self.rows.header,), (text for text, _ in chunks))
        members = self.members | {"links": self.links} if self.links else self.members
        plan = (
            _array("plan", self.plan.chunks(0, self.plan.total, _CHUNK_BYTES)) if self.plan else ()
        )
        opening = msgspec.json.encode(members)[:-1]
        return chain((opening,), plan, _array(self.name, chunks), (b"}",))


def listing_of(path: str, name: str, question: ListQuestion, rows: Rows, window: Window) -> Listing:
    """A window on a puzzle's rows. If it is a page, it links to the others."""
    format, given = question.format, question.given
    stem = file_stem(question.puzzle, window) if format in DOWNLOADS else ""
    if not window.per_page:
        return Listing(name, rows, window, format, stem, {})
    shortest_form = puzzle_fields(question.puzzle)
    url = link(path, shortest_form)
    for carried in _CARRIED + ("peg_base",) * ("notation" in given):
        if (value := given.get(carried, ())) != ():
            text = ",".join(value) if isinstance(value, tuple) else str(value)
            url += f"&{carried}={quote(text, safe=',')}"
    links = window.links(url if format == "json" else f"{url}&format={format}")
    return Listing(name, rows, window, format, stem, window.members(shortest_form), links)


def file_stem(puzzle: RawPuzzle, window: Window) -> str:
    """A download's name tells it from those of other rules and other ranges."""
    parts = []
    if puzzle.rules != CLASSIC:
        parts.append(rules_name(puzzle.rules, puzzle.pegs).replace(",", "-"))
    if 0 < window.size < window.total:
        parts.append(f"moves-{window.start + 1}-to-{window.stop}")
    short = (part if len(part) <= _NAME_PART else f"{crc32(part.encode()):08x}" for part in parts)
    return "-".join([f"hanoi-{puzzle.disks}-disks", *short])


def link(path: str, puzzle: dict[str, Any]) -> str:
    """A GET link to the puzzle. No value in it needs escaping."""
    return f"{path}?" + "&".join([f"{name}={value}" for name, value in puzzle.items()])


def _array(name: str, chunks: Iterable[Chunk]) -> Iterator[bytes]:
    """Each chunk's last byte waits for the next, since the comma after the last row must go."""
    yield b',"%b":[' % name.encode()
    held = b""
    for text, _ in chunks:
        yield held + text[:-1]
        held = text[-1:]
    yield b"]"
