"""Runs a command. It exits with 0, or 1 for an answer that is not solved, or 2 on bad input."""

import os
import sys
from collections.abc import Sequence

from hanoi_service.cli.display import printable
from hanoi_service.errors import InputError


def main(words: Sequence[str] | None = None) -> int:
    try:
        # Loading takes most of a short command's time, so Ctrl-C must be caught there too.
        from hanoi_service.cli import commands, flags

        return commands.run(flags.parse(words))
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return 0
    except OSError as error:
        return _refuse(": ".join(filter(None, [error.filename, error.strerror or str(error)])))
    except InputError as error:
        return _refuse(error.detail)
    except KeyboardInterrupt:
        return 130


def _refuse(detail: str) -> int:
    print(f"hanoi: {printable(detail)}", file=sys.stderr)
    return 2
