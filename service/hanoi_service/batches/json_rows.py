"""Rows as JSON. Each is cut out before it is parsed, so that a bad one spoils no other."""

import re
from collections.abc import Iterable, Iterator

from hanoi_service.batches.batch_row import BatchRow, too_long
from hanoi_service.errors import InputError, Malformed

_MARK = re.compile(r'"[^"]*"?|[][{},]')


def values(pieces: Iterable[str], limit: int) -> Iterator[BatchRow]:
    """The text of each item of an array, or of each object where there is no array around them."""
    held: list[str] = []
    size = 0
    for part, ends in _parts(pieces):
        size += len(part)
        if size <= limit:
            held.append(part)
        if ends:
            if size > limit:
                yield too_long(limit)
            elif (text := "".join(held).strip()) or isinstance(ends, InputError):
                yield ends if isinstance(ends, InputError) else text
            held, size = [], 0


def _parts(pieces: Iterable[str]) -> Iterator[tuple[str, bool | InputError]]:
    """The text between the outer array's own marks, and whether an item ends after it."""
    depth, in_array = 0, False
    for piece, marks in _marks(pieces):
        at = 0
        for index, mark in marks:
            if not depth and (mark in ",]" or (mark == "[" and not in_array)):
                yield piece[at:index], True
                at, in_array = index + 1, in_array if mark == "," else mark == "["
            elif mark in "[{":
                depth += 1
            elif mark in "]}" and depth:
                depth -= 1
                if not depth:
                    yield piece[at : index + 1], True
                    at = index + 1
        yield piece[at:], False
    detail = "The JSON is cut off, or this row lacks a closing mark. No row after it could be read."
    yield "", Malformed(detail, "row") if depth or in_array else True


def _marks(pieces: Iterable[str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each piece, with the places of its brackets and commas that lie outside strings."""
    carried = ""  # how the last piece ended: inside a string, and perhaps inside an escape
    for piece in pieces:
        masked = (carried + piece).replace("\\\\", "  ").replace('\\"', "  ")
        found = [(mark.start() - len(carried), mark[0]) for mark in _MARK.finditer(masked)]
        yield piece, [(index, mark) for index, mark in found if mark[0] != '"']
        # A line break ends a string too, so that a stray quote spoils only its own line.
        in_string = masked.count('"') % 2 and not masked.endswith("\n")
        carried = '"' + "\\" * masked.endswith("\\") if in_string else ""
