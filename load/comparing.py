"""The benchmark's rows. Each has one limit, a little short of what it reaches."""

from random import Random
from statistics import median

ROUNDS = 3
HEADER = "| work | result | ratio | limit |\n|---|---|---|---|"

random = Random()  # inputs are drawn anew for each run
missed = []  # the rows that fail the run


def compare(work, measure, yardstick, measure_yardstick, unit, floor):
    """The two take turns, so that a busy moment of the machine slows both."""
    rounds = [(measure(), measure_yardstick()) for _ in range(ROUNDS)]
    rate = median(ours for ours, _ in rounds)
    ratio = median(ours / theirs for ours, theirs in rounds)
    shown = f"{rate / 1e6:,.1f}" if unit.startswith("M") else f"{rate:,.0f}"
    beside(work, f"{shown} {unit}", yardstick, ratio, floor)


def beside(work, result, yardstick, ratio, floor):
    row(work, ratio >= floor, result, f"{ratio:.2f}x {yardstick}", f"{floor}x")


def within(work, measured, unit, ceiling):
    row(work, measured <= ceiling, f"{measured:.4g} {unit}", "", f"{ceiling} {unit}")


def row(work, holds, *cells):
    if not holds:
        missed.append(work)
    print(f"| {work} | {' | '.join(cells)}{'' if holds else ' **missed**'} |", flush=True)


def position(disks, pegs="ABC"):
    return "".join(random.choices(pegs, k=disks))


def far_apart(disks):
    """Random positions that are at least 2**(disks - 2) moves apart."""
    return f"pos={position(disks - 2)}AA&goal={position(disks - 1)}C"
