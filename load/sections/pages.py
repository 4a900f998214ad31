"""Pages and small answers, beside a bare Flask view."""

from functools import partial

from load.comparing import HEADER, compare, far_apart, position, random
from load.meters import requests_per_second

SEVEN_MOVES = "\\n".join(
    f"Move disk {disk} from Peg {source} to Peg {target}"
    for disk, source, target in ["113", "212", "132", "313", "121", "223", "113"]
)


def run(service, plain, scratch):
    print(HEADER)

    def page(path, puzzle, rows, per_page=100):
        return f"{path}?{puzzle}&per_page={per_page}&page={random.randint(1, rows // per_page)}"

    def of_tower(disks, pegs, per_page=100):
        puzzle = f"disks={disks}&pegs={pegs}"
        count = int(service.get(f"/count?{puzzle}").json()["count"])
        return partial(page, "/moves", puzzle, count, per_page)

    def rate(server, make_path):
        """Every request of a round has a path of its own."""
        return requests_per_second(server, [make_path() for _ in range(20_000)])

    bare = partial(rate, plain, lambda: "/bare")
    for work, make_path, target in [
        ("`/count?disks=64`", lambda: "/count?disks=64", 0.7),
        ("/count, any position, 64 disks", lambda: f"/count?{far_apart(64)}", None),
        ("/solve, 3 disks", lambda: "/solve?disks=3", None),
        ("/solve, any position, 8 disks", lambda: f"/solve?{far_apart(8)}", None),
        ("100 moves, 64 disks", lambda: f"/moves?disks=64&page={random.randint(1, 2**57)}", 0.6),
        ("100 moves, any position, 64 disks", lambda: page("/moves", far_apart(64), 2**62), 0.5),
        ("1,000 moves, 64 disks", of_tower(64, 3, 1000), 0.4),
        ("10,000 moves, 64 disks", of_tower(64, 3, 10_000), None),
        ("100 moves, 1,000 disks", of_tower(1000, 3), None),
        ("100 moves, any position, 1,000 disks", lambda: page("/moves", far_apart(1000), 2**998), None),
        ("100 moves with `include=pos,why`", lambda: page("/moves", "disks=64&include=pos,why", 2**64), None),
        ("100 moves, 4 pegs, 500 disks", of_tower(500, 4), 0.3),
        ("100 moves, 5 pegs, 500 disks", of_tower(500, 5), None),
        ("100 moves, 8 pegs, 500 disks", of_tower(500, 8), None),
        ("100 moves, 26 pegs, 500 disks", of_tower(500, 26), None),
        ("/solve, 4 pegs, 10 disks, to a searched goal", lambda: f"/solve?pegs=4&pos={position(9, 'ABCD')}A", None),
        ("/position, 64 disks", lambda: f"/position?disks=64&after={random.getrandbits(64)}", 0.4),
        ("/locate, 64 disks", lambda: f"/locate?disks=64&at={position(64)}", None),
        ("/hint, 64 disks", lambda: f"/hint?pos={position(64)}", 0.4),
        ("/hint, any goal, 64 disks", lambda: f"/hint?{far_apart(64)}", 0.4),
        ("/puzzles, ten of 8 disks", lambda: f"/puzzles?disks=8&seed={random.getrandbits(32)}", None),
        ("/calls, 100 of 64 disks", lambda: page("/calls", "disks=64", 2**65), None),
        ("/trace, 100 steps of 64 disks", lambda: page("/trace", "disks=64", 2**66), 0.25),
        ("/trace, 100 steps of 1,000 disks", lambda: page("/trace", "disks=1000", 2**1002), None),
        ("/verify, seven moves", lambda: "/verify?disks=3 " + SEVEN_MOVES, None),
    ]:  # fmt: skip
        compare(work, partial(rate, service, make_path), "bare view", bare, "requests/s", target)
    ours = partial(rate, service, lambda: "/moves?disks=10&per_page=1023")
    textbook = partial(rate, plain, lambda: "/textbook?disks=10")
    compare("All 1,023 moves of 10 disks", ours, "textbook view", textbook, "requests/s", 3)
