"""Long streams, beside the textbook recursion in C."""

from functools import partial

from load import meters
from load.comparing import HEADER, compare, far_apart, random
from load.meters import streamed_per_second


def run(service, plain, scratch):
    print(HEADER)
    tower, anywhere = f"disks=64&start={10**19}", f"{far_apart(70)}&start={10**19}"
    four_pegs = f"disks=500&pegs=4&start={random.randrange(2**34, 2**35)}"
    for work, query, form, rows, coding, target in [
        ("NDJSON, 64 disks from move 10^19", tower, "ndjson", 10**8, "identity", 4),
        ("NDJSON, any position, 70 disks", anywhere, "ndjson", 10**8, "identity", 4),
        ("CSV, 64 disks from move 10^19", tower, "csv", 10**8, "identity", 4),
        ("CSV, any position, 70 disks", anywhere, "csv", 10**8, "identity", 4),
        ("NDJSON, 64 disks, gzip", tower, "ndjson", 2 * 10**7, "gzip", None),
        ("NDJSON, 64 disks, zstd", tower, "ndjson", 2 * 10**7, "zstd", None),
        ("CSV, 64 disks, gzip", tower, "csv", 2 * 10**7, "gzip", None),
        ("CSV, 64 disks, zstd", tower, "csv", 2 * 10**7, "zstd", None),
        ("Text, 64 disks", tower, "txt", 10**8, "identity", None),
        ("NDJSON, 1,000 disks, 300-digit numbers", f"disks=1000&start={3**630}", "ndjson", 10**7, "identity", None),
        ("NDJSON, 4 pegs, deep in 500 disks", four_pegs, "ndjson", 10**8, "identity", 2),
        ("NDJSON, 5 pegs, 1,000 disks, whole", "disks=1000&pegs=5", "ndjson", 22_020_095, "identity", None),
        ("NDJSON, 8 pegs, 1,000 disks, whole", "disks=1000&pegs=8", "ndjson", 49_921, "identity", None),
        ("NDJSON, 26 pegs, 1,000 disks, whole", "disks=1000&pegs=26", "ndjson", 6_649, "identity", None),
        ("NDJSON with `include=pos,why`", f"{tower}&include=pos,why", "ndjson", 300_000, "identity", None),
    ]:  # fmt: skip
        ours = partial(streamed_per_second, service, f"/moves?{query}&format={form}", rows, coding)
        in_c = partial(meters.printed_per_second, scratch / "hanoi", form)
        compare(work, ours, "C", in_c, "M moves/s", target)
    constant = partial(streamed_per_second, plain, "/constant?", 10**8)
    for work, path, rows in [
        ("NDJSON, 64 disks from move 10^19", "/moves", 10**8),
        ("NDJSON of /calls", "/calls", 10**6),
        ("NDJSON of /trace", "/trace", 10**6),
    ]:
        ours = partial(streamed_per_second, service, f"{path}?{tower}&format=ndjson", rows)
        compare(work, ours, "constant bytes", constant, "M rows/s")
