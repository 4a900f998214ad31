"""What `include=diagnosis` adds to a failed answer of 10 disks."""

from functools import partial
from statistics import median
from timeit import timeit

import hanoi_service as hanoi
from tests import oracles

DISKS, CALLS, TARGET_MS = 10, 50, 1


def added_ms(moves):
    text = "\n".join(
        f"Move disk {disk} from {source} to {target}" for disk, source, target in moves
    )
    plain = partial(hanoi.verify, text, disks=DISKS)
    diagnosed = partial(plain, include="diagnosis")
    rounds = (timeit(diagnosed, number=CALLS) - timeit(plain, number=CALLS) for _ in range(5))
    return median(rounds) / CALLS * 1000


def run(service, plain, scratch):
    right = oracles.recursive(DISKS)
    other_peg = {"A": "A", "B": "C", "C": "B"}
    print("| the answer | added | target |\n|---|---|---|")
    for answer, moves in [
        ("Its last move is wrong", [*right[:-1], (1, "B", "A")]),
        ("It builds the tower on B", [(disk, other_peg[a], other_peg[b]) for disk, a, b in right]),
        ("It names the wrong disks", [(1, a, b) for _, a, b in right]),
        ("Its base case has a slip", [(disk, a, a if disk == 1 else b) for disk, a, b in right]),
    ]:
        added = added_ms(moves)
        print(
            f"| {answer} | {added:.2f} ms | {TARGET_MS} ms{' **missed**' * (added > TARGET_MS)} |"
        )
