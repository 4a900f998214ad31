"""Four pegs, any positions: a new goal beside a plain search in C, and what its table answers."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import median

from load.comparing import HEADER, position
from load.meters import HERE, count_latencies, output_of, peak_megabytes
from tests import oracles

PEGS = "ABCD"


def run(service, plain, scratch):
    def ask(path, start, goal):
        began = time.perf_counter()
        response = service.get(f"{path}?pegs=4&pos={start}&goal={goal}")
        response.raise_for_status()
        return time.perf_counter() - began, response.json()

    def new_goal(disks):
        return position(disks - 1, PEGS) + "D"

    def new_start(disks):
        return position(disks - 1, PEGS) + "A"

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
    for work, seconds in [
        ("A new goal, 14 disks", later),
        ("The same, as a worker's first search", first),
    ]:
        print(
            f"| {work} | {seconds:.2f} s | C: {in_c:.1f} s | {in_c / seconds:.0f}x | 15x{missed(in_c / seconds < 15)} |"
        )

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
        moves = [(move["disk"], move["from"], move["to"]) for move in page["moves"]]
        assert oracles.replay(start, moves)[-1] == goal

    print("\n| 15 disks | the worst | target |\n|---|---|---|")
    for work, worst, unit, target in [
        ("A new goal", max(searches), "s", 3),
        ("/count meanwhile", 1000 * max(latencies), "ms", 50),
        ("A new goal of 9 disks meanwhile", 1000 * max(small), "ms", 200),
        ("The worker's memory", peak_megabytes(service), "MB", 300),
        ("Then a distance from a new position", 1000 * max(seconds for seconds, _ in distances), "ms", 10),
        ("A hint", 1000 * max(seconds for seconds, _ in hints), "ms", 30),
        ("The route", 1000 * max(seconds for seconds, _ in routes), "ms", 200),
    ]:  # fmt: skip
        print(f"| {work} | {worst:.3g} {unit} | {target} {unit}{missed(worst > target)} |")


def missed(was_missed):
    return " **missed**" * was_missed
