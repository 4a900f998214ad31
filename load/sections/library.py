"""The library and the command, which need no server."""

import compileall
import subprocess
import time
from collections import deque
from functools import partial
from pathlib import Path
from statistics import median

import hanoi_service as hanoi
from load import meters
from load.comparing import HEADER, compare, position, random, within
from tests.servers import HANOI


def textbook(n, source, target, spare):
    if n:
        yield from textbook(n - 1, source, spare, target)
        yield n, source, target
        yield from textbook(n - 1, spare, target, source)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def iterated(make_moves, count=2**20 - 1):
    last = deque(maxlen=1)
    return count / seconds(lambda: last.extend(make_moves()) or last.pop())


def quietly(*command):
    return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)


def written(flags, rows):
    return rows / seconds(quietly(HANOI, *flags.split(), "--limit", str(rows)))


def run(service, plain, scratch):
    print(HEADER)
    recursion = partial(iterated, lambda: textbook(20, "A", "C", "B"))
    far = slice(at := random.getrandbits(33), at + 2**20 - 1)
    anywhere = partial(iterated, lambda: hanoi.solve(pos=position(63) + "A")[far])
    compare("Iterating, any position, 64 disks", anywhere, "generator", recursion, "M moves/s", 4.3)
    ndjson = partial(written, f"moves --disks 64 --start {10**19} --format ndjson", 2 * 10**8)
    in_c = partial(meters.printed_per_second, scratch / "hanoi", "ndjson")
    compare("`hanoi moves --format ndjson`", ndjson, "C", in_c, "M moves/s", 11)

    compileall.compile_dir(Path(hanoi.__file__).parent, quiet=1)  # as pip does
    starts = [seconds(quietly(HANOI, "count", "--disks", "64")) for _ in range(9)]
    within("`hanoi count --disks 64`", median(starts), "s", 0.18)
    solution = hanoi.solve(pos=position(63) + "A")
    for work, call, make_value, ceiling in [
        ("`hanoi.solve`, any position, 64 disks", lambda pos: hanoi.solve(pos=pos), lambda: position(64), 50),
        ("`solution[k]`", solution.__getitem__, lambda: random.getrandbits(62), 13),
        ("`hanoi.hint`, 64 disks", lambda pos: hanoi.hint(pos=pos), lambda: position(64), 150),
    ]:  # fmt: skip
        calls = map(call, [make_value() for _ in range(3000)])
        within(work, seconds(partial(list, calls)) / 3000 * 1e6, "µs", ceiling)
