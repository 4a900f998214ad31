"""Long streams, beside the textbook recursion in C."""

from functools import partial
from urllib.parse import parse_qsl, urlencode

import requests

from load import meters
from load.comparing import HEADER, compare, far_apart, random
from load.meters import streamed_per_second

TEMPLATE = urlencode(
    {"notation": "Sposta il disco {disk} da {from} a {to} (n° {move})", "peg_names": "sinistra,centro,destra"}
)  # fmt: skip


def run(service, plain, scratch):
    print(HEADER)
    in_c = partial(meters.printed_per_second, scratch / "hanoi", disks=21)
    tower, anywhere = f"disks=64&start={10**19}", f"{far_apart(70)}&start={10**19}"
    four_pegs = f"disks=500&pegs=4&start={random.randrange(2**34, 2**35)}"
    for work, query, form, rows, coding, target in [
        ("NDJSON, 64 disks from move 10^19", tower, "ndjson", 5 * 10**7, "identity", 4),
        ("NDJSON, any position, 70 disks", anywhere, "ndjson", 5 * 10**7, "identity", 4),
        ("CSV, 64 disks from move 10^19", tower, "csv", 10**8, "identity", 4),
        ("CSV, any position, 70 disks", anywhere, "csv", 10**8, "identity", 4),
        ("NDJSON, 64 disks, gzip", tower, "ndjson", 2 * 10**7, "gzip", None),
        ("NDJSON, 64 disks, zstd", tower, "ndjson", 2 * 10**7, "zstd", None),
        ("CSV, 64 disks, gzip", tower, "csv", 2 * 10**7, "gzip", None),
        ("CSV, 64 disks, zstd", tower, "csv", 2 * 10**7, "zstd", None),
        ("Text, 64 disks", tower, "txt", 5 * 10**7, "identity", None),
        ("Text from a template", f"{tower}&{TEMPLATE}", "txt", 5 * 10**7, "identity", None),
        ("NDJSON, 1,000 disks, 300-digit numbers", f"disks=1000&start={3**630}", "ndjson", 10**7, "identity", None),
        ("NDJSON, 4 pegs, deep in 500 disks", four_pegs, "ndjson", 5 * 10**7, "identity", 2),
        ("NDJSON, 5 pegs, 1,000 disks, whole", "disks=1000&pegs=5", "ndjson", 22_020_095, "identity", None),
        ("NDJSON, 8 pegs, 1,000 disks, whole", "disks=1000&pegs=8", "ndjson", 49_921, "identity", None),
        ("NDJSON, 26 pegs, 1,000 disks, whole", "disks=1000&pegs=26", "ndjson", 6_649, "identity", 0.4),
        ("NDJSON with `include=pos`", f"{tower}&include=pos", "ndjson", 2 * 10**7, "identity", 1),
        ("NDJSON with `include=pos,why`", f"{tower}&include=pos,why", "ndjson", 5 * 10**6, "identity", 0.2),
        ("The same, any position, 70 disks", f"{anywhere}&include=pos,why", "ndjson", 5 * 10**6, "identity", None),
    ]:  # fmt: skip
        path = f"/moves?{query}&format={form}"
        check(service, path)
        ours = partial(streamed_per_second, service, path, rows, coding)
        compare(work, ours, "C", partial(in_c, form), "M moves/s", target)
    for name in "/calls", "/trace":
        path = f"{name}?{tower}&format=ndjson"
        check(service, path)
        ours = partial(streamed_per_second, service, path, 10**7)
        compare(f"NDJSON of {name}", ours, "C", partial(in_c, "ndjson"), "M rows/s", 0.5)
    # So short a stream is mostly the cost of a new connection, so it is timed without that too.
    whole = ["/moves?disks=1000&pegs=26&format=ndjson"]
    compare(
        "NDJSON, 26 pegs, 1,000 disks, whole, on an open connection",
        lambda: 6_649 * meters.requests_per_second(service, whole, connections=1),
        "C",
        partial(in_c, "ndjson"),
        "M moves/s",
        0.4,
    )
    with_stack = f"/trace?{tower}&format=ndjson&include=stack"
    ours = partial(bytes_per_second, service, f"{with_stack}&limit=100000")
    constant = partial(bytes_per_second, plain, "/constant?limit=10000000")
    compare("NDJSON of /trace with `include=stack`", ours, "constant bytes", constant, "MB/s")
    ours = partial(streamed_per_second, service, f"/moves?{tower}&format=ndjson", 5 * 10**7)
    constant = partial(streamed_per_second, plain, "/constant?", 5 * 10**7)
    compare("NDJSON, 64 disks from move 10^19", ours, "constant bytes", constant, "M rows/s")


def bytes_per_second(server, path):
    seconds, size = meters.curl(server.url + path)
    return size / seconds


def check(service, path):
    """A stream that is long enough to be stamped ends as a short one from there does."""
    url, _, query = f"{service.url}{path}".partition("?")
    parameters = dict(parse_qsl(query))
    long = requests.get(url, parameters | {"limit": 50_000}, timeout=30)
    last = int(parameters.get("start", 1)) + int(long.headers["X-Total-Count"]) - 1
    short = requests.get(url, parameters | {"start": last - 999, "limit": 1000}, timeout=30)
    assert long.text.splitlines()[-1000:] == short.text.splitlines()[-1000:], path
