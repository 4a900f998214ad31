"""The files that a command line names."""

import os
import sys
from contextlib import suppress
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
            found = files_at(name, prefix)
            files += (one for one in found if not _is_output(one, name, prefix))
    return files


def _is_output(file: UserFile, folder: str, prefix: str) -> bool:
    """With `> class/marks.csv`, the shell has made that file before the folder is listed."""
    with suppress(OSError):
        status = Path(folder, file.name.removeprefix(prefix)).stat()
        outputs = (os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr))
        return any(os.path.samestat(status, output) for output in outputs) and file.is_inner
    return False
