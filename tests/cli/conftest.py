import io
import sys
from typing import NamedTuple

import pytest

from hanoi_service.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def hanoi(capsysbinary, monkeypatch):
    """Runs the command in this process."""

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = main([*line.split(), *map(str, more)])
        return Run(status, *(text.decode() for text in capsysbinary.readouterr()))

    return run
