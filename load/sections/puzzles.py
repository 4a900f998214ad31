"""Whole datasets from /puzzles."""

import json
import time

import requests

from load.comparing import random

CHECKED = 20
HEADER = "| puzzles | size | seconds | target |\n|---|---|---|---|"


def run(service, plain, scratch):
    print(HEADER)
    for work, query, size, target in [
        ("12 disks", "disks=12", 100_000, 5),
        ("12 disks, any goals", "disks=12&goals=any", 100_000, 5),
        ("12 disks, any goals, 100 to 2,000 moves", "disks=12&goals=any&distance=100-2000", 100_000, 5),
        ("12 disks, cyclic", "disks=12&rules=cyclic", 100_000, 5),
        ("7 disks, 5 to 40 moves, with prompts and solutions", "disks=7&goals=any&distance=5-40&include=prompt,solution", 100_000, None),
        ("10 disks on 4 pegs, 20 to 30 moves", "disks=10&pegs=4&distance=20-30", 10_000, None),
        ("1,000 disks, any goals, 5 to 40 moves", "disks=1000&goals=any&distance=5-40", 1000, None),
        ("12 disks, the test split", "disks=12&split=test", 10_000, None),
    ]:  # fmt: skip
        rows = download(service, f"Distinct, {work}", f"{query}&distinct=true", size, target)
        assert len({(row["pos"], row["goal"]) for row in rows if row["count"] != "0"}) == size
    far = f"disks=1000&rules=cyclic&distance={2**1440 + random.getrandbits(1440)}"
    download(service, "1,000 disks, cyclic, one long distance", far, 500, 5)


def download(service, work, query, size, target):
    url = f"{service.url}/puzzles?{query}&size={size}&seed={random.getrandbits(48)}"
    began = time.perf_counter()
    response = requests.get(f"{url}&format=ndjson", timeout=60)
    seconds = time.perf_counter() - began
    response.raise_for_status()
    check(service, rows := [json.loads(line) for line in response.content.splitlines()])
    verdict = f"under {target} s" + " **missed**" * (seconds >= target) if target else ""
    print(f"| {work} | {size:,} | {seconds:.2f} | {verdict} |", flush=True)
    return rows


def check(service, rows):
    for row in random.sample(rows, CHECKED):
        puzzle = {name: row[name] for name in ("pegs", "rules", "pos", "goal")}
        assert (
            requests.get(f"{service.url}/count", puzzle, timeout=60).json()["count"] == row["count"]
        )
