"""Pages and small responses, beside a bare Flask view. Repeated and new requests are timed apart."""

import json
import time
from functools import partial
from itertools import cycle, permutations, product
from string import ascii_uppercase

from cachetools.func import ttl_cache

from load.comparing import HEADER, compare, far_apart, position, random
from load.meters import requests_per_second

SEVEN_MOVES = "\\n".join(
    f"Move disk {disk} from Peg {source} to Peg {target}"
    for disk, source, target in ["113", "212", "132", "313", "121", "223", "113"]
)


def rate(server, make_path):
    """Enough paths for a second: those that are slow to make are slower still to serve."""
    paths, deadline = [], time.monotonic() + 0.3
    while len(paths) < 15_000 and time.monotonic() < deadline:
        paths.append(make_path())
    return requests_per_second(server, paths)


def checked_rate(service, make_path, cached_share):
    """The service's own counters show whether the requests were what the table calls them."""
    counters = "hanoi_cache_hits_total", "hanoi_requests_total"
    hits, requests = map(service.metric, counters)
    measured = rate(service, make_path)
    share = (service.metric(counters[0]) - hits) / (service.metric(counters[1]) - requests)
    assert abs(share - cached_share) < 0.01, f"{share:.0%} of the responses came from the cache"
    return measured


def page(path, puzzle, rows, per_page=100):
    return f"{path}?{puzzle}&per_page={per_page}&page={random.randint(1, rows // per_page)}"


def posted(path, **members):
    return f"{path} {json.dumps(members)}"


def whole(disks):
    """Every move of a tower, asked for in tens of thousands of ways."""
    ways = cycle(product(range(2**disks - 1, 10_001), permutations("ABC", 2)))
    return lambda: "/solve?disks={0}&per_page={1}&from={2[0]}&to={2[1]}".format(disks, *next(ways))


def run(service, plain, scratch):
    # One figure serves for a few seconds, which halves the section's time.
    bare = ttl_cache(ttl=4)(partial(rate, plain, lambda: "/bare"))

    def row(work, make_path, floor, cached_share=0):
        ours = partial(checked_rate, service, make_path, cached_share)
        compare(work, ours, "bare view", bare, "requests/s", floor)

    def between_towers(pegs):
        count = int(service.get(f"/count?disks=500&pegs={pegs}").json()["count"])
        towers = partial(random.sample, ascii_uppercase[:pegs], 2)
        path = f"/moves?disks=500&pegs={pegs}&from={{}}&to={{}}&start={{}}"
        return lambda: path.format(*towers(), random.randint(1, count - 99))

    def new_step():
        return posted("/step", pos=position(16), action="[{} {}]".format(*random.sample("ABC", 2)))

    print(HEADER)
    row("A repeated request, from the cache", lambda: "/solve?disks=3", 1.15, cached_share=1)
    for work, make_path, floor in [
        ("`/count`, any position, 64 disks", lambda: f"/count?{far_apart(64)}", 0.48),
        ("`/solve`, 3 disks", whole(3), 0.45),
        ("100 moves of 64 disks", lambda: f"/moves?disks=64&page={random.randint(1, 2**57)}", 0.45),
        ("The same, from any position", lambda: page("/moves", far_apart(64), 2**62), 0.4),
        ("The same, under cyclic rules", lambda: page("/moves", f"rules=cyclic&{far_apart(64)}", 2**62), 0.34),
        ("10,000 moves of 64 disks", lambda: page("/moves", "disks=64", 2**64, 10_000), 0.11),
        ("100 moves of 1,000 disks, from any position", lambda: page("/moves", far_apart(1000), 2**998), 0.22),
        ("100 moves of 500 disks on 4 pegs", between_towers(4), 0.36),
        ("`/hint`, any goal, 64 disks", lambda: f"/hint?{far_apart(64)}", 0.37),
        ("`/trace`, 100 steps of 64 disks", lambda: page("/trace", "disks=64", 2**66), 0.31),
        ("A position as SVG", lambda: f"/position?pos={position(8)}&goal={position(8)}&format=svg", 0.5),
        ("`/step`, 16 disks", new_step, 0.38),
        ("`/verify`, seven moves", lambda: "/verify?disks=3 " + SEVEN_MOVES, 0.33),
    ]:  # fmt: skip
        row(work, make_path, floor)
    ours = partial(checked_rate, service, whole(10), 0)
    textbook = partial(rate, plain, lambda: "/textbook?disks=10")
    compare("All 1,023 moves of 10 disks", ours, "textbook view", textbook, "requests/s", 2.3)
