"""POST /grade."""

import csv
import io
import json
import threading
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_service.batches import json_rows, tables
from hanoi_service.core.solvers.table_cache import Goal
from hanoi_service.settings import Settings
from hanoi_service.web import grade_request
from hanoi_service.web.app import create_app
from tests.batches.rows import ndjson, outcomes, table

LONG_REPLY = (
    'Well, "hmm"; {let} me [think] \\ é.\n' * 6000 + "Final answer:\nA -> B\nA -> C\nB -> C"
)
ROWS = [
    {"id": "best", "disks": 2, "pos": None, "model": "x", "moves": LONG_REPLY},
    {"id": "long", "disks": None, "pos": "AA", "model": "x", "moves": "AC\nCB\nAC\nBC"},
    {"id": "short", "disks": 3, "pos": None, "model": "y", "moves": "A -> C"},
    {"id": "foul", "disks": 3, "pos": None, "model": "y", "moves": "Well:\n\n \nA -> C, A -> C"},
    {"id": "silent", "disks": 3, "pos": None, "model": None, "moves": None},
    {"id": "no puzzle", "disks": 3, "pos": "AB", "model": "y", "moves": "A -> C"},
]
GOOD = '{"disks":1,"moves":"AC"}'


def as_pandas(rows):
    """An index column, and floats in a column of numbers that has a gap."""
    return [
        {"": at, **row, "disks": row["disks"] and float(row["disks"])}
        for at, row in enumerate(rows)
    ]


SAVED = {
    "by pandas as JSONL": ndjson(as_pandas(ROWS)).replace("null", "NaN").encode(),
    "by pandas as CSV": table(as_pandas(ROWS), lineterminator="\n").encode(),
    "as an array": json.dumps(ROWS).encode(),
    "as an indented array": json.dumps(ROWS, indent=2).encode(),
    "by jq": "\n".join(json.dumps(row, indent=2) for row in ROWS).encode(),
    "by PowerShell": ndjson(ROWS).replace("\n", "\r\n\r\n").encode("utf-16"),
    "joined with cat": b"".join(ndjson([row]).encode("utf-8-sig") for row in ROWS),
    "by Excel": table(ROWS).encode("utf-8-sig"),
    "by a German Excel": (table(ROWS, delimiter=";") + ";;;;\r\n").encode("cp1252"),
    "with decimal commas": table(as_pandas(ROWS), delimiter=";").replace(".0;", ",0;").encode(),
    "as Unicode text": table(ROWS, delimiter="\t").encode("utf-16"),
    "under a title": table(ROWS, [["sep=,"], ["Class 7, all moves"], [], [""] * 5]).encode(),
    "under the title Moves": table(ROWS, [["Moves", "", ""], ["", "", ""]]).encode(),
    "under a title with commas": table(ROWS, [["Hanoi", " moves", " class 7"]]).encode(),
    "under a title in brackets": table(ROWS, [["[Draft] class 7"]]).encode(),
    "as sheets joined with cat": b"".join(table([row]).encode("utf-8-sig") for row in ROWS),
    "inside an object": json.dumps({"run": {"a": [1]}, "results": ROWS, "n": 6}).encode(),
    "inside an indented object": json.dumps({"name": "x", "data": ROWS}, indent=1).encode(),
    "with a line break in a header": table([{"Name\n(in full)": "x"} | r for r in ROWS]).encode(),
    "in capitals": table([{f" {k.upper()}": v for k, v in row.items()} for row in ROWS]).encode(),
}


def test_each_result_is_the_verdict_of_verify(ask, client):
    results = ask("/grade?include=moves", data=ndjson(ROWS)).json["results"]
    for number, (row, result) in enumerate(zip(ROWS, results, strict=True), 1):
        puzzle = {name: row[name] for name in ("disks", "pos") if row[name]}
        alone = client.post(
            "/verify", query_string=puzzle | {"include": "moves"}, data=row["moves"]
        )
        expected = alone.json if alone.status_code == 200 else {"problem": alone.json}
        assert result == {"row": number, "id": row["id"], **expected}


def test_the_summary(ask):
    summary = ask("/grade?group_by=model", data=ndjson(ROWS)).json["summary"]
    groups = summary.pop("groups")
    assert summary == {
        "rows": 6,
        "outcomes": {"optimal": 1, "solved": 1, "unfinished": 1, "illegal": 1, "unread": 1},
        "problems": 1,
        "mean_score": (1 + 3 / 4) / 5,
        "solved_rate": 2 / 5,
        "mean_valid_moves": (3 + 4 + 1 + 1 + 0) / 5,
        "cut_short": 0,
    }
    assert {name: (one["rows"], one["mean_score"]) for name, one in groups.items()} == {
        "": (1, 0),
        "x": (2, 0.875),
        "y": (3, 0),
    }


def test_groups_are_values_however_they_are_written(ask):
    rows = [{"disks": 10}, {"disks": 2.0}, {"disks": "2 "}, {"pos": "AB"}, {"puzzle": {"disks": 2}}]
    body = ndjson(row | {"moves": ""} for row in rows)
    groups = ask("/grade?group_by=disks", data=body).json["summary"]["groups"]
    assert [(name, one["rows"]) for name, one in groups.items()] == [("2", 4), ("10", 1)]
    body = ndjson({"prompt": "x" * 5000 + end, "moves": ""} for end in "aab")
    groups = ask("/grade?disks=1&group_by=prompt", data=body).json["summary"]["groups"]
    assert sorted((one["rows"], len(name) < 300) for name, one in groups.items()) == [
        (1, True),
        (2, True),
    ]


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_gives_the_same_however_it_was_saved(ask, saved):
    url = "/grade?group_by=disks"
    graded = ask(url, data=SAVED[saved]).json
    assert len(graded["summary"].pop("warnings", ())) == (saved == "by a German Excel")
    assert graded == ask(url, data=ndjson(ROWS)).json


def test_blank_lines_in_the_first_cell_are_kept(ask):
    body = table([{"moves": "AB\n\n \nAC"}])
    assert outcomes(ask("/grade?disks=1&lines=4", data=body)) == ["optimal"]


@pytest.mark.parametrize("rows", ["disks,moves\n1,AC", GOOD])
def test_a_run_of_blank_lines_is_passed_over_at_once(ask, rows):
    body = rows + "\n" * 10**6
    assert len(list(tables._lines([body]))) <= 3
    assert outcomes(ask("/grade", data=body)) == ["optimal"]


def test_a_first_row_that_holds_the_answers_name_is_no_header(ask):
    assert outcomes(ask("/grade?disks=1", data="kind,moves\nmoves,AC\n")) == ["optimal"]


def test_an_answer_may_be_a_chat_or_an_object(ask):
    def said(role, content):
        return {"role": role, "content": content}

    right = "AB\nAC\nBC"
    answers = [
        said("assistant", right),
        [said("assistant", "AC"), said("user", "AC is wrong."), said("assistant", right)],
        [said("assistant", [{"type": "thinking", "thinking": "AC"}, {"text": right}])],
        {"goal": "BB", "moves": right.split()},
        [said("user", right)],
        [said("assistant", None)],
        {},
    ]
    response = ask("/grade?disks=2", data=ndjson({"moves": answer} for answer in answers))
    assert outcomes(response) == ["optimal"] * 4 + ["unread"] * 3


def test_the_query_gives_defaults_and_an_answer_sets_nothing(ask):
    rows = [
        {"completion": "0 1"},
        {"completion": "1 2", "peg_base": 1},
        {"completion": "BC", "pos": "BC", "goal": "CC", "moves": "ignored"},
        {"completion": '{"goal":"C","moves":["AC"]}'},
        {"moves": "AB"},
    ]
    response = ask("/grade?disks=1&to=B&peg_base=0&answer_field=completion", data=ndjson(rows))
    assert outcomes(response) == ["optimal"] * 3 + ["unfinished", "problem"]
    assert "only: moves" in response.json["results"][-1]["problem"]["detail"]


@pytest.mark.parametrize(
    "bad",
    [
        '{"disks":1,"moves":"AC",}',
        "{'disks':1}",
        "[1,2]",
        "null",
        "oops",
        '{"disks":1,"disks":2,"moves":""}',
        '{"disks":1,"Disks":2,"moves":""}',
        '{"disks":{"0":1},"moves":{"0":"AC"}}',
        '{"disks":1,"notation":"{from}","moves":"AC"}',
        '{"disks":1,"puzzle":{"disks":2},"moves":""}',
        '{"disks":' + "9" * 5000 + "}",
        '{"moves":' + "[" * 200_000 + "]" * 200_000 + "}",
    ],
    ids=lambda bad: bad[:30],
)
def test_a_bad_row_loses_no_other_unless_it_breaks_an_array(ask, bad):
    lines = ask("/grade", data=f"{GOOD}\n{bad}\n{GOOD}")
    assert outcomes(lines) == ["optimal", "problem", "optimal"]
    assert outcomes(ask("/grade", data=f"{bad}\n{GOOD}")) == ["problem", "optimal"]
    array = ask("/grade", data=f"[{GOOD},{bad},{GOOD}]")
    if "not JSON" in lines.text or "[[" in bad:
        assert outcomes(array) == ["optimal", "problem"] and "No row after it" in array.text
    else:
        assert array.json == lines.json


@pytest.mark.parametrize("bad", ['1,"AC', '1,"A"C', "1,AB,BC", "1", "x,AC"])
def test_a_bad_line_of_csv_loses_no_other(ask, bad):
    for rest in ("1,AC\n1,AC\n", '1,AC\n1,"AC"\n'):
        response = ask("/grade", data=f"disks,moves\n1,AC\n{bad}\n{rest}")
        assert outcomes(response) == ["optimal", "problem", "optimal", "optimal"]


def test_a_file_that_is_cut_off_says_so(ask):
    for body in (f"[{GOOD},{GOOD[:-4]}", f"[{GOOD},", f"{GOOD}\n{GOOD[:-4]}"):
        assert outcomes(ask("/grade", data=body)) == ["optimal", "problem"]


TRICKY = st.text('"\\[]{},\n a', max_size=12)


@given(
    st.lists(st.fixed_dictionaries({"moves": TRICKY, "id": st.lists(TRICKY | st.floats(0))})),
    st.integers(1, 9),
)
def test_an_array_is_split_as_json_parses_it(rows, piece):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_rows, "PIECE", piece)
        split = tables.table_in(io.BytesIO(json.dumps(rows).encode()), "moves").rows
        assert [json.loads(text) for text in split] == rows


PIECES = [*'"\\[]{},;:\n\r\t \0', '"moves":', '"id":', "moves", "disks", "1e999", "\\ud800", GOOD]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.binary(), st.booleans())
def test_any_body_gets_results_or_a_refusal(client, body, as_sheet):
    url = "/grade?disks=1&group_by=disks" + ("&format=csv" if as_sheet else "&include=input")
    response = client.post(url, data=body, buffered=True)
    assert response.status_code in (200, 422)
    assert response.text.startswith("id,") or response.json


def test_an_id_comes_back_as_it_was(ask):
    ids = [2**70, "\ud800", {"a": [1]}, 0, False]
    body = ndjson({"id": one, "moves": "", "other": float("nan")} for one in ids)
    text = ask("/grade?disks=1&include=input", data=body).text
    assert "NaN" not in text and [result["id"] for result in json.loads(text)["results"]] == ids


def test_the_sheet_runs_no_formula(ask):
    ids = ["=1+1", " +cmd", "-2+3", "@x", "\t=x", "-7", "a,b\nc"]
    body = ndjson({"id": one, "moves": "AC, AC"} for one in ids)
    text = ask("/grade?disks=2&format=csv&group_by=id", data=body).text
    sheet = list(csv.DictReader(io.StringIO(text, newline="")))
    inert = ["'" + one for one in ids[:5]] + ids[5:]
    assert [row["id"] for row in sheet] == [row["group"] for row in sheet] == inert
    first = [sheet[0][name] for name in ("outcome", "length", "valid_moves", "error_reason")]
    assert first == ["illegal", "2", "1", "larger-on-smaller"]


def test_ndjson_is_the_results_alone(ask):
    lines = ask("/grade?format=ndjson", data=ndjson(ROWS)).text.splitlines()
    assert [json.loads(line) for line in lines] == ask("/grade", data=ndjson(ROWS)).json["results"]


def test_each_uploaded_file_is_one_answer(ask, refusal):
    answers = {
        "ann.txt": "AB\nAC\nBC".encode("utf-16"),
        "b.json": b'{"to":"B","moves":["AB"]}',
        "c": b"",
    }
    form = {"disks": "2", "file": [(io.BytesIO(text), name) for name, text in answers.items()]}
    response = ask("/grade?include=input", data=form)
    assert outcomes(response) == ["optimal", "unfinished", "unread"]
    assert [result["id"] for result in response.json["results"]] == list(answers)
    assert response.json["results"][0]["input"] == {"id": "ann.txt", "moves": "AB\nAC\nBC"}
    refusal("/grade", "body", data={"disks": "2"}, content_type="multipart/form-data")
    refusal("/grade", "moves", data={"disks": "2" * 5000}, content_type="multipart/form-data")


def test_a_form_may_name_the_format(ask, refusal):
    def form(**fields):
        return fields | {"disks": "1", "file": (io.BytesIO(b"AC"), "a.txt")}

    assert "a.txt,optimal" in ask("/grade", data=form(format="csv")).text
    refusal("/grade?format=json", "format", data=form(format="csv"))
    assert "name no field" in refusal("/grade?answer_field=reply", "answer_field", data=form())


def test_no_row_is_lost_silently_when_curl_strips_the_line_breaks(ask, refusal):
    assert ask("/grade", data=ndjson(ROWS).replace("\n", "")).json["summary"]["rows"] == len(ROWS)
    assert "--data-binary" in refusal("/grade", "body", data="moves,disksAC,1AB,1")


def test_a_body_of_no_known_kind_is_refused_with_its_start(ask, refusal):
    assert "'id,reply'" in refusal("/grade?disks=1", "answer_field", data="id,reply\n1,AC\n")
    assert "as CSV" in refusal("/grade", "body", data=b"PK\3\4\x14\0\0\0\n{")
    (wrapped,) = ask("/grade", json={"sheet": ROWS}).json["results"]
    assert "their list alone" in wrapped["problem"]["detail"]
    for nothing in ("", "[]", "id,moves\n"):
        assert ask("/grade", data=nothing).json["summary"]["mean_score"] is None


def test_limits(ask, refusal, monkeypatch):
    monkeypatch.setattr(grade_request, "MAX_ROWS", 3)
    monkeypatch.setattr(grade_request, "MAX_ROW_CHARACTERS", 50)
    monkeypatch.setattr(grade_request, "MAX_BYTES", 1000)
    rows = [{"moves": "AC"}, {"moves": "AC " * 50}, {"moves": "AC"}]
    for body in (ndjson(rows), json.dumps(rows), table(rows)):
        assert outcomes(ask("/grade?disks=1", data=body)) == ["optimal", "unread", "optimal"]
    refusal("/grade", "body", 413, data=f"{GOOD}\n" * 4)
    refusal("/grade", "body", 413, data={"file": [(io.BytesIO(), "a") for _ in range(4)]})
    refusal("/grade", "body", 413, data=" " * 1001)


def test_groups_are_limited_by_how_many_there_really_are(ask, refusal, monkeypatch):
    monkeypatch.setattr(grade_request, "MAX_GROUPS", 12)
    rows = [{"id": at, "half": at % 2, "moves": "AC"} for at in range(10)]
    assert ask("/grade?disks=1&group_by=half,id", json=rows).json["summary"]["rows"] == 10
    refusal("/grade?disks=1&group_by=id,half", "group_by", 413, json=rows)


def test_a_cell_that_runs_past_the_limit_is_one_row(ask, monkeypatch):
    monkeypatch.setattr(grade_request, "MAX_ROW_CHARACTERS", 50)
    rows = [{"disks": 1, "moves": moves} for moves in ("AC", 'So "A"\n1,AC\n' * 20, "AC")]
    assert outcomes(ask("/grade", data=table(rows))) == ["optimal", "unread", "optimal"]
    never_closed = 'disks,moves\n1,"AC\n' + "1,AC\n" * 30
    assert outcomes(ask("/grade", data=never_closed)) == ["problem"] + ["optimal"] * 30


def test_columns_of_one_name_must_agree(ask):
    body = "disks,moves,disks\n1,AC,1\n1,AC,2\n"
    assert outcomes(ask("/grade", data=body)) == ["optimal", "problem"]


def searching(*goals, padding=""):
    """Each goal needs a table of its own."""
    return ndjson({"pegs": 4, "pos": "A" * 9, "goal": goal, "moves": padding} for goal in goals)


def test_a_batch_waits_for_a_solver_that_is_full():
    app = create_app(Settings(max_searches=1))
    app.extensions["hanoi"].searches.take()
    threading.Timer(0.2, app.extensions["hanoi"].searches.release).start()
    response = app.test_client().post("/grade", data=searching("BCDABCDBC"), buffered=True)
    assert response.json["results"][0]["shortest"]


def test_results_are_sent_before_a_long_search(monkeypatch):
    monkeypatch.setattr(Goal, "seconds", 1)
    searched, search = [], Goal.search
    monkeypatch.setattr(Goal, "search", lambda goal: searched.append(goal) or search(goal))
    body = searching("BCDABCDBC", "BBDABCDBC", "BBBABCDBC")
    with create_app().test_client().post("/grade?format=ndjson", data=body) as response:
        (first,) = islice(response.response, 1)
        assert (json.loads(first)["row"], len(searched)) == (1, 1)


def test_a_large_batch_holds_an_upload_slot_until_its_response_is_closed():
    client = create_app(Settings(max_uploads=1)).test_client()
    large = f"{GOOD}\n" * 1001
    with client.post("/grade", data=large):
        assert client.post("/grade", data=large, buffered=True).status_code == 503
        assert client.post("/grade", data=GOOD, buffered=True).status_code == 200
    assert client.post("/grade", data="x" * 2**21, buffered=True).status_code == 422
    assert client.post("/grade", data=large, buffered=True).json["summary"]["rows"] == 1001
