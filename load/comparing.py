"""Measuring beside a yardstick, on inputs that are drawn anew for each run."""

from random import Random
from statistics import median

ROUNDS = 3
HEADER = "| work | rate | yardstick | ratio | target |\n|---|---|---|---|---|"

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
