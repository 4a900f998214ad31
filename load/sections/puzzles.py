"""Whole datasets from /puzzles."""

import json
import time

import requests

from load.comparing import HEADER, random, within

SIZE, CHECKED = 100_000, 20


def run(service, plain, scratch):
    print(HEADER)
    for work, query, ceiling in [
        ("100,000 distinct puzzles of 12 disks", "disks=12&goals=any", 2.2),
        ("Of 7 disks, with prompts and solutions", "disks=7&goals=any&distance=5-40&include=prompt,solution", 14),
    ]:  # fmt: skip
        rows = download(service, work, f"{query}&distinct=true", SIZE, ceiling)
        assert len({(row["pos"], row["goal"]) for row in rows}) == SIZE


def download(service, work, query, size, ceiling):
    url = f"{service.url}/puzzles?{query}&size={size}&seed={random.getrandbits(48)}"
    began = time.perf_counter()
    response = requests.get(f"{url}&format=ndjson", timeout=60)
    seconds = time.perf_counter() - began
    response.raise_for_status()
    check(service, rows := [json.loads(line) for line in response.content.splitlines()])
    within(work, seconds, "s", ceiling)
    return rows


def check(service, rows):
    for row in random.sample(rows, CHECKED):
        puzzle = {name: row[name] for name in ("pegs", "rules", "pos", "goal")}
        assert (
            requests.get(f"{service.url}/count", puzzle, timeout=60).json()["count"] == row["count"]
        )
