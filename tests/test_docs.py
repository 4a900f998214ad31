"""Runs the examples in the README and the docs."""

import doctest
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from hanoi_service.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def output_of(command, server, **options):
    command = [part.replace("localhost:8000", f"127.0.0.1:{server.port}") for part in command]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"no_proxy": "127.0.0.1", "PATH": path, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
    )
    return done.stdout.decode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks("console", PAGES[p])], ids=lambda p: p.name
)
def test_console_examples_print_what_they_show(page, server, program, tmp_path):
    program("curl")
    for script in blocks("python", PAGES[page]):
        if name := re.match(r"# (\w+\.py)\b", script):
            (tmp_path / name[1]).write_text(script, "utf-8")
    for example in re.split(r"^\$ ", "".join(blocks("console", PAGES[page])), flags=re.MULTILINE)[
        1:
    ]:
        command, _, shown = example.partition("\n")
        printed = output_of(["sh", "-c", command], server, cwd=tmp_path).strip()
        unwrapped = re.sub(r'(?<=[,…])\n(?=")', "", shown.strip())  # a long line of JSON
        pattern = ".*".join(map(re.escape, unwrapped.split("…")))
        assert re.fullmatch(pattern, printed, re.DOTALL), (command, printed)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks("pycon", PAGES[p])], ids=lambda p: p.name
)
def test_python_examples_give_what_they_show(page):
    text = "\n".join(blocks("pycon", PAGES[page])).replace("…", "...")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


def test_links_between_pages_lead_somewhere():
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, file)
            if heading:
                assert f"# {heading.replace('-', ' ')}\n" in PAGES[target].lower(), (
                    page.name,
                    heading,
                )


def test_every_setting_is_in_the_manual_with_its_default():
    rows = PAGES[ROOT / "docs" / "operating.md"].replace("`", "")
    for setting in fields(Settings):
        default = "one per usable core" if setting.name == "workers" else setting.default
        assert f"| --{setting.name.replace('_', '-')} | {default} |" in rows
