"""The standard streams."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from hanoi_service.cli import display
from hanoi_service.errors import InputError


def standard_input() -> Any:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file.")
    return sys.stdin.buffer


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


@contextmanager
def search_progress() -> Iterator[Callable[[int, int], None]]:
    """How far a long search has come, on a line of the terminal that is wiped afterwards."""
    line = ""

    def show(at_least: int, nbytes: int) -> None:
        nonlocal line
        if sys.stderr.isatty():
            line = f"Searching: at least {at_least} moves, {nbytes // 10**6:,} MB"
            sys.stderr.write(f"\r{line}")  # which flushes it, as a line break would

    try:
        yield show
    finally:
        if line:
            sys.stderr.write(f"\r{' ' * len(line)}\r")


def settle(stream: TextIO) -> None:
    """What cannot be written is dropped. Python would try again at exit, and end with 120."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
