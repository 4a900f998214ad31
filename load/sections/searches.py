"""Four pegs, any positions: tables and searches from both ends, beside a plain search in C."""

import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from math import inf
from statistics import median
from threading import Timer

from load.comparing import HEADER, position
from load.meters import HERE, count_latencies, output_of, peak_megabytes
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
    first, answer = ask("/count", start, goal)
    assert answer["count"] == distance, (start, goal)
    later = median(ask("/count", new_start(14), new_goal(14))[0] for _ in range(3))
    print(HEADER)
    beside_c("A new goal, 14 disks", later, in_c, 50)
    beside_c("The same, as a worker's first search", first, in_c, 15)
    with count_latencies(service) as latencies:
        slowest = max(ask("/solve", *pair)[0] for pair in HARD_17)
    beside_c("17 disks with the route, the worst found", slowest, in_c, 5)
    times, megabytes = twenty_disks(scratch / "route", in_c)
    beside_c("`hanoi moves`, 20 disks, the median of 20 pairs", median(times), in_c, 1)
    beside_c("The largest published pair", times[0], in_c)
    print("\n| work | the worst | target |\n|---|---|---|")
    within("20 disks: the command's memory", megabytes, "MB", 2000)
    within("17 disks: /count meanwhile", 1000 * max(latencies), "ms", 50)
    tables(service, ask)
    ask("/solve", *reversed(HARD_17[0]))
    within("17 disks, beside a full cache: the worker's memory", peak_megabytes(service), "MB", 300)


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


def tables(service, ask):
    goals = [new_goal(15) for _ in range(4)]  # more than the cache holds
    small = []
    with count_latencies(service) as latencies, ThreadPoolExecutor(1) as pool:
        searching = pool.submit(lambda: [ask("/count", new_start(15), goal)[0] for goal in goals])
        while wait([searching], timeout=0.2).not_done:
            small.append(ask("/count", new_start(9), new_goal(9))[0])
    searches = searching.result()
    goal, starts = goals[-1], [new_start(15) for _ in range(60)]
    distances = [ask("/count", start, goal) for start in starts[:20]]
    hints = [ask("/hint", start, goal) for start in starts[20:40]]
    routes = [ask("/moves", start, f"{goal}&per_page=200") for start in starts[40:]]
    for _, hint in hints:
        assert min(int(option["count"]) for option in hint["options"]) == int(hint["count"]) - 1
    for start, (_, page) in zip(starts[40:], routes, strict=True):
        assert leads_to(start, page["moves"]) == goal
    for work, worst, unit, target in [
        ("15 disks: a new goal", max(searches), "s", 3),
        ("/count meanwhile", 1000 * max(latencies), "ms", 50),
        ("A new goal of 9 disks meanwhile", 1000 * max(small), "ms", 200),
        ("Then a distance from a new position", 1000 * max(seconds for seconds, _ in distances), "ms", 10),
        ("A hint", 1000 * max(seconds for seconds, _ in hints), "ms", 30),
        ("The route", 1000 * max(seconds for seconds, _ in routes), "ms", 200),
    ]:  # fmt: skip
        within(work, worst, unit, target)


def leads_to(start, moves):
    return oracles.replay(start, [(move["disk"], move["from"], move["to"]) for move in moves])[-1]


def beside_c(work, seconds, in_c, target=None):
    verdict = f"{target}x{missed(in_c / seconds < target)}" if target else ""
    print(f"| {work} | {seconds:.2f} s | C, 14 disks: {in_c:.1f} s | {in_c / seconds:.1f}x | {verdict} |", flush=True)  # fmt: skip


def within(work, worst, unit, target):
    print(f"| {work} | {worst:.4g} {unit} | {target} {unit}{missed(worst > target)} |")


def missed(was_missed):
    return " **missed**" * was_missed
