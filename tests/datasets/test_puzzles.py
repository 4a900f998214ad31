import csv
import io
import json
import re

import pytest

import hanoi_service as hanoi
from hanoi_service.settings import Settings
from hanoi_service.web import sending
from hanoi_service.web.app import create_app
from tests import oracles

COLUMNS = ["id", "disks", "pegs", "rules", "pos", "goal", "count"]
ALLOWED = {"classic": None, "cyclic": "AB,BC,CA", "adjacent": "AB,BA,BC,CB,CD,DC"}
KINDS = [
    "disks=0",
    "disks=1&goals=any",
    "disks=4&distance=9",
    "disks=4&goals=any&distance=5-12&distinct=true",
    "disks=4&goal=ABCA&distance=3-99",
    "disks=3&rules=cyclic&goals=any",
    "disks=3&rules=AB,BC,CA,AC&to=A&distinct=true",
    "disks=3&pegs=4&rules=adjacent&distance=2-9",
    "disks=6&pegs=4&goals=any&distance=7&distinct=true",
    "disks=3&pegs=5&goals=any",
    "disks=4&from=B&goals=any&rules=cyclic&distance=3-30&split=train",
    "pos=ABDC&pegs=4&goals=any&distinct=true&split=test",
]


def rows(ask, query):
    return [json.loads(line) for line in ask(f"/puzzles?{query}&format=ndjson").text.splitlines()]


def question(row):
    return {name: row[name] for name in ("disks", "pegs", "rules", "pos", "goal")}


def test_a_seed_gives_the_same_puzzles_in_every_release(ask):
    def drawn(options):
        puzzles = ask(f"/puzzles?disks=5&size=2&seed=7&{options}").json["puzzles"]
        return " ".join("{pos}>{goal}={count}".format(**puzzle) for puzzle in puzzles)

    assert drawn("goals=tower") == "AACBB>CCCCC=27 BAABA>CCCCC=22"
    assert drawn("goals=any") == "AACBB>ABBCC=21 BAABA>ABABB=21"
    assert drawn("distance=21&to=B") == "ABCAC>BBBBB=21 CBCAC>BBBBB=21"
    assert drawn("from=B&goals=any&rules=cyclic") == "BBBBB>AACBB=8 BBBBB>BAABA=123"
    assert drawn("split=test") == "BCACB>CCCCC=29 BBCCC>CCCCC=3"


def test_unseeded_puzzles_are_not_cached_and_can_be_made_again(ask):
    first, second = ask("/puzzles?disks=30"), ask("/puzzles?disks=30")
    assert first.json != second.json
    assert (first.headers["Cache-Control"], first.headers.get("ETag")) == ("no-store", None)
    assert ask(f"/puzzles?disks=30&seed={first.json['seed']}").json == first.json


@pytest.mark.parametrize("kind", KINDS)
def test_a_row_says_its_true_length_and_its_solution_is_optimal(ask, kind):
    for row in rows(ask, f"{kind}&seed=1&size=6&include=solution"):
        allowed = ALLOWED.get(row["rules"], row["rules"])
        assert (
            int(row["count"]) == oracles.distances_to(row["goal"], row["pegs"], allowed)[row["pos"]]
        )
        verdict = ask("/verify", query_string=question(row), data=row["solution"]).json
        assert (verdict["optimal"], verdict["length"]) == (True, int(row["count"]))


def pictured(text):
    piles = re.findall(r"Peg (.): (.*)", text)
    pegs = {int(disk): peg for peg, pile in piles for disk in re.findall(r"\d+", pile)}
    return "".join(pegs[disk] for disk in sorted(pegs))


def obedient_reply(prompt):
    """Solves the puzzle and writes the answer, knowing only what the prompt says."""
    here, goal = map(pictured, prompt.split("The goal:"))
    pegs = int(re.search(r"It has (\d) pegs", prompt)[1])
    allowed = ",".join(map("".join, re.findall(r"from ([A-Z]) to ([A-Z])\b", prompt))) or None
    distances, form = oracles.distances_to(goal, pegs, allowed), prompt.splitlines()[-1]
    lines = []
    while here != goal:
        options = oracles.legal_moves(here, pegs, allowed)
        move = min(options, key=lambda move, here=here: distances[oracles.play(here, move)])
        here = oracles.play(here, move)
        lines.append(re.sub(r"\[\w+\]", "{}", form).format(*move))
    return "I could move disk 1 from A to B first.\n<answer>\n{}\n</answer>".format(
        "\n".join(lines)
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_reply_that_follows_the_prompt_is_read_with_no_parameter(ask, kind):
    for row in rows(ask, f"{kind}&seed=2&size=4&include=prompt"):
        reply = obedient_reply(row["prompt"])
        for text in reply, f"{row['prompt']}\n\n{reply}":
            assert ask("/verify", query_string=question(row), data=text).json["optimal"], text


def test_every_format_and_python_give_the_same_rows(ask):
    keywords = {"disks": 4, "rules": "AB,BC,CA,AC", "seed": 5, "include": "solution,prompt"}
    query = "&".join(f"{name}={value}" for name, value in keywords.items())
    expected = ask(f"/puzzles?{query}").json["puzzles"]
    assert [list(row) for row in expected] == [[*COLUMNS, "prompt", "solution"]] * 10
    assert [row["id"] for row in expected[:2]] == ["d4-s5-n1", "d4-s5-n2"]
    assert rows(ask, query) == expected
    sheet = csv.DictReader(io.StringIO(ask(f"/puzzles?{query}&format=csv").text, newline=""))
    assert list(sheet) == [{name: str(value) for name, value in row.items()} for row in expected]
    assert list(hanoi.puzzles(**keywords)) == [
        row | {"count": int(row["count"])} for row in expected
    ]


@pytest.mark.parametrize("kind", KINDS[3:])
def test_a_larger_size_begins_with_the_same_puzzles(ask, kind):
    assert rows(ask, f"{kind}&seed=3&size=20")[:7] == rows(ask, f"{kind}&seed=3&size=7")


def test_a_long_stream_goes_on_from_its_first_part(ask, monkeypatch):
    query = "disks=8&distinct=true&seed=1&size=3000"
    in_one_part = rows(ask, query)
    monkeypatch.setattr(sending, "SHORT_BYTES", 100_000)
    assert rows(ask, query) == in_one_part
    assert len({row["pos"] for row in in_one_part}) == 3000


@pytest.mark.parametrize(
    ("query", "field", "cure"),
    [
        ("disks=3&distance=8", "distance", "from 0 to 7"),
        ("disks=3&distance=8-9&goals=any", "distance", "from 0 to 7"),
        ("disks=3&distance=27&rules=adjacent", "distance", "must be from 0 to 26"),
        ("disks=7&pegs=4&goals=any&distance=99", "distance", "can be drawn from 0 to 25"),
        ("disks=3&distance=5-2", "distance", "smaller number first"),
        ("disks=3&distance=-2", "distance", "range such as"),
        ("disks=3&goals=any&to=B", "to", "goals=any"),
        ("disks=3&goal=AB", "goal", "agree"),
        ("seed=1", "disks", "add disks"),
        ("disks=3-1001", "disks", "0 to 1,000"),
        ("disks=2-3&pos=AB", "pos", "agree"),
        ("disks=3&from=C", "from", "Add to or goal"),
        ("from=A&pos=AB", "from", "only one"),
        ("disks=2-4&from=A&distance=3-7", "distance", "With 4 disks, that start is 15 moves"),
        ("disks=3&from=A&distinct=true", "size", "only 1 "),
        ("disks=1-10&size=101", "size", "format=ndjson"),
        ("disks=1-10&size=10001&format=csv", "size", "size=10000 "),
        ("disks=15-16&from=A&size=103&include=solution", "size", "fewer disks"),
        ("disks=1-3&split=test", "split", "With 1 disk, split=test has no"),
        ("disks=3&from=A&split=train", "split", "split=train has no"),
        ("disks=3&split=test&distinct=true&size=5", "size", "only 4 "),
        ("disks=3&split=train&distinct=true&size=23", "size", "only 22 "),
        (
            "disks=900&rules=cyclic&goals=any&distance=999&split=test&size=100000&format=csv",
            "size",
            "stream's hour",
        ),
        ("disks=10&pegs=4&from=A&goals=any&include=solution&size=99999&format=csv", "size", "hour"),
        ("disks=3&notation={move}", "notation", "needs {to}"),
        ("disks=3&notation={_}{from}{to}", "notation", "reading only"),
        ("disks=0-2&disk_names=a,b", "disk_names", "Begin at 1"),
        ("disks=3&notation=list&peg_names=a,b,[c]", "peg_names", "square bracket"),
        ("disks=1-3&disk_names=a,b", "disk_names", "2 names for 3 disks"),
        (
            f"disks=16&from=A&include=solution&notation={{from}}{'-' * 99}{{to}}",
            "include",
            "50,000",
        ),
        ("disks=3&pegs=9", "pegs", "at most 8"),
        ("disks=16&pegs=4", "disks", "up to 15 disks"),
        ("disks=11&pegs=4&goals=any&size=101", "size", "at most 100"),
        ("disks=3&size=1001", "size", "format=ndjson"),
        ("disks=3&size=100001&format=csv", "size", "100,000"),
        ("disks=3&distinct=maybe", "distinct", "true or false"),
        ("disks=3&distinct=true&size=27", "size", "only 26 "),
        ("disks=0&distinct=true&size=1", "size", "only 0 "),
        ("disks=0&distinct=true&distance=0-1&size=1", "size", "only 0 "),
        ("disks=3&distinct=true&distance=0&size=1", "size", "only 0 "),
        ("disks=64&distinct=true&distance=7&size=9", "size", "only 8 "),
        ("disks=9&rules=adjacent&goals=any&distinct=1&distance=19682", "size", "finds only 2 "),
        ("disks=20&include=solution&seed=1", "include", "distance=1-100000"),
        ("disks=16&distance=50000&include=solution&size=201", "size", "size=200 "),
        ("disks=1000&include=prompt&size=2001&format=csv", "size", "size=2000 "),
    ],
)
def test_refusals(refusal, query, field, cure):
    assert cure in refusal(f"/puzzles?{query}", field)


def test_the_classic_study(ask):
    study = rows(ask, "disks=1-10&from=A&size=25&seed=1")
    assert [(row["pos"], row["goal"], row["count"]) for row in study] == [
        ("A" * disks, "C" * disks, str(2**disks - 1)) for disks in range(1, 11) for _ in range(25)
    ]
    assert len({row["id"] for row in study}) == 250


@pytest.mark.parametrize(
    "query",
    ["goals=any", "distance=3-9&distinct=true&include=solution", "split=test&include=prompt"],
)
def test_a_range_of_disks_gives_the_rows_of_each_in_turn(ask, query):
    query += "&seed=8&size=3"
    each = [row for disks in (4, 5, 6) for row in rows(ask, f"disks={disks}&{query}")]
    assert rows(ask, f"disks=4-6&{query}") == each


def test_what_is_drawn_ahead_counts_against_the_memory():
    client = create_app(Settings(max_memory_mib=8)).test_client()
    for query in "disks=9&size=50000&include=solution", f"disks=1000&goals=any&distance=1-{2**999}":
        assert client.get(f"/puzzles?{query}&format=ndjson").status_code == 503


def test_distinct_puzzles_within_one_move_are_one_move_long(ask):
    assert [row["count"] for row in rows(ask, "disks=3&distance=0-1&distinct=true&size=2")] == [
        "1",
        "1",
    ]


def test_python_refuses_at_the_call_and_is_lazy_after_it():
    with pytest.raises(hanoi.InputError, match="only 8 "):
        hanoi.puzzles(disks=2, distinct=True, size=9)
    assert next(hanoi.puzzles(disks=1000, size=100_000, distance=3**600))["count"] == 3**600


@pytest.mark.parametrize("format", ["ndjson", "csv"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_download_with_its_solutions_is_a_batch_to_grade(ask, kind, format):
    download = ask(f"/puzzles?{kind}&seed=4&size=5&include=prompt,solution&format={format}").data
    results = ask("/grade?answer_field=solution", data=download).json["results"]
    assert [result.get("outcome") for result in results] == ["optimal"] * 5, results
    assert results[-1]["id"].endswith("-s4-n5")
