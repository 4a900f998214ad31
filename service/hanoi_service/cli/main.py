"""Runs a command. It exits with 0, or 1 for an answer that is not solved, or 2 if it fails."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hanoi_service.cli.display import printable
from hanoi_service.cli.output import settle
from hanoi_service.errors import InputError

_BATCH_PARAMETER = re.compile(r"\b(answer_field|id_field|disks_field|group_by|files(?==))\b(=?)")
_WILDCARDS = re.compile(r"(?<=--files )\w*\*(?:\.\w+)?(?=[,.] )")  # which a shell would expand


def main(words: Sequence[str] | None = None) -> int:
    if sys.stderr is None:  # it was closed, and print would take standard output in its place
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        return _refuse("Standard output is closed.")
    try:
        return _run(words)
    except BrokenPipeError:  # the reader, such as head, has had enough
        return 0
    except OSError as error:
        return _refuse(": ".join(filter(None, [error.filename, error.strerror or str(error)])))
    except InputError as error:
        return _refuse(_WILDCARDS.sub(r"'\g<0>'", _BATCH_PARAMETER.sub(_as_flag, error.detail)))
    except KeyboardInterrupt:
        return 130
    finally:
        settle(sys.stdout)
        settle(sys.stderr)


def _run(words: Sequence[str] | None) -> int:
    # Loading takes most of a short command's time, so Ctrl-C must be caught there too.
    from hanoi_service.cli import commands, flags

    try:
        command = flags.parse(sys.argv[1:] if words is None else words)
    except SystemExit:  # after --help, which argparse leaves unwritten
        sys.stdout.flush()
        raise
    return commands.run(command)


def _as_flag(parameter: re.Match[str]) -> str:
    return "--" + parameter[1].replace("_", "-") + " " * bool(parameter[2])


def _refuse(detail: str) -> int:
    with suppress(OSError):
        print(f"hanoi: {printable(detail)}", file=sys.stderr)
    return 2
