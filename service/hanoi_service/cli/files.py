"""The files that a command line names."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from hanoi_service.batches.user_file import UserFile, is_hidden
from hanoi_service.errors import InputError


def expanded(words: list[str]) -> list[str]:
    """Windows' shells leave wildcards to the program. A name that matches nothing stays."""
    names = []
    for word in words:
        matches = [] if _mode(Path(word)) else sorted(glob.glob(word))  # noqa: PTH207
        names += matches or [word]
    return names


def standard_input() -> Any:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file.")
    return sys.stdin.buffer


def files_named(names: list[str]) -> list[UserFile]:
    """A folder's files are called by their paths in it, as a zip's are."""
    files: list[UserFile] = []
    for name in names or ["-"]:
        mode = _mode(Path(name))
        if name == "-":
            files.append(UserFile("", standard_input, is_own=True, is_stream=True))
        elif stat.S_ISDIR(mode):
            for path in _files_in(Path(name)):
                shown = path if names[1:] else path.relative_to(name)
                files.append(UserFile(shown.as_posix(), partial(_opened, path)))
        else:
            is_pipe = bool(mode) and not stat.S_ISREG(mode)
            files.append(
                UserFile(name, partial(_opened, Path(name)), is_own=True, is_stream=is_pipe)
            )
    return files


def _files_in(folder: Path) -> Iterator[Path]:
    """What cannot be listed or found is among them too, so that no student goes missing."""
    try:
        paths = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
    except OSError:
        paths = []
        yield folder
    for path in paths:
        mode = _mode(path)
        if stat.S_ISDIR(mode) and not path.is_symlink():
            yield from _files_in(path)
        elif not stat.S_ISFIFO(mode) and not _is_output(path):  # a pipe would wait for ever
            yield path


def _is_output(path: Path) -> bool:
    """With `> class/marks.csv`, the shell has made that file before the folder is listed."""
    with suppress(OSError):
        outputs = (os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr))
        return any(os.path.samestat(path.stat(), output) for output in outputs)
    return False


def _mode(path: Path) -> int:
    """0 for a file that cannot be found. Opening it will say why."""
    try:
        return path.stat().st_mode
    except OSError:
        return 0


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")
