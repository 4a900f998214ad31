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


def test_a_seed_gives_the_same_puzzles_in_every_release(ask):
    def drawn(options):
        puzzles = ask(f"/puzzles?disks=5&size=2&seed=7&{options}").json["puzzles"]
        return " ".join("{pos}>{goal}={count}".format(**puzzle) for puzzle in puzzles)

    assert drawn("goals=tower") == "AACBB>CCCCC=27 BAABA>CCCCC=22"
    assert drawn("goals=any") == "AACBB>ABBCC=21 BAABA>ABABB=21"
    assert drawn("distance=21&to=B") == "ABCAC>BBBBB=21 CBCAC>BBBBB=21"


@pytest.mark.parametrize(
    "options", ["disks=0", "disks=4", "disks=4&goals=any", "disks=4&distance=9"]
)
def test_random_puzzles_say_their_true_length(ask, options):
    puzzles = ask(f"/puzzles?{options}&seed=1").json["puzzles"]
    assert len(puzzles) == 10
    for puzzle in puzzles:
        assert puzzle["count"] == str(oracles.distances_to(puzzle["goal"])[puzzle["pos"]])


def test_unseeded_puzzles_are_not_cached_and_can_be_made_again(ask):
    first, second = ask("/puzzles?disks=30"), ask("/puzzles?disks=30")
    assert first.json != second.json
    assert (first.headers["Cache-Control"], first.headers.get("ETag")) == ("no-store", None)
    assert ask(f"/puzzles?disks=30&seed={first.json['seed']}").json == first.json


@pytest.mark.parametrize(
    ("url", "field", "cure"),
    [
        ("/position?disks=3", "after", "Add"),
        ("/position?disks=3&after=8", "after", "0 to 7"),
        ("/locate?disks=3&at=AB", "at", "agree"),
        ("/locate?disks=3&at=ABD", "at", "A to C"),
        ("/puzzles?disks=3&distance=8", "distance", "0 to 7"),
        ("/puzzles?disks=3&distance=2&goals=any", "distance", "goals=tower"),
        ("/puzzles?disks=3&pegs=4", "pegs", "three pegs only"),
        ("/puzzles?disks=3&size=1001", "size", "1,000"),
    ],
)
def test_refusals(refusal, url, field, cure):
    assert cure in refusal(url, field)
