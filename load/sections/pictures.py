"""Pictures, beside a bare Flask view. No request is repeated, so none comes from the cache."""

from functools import partial
from statistics import median

from load.comparing import HEADER, compare, far_apart, position, random
from load.meters import curl
from load.sections.pages import checked_rate, rate


def run(service, plain, scratch):
    bare = partial(rate, plain, lambda: "/bare")
    print(HEADER)
    for work, make_query, target in [
        ("A position as SVG, 8 disks", lambda: f"pos={position(8)}&goal={position(8)}&format=svg", 0.4),
        ("A position as SVG, after any move of 32 disks", lambda: f"disks=32&after={random.getrandbits(32)}&format=svg", 0.4),
        ("A position as PNG, 8 disks", lambda: f"pos={position(8)}&goal={position(8)}&format=png", None),
    ]:  # fmt: skip
        ours = partial(checked_rate, service, lambda query=make_query: f"/position?{query()}", 0)
        compare(work, ours, "bare view", bare, "requests/s", target)

    print("\n| 256 moves | time | size |\n|---|---|---|")
    for disks, format in (10, "svg"), (32, "svg"), (10, "gif"), (32, "gif"):
        urls = [
            f"{service.url}/moves?{far_apart(disks)}&limit=256&format={format}" for _ in range(3)
        ]
        seconds, size = map(median, zip(*map(curl, urls), strict=True))
        print(
            f"| {format.upper()}, {disks} disks | {seconds * 1000:,.0f} ms | {size / 1e6:.1f} MB |"
        )
