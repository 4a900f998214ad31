"""The library and the command, which need no server."""

import compileall
import subprocess
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path
from statistics import median

import hanoi_service as hanoi
from load import meters
from load.comparing import HEADER, compare, position, random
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
    for work, make_moves, target in [
        ("Iterating 20 disks", lambda: hanoi.solve(disks=20), 3),
        ("Iterating, any position, 64 disks", lambda: hanoi.solve(pos=position(63) + "A")[far], None),
        ("Iterating, cyclic rules", lambda: hanoi.solve(disks=64, rules="cyclic")[far], None),
        ("Iterating, 4 pegs, 500 disks", lambda: hanoi.solve(disks=500, pegs=4)[far], None),
        ("Iterating backwards", lambda: reversed(hanoi.solve(disks=20)), None),
    ]:  # fmt: skip
        compare(work, partial(iterated, make_moves), "generator", recursion, "M moves/s", target)
    in_c = partial(meters.printed_per_second, scratch / "hanoi", "ndjson")
    deep = f"--disks 64 --start {10**19}"
    for work, flags, rows, target in [
        ("`hanoi moves`", f"moves {deep}", 2 * 10**8, 4),
        ("`hanoi moves --format ndjson`", f"moves {deep} --format ndjson", 2 * 10**8, 4),
        ("`hanoi trace --format ndjson`", f"trace {deep} --format ndjson", 5 * 10**6, None),
        ("`hanoi trace`, for people", f"trace {deep}", 10**7, 0.3),
    ]:
        compare(work, partial(written, flags, rows), "C", in_c, "M rows/s", target)

    compileall.compile_dir(Path(hanoi.__file__).parent, quiet=1)  # as pip does
    print("\n| call | time | target |\n|---|---|---|")
    for work, command in [
        ("`import hanoi_service`, and a first `solve`", [sys.executable, "-c", "import hanoi_service as h; h.solve(disks=3)"]),
        ("`hanoi count --disks 64`", [HANOI, "count", "--disks", "64"]),
    ]:  # fmt: skip
        taken = median(seconds(quietly(*command)) for _ in range(9))
        print(f"| {work} | {taken:.2f} s | 0.3 s{' **missed**' * (taken >= 0.3)} |")
    solution = hanoi.solve(pos=position(63) + "A")
    for work, call, make_value in [
        ("`solve`, any position, 64 disks", lambda pos: hanoi.solve(pos=pos), lambda: position(64)),
        ("`solution[k]`", solution.__getitem__, lambda: random.getrandbits(62)),
        ("`solution.position`", solution.position, lambda: random.getrandbits(62)),
        ("`solution.locate`", solution.locate, lambda: position(64)),
        ("`hint`, 64 disks", lambda pos: hanoi.hint(pos=pos), lambda: position(64)),
        ("`puzzles`, ten of 8 disks", lambda seed: list(hanoi.puzzles(disks=8, seed=seed)), lambda: random.getrandbits(32)),
    ]:  # fmt: skip
        calls = map(call, [make_value() for _ in range(3000)])
        print(f"| {work} | {seconds(partial(list, calls)) / 3000 * 1e6:.0f} µs | |")
