"""Two workers, beside one."""

from functools import partial

from load.comparing import HEADER, compare, random
from load.meters import requests_per_second
from tests.servers import serving


def run(service, plain, scratch):
    print(HEADER)
    with serving(workers=2) as two:
        for per_page in (100, 1000):
            paths = [
                f"/moves?disks=64&per_page={per_page}&page={random.getrandbits(50)}"
                for _ in range(20_000)
            ]
            ours, theirs = (
                partial(requests_per_second, server, paths, 3, 64) for server in (two, service)
            )
            compare(f"{per_page:,} moves, two workers", ours, "one worker", theirs, "requests/s")
