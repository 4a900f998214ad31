"""What users keep from a release, links, seeds and downloads, holds in every later one.

A failure here is never mended by recording again.
"""

import json
from pathlib import Path

import pytest

from tests.released.record import ANSWERS, fingerprint

RECORDED = json.loads(ANSWERS.read_text())
DOWNLOADS = Path(__file__).with_name("downloads")
VERDICTS = json.loads((DOWNLOADS.parent / "verdicts.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path[:90])
def test_a_link_gives_what_it_gave(client, path):
    response = client.get(path, buffered=True)
    assert response.status_code == 200
    assert fingerprint(path, response.data) == RECORDED[path]


@pytest.mark.parametrize("file", sorted(DOWNLOADS.iterdir()), ids=lambda file: file.name)
def test_a_download_grades_as_it_did(client, file):
    query, then = VERDICTS[file.name]["query"], VERDICTS[file.name]["verdict"]
    now = client.post(f"/verify?{query}", data=file.read_bytes()).json
    assert {name: now.get(name) for name in then} == then
