"""Grading, beside reasoning-gym."""

import time
from functools import partial
from itertools import pairwise

import hanoi_service as hanoi
from hanoi_service import yielding
from load import meters
from load.comparing import HEADER, compare, random
from load.meters import output_of

GYM_PYTHON = ".venv/gym/bin/python"


def run(service, plain, scratch):
    print(HEADER)

    def download(options):
        return service.get(f"/moves?disks=20&{options}").text

    triples = download("format=txt&notation=triple")
    moves = (line.strip("[]").split(",") for line in triples.split())
    sentences = (f"Move disk {d} from Peg {int(a) + 1} to Peg {int(b) + 1}\n" for d, a, b in moves)
    (gym_answer := scratch / "sentences").write_text("".join(sentences))

    def gym():
        return float(output_of(GYM_PYTHON, meters.HERE / "gym.py", "time", gym_answer))

    for work, text, target in [
        ("`Move disk 1 from Peg 1 to Peg 2`", gym_answer.read_text(), 3),
        ("JSON triples", f"[{','.join(triples.split())}]", 2),
        ("NDJSON", download("format=ndjson"), 2),
        ("numbered sentences", download("format=txt"), 2),
    ]:
        (answer := scratch / "answer").write_text(text)
        ours = partial(meters.graded_per_second, service, "disks=20", answer)
        compare(f"Grading 20 disks, {work}", ours, "reasoning-gym", gym, "M moves/s", target)
    in_process(scratch)
    costs()
    print("\n" + output_of(GYM_PYTHON, meters.HERE / "gym.py", "check", service.url), end="")


def written(pattern, disks):
    """In the pattern: n numbers the move, d is its disk, and its pegs are a b or x y."""
    return "".join(
        pattern.format(n=n, d=d, a=a, b=b, x=ord(a) - 64, y=ord(b) - 64) + "\n"
        for n, d, a, b in hanoi.solve(disks=disks)
    )


def in_process(scratch):
    for disks, target in [(7, 1), (10, 3), (3, None)]:
        text = written("Move disk {d} from Peg {x} to Peg {y}", disks)
        (answer := scratch / "answer").write_text(text)
        repeats = 2**17 // 2**disks

        def ours(text=text, disks=disks, repeats=repeats):
            began = time.perf_counter()
            for _ in range(repeats):
                verdict = hanoi.verify(text, disks=disks, peg_base=1)
            assert verdict.optimal
            return repeats * verdict.length / (time.perf_counter() - began)

        def gym(answer=answer):
            return float(output_of(GYM_PYTHON, meters.HERE / "gym.py", "time", answer))

        if target:
            compare(
                f"`hanoi.verify`, {disks} disks", ours, "reasoning-gym", gym, "M moves/s", target
            )
        else:
            micros = 7e6 / max(ours() for _ in range(3))
            print(
                f"| `hanoi.verify`, 3 disks | {micros:.0f} µs | | | 80 µs{' **missed**' * (micros > 80)} |"
            )


def costs():
    """Seconds a megabyte, and the longest time without giving way."""
    print("\n| text | s/MB | target | longest hold |\n|---|---|---|---|")
    for name, pattern in [
        ("numbered arrows", "{n}: {x} -> {y}"),
        ("numbered sentences in Chinese", "第{n}步：将{d}号盘子从{a}移到{b}"),
        ("a log with timestamps, in German", "2027-01-02 10:00:00.{n:06} INFO Bewege Scheibe {d} von {a} nach {b}"),
    ]:  # fmt: skip
        cost(name, written(pattern, 18), 18, "optimal", 0.1)
    noise = ("".join(random.choices("ABC12 >", k=random.randint(5, 60))) for _ in range(30_000))
    cost("random short lines", "\n".join(noise), 3, None, 2)
    for name, unit in [
        ("labelled moves and a long line of pairs", "zz\n" + "x: A->C " * 8 + "\n" + "AC " * 1880 + "\n"),
        ("a stray letter after each move", "AC\nx\n"),
        ("two notations in turn", "AC\nA>C\n"),
        ("small lists of no moves", "[(x)]"),
        ("empty piles", "[]\n"),
        ("combining marks", "\u0f73"),
        ("one long number", "1"),
    ]:  # fmt: skip
        cost(name, unit * (2**20 // len(unit)), 3, None, 2)


def cost(name, text, disks, outcome, target):
    turns_at = [time.perf_counter()]
    yielding.install(lambda: turns_at.append(time.perf_counter()))
    try:
        verdict = hanoi.verify(text, disks=disks, peg_base=1)
        yielding.give_way()
    finally:
        yielding.install(None)
    assert verdict.outcome == outcome if outcome else not verdict.solved, verdict
    rate = (turns_at[-1] - turns_at[0]) / len(text.encode()) * 1e6
    hold = max(after - before for before, after in pairwise(turns_at))
    missed = " **missed**" * (rate > target or hold > 0.05)
    print(f"| {name} | {rate:.3f} | {target}{missed} | {hold * 1000:.0f} ms |", flush=True)
