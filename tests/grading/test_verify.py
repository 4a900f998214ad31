import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_service.reading import clauses, entries
from hanoi_service.web import verify_request
from tests import oracles

THREE = "1 3\n1 2\n3 2\n1 3\n2 1\n2 3\n1 3\n"


def test_a_whole_verdict(ask):
    assert ask("/verify?disks=3", data="Mine:\nAC\nAB\n\nCB\nAB\nBA\nBC\nAC\n7 moves").json == {
        "puzzle": {"disks": 3, "pegs": 3, "from": "A", "to": "C"},
        "outcome": "illegal",
        "score": 0,
        "progress": 3 / 7,
        "valid": False,
        "solved": False,
        "optimal": False,
        "length": 7,
        "valid_moves": 3,
        "error": {
            "move": 4,
            "line": 6,
            "reason": "larger-on-smaller",
            "detail": "Disk 3 cannot go on disk 1, on peg B.",
        },
        "pos": "BBA",
        "shortest": "7",
        "remaining": "4",
        "wasted": "0",
        "first_detour": None,
        "read_as": {
            "layout": "lines",
            "notation": "pair",
            "template": "{from}{to}",
            "peg_names": ["A", "B", "C"],
            "peg_base": None,
            "disk_base": 1,
            "leading_numbers": None,
            "lines": [2, 9],
            "skipped_lines": 1,
            "cut_short": False,
        },
    }


@pytest.mark.parametrize(
    ("second", "reason", "detail"),
    [
        ([2, 0, 3], "unknown-peg", "There is no peg 3: the pegs are 0 to 2."),
        ([2, -1, 1], "unknown-peg", "There is no peg -1"),
        ("D -> A", "unknown-peg", "There is no peg D: the pegs are A to C."),
        ([4, 0, 1], "unknown-disk", "There is no disk 4"),
        ("Move disk -2 from A to B", "unknown-disk", "There is no disk -2"),
        ([10**30, 0, 1], "unknown-disk", "There is no disk 1000"),
        ([2, 0, 0], "same-peg", "peg 0"),
        ({"from": "B", "to": "A"}, "empty-peg", "Peg B"),
        ([3, 0, 1], "not-on-top", "Disk 3 is not on top of peg 0: disk 2 is."),
        (["A", "C"], "larger-on-smaller", "Disk 2 cannot go on disk 1, on peg C."),
        ([0, 1], "unreadable", "not written like the other"),
        (None, "unreadable", '"null" is not a move'),
        ([True, 0, 1], "unreadable", "true"),
        ([[2, 0, 1], [1, 2, 1]], "unreadable", "not a move"),
        ("\ud800", "unreadable", "not a move"),
    ],
)
def test_reasons(ask, second, reason, detail):
    body = json.dumps({"disks": 3, "moves": [[1, 0, 2], second, [1, 2, 1]]})
    verdict = ask("/verify", data=body).json
    assert (verdict["error"]["move"], verdict["error"]["reason"]) == (2, reason)
    assert detail in verdict["error"]["detail"]
    assert (verdict["valid_moves"], verdict["length"], verdict["pos"]) == (1, 3, "CAA")


def test_no_moves_differs_from_an_empty_list(ask):
    for text in ("", "I give up."):
        assert ask("/verify?disks=3", data=text).json["error"]["reason"] == "no-moves"
    verdict = ask("/verify", json={"disks": 3, "moves": []}).json
    assert (verdict["valid"], verdict["solved"], verdict["remaining"]) == (True, False, "7")


def test_reaching_the_goal_does_not_excuse_a_later_move(ask):
    verdict = ask("/verify?disks=3", data=THREE + "1 2").json
    assert (verdict["pos"], verdict["solved"], verdict["error"]["move"]) == ("CCC", False, 8)


@given(st.sampled_from([(3, "CCCC"), (3, "ABCA"), (4, "DDDD"), (5, "BAD")]), st.data())
def test_random_walks_are_judged_as_a_search_judges_them(client, puzzle, data):
    pegs, goal = puzzle
    distances = oracles.distances_to(goal, pegs)
    start = at = data.draw(st.sampled_from(sorted(distances)))
    moves, detours = [], []
    for number in range(1, data.draw(st.integers(1, 20))):
        legal = sorted(oracles.legal_moves(at, pegs), key=lambda m: distances[oracles.play(at, m)])
        moves.append(legal[data.draw(st.sampled_from([0, 0, 0, 0, 1, -1]))])
        before, at = at, oracles.play(at, moves[-1])
        detours += [number] * (distances[at] >= distances[before])
    body = {"pos": start, "goal": goal, "pegs": pegs, "moves": moves, "include": "moves"}
    verdict = client.post("/verify", json=body).json
    assert (verdict["pos"], verdict["remaining"]) == (at, str(distances[at]))
    assert verdict["wasted"] == str(len(moves) + distances[at] - distances[start])
    assert verdict["first_detour"] == next(iter(detours), None)
    assert verdict["optimal"] == (at == goal and not detours)
    assert [(move["disk"], move["from"], move["to"]) for move in verdict["moves"]] == moves


@pytest.mark.parametrize("at", [8191, 8192, 8193, 20_001])
def test_a_detour_deep_in_a_long_answer(ask, at):
    moves = [f"{a} {b}" for _, a, b in oracles.recursive(15)]
    moves[at - 1 : at - 1] = [moves[at - 2][::-1], moves[at - 2]]
    verdict = ask("/verify?disks=15", data="\n".join(moves)).json
    assert (verdict["solved"], verdict["wasted"], verdict["first_detour"]) == (True, "2", at)


def test_out_of_reach_the_verdict_claims_only_what_is_known(ask):
    url = "/verify?disks=20&pegs=4"
    whole = ask("/moves?disks=20&pegs=4&format=txt").text
    names = ("solved", "optimal", "shortest", "remaining", "wasted", "first_detour")
    for query, text, expected in [
        (url, whole, [True, True, "289", "0", "0", None]),
        (url, "AB\nBA\n" + whole, [True, False, "289", "0", "2", None]),
        (url, "AB\nAC\nBA", [False, False, "289", None, None, None]),
        (
            f"/verify?pos=BAB{'A' * 17}&pegs=4",
            "BC\nAD\nBA\nDA\nCA\n" + whole,
            [True, None, None, "0", None, None],
        ),
    ]:
        verdict = ask(query, data=text).json
        assert [verdict[name] for name in names] == expected


def test_one_peg_base_serves_the_whole_request(ask):
    error = ask("/verify?disks=2", data="1 2").json["error"]
    assert error["reason"] == "ambiguous"
    assert [choice["parameters"] for choice in error["choices"]][:2] == [
        {"peg_base": 0},
        {"peg_base": 1},
    ]
    assert ask("/verify?disks=1&to=2", data="A B").json["error"]["reason"] == "ambiguous"
    assert ask("/verify?disks=1&to=B&peg_base=1", data="1 2").json["solved"]
    assert ask("/verify?disks=1&to=3", data="1 2").json["pos"] == "B"
    assert ask("/verify?disks=2&from=1&to=2", data="1 3\n1 2\n3 2").json["solved"]
    assert ask("/verify?disks=2", data="0 1\n0 3").json["error"]["reason"] == "unknown-peg"


WRITTEN = [
    "per_page=10000",
    "per_page=1000&include=pos,why",
    "format=ndjson",
    "format=ndjson&include=pos,why",
    "format=csv",
    "format=csv&include=pos,why",
    *(f"format=txt&notation={notation}" for notation in ("sentence", "arrow", "pair", "triple")),
]
SAVED = {
    "as it is": str.encode,
    "in Notepad": lambda text: text.replace("\r", "").replace("\n", "\r\n").encode("utf-8-sig"),
    "by PowerShell": lambda text: text.encode("utf-16"),
    "on an old Mac": lambda text: text.replace("\r", "").replace("\n", "\r").encode(),
    "in capitals": lambda text: (
        text.upper().replace("NULL", "null").replace("TRUE", "true").encode()
    ),
}


@pytest.mark.parametrize("options", WRITTEN)
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("puzzle", ["disks=6", "pos=CCAB&goal=AACC", "disks=30&pegs=26", "disks=0"])
def test_everything_that_moves_writes_is_read_back(ask, options, saved, puzzle):
    file = SAVED[saved](ask(f"/moves?{puzzle}&{options}").text)
    assert ask(f"/verify?{puzzle}", data=file).json["optimal"]


@pytest.mark.parametrize("options", WRITTEN[1:7])
def test_the_longest_lines_are_read_back(ask, options):
    size = "" if "per_page" in options else "&limit=1000"
    verdict = ask("/verify?disks=1000", data=ask(f"/moves?disks=1000&{options}{size}").data).json
    assert (verdict["valid"], verdict["valid_moves"]) == (True, 1000)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_download_that_a_spreadsheet_has_saved(ask, delimiter, quoting):
    rows = csv.reader(ask("/moves?disks=4&format=csv&include=why").text.splitlines())
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
    writer.writerows([["Türme, 4 Scheiben"] + [""] * 8, [""] * 9, *(row[::-1] for row in rows), []])
    assert ask("/verify?disks=4", data=file.getvalue().encode("cp1252")).json["optimal"]


@pytest.mark.parametrize("options", ["format=csv", "format=txt"])
def test_the_most_varied_lines_are_read_back(ask, options):
    file = ask(f"/moves?disks=1000&pegs=26&{options}").data
    assert ask("/verify?disks=1000&pegs=26", data=file).json["optimal"]


def test_a_saved_page_brings_its_puzzle(ask, refusal):
    page = ask("/solve?pos=CBBAA&include=plan").json
    assert ask("/verify", data=json.dumps(page, indent=2, sort_keys=True)).json["optimal"]
    refusal("/verify?disks=4", "disks", json=page)
    assert "Did you mean to?" in refusal(
        "/verify", "too", json={"disks": 1, "too": "B", "moves": ""}
    )
    refusal("/verify", "moves", json={"disks": 3})


@pytest.mark.parametrize(
    "body",
    [
        '{"from":"A","pos":{"A":[1]},"moves":["AC"]}',
        '{"reasoning":"easy","model":"mine","moves":[["A","C"]]}',
        '{"moves":[["A","C"]]} That is my answer.',
        '{"moves":[["A","C"],["A","B"',
        '{"disk":1,"from":"A","to":"C","pegs":3}',
    ],
)
def test_a_reply_in_json_is_graded_however_it_is_laid_out(ask, body):
    assert ask("/verify?disks=1", data=body).json["optimal"]


@pytest.mark.slow
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_saved_page_may_pass_the_limit_for_json(ask, sort_keys):
    page = ask("/moves?disks=13&to=B&per_page=10000&include=why").json
    assert ask("/verify", data=json.dumps(page, sort_keys=sort_keys)).json["optimal"]


@pytest.mark.parametrize(
    "member",
    [
        *({"goal": "CAA"}, {"pos": "ACC"}, {"to": "B"}, {"pegs": 4}, {"rules": "cyclic"}),
        *({"to": "any"}, {"lines": "1"}, {"on_illegal": "skip"}, {"check": "positions"}),
        *({"peg_names": "A,C,B"}, {"peg_names": "2,1,0"}),
        *({"on_doubt": "guess"}, {"disk_names": "3,2,1"}),
    ],
)
def test_an_answer_never_changes_the_question(refusal, member):
    reply = member | {"moves": ["AC"]}
    refusal("/verify?disks=3", *member, json=reply)
    refusal(
        "/verify?disks=3", *member, data={"file": (io.BytesIO(json.dumps(reply).encode()), "a")}
    )


def test_a_body_may_repeat_the_question_and_say_how_it_writes(ask, refusal):
    body = {"puzzle": {"disks": 1, "pegs": 3, "from": 1, "to": 3}, "peg_base": 1, "moves": "1 3"}
    assert ask("/verify?disks=1", json=body).json["optimal"]
    assert ask("/verify?disks=1", json={"peg_names": "u,o,e", "moves": "u -> e"}).json["optimal"]
    form = {"content_type": "application/x-www-form-urlencoded"}
    refusal("/verify?disks=3", "goal", data="goal=CAA&moves=AC", **form)


def test_an_ambiguous_answer_offers_its_readings(ask):
    text = "1. A -> B\n2. A -> C\n\nOr:\n1. A -> C"
    assert ask("/verify?disks=1&on_illegal=skip", data=text).json["error"]["choices"] == [
        {"label": "Lines 1 to 2", "parameters": {"lines": "1-2"}},
        {"label": "Line 5", "parameters": {"lines": "5-5"}},
        {"label": "Grade the likeliest reading", "parameters": {"on_doubt": "guess"}},
    ]


def test_what_curl_sends_with_d(ask, refusal):
    form = {"content_type": "application/x-www-form-urlencoded"}
    assert ask("/verify?disks=1", data="to=B&moves=A -> B", **form).json["optimal"]
    joined = ask("/verify?disks=3", data=THREE.replace("\n", ""), **form).json
    assert "--data-binary" in joined["error"]["detail"]
    refusal("/verify?disks=3", "body", 415, data=THREE, headers={"Content-Encoding": "gzip"})


def test_forms(ask, refusal):
    def file():
        return io.BytesIO(THREE.encode("utf-16")), "answer.txt"

    assert ask("/verify?disks=3", data={"any name": file()}).json["optimal"]
    assert ask("/verify", data={"disks": "3", "file": file()}).json["optimal"]
    for content_type in ("multipart/form-data", "application/x-www-form-urlencoded"):
        form = {"disks": "3", "moves": THREE}
        assert ask("/verify", data=form, content_type=content_type).json["optimal"]
    refusal("/verify?disks=3", "moves", data={"a": file(), "b": file()})
    unfinished = '--x\r\nContent-Disposition: form-data; name="moves"\r\n\r\n1 3\n'
    for content_type in ("multipart/form-data; boundary=x", "multipart/form-data"):
        refusal("/verify?disks=3", "body", 400, data=unfinished, content_type=content_type)


def test_limits(ask, refusal, monkeypatch):
    assert "query" in refusal("/verify", "body", 413, json={"disks": 3, "moves": "1 3\n" * 300_000})
    monkeypatch.setattr(entries, "MAX_MOVES", 50)
    assert ask("/verify?disks=3", data="AB\nBA\n" * 25).json["valid_moves"] == 50
    for text in ("AB\n" * 51, "AB\n" * 99_999, "[" + "[0,1]," * 51, "[" + "[0,1]," * 99_999):
        refusal("/verify?disks=3", "moves", 413, data=text)
    monkeypatch.setattr(entries, "MAX_MOVES", 2**21)
    monkeypatch.setattr(clauses, "_MAX_EFFORT", 1000)
    assert ask("/verify?disks=3", data="AB\nBA\n" * 600).json["valid"]
    error = ask("/verify?disks=3", data="AB\nHm.\nBA\n" * 500).json["error"]
    assert "not all moves" in error["detail"]
    monkeypatch.setattr(clauses, "MAX_FREE_TEXT", 1000)
    refusal("/verify?disks=3", "moves", 413, data="AB\nHm.\nBA\n" * 500)
    monkeypatch.setattr(verify_request, "MAX_FILE_BYTES", 10)
    refusal("/verify?disks=3", "body", 413, data=THREE)


PIECES = [
    *"[](){}\"',;:.#|-=>?*`\n\r\t \0013AaCZ→…²٣İ",
    *["Move disk ", " from ", " to ", "from,to\n", "disk;from;to\n", "[1,0,2]", "[[", "]]", "..."],
    *[
        "```\n",
        "A->C",
        "1 3\n",
        '"from":',
        '"to":',
        "<answer>",
        "Final answer:\n",
        "9" * 5000,
        "-1",
    ],
    *["Move 2 disks from A to B\n", "Total: ", "[3, 2]\n", "moves=", "Verify\n"],
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary())
def test_any_text_gets_a_verdict(client, text):
    response = client.post("/verify?disks=3&peg_base=0", data=text)
    assert response.status_code == 200
    assert response.json["valid_moves"] <= response.json["length"]
