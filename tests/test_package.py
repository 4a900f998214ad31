"""The package as others install it."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.servers import serving

ROOT = Path(__file__).parents[1]
PLAYER = ROOT / "service" / "hanoi_service" / "player"
TYPE = re.compile(r"^(?:class |(?=\w+: TypeAlias))_?(\w+)", re.MULTILINE)


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which a wheel has been installed, ahead of the checkout on the path."""
    folder = tmp_path_factory.mktemp("installed")
    output_of(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    options = ["--no-deps", "--no-index", "--target", folder, *folder.glob("*.whl")]
    output_of(sys.executable, "-m", "pip", "install", *options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder))
        patch.chdir(folder)
        yield folder


def test_a_wheel_has_the_library_and_the_command(installed):
    program = "import hanoi_service as h; print(h.solve(disks=3).count, h.__file__)"
    package = installed / "hanoi_service"
    assert output_of(sys.executable, "-c", program) == f"7 {package / '__init__.py'}\n"
    assert (package / "py.typed").exists()
    moves = output_of(installed / "bin" / "hanoi", "moves", "--disks", "3")
    assert "fewest" in output_of(installed / "bin" / "hanoi", "verify", "--disks", "3", input=moves)


@pytest.mark.slow
def test_a_wheel_serves_everything(installed):
    pages = ["/", "/docs", "/docs/start.js", "/docs/swagger-ui-bundle.js", "/openapi.yaml"]
    files = [file for file in PLAYER.rglob("*.*") if file.suffix != ".ts"]
    with serving(program=installed / "bin" / "hanoi-service") as server:
        for path in pages + [f"/player/{file.relative_to(PLAYER)}" for file in files]:
            assert server.get(path).ok, path


@pytest.mark.slow
def test_a_type_checker_knows_the_keywords(installed):
    program = """
import hanoi_service as hanoi
moves: int = hanoi.solve(disks=3, from_="B")[2:].count
score: float | None = hanoi.verify("AC", disks=1, peg_base=0).score
hanoi.solve(disk=3)
"""
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", os.devnull, "-c", program]
    report = subprocess.run(mypy, capture_output=True, text=True, cwd=installed / "bin").stdout
    assert '5: error: Unexpected keyword argument "disk"' in report and "Found 1 error" in report


def test_imports_go_one_way():
    output_of(Path(sys.executable).with_name("lint-imports"), "--no-cache", cwd=ROOT)


def test_no_two_types_share_a_name():
    names = Counter()
    for file in (ROOT / "service").rglob("*.py"):
        names.update(TYPE.findall(file.read_text("utf-8")))
    assert names["RawPuzzle"] == names["Position"] == 1
    assert [name for name, count in names.items() if count > 1] == []
