import random

import numpy as np
import pytest

from hanoi_service.core.solvers.breadth_first import position_of, search
from hanoi_service.core.solvers.gate_search import whole_table
from tests import oracles
from tests.letters import moves, position, solve


@pytest.mark.parametrize(
    ("goal", "small"),
    [("DDDDDDDDD", 8), ("CCCCCCCCAB", 8), ("BCDBCCACCDA", 8), ("ADBBCADCB", 4), ("BBBBBBB", 5)],
)
def test_distances_are_those_of_a_plain_search(goal, small):
    gated, plain = whole_table(position(goal), small), search(4, position(goal)).distances
    farthest = np.flatnonzero(plain == plain.max())[:100].tolist()
    for state in [*random.Random(goal).sample(range(len(plain)), 3000), *farthest]:
        assert gated.to_goal(position_of(state, 4, len(goal))) == plain[state]


def test_a_tie_goes_to_the_first_move_as_in_a_plain_search():
    route = moves(solve("DABDCADABDB", "BCDBCCACCDA", 4))
    written = "DC BD AD CD CA BC AC AB CB AC BA BC AC BA DA DC AC DA DB AB DA BD CB"
    assert [source + target for _, source, target in route] == written.split()


def test_fourteen_disks_between_any_positions():
    start, goal = "BABCBBDDBAADAC", "BADAABADABABCD"
    route = moves(solve(start, goal, 4))
    assert (len(route), oracles.replay(start, route)[-1]) == (78, goal)


def test_a_position_of_fifteen_disks_lies_farther_from_a_tower_than_another_tower_does():
    """Korf (2004); OEIS A382111."""
    assert solve("CCABAAACAADCBAA", "D" * 15, 4).count == 130
    assert solve("B" + "A" * 14, "D" * 15, 4).count == 128
