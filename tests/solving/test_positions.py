import pytest

from tests import oracles


def test_a_position_with_the_moves_around_it(ask):
    assert ask("/position?disks=3&after=4").json == {
        "puzzle": {"disks": 3, "pegs": 3, "from": "A", "to": "C"},
        "after": "4",
        "pos": "BBC",
        "stacks": {"A": [], "B": [2, 1], "C": [3]},
        "last": {"move": "4", "disk": 3, "from": "A", "to": "C"},
        "next": {"move": "5", "disk": 1, "from": "B", "to": "A"},
        "remaining": "3",
    }
    assert ask("/position?disks=3&after=0").json["last"] is None
    assert ask("/position?disks=3&after=7").json["next"] is None


@pytest.mark.parametrize(
    ("puzzle", "after"),
    [
        (f"pos={'ABC' * 333}A&goal={'CCB' * 333}C", 3**600),
        ("disks=1000&pegs=4", 10**14),
        ("pos=BCADAB&pegs=4", 5),
    ],
    ids=["three pegs", "tower", "searched"],
)
def test_locate_is_the_inverse_of_position(ask, puzzle, after):
    at = ask(f"/position?{puzzle}&after={after}").json["pos"]
    found = ask(f"/locate?{puzzle}&at={at}").json
    assert (found["on_path"], found["after"]) == (True, str(after))


def test_a_position_off_the_solution(ask):
    found = ask("/locate", json={"disks": 3, "at": [[], [3], [2, 1]]}).json
    assert (found["on_path"], found["after"]) == (False, None)


@pytest.mark.parametrize(("pegs", "goal"), [(3, "CCC"), (3, "AAC"), (4, "DDD"), (5, "BEA")])
def test_hints_list_every_legal_move_with_its_distance(client, pegs, goal):
    distances = oracles.distances_to(goal, pegs)
    for start, distance in distances.items():
        puzzle = f"pos={start}&goal={goal}&pegs={pegs}"
        hint, expected = client.get(f"/hint?{puzzle}").json, []
        for move in oracles.legal_moves(start, pegs):
            left = distances[reached := oracles.play(start, move)]
            expected.append([*move, reached, str(left), left < distance])
        assert [list(option.values()) for option in hint["options"]] == expected
        assert hint["best"] == next(iter(client.get(f"/moves?{puzzle}").json["moves"]), None)
        assert hint["count"] == str(distance)


def test_hints_out_of_reach_claim_only_what_is_known(ask):
    tower = ask("/hint?disks=20&pegs=4").json
    assert tower["best"] == ask("/moves?disks=20&pegs=4").json["moves"][0]
    assert [option["count"] for option in tower["options"]] == ["288", "288", None]
    assert [option["to"] for option in tower["options"] if option["best"]] == ["B", "C"]
    lost = ask(f"/hint?pos=BAB{'A' * 17}&pegs=4").json
    assert (lost["count"], lost["best"]) == (None, None)
    assert not any(option["best"] for option in lost["options"])


@pytest.mark.parametrize(
    ("url", "field", "cure"),
    [
        ("/position?disks=3", "after", "Add"),
        ("/position?disks=3&after=8", "after", "0 to 7"),
        ("/locate?disks=3&at=AB", "at", "agree"),
        ("/locate?disks=3&at=ABD", "at", "A to C"),
    ],
)
def test_refusals(refusal, url, field, cure):
    assert cure in refusal(url, field)
