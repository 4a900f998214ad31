"""How a request says which puzzle it means."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

TOWER = {"disks": 3, "pegs": 3, "from": "A", "to": "C"}
MIXED = {"disks": 3, "pegs": 3, "pos": "BAA", "to": "C"}


@pytest.mark.parametrize(
    ("query", "puzzle"),
    [
        ("disks=3", TOWER),
        ("Disks=+3+&from=a&to=%20c&disks=3", TOWER),
        ("pos=aaa&goal=CCC&to=C", TOWER),
        ("goal=CCC", TOWER),
        ("disks=3&from=0", TOWER),
        ("disks=3&from=1&to=3", TOWER),
        ("disks=3&from=1&peg_base=1", TOWER),
        ("disks=3&from=C&pos=BAA", MIXED),
        ("pos=100", MIXED),
        ("pos=[[3,2],[1],[]]", MIXED),
        ("pos=100&pos=BAA&to=2&to=C", MIXED),
        ("pos=211&to=3", MIXED),
        ("pos=211&to=3&from=0", MIXED),
        ("disks=3&pegs=5", {"disks": 3, "pegs": 5, "from": "A", "to": "E"}),
        ("pos=AB&goal=BA", {"disks": 2, "pegs": 3, "pos": "AB", "goal": "BA"}),
        ("pos=&goal=", TOWER | {"disks": 0}),
    ],
)
def test_in_the_query(ask, query, puzzle):
    assert ask(f"/count?{query}").json["puzzle"] == puzzle


@pytest.mark.parametrize(
    ("body", "puzzle"),
    [
        ({"disks": "3"}, TOWER),
        ({"disks": 3.0, "pegs": 3.0, "from": 0.0}, TOWER),
        ({"puzzle": TOWER, "disks": 3}, TOWER),
        ({"disks": 3, "from": 0, "to": 2}, TOWER),
        ({"pos": [[3, 2], [1], []]}, MIXED),
        ({"pos": {"a": [3, 2], "B": [1]}}, MIXED),
        ({"pos": {"0": [3, 2], "1": [1]}}, MIXED),
        ({"pos": [[2, 3], [1], []], "order": "top-first"}, MIXED),
        ({"pos": [[2, 3], [1], []], "order": "smallest-first"}, MIXED),
        ({"pos": [[3, 2], [1], []], "order": "largest-first"}, MIXED),
        ({"pos": [[3, 2], [1], []], "goal": "CCC", "order": "bottom-first"}, MIXED),
        ({"pos": "BAA", "order": "top-first"}, MIXED),
        ({"pos": "AAB", "order": "largest-first"}, MIXED),
        ({"pos": "001", "order": "largest-first"}, MIXED),
        ({"pos": [[3, 2], [1], [], []]}, MIXED | {"pegs": 4, "to": "D"}),
        ({"pos": {"A": [3, 2], "B": [1], "C": [], "D": []}}, MIXED | {"pegs": 4, "to": "D"}),
    ],
)
def test_in_the_body(ask, body, puzzle):
    assert ask("/count", json=body).json["puzzle"] == puzzle


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_body_is_json_whatever_its_content_type(ask, encoding):
    form = "application/x-www-form-urlencoded"
    answer = ask("/count?to=C", data='{"disks":3}'.encode(encoding), content_type=form)
    assert answer.json["puzzle"] == TOWER


@pytest.mark.parametrize(
    "query", ["disks=0", "disks=4&from=B&to=B", "pos=CC", "pegs=9&pos=AB&goal=AB"]
)
def test_a_solved_puzzle_has_no_moves(ask, query):
    answer = ask(f"/solve?{query}").json
    assert (answer["count"], answer["moves"], answer["links"]["next"]) == ("0", [], None)


@pytest.mark.parametrize(
    ("query", "field", "cure"),
    [
        ("", "disks", "add disks"),
        ("disk=3", "disk", "Did you mean disks?"),
        ("n=3", "n", "Did you mean disks?"),
        ("disks=3&disks=4", "disks", "once"),
        ("disks=1001", "disks", "0 to 1,000"),
        ("disks=3&pegs=2", "pegs", "3 to 26"),
        ("disks=4&pos=AAB", "pos", "agree"),
        ("pos=AA&goal=BBB", "goal", "agree"),
        ("goal=AB&to=B", "to", "only one"),
        ("disks=3&from=C", "from", "Add to"),
        ("disks=3&to=D", "to", "A to C"),
        ("disks=3&to=AB", "to", "one letter"),
        ("pos=ADA", "pos", "peg D"),
        ("pos=A1", "pos", "CBBAA"),
        ("pos=" + "A" * 1001, "pos", "1,000"),
        ("disks=3&from=1&to=2", "peg_base", "peg_base=0"),
        ("disks=3&from=0&to=3", "to", "0 to 2"),
        ("disks=3&from=0&peg_base=1", "from", "1 to 3"),
        ("disks=3&format=cvs", "format", "Did you mean csv?"),
        ("pegs=4&pos=BAB" + "A" * 18, "pos", "these 21"),
        ("pegs=9&pos=BAB", "pegs", "8 pegs"),
        ("pegs=4&disks=11&rules=cyclic", "disks", "10 disks on 4 pegs"),
        ("pegs=9&disks=2&rules=cyclic", "pegs", "three pegs"),
        ("disks=3&rules=cylic", "rules", "Did you mean cyclic?"),
        ("disks=3&rules=", "rules", "AB,BC,CA,AC"),
        ("disks=3&rules=01,12,20", "rules", "letters"),
        ("disks=3&rules=AB,BC,CC", "rules", "CC starts and ends on one peg"),
        ("disks=3&rules=AB,BC,CD,DA", "rules", "raise pegs"),
        ("disks=3&rules=AB,BC,CB", "rules", "from B to A"),
        ("disks=3&pegs=4&rules=AB,BC,CA", "rules", "from A to D"),
        ("pos=CBA&order=bottom-first", "order", "order=largest-first"),
        ("disks=3&format=jsonl", "format", "Did you mean ndjson?"),
        ("disks=3&page_size=5", "page_size", "Did you mean per_page?"),
        ("pegs=[[2,1],[],[]]", "pegs", "as pos"),
        ("pos=" + "[" * 5000, "pos", "CBBAA"),
    ],
)
def test_refusals_name_the_field_and_the_cure(refusal, query, field, cure):
    assert cure in refusal(f"/moves?{query}", field)


@pytest.mark.parametrize(
    ("pos", "cure"),
    [
        (
            [[2, 3], [1], []],
            "On peg A, disk 3 lies on the smaller disk 2. If the stacks are listed",
        ),
        ([[2, 3, 1], [], []], "disk 3 lies on the smaller disk 2. Put each"),
        ([[3, 1], [], []], "Disk 2 is missing, though disk 3 is on peg A"),
        ([[2, 1], [1], []], "Disk 1 is on peg A and again on peg B"),
        ([[0], [], []], "Peg A holds disk 0"),
        ([[10**30], [], []], "disks are 1 to"),
        ({"A": [1], "a": [2]}, "twice"),
        ([[True], [], []], "disk numbers"),
        ([[1], []], "3 to 26 stacks"),
    ],
)
def test_impossible_stacks(refusal, pos, cure):
    assert cure in refusal("/count", "pos", json={"pos": pos})


def test_one_value_may_be_spelt_in_two_ways(ask):
    assert ask("/count?to=C", json={"disks": 3, "to": 2, "peg_base": 0}).json["puzzle"] == TOWER
    assert ask("/count?pos=BAA", json={"pos": [[3, 2], [1], []]}).json["puzzle"] == MIXED


def test_parts_of_a_request_must_agree(refusal):
    assert "twice" in refusal("/count?to=C", "to", json={"disks": 3, "to": 2, "peg_base": 1})
    assert "twice" in refusal("/count?pos=BAA", "pos", json={"pos": [[3, 2, 1], [], []]})
    assert "as pos" in refusal("/count", "pegs", json={"pegs": [[3, 2, 1], [], []]})
    refusal("/count?disks=3", "disks", json={"disks": 4})
    refusal("/count", "disks", json={"disks": 4, "puzzle": {"disks": 3}})
    refusal("/count", "disks", data='{"disks":3,"disks":4}')
    refusal("/count?" + "disks=3&" * 99, "disks")
    refusal("/count?pegs=3", "pegs", json={"pos": [[1], [], [], []]})


@pytest.mark.parametrize("text", ["1_000", "%2B5", "-1", "3.0", "1e3", "٣", "", "0x10", "9" * 5000])
def test_only_digits_are_a_whole_number(refusal, text):
    refusal(f"/moves?disks=64&page={text}", "page")


@pytest.mark.parametrize("value", ["true", "3.7", "null", "[3]", "NaN", "1e999", "-0.5"])
def test_other_json_values_are_no_whole_number(refusal, value):
    refusal("/count", "disks", data=f'{{"disks":{value}}}')


def test_a_json_number_that_may_be_rounded_is_refused(ask, refusal):
    for start in (2**53, str(2**63 + 1)):
        assert ask("/moves", json={"disks": 64, "start": start}).json["moves"][0]["move"] == str(
            start
        )
    for start in (2**53 + 1, 2**64, 1e19):
        assert "string" in refusal("/moves", "start", json={"disks": 64, "start": start})


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("disks=3", 400),
        ("[" * 100_000, 400),
        (b'{"disks":"\xff"}', 400),
        ('{"disks":' + "9" * 5000 + "}", 400),
        ("[3]", 422),
        ('{"disks":3}' + " " * 2**20, 413),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bodies_that_are_no_json_object(refusal, body, status):
    refusal("/count", "body", status, data=body)


def test_a_lone_surrogate_can_be_reported(refusal):
    refusal("/count", "\ud800", data='{"\\ud800":1}')


NAMES = (
    "disks pegs rules from to pos goal order peg_base puzzle page start move include at after "
    "moves rate"
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 5)
    | st.floats()
    | st.text("ABC013 ,\ud800", max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("AB01"), inner),
    max_leaves=6,
)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["count", "moves", "locate", "hint", "puzzles", "trace", "verify"])
@given(st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=2))
def test_no_body_is_a_server_error(client, path, body):
    assert client.post(f"/{path}", data=json.dumps({"disks": 3} | body)).status_code in (200, 422)
