import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles


def without_stacks(steps):
    return [{name: value for name, value in step.items() if name != "stack"} for step in steps]


@pytest.mark.parametrize("disks", range(1, 6))
def test_every_page_agrees_with_a_real_recursive_function(client, disks):
    calls, steps = oracles.recorded_recursion(disks, "B", "A", "C")
    for path, name, rows in [
        ("/calls?", "calls", calls),
        ("/trace?", "steps", without_stacks(steps)),
        ("/trace?include=stack&", "steps", steps),
    ]:
        for start in range(len(rows) + 1):
            page = client.get(f"{path}disks={disks}&from=B&to=A&start={start + 1}&per_page=9").json
            assert (page["count"], page[name]) == (str(len(rows)), rows[start : start + 9])


@pytest.mark.parametrize("disks", [0, 9])
def test_streams(ask, disks):
    calls, steps = oracles.recorded_recursion(disks)
    for path, rows in (("/calls?", calls), ("/trace?include=stack&", steps)):
        stream = ask(f"{path}disks={disks}&format=ndjson")
        assert [json.loads(line) for line in stream.text.splitlines()] == rows
        assert stream.headers["X-Total-Count"] == str(len(rows))


def test_the_figures_of_three_disks(ask):
    calls, steps = ask("/calls?disks=3").json["calls"], ask("/trace?disks=3").json["steps"]
    assert (len(calls), sum(call["n"] == 0 for call in calls)) == (15, 8)
    assert (len(steps), sum(step["depth"] == 4 for step in steps)) == (43, 8)
    first = ["{n}{source}{target}{spare} {move}".format(**call) for call in calls[:5]]
    assert first == ["3ACB 4", "2ABC 2", "1ACB 1", "0ABC None", "0BCA None"]


@given(st.sampled_from([1, 4, 64, 1000]), st.data())
def test_a_move_leads_to_its_call_and_its_step(client, disks, data):
    move = data.draw(st.integers(1, 2**disks - 1))
    where = f"disks={disks}&move={move}&per_page=1"
    (call,) = client.get(f"/calls?{where}").json["calls"]
    (step,) = client.get(f"/trace?{where}&include=stack").json["steps"]
    assert (call["n"], call["source"], call["target"]) == oracles.nth_move(disks, move)
    assert call["move"] == step["moves_made"] == str(move)
    assert (step["event"], step["stack"][-1], len(step["stack"])) == ("move", call, call["depth"])


def test_the_last_step_of_a_thousand_disks(ask):
    last = ask(ask("/trace?disks=1000").json["links"]["last"]).json["steps"][-1]
    assert (last["event"], last["call"], last["moves_made"]) == ("return", "1", str(2**1000 - 1))


def test_a_solved_tower_needs_no_calls(ask):
    assert ask("/calls?disks=3&to=A").json["calls"] == []


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("disks=3&pegs=4", "pegs"),
        ("disks=3&rules=cyclic", "rules"),
        ("pos=AB", "pos"),
        ("disks=3&move=8", "move"),
        ("disks=3&move=2&start=2", "move"),
        ("disks=3&format=csv", "format"),
        ("disks=1000&per_page=101&include=stack", "per_page"),
    ],
)
def test_refusals(refusal, query, field):
    refusal(f"/trace?{query}", field)
