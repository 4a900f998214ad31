"""Whatever `why` says is checked against the play itself."""

import json
import re

import pytest

from hanoi_service.solving.annotated import annotated_rows
from tests import oracles
from tests.letters import solve


def check(row, goal, allowed):
    disk, source, target, after = row["disk"], row["from"], row["to"], row["pos"]
    before = after[: disk - 1] + source + after[disk:]
    largest = max(n + 1 for n in range(len(goal)) if before[n] != goal[n])
    home, pairs = goal[disk - 1], allowed.split(",")
    truths = {
        f"goes home to {target}: it is the largest one out of place": (
            disk == largest and target == home
        ),
        f"stops over on {target} on its way to {home}": disk == largest and target != home,
        f"stops over on {target}: the rules allow no move from {source} to {home}": (
            disk == largest and source + home not in pairs
        ),
        f"moves to {target} to make way for disk {largest}": disk < largest,
        f"moves to {target} to make way for disk {largest}: the rules allow no other move from "
        f"{source}": disk < largest and [p for p in pairs if p[0] == source] == [source + target],
    }  # fmt: skip
    assert truths[re.fullmatch(rf"Disk {disk} (.*)\.", row["why"])[1]], row
    assert [row[name] for name in ("phase", "rule", "binary", "gray")] == [None] * 4


@pytest.mark.parametrize(
    ("pegs", "allowed"),
    [(3, allowed) for allowed in oracles.CONNECTED if len(allowed.split(",")) < 6]
    + [(4, "AB,BC,CD,DA"), (4, "AB,BA,AC,CA,AD,DA")],
)
def test_reasons_are_true_under_other_rules(pegs, allowed):
    for goal in "CCC", "BCA":
        for start in set(oracles.all_positions(3, pegs)) - {goal}:
            rows = annotated_rows(solve(start, goal, pegs, allowed), "ndjson", ["pos", "why"])
            for line in b"".join(
                text for text, _ in rows.chunks(0, rows.total, 2**16)
            ).splitlines():
                check(json.loads(line), goal, allowed)
