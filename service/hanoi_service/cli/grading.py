"""`hanoi grade`: finding the rows of its files, and showing the progress."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from hanoi_service.batches.batch_row import AnswerFile, BatchRow
from hanoi_service.batches.files import rows_of
from hanoi_service.errors import InputError
from hanoi_service.reading.scope import decoded
from hanoi_service.schemas.json_text import json_row
from hanoi_service.schemas.loading import Arguments
from hanoi_service.schemas.puzzle_builder import names_puzzle
from hanoi_service.schemas.row import fields_of

MAX_ROW = 2**28  # only so that a stray quote cannot draw a whole file into memory

_TABLES = (".jsonl", ".ndjson", ".csv", ".tsv", ".json")
_SAMPLED = 5


def rows_in(names: list[str], arguments: Arguments, answer_field: str) -> Iterator[BatchRow]:
    """Refuses a missing or unknown file at once, before any result is written."""
    if not _are_tables(names, arguments, answer_field):
        if len(names) == 1:
            _opened(names[0]).close()
        files = [AnswerFile(name, partial(_opened, name)) for name in names]
        return iter(_progress(iterable=files, unit=" files"))
    for name in names:
        if name != "-" and (Path(name).is_file() or not Path(name).exists()):
            with _opened(name) as file:
                _rows(name, file, answer_field)
    return _all_rows(names or ["-"], answer_field)


def _opened(name: str) -> IO[bytes]:
    return Path(name).open("rb")


def _are_tables(names: list[str], arguments: Arguments, answer_field: str) -> bool:
    """Otherwise each file is one answer, which may well be CSV or JSON too."""
    if not names or "-" in names or "answer_field" in arguments:
        return True
    if not names_puzzle(arguments):
        return True
    return all(_is_table(Path(name), answer_field) for name in names)


def _is_table(path: Path, answer_field: str) -> bool:
    if path.suffix.lower() not in _TABLES:
        return False
    with suppress(InputError, OSError), path.open("rb") as file:
        text = decoded(file)
        is_object = text.read(100).lstrip().startswith("{")
        text.seek(0)
        rows = list(islice(rows_of(text, answer_field, MAX_ROW), _SAMPLED))
        if path.suffix.lower() == ".json" and is_object and len(rows) == 1:
            return False  # a reply in JSON, which must not get to name its own puzzle
        # Objects that are no moves are rows, whose problems will name the missing answer_field.
        is_ndjson = path.suffix.lower() in (".jsonl", ".ndjson")
        return any(
            answer_field.lower() in names or (is_ndjson and names.isdisjoint(("to", "target")))
            for names in filter(None, map(_names_in, rows))
        )
    return False


def _names_in(row: BatchRow) -> set[str]:
    with suppress(InputError):
        given = json_row(row) if isinstance(row, str) else row
        if isinstance(given, dict):
            return set(fields_of(given))
    return set()


def _all_rows(names: list[str], answer_field: str) -> Iterator[BatchRow]:
    size = sum(Path(name).stat().st_size for name in names) if "-" not in names else None
    with _progress(total=size or None, unit="B", unit_scale=True) as bar:
        for name in names:
            with nullcontext(sys.stdin.buffer) if name == "-" else _opened(name) as file:
                yield from _rows(name, file, answer_field, bar.update)


def _rows(
    name: str, file: IO[bytes], answer_field: str, count: Callable[[int], object] = int
) -> Iterator[BatchRow]:
    text = decoded(io.BufferedReader(_Counted(file, count)))
    try:
        return rows_of(text, answer_field, MAX_ROW)
    except InputError as error:
        if name == "-":
            raise InputError(f"{error.detail} For one answer, use hanoi verify.") from None
        cure = "If each file is one answer, give its puzzle, as in --disks 3."
        raise InputError(f"{name}: {error.detail} {cure}") from None


def _progress(**options: Any) -> "tqdm[Any]":
    """Shown only on a terminal that the results do not go to."""
    return tqdm(disable=sys.stdout.isatty() or None, delay=0.3, leave=False, **options)


class _Counted(io.RawIOBase):
    def __init__(self, file: Any, count: Callable[[int], object]) -> None:
        self._file, self._count = file, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._file.readinto(buffer)
        self._count(size)
        return size
