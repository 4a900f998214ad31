"""Grading many answers at once, over HTTP and with the command."""

import json
import subprocess
import time
from functools import partial
from itertools import cycle, islice

import psutil

import hanoi_service as hanoi
from load.comparing import HEADER, compare, random, within
from load.meters import output_of, requests_per_second
from tests.servers import HANOI
from tests.zips import zipped


def small_answers(size):
    """Different puzzles of five disks, with 5 to 10 moves each. Every other answer lacks one."""
    options = {"disks": 5, "distance": "5-10", "goals": "any", "include": "solution"}
    for at, task in enumerate(hanoi.puzzles(**options, size=size, seed=random.getrandbits(32))):
        lines = task.pop("solution").splitlines()
        yield task | {"moves": "\n".join(lines[: len(lines) - at % 2])}


def write(file, rows):
    with file.open("w") as lines:
        lines.writelines(json.dumps(row) + "\n" for row in rows)
    return file


def over_http(service, file, query=""):
    began = time.perf_counter()
    sent = output_of("curl", "-sf", "--data-binary", f"@{file}", f"{service.url}/grade{query}")
    seconds = time.perf_counter() - began
    summary = json.loads(sent)["summary"]
    assert summary["outcomes"]["optimal"] * 2 == summary["rows"], summary
    return summary["rows"] / seconds


def by_command(file, rows, *flags):
    """Rows a second, and the most megabytes that all its processes held together."""
    command = [HANOI, "grade", file, "--format", "csv", *flags]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            try:
                peak = max(
                    peak, sum(one.memory_info().rss for one in [process, *process.children()])
                )
                process.wait(0.2)
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                pass
        seconds = time.perf_counter() - began
        assert process.stderr.read().split()[-8:-6] == [
            f"{n:,}".encode() for n in (rows, rows // 2)
        ]
    return rows / seconds, peak / 1e6


def run(service, plain, scratch):
    print(HEADER)
    rows = list(small_answers(10_000))
    paths = [
        f"/verify?pos={r['pos']}&goal={r['goal']} " + r["moves"].replace("\n", "\\n") for r in rows
    ]
    together = partial(over_http, service, write(scratch / "rows.jsonl", rows))
    one_each = partial(requests_per_second, service, paths)
    compare(
        "10,000 small answers in `/grade`", together, "one `/verify` each", one_each, "rows/s", 2.1
    )

    right = [f"Move disk {m.disk} from {m.from_} to {m.to}" for m in hanoi.solve(disks=3)]
    texts = ["\n".join(right[: 7 - at % 2]) for at in range(5000)]
    archive = scratch / "class.zip"
    archive.write_bytes(zipped({f"class/{at}/out.txt": text for at, text in enumerate(texts)}))
    paths = ["/verify?disks=3 " + text.replace("\n", "\\n") for text in texts]
    together = partial(over_http, service, archive, "?disks=3")
    one_each = partial(requests_per_second, service, paths)
    compare("A zip of 5,000 answers", together, "one `/verify` each", one_each, "files/s", 2.1)

    file = write(scratch / "many.jsonl", islice(cycle(rows), 100_000))
    two, one = (lambda jobs=jobs: by_command(file, 100_000, "--jobs", jobs)[0] for jobs in "21")
    compare("`hanoi grade`, 100,000 rows, two cores", two, "one core", one, "rows/s", 1.5)
    _, megabytes = by_command(write(file, islice(cycle(rows), 10**6)), 10**6)
    within("Its memory, for a million rows", megabytes, "MB", 170)
