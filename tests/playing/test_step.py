"""/step."""

import pytest


def test_a_step_gives_the_move_and_the_board(client):
    assert client.get("/step?disks=3&action=[A C]").json == {
        "puzzle": {"disks": 3, "pegs": 3, "from": "A", "to": "C"},
        "legal": True,
        "played": {"disk": 1, "from": "A", "to": "C"},
        "error": None,
        "pos": "CAA",
        "stacks": {"A": [3, 2], "B": [], "C": [1]},
        "text": "A: [3, 2]\nB: []\nC: [1]",
        "remaining": "6",
        "solved": False,
        "legal_moves": [
            {"disk": 2, "from": "A", "to": "B"},
            {"disk": 1, "from": "C", "to": "A"},
            {"disk": 1, "from": "C", "to": "B"},
        ],
    }


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("A A", "same-peg"),
        ("B A", "empty-peg"),
        (["A", "C"], "larger-on-smaller"),
        ("C B", "forbidden-move"),
        ("A E", "unknown-peg"),
        ({"disk": 3, "from": "A", "to": "B"}, "not-on-top"),
        ("I give up.", "no-moves"),
        ("", "no-moves"),
    ],
)
def test_a_bad_action_is_a_result_and_changes_nothing(client, action, reason):
    puzzle = {"pos": "CAA", "rules": "AB,BC,CA,AC,BA"}
    start = client.post("/step", json=puzzle).json
    result = client.post("/step", json=puzzle | {"action": action}).json
    assert result["error"]["reason"] == reason
    assert result == start | {"legal": False, "error": result["error"]}
