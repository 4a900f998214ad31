"""Writing to standard output."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from hanoi_service.cli import display


def for_people(show: display.Show, text: bytes) -> bytes:
    lines = map(display.printable, show(json.loads(text)))
    return "".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace")


def write(pieces: Iterable[bytes], end: bytes = b"") -> None:
    """A terminal is shown each piece as it comes."""
    output, is_terminal = sys.stdout.buffer, sys.stdout.isatty()
    for piece in pieces:
        output.write(piece)
        if is_terminal:
            output.flush()
    output.write(end)
    output.flush()


def settle(stream: TextIO) -> None:
    """What cannot be written is dropped. Python would try again at exit, and end with 120."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
