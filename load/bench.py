"""`make bench`: one worker with default settings, each figure beside its yardstick.

Needs Linux, gcc, curl and wrk. Arguments choose sections, such as `make bench ARGS=pages`.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from load import meters, strain
from load.meters import output_of, requests_per_second, streamed_per_second
from tests.servers import free_port, running, serving

ROUNDS = 3
GYM_PYTHON = ".venv/gym/bin/python"
SEVEN_MOVES = "\\n".join(
    f"Move disk {disk} from Peg {source} to Peg {target}"
    for disk, source, target in ["113", "212", "132", "313", "121", "223", "113"]
)

random = Random()


def compare(work, measure, yardstick, measure_yardstick, unit, target=None):
    """The two take turns, so that a busy moment of the machine slows both."""
    rounds = [(measure(), measure_yardstick()) for _ in range(ROUNDS)]
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    scale, digits = (1e6, 2) if unit.startswith("M") else (1, 0)
    ratio = median(ours / theirs for ours, theirs in rounds)
    verdict = f"{target}x" + " **missed**" * (ratio < target) if target else ""
    rates = f"{ours / scale:,.{digits}f} {unit} | {yardstick}: {theirs / scale:,.{digits}f}"
    print(f"| {work} | {rates} | {ratio:.2f}x | {verdict} |", flush=True)


def position(disks, pegs="ABC"):
    return "".join(random.choices(pegs, k=disks))


def far_apart(disks):
    """Random positions that are at least 2**(disks - 2) moves apart."""
    return f"pos={position(disks - 2)}AA&goal={position(disks - 1)}C"


def streams(service, plain, scratch):
    output_of("gcc", "-O2", "-o", scratch / "hanoi", meters.HERE / "hanoi.c")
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


def pages(service, plain, scratch):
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


def grading(service, plain, scratch):
    def download(options):
        return service.get(f"/moves?disks=20&{options}").text

    triples = download("format=txt&notation=triple")
    moves = (line.strip("[]").split(",") for line in triples.split())
    sentences = (f"Move disk {d} from Peg {int(a) + 1} to Peg {int(b) + 1}\n" for d, a, b in moves)
    (gym_answer := scratch / "sentences").write_text("".join(sentences))

    def gym():
        return float(output_of(GYM_PYTHON, meters.HERE / "gym.py", "time", gym_answer))

    for work, text, target in [
        ("`Move disk 1 from Peg 1 to Peg 2`", gym_answer.read_text(), 2),
        ("JSON triples", f"[{','.join(triples.split())}]", None),
        ("NDJSON", download("format=ndjson"), None),
        ("CSV", download("format=csv"), None),
        ("numbered sentences", download("format=txt"), None),
    ]:
        (answer := scratch / "answer").write_text(text)
        ours = partial(meters.graded_per_second, service, "disks=20", answer)
        compare(f"Grading 20 disks, {work}", ours, "reasoning-gym", gym, "M moves/s", target)
    print("\n" + output_of(GYM_PYTHON, meters.HERE / "gym.py", "check", service.url), end="")


def workers(service, plain, scratch):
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


def main(chosen):
    port = free_port()
    gunicorn = [sys.executable, "-m", "gunicorn", "-k", "gevent", "--no-control-socket"]
    yardsticks = running([*gunicorn, "-b", f"127.0.0.1:{port}", "load.yardsticks:app"], port)
    with yardsticks as plain, serving() as service, tempfile.TemporaryDirectory() as scratch:
        for section in (streams, pages, grading, workers):
            if not chosen or section.__name__ in chosen:
                print(
                    f"\n| {section.__name__} | rate | yardstick | ratio | target |\n"
                    + "|---" * 5
                    + "|"
                )
                section(service, plain, Path(scratch))
                print(f"\nThe worker's peak memory so far: {meters.peak_megabytes(service):.0f} MB")
    if not chosen or "strain" in chosen:
        strain.main()


if __name__ == "__main__":
    main(sys.argv[1:])
