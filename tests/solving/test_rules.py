"""Other rules, and positions written the other way, through each endpoint that takes a puzzle."""

from decimal import Decimal

import pytest

from tests import oracles


def pairs(page):
    return [move["from"] + move["to"] for move in page["moves"]]


@pytest.mark.parametrize(
    ("written", "echoed"),
    [
        (" Cyclic ", "cyclic"),
        ("ca, ab;BC AB", "cyclic"),
        ("A -> B, B->C, C→A", "cyclic"),
        (["AB", "BA", "BC", "CB"], "adjacent"),
        ("AB,BC,CA,AC", "AB,AC,BC,CA"),
        ("AB,AC,BA,BC,CA,CB", None),
        ("classic", None),
    ],
)
def test_answers_repeat_the_rules_by_name_unless_they_are_classic(ask, written, echoed):
    assert ask("/count", json={"disks": 2, "rules": written}).json["puzzle"].get("rules") == echoed


def test_links_keep_the_rules_and_write_positions_smallest_first(ask):
    first = ask("/solve?pos=AABC&goal=CBBB&order=largest-first&rules=AC,CB,BA,AB&per_page=5").json
    assert (first["puzzle"]["pos"], first["puzzle"]["goal"]) == ("CBAA", "BBBC")
    page, route = first, first["moves"]
    while link := page["links"]["next"]:
        assert "order" not in link
        page = ask(link).json
        route += page["moves"]
    moves = [(move["disk"], move["from"], move["to"]) for move in route]
    assert oracles.replay("CBAA", moves)[-1] == "BBBC"
    assert len(moves) == oracles.distances_to("BBBC", 3, "AC,CB,BA,AB")["CBAA"]


def test_the_cyclic_optimum(ask):
    puzzle = "disks=2&to=B&rules=cyclic"
    summary = ask(f"/solve?{puzzle}&include=plan").json
    assert pairs(summary) == ["AB", "BC", "AB", "CA", "AB"]
    assert [(piece["text"], piece["length"]) for piece in summary["plan"]] == [
        ("disks 1-2 from A to B", "5")
    ]
    count = ask(f"/count?{puzzle}&include=per_disk").json
    assert (count["per_disk"], count["proven_shortest"]) == (["4", "1"], True)
    assert ask(f"/position?{puzzle}&after=3").json["pos"] == "CB"
    assert ask(f"/locate?{puzzle}&at=BC&order=largest-first").json["after"] == "3"
    assert [option["to"] for option in ask(f"/hint?{puzzle}").json["options"]] == ["B"]


def test_a_move_that_cannot_be_taken_back_wastes_more_than_two(ask):
    answer = ["AB", "BC", "CA", "AB", "BC", "AB", "CA", "AB"]
    url = "/verify?disks=2&to=B&rules=cyclic"
    assert ask(url, data="\n".join(answer[3:])).json["optimal"]
    verdict = ask(url, data="\n".join(answer)).json
    assert (verdict["solved"], verdict["wasted"], verdict["first_detour"]) == (True, "3", 3)


def test_a_plan_is_refused_on_four_pegs(refusal):
    assert "three pegs" in refusal("/solve?disks=3&pegs=4&rules=cyclic&include=plan", "include")


@pytest.mark.parametrize(
    "puzzle", ["", "&rules=cyclic&to=B", "&pegs=4", "&pegs=4&rules=adjacent", "&from=A&to=A"]
)
def test_sizes_are_the_counts_of_the_lower_towers(ask, puzzle):
    sizes = ask(f"/count?disks=4&include=sizes&rate=3{puzzle}").json["sizes"]
    counts = [ask(f"/count?disks={disks}&rate=3{puzzle}").json for disks in range(1, 5)]
    assert sizes == [
        {
            "disks": one["puzzle"]["disks"],
            **{key: one[key] for key in ("count", "time", "recursion")},
        }
        for one in counts
    ]


def test_sizes_are_for_towers_of_at_most_a_thousand_disks(refusal):
    assert "tower" in refusal("/count?pos=BAA&include=sizes", "include")
    assert "1,000" in refusal("/count?disks=1001&include=sizes", "include")


def test_a_count_may_have_more_digits_than_python_converts(ask):
    answer = ask("/count?disks=10000&rules=adjacent").json
    assert Decimal(answer["count"]) == Decimal(answer["time"]["seconds"]) == 3**10_000 - 1


@pytest.mark.parametrize("path", ["/calls", "/trace"])
def test_the_recursion_belongs_to_the_classic_rules(ask, refusal, path):
    assert "classic" in refusal(f"{path}?disks=3&rules=cyclic", "rules")
    assert ask("/count?disks=3&rules=cyclic").json["recursion"] is None
