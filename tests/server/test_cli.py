import subprocess
import sys

import pytest

from hanoi_service.cpu_count import usable_cores
from hanoi_service.server.cli import read_settings


def test_defaults_are_local_and_use_every_core():
    settings = read_settings([], {})
    assert (settings.bind, settings.workers) == ("127.0.0.1:8000", usable_cores())


def test_a_flag_beats_its_variable_which_beats_port():
    environment = {"PORT": "1", "HANOI_MAX_STREAMS": "7"}
    assert read_settings([], environment).bind == "0.0.0.0:1"
    assert read_settings([], environment).max_streams == 7
    environment["HANOI_BIND"] = "localhost:2"
    assert read_settings([], environment).bind == "localhost:2"
    assert read_settings(["--bind", "localhost:3"], environment).bind == "localhost:3"


@pytest.mark.parametrize(
    "environment",
    [
        {"HANOI_WORKERS": "0"},
        {"HANOI_WORKERS": "two"},
        {"PORT": "http"},
        {"HANOI_ACCESS_LOG": "xml"},
    ],
)
def test_a_bad_setting_stops_the_start(environment, capsys):
    with pytest.raises(SystemExit):
        read_settings([], environment)
    assert "error:" in capsys.readouterr().err


def test_without_unix_it_says_so_in_one_line():
    program = """
import os, shutil, sys
sys.modules.update(dict.fromkeys(["gunicorn", "gevent", "resource", "fcntl"]))
from hanoi_service.server import cli
cli.usable_cores, os.name = lambda: 1, "nt"
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "needs Unix" in done.stderr
