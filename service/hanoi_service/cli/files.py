"""The files that a command line names."""

import os
import sys
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from hanoi_service.batches.user_file import UserFile, files_at
from hanoi_service.cli.output import standard_input


def files_named(names: list[str]) -> list[UserFile]:
    files = []
    for name in names or ["-"]:
        if name == "-":
            files.append(UserFile("", standard_input, is_own=True, is_stream=True))
        else:
            prefix = f"{Path(name).as_posix()}/" if names[1:] else ""
            files += filterfalse(_is_output, files_at(name, prefix))
    return files


def _is_output(file: UserFile) -> bool:
    """With `> class/marks.csv`, the shell has made that file before the folder is listed."""
    if file.is_inner:
        with suppress(OSError), file.open() as opened:
            outputs = sys.stdout.fileno(), sys.stderr.fileno()
            return any(os.path.sameopenfile(opened.fileno(), output) for output in outputs)
    return False
