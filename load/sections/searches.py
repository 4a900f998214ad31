"""Four pegs, any positions: tables and searches from both ends, beside a plain search in C."""

import json
import os
import signal
import subprocess
import time
from functools import partial
from math import inf
from statistics import median
from threading import Timer

from load.comparing import HEADER, beside, position, within
from load.meters import HERE, latencies, megabytes, output_of
from tests import oracles
from tests.servers import HANOI

PEGS = "ABCD"
# The largest searches that we found, by changing random pairs while that made them larger.
HARD_17 = [
    ("CABADBAADAABBBBBD", "BBCDBAACDADADCADB"),
    ("CABACBAACAADBBBBD", "BBCDBAABDADADCADB"),
]
# Five of the instances of Siag, Shperberg, Felner and Sturtevant, "On Parallel External-Memory
# Bidirectional Search" (2024), from SPL-BGU/PEM-BiHS. The first takes the most memory.
PUBLISHED_20 = [
    ("ABCCABACADBDAACADBBD", "ABCBBCDBCBDDCDBBCADB"),
    ("BCBBDABBACCADDBCDBBD", "BBCABDDDACCBCDCCBDAD"),
    ("DBCCBABCBCBADCBCBBCC", "CBDCBBBDDABBADDDAACA"),
    ("CAABBABBCACDBDABCCDC", "BCACABCDCAAADACDACCD"),
    ("CABDBBDADBCADCDDBBBA", "DBADCCADBDCBCCCDDDAD"),
]
RANDOM_20 = 15


def timed(service, path, start, goal):
    began = time.perf_counter()
    response = service.get(f"{path}?pegs=4&pos={start}&goal={goal}")
    response.raise_for_status()
    return time.perf_counter() - began, response.json()


def new_goal(disks):
    return position(disks - 1, PEGS) + "D"


def new_start(disks):
    return position(disks - 1, PEGS) + "A"


def run(service, plain, scratch):
    ask = partial(timed, service)
    output_of("gcc", "-O2", "-o", scratch / "search", HERE / "search.c")
    start, goal = new_start(14), new_goal(14)
    began = time.perf_counter()
    distance = output_of(scratch / "search", start, goal).strip()
    in_c = time.perf_counter() - began
    service.get("/count?disks=3")
    assert ask("/count", start, goal)[1]["count"] == distance, (start, goal)

    def beside_c(work, seconds, floor):
        beside(work, f"{seconds:.2f} s", "C", in_c / seconds, floor)

    print(HEADER)
    later = median(ask("/count", new_start(14), new_goal(14))[0] for _ in range(3))
    beside_c("A new goal, 14 disks", later, 28)
    with latencies(service, "/count?disks=64") as waits:
        slowest = max(ask("/solve", *pair)[0] for pair in HARD_17)
    beside_c("17 disks, the worst found", slowest, 6)
    within("The slowest `/count` meanwhile", 1000 * max(waits), "ms", 50)
    within("A hint for 15 disks, once the goal is known", 1000 * slowest_hint(ask), "ms", 15)
    ask("/solve", *reversed(HARD_17[0]))
    within("The worker's memory", megabytes(service, "VmHWM"), "MB", 300)
    times, most_memory = twenty_disks(scratch / "route", in_c)
    beside_c("`hanoi moves`, 20 disks, the median of 20 pairs", median(times), 1.1)
    within("The command's memory", most_memory, "MB", 2000)


def twenty_disks(file, in_c):
    """The seconds of each pair, and the most memory.

    Only the median is wanted, so all but the first are stopped once they cannot change it, or at
    twice the yardstick's time. Those, and any that are refused, count as endless.
    """
    pairs = PUBLISHED_20 + [(position(20, PEGS), position(20, PEGS)) for _ in range(RANDOM_20)]
    runs = [command(*pairs[0], file, 100 * in_c)]
    for pair in pairs[1:]:
        past_the_median = sorted(seconds for seconds, _ in runs)[len(pairs) // 2 :]
        runs.append(command(*pair, file, min([2 * in_c, *past_the_median])))
    times, sizes = zip(*runs, strict=True)
    return times, max(sizes)


def command(start, goal, file, most_seconds):
    """The seconds and megabytes that `hanoi moves` takes."""
    words = f"moves --pegs 4 --pos {start} --goal {goal} --format ndjson".split()
    began = time.perf_counter()
    with file.open("w") as output, subprocess.Popen([HANOI, *words], stdout=output) as process:
        (timer := Timer(most_seconds, os.kill, [process.pid, signal.SIGKILL])).start()
        _, failed, usage = os.wait4(process.pid, 0)
        timer.cancel()
    seconds = inf if failed else time.perf_counter() - began
    if not failed:
        assert leads_to(start, map(json.loads, file.read_text().splitlines())) == goal
    return seconds, usage.ru_maxrss * 1024 / 1e6


def slowest_hint(ask):
    for goal in [new_goal(15) for _ in range(4)]:  # more tables than the cache holds
        ask("/hint", new_start(15), goal)
    hints = [ask("/hint", new_start(15), goal) for _ in range(20)]
    for _, hint in hints:
        assert min(int(option["count"]) for option in hint["options"]) == int(hint["count"]) - 1
    return max(seconds for seconds, _ in hints)


def leads_to(start, moves):
    return oracles.replay(start, [(move["disk"], move["from"], move["to"]) for move in moves])[-1]
