"""The service as others install it."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.servers import free_port, running

ROOT = Path(__file__).parents[1]


def test_a_wheel_serves_everything(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    port = free_port()
    program = "from hanoi_service.server import cli; print(cli.__file__, flush=True); cli.main()"
    command = [sys.executable, "-c", program, "--bind", f"127.0.0.1:{port}", "--workers", "1"]
    with running(command, port, cwd=tmp_path) as server:
        assert server.log().startswith(str(tmp_path))
        player = ROOT / "service" / "hanoi_service" / "web" / "player"
        files = [f"/player/{file.relative_to(player)}" for file in player.rglob("*.*")]
        for path in [
            "/",
            "/docs",
            "/docs/start.js",
            "/docs/swagger-ui-bundle.js",
            "/openapi.yaml",
            *files,
        ]:
            assert server.get(path).ok, path


def test_imports_go_one_way():
    lint = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    done = subprocess.run(lint, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
