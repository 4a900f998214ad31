"""Long streams, beside the textbook recursion in C."""

from functools import partial
from urllib.parse import parse_qsl

import requests

from load import meters
from load.comparing import HEADER, compare, far_apart, random
from load.meters import streamed_per_second


def run(service, plain, scratch):
    print(HEADER)
    in_c = partial(meters.printed_per_second, scratch / "hanoi", disks=21)
    tower, anywhere = f"disks=64&start={10**19}", f"{far_apart(70)}&start={10**19}"
    four_pegs = f"disks=500&pegs=4&start={random.randrange(2**34, 2**35)}"
    for work, query, form, rows, coding, floor in [
        ("NDJSON, 64 disks from move 10^19", f"/moves?{tower}", "ndjson", 5 * 10**7, "identity", 3.3),
        ("The same, as CSV", f"/moves?{tower}", "csv", 10**8, "identity", 5.4),
        ("The same, with gzip", f"/moves?{tower}", "ndjson", 2 * 10**7, "gzip", 1.7),
        ("The same, with `include=pos,why`", f"/moves?{tower}&include=pos,why", "ndjson", 5 * 10**6, "identity", 0.42),
        ("NDJSON, any position, 70 disks", f"/moves?{anywhere}", "ndjson", 5 * 10**7, "identity", 3.3),
        ("The same, under cyclic rules", f"/moves?{anywhere}&rules=cyclic", "ndjson", 5 * 10**7, "identity", 3.1),
        ("NDJSON, 500 disks on 4 pegs", f"/moves?{four_pegs}", "ndjson", 5 * 10**7, "identity", 2.7),
        ("NDJSON of `/trace`", f"/trace?{tower}", "ndjson", 10**7, "identity", 0.65),
    ]:  # fmt: skip
        path = f"{query}&format={form}"
        check(service, path)
        ours = partial(streamed_per_second, service, path, rows, coding)
        compare(work, ours, "C", partial(in_c, form), "M rows/s", floor)
    ours = partial(streamed_per_second, service, f"/moves?{tower}&format=ndjson", 5 * 10**7)
    constant = partial(streamed_per_second, plain, "/constant?", 5 * 10**7)
    compare(
        "NDJSON, 64 disks, beside the socket", ours, "constant bytes", constant, "M rows/s", 0.5
    )


def check(service, path):
    """A stream that is long enough to be stamped ends as a short one from there does."""
    url, _, query = f"{service.url}{path}".partition("?")
    parameters = dict(parse_qsl(query))
    long = requests.get(url, parameters | {"limit": 50_000}, timeout=30)
    last = int(parameters.get("start", 1)) + int(long.headers["X-Total-Count"]) - 1
    short = requests.get(url, parameters | {"start": last - 999, "limit": 1000}, timeout=30)
    assert long.text.splitlines()[-1000:] == short.text.splitlines()[-1000:], path
