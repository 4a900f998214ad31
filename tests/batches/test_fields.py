"""Naming a row's fields: for the answer, the id, the size, the groups and the sheet."""

import csv
import io
import json

import pytest

import hanoi_service as hanoi
from hanoi_service.web import grade_request
from tests.batches.rows import ndjson, outcomes, table

RIGHT = "A -> B\nA -> C\nB -> C"
STUDY = [
    {"model": "big", "n": 1, "tokens": 5, "moves": "A -> C"},
    {"model": "big", "n": 2, "tokens": 9, "moves": RIGHT},
    {"model": "big", "n": 2, "tokens": 7, "moves": "A -> C"},
    {"model": "small", "n": 2, "tokens": None, "moves": "<think>A -> B"},
]


def sheet(response):
    return list(csv.DictReader(io.StringIO(response.text, newline="")))


def test_groups_nest_in_the_order_given(ask):
    graded = ask("/grade?disks_field=n&group_by=model,disks&keep=tokens", json=STUDY).json
    rates = {
        model: {disks: one["solved_rate"] for disks, one in counts["groups"].items()}
        for model, counts in graded["summary"]["groups"].items()
    }
    assert rates == {"big": {"1": 1, "2": 0.5}, "small": {"2": 0}}
    assert graded["summary"]["groups"]["big"]["mean_valid_moves"] == 5 / 3
    assert [(one["group"], one["kept"]) for one in graded["results"][2:]] == [
        (["big", "2"], {"tokens": 7}),
        (["small", "2"], {"tokens": None}),
    ]


def test_the_library_gives_the_same(ask):
    results = hanoi.grade(STUDY, disks_field="n", group_by=["model", "n"], keep="tokens")
    sent = ask("/grade?disks_field=n&group_by=model,n&keep=tokens", json=STUDY).json
    assert next(results).kept == {"tokens": 5}
    assert (list(map(dict, results)), results.summary) == (sent["results"][1:], sent["summary"])
    with pytest.raises(hanoi.InputError, match="Did you mean model"):
        hanoi.grade(iter(STUDY), group_by="modle")


def test_the_sheet_adds_its_columns_after_the_released_ones(ask):
    rows = [row | {"score": 9, "=x": "=1"} for row in STUDY]
    url = "/grade?disks_field=n&group_by=model,disks&keep=tokens,model,score,%3Dx&format=csv"
    line = sheet(ask(url, json=rows))[2]
    assert list(line.items())[11:] == [
        ("problem", ""),
        ("group", "big / 2"),
        ("model", "big"),
        ("disks", "2"),
        ("progress", "0.0"),
        ("first_detour", "1"),
        ("cut_short", "false"),
        ("tokens", "7"),
        ("input_score", "9"),
        ("'=x", "'=1"),
    ]


def test_a_sheet_for_excel_begins_with_a_byte_order_mark(ask):
    rows = [{"name": "Zoë", "moves": "AC"}]
    plain = ask("/grade?disks=1&format=csv", json=rows).text
    assert ask("/grade?disks=1&format=csv&include=bom", json=rows).data == plain.encode("utf-8-sig")


@pytest.mark.parametrize(
    "query",
    [
        "group_by=model,modle",
        "group_by=model,n,tokens,disks",
        "group_by=model,",
        "group_by=n,N",
        "group_by=file",
        "keep=class",
        "id_field=student",
        "disks_field=size",
        "answer_field=moves.text",
        "include=input&format=csv",
        "include=moves&format=csv",
        "include=bom",
    ],
)
def test_what_could_not_act_is_refused(refusal, query):
    refusal(f"/grade?{query}&disks=2", query.partition("=")[0], json=STUDY)


def test_a_name_must_be_in_the_first_hundred_rows(ask, refusal):
    rows = [{"moves": "AC"}] * 99 + [{"moves": "AC", "a,b": 1}]
    assert list(ask('/grade?disks=1&group_by="a,b"', json=rows).json["summary"]["groups"]) == [
        "1",
        "",
    ]
    refusal('/grade?disks=1&keep="a,b"', "keep", json=rows[:1] + rows)


def test_the_id_is_the_first_that_a_row_has(ask):
    names = {"student": "s", "Name": "n", "custom_id": "c", "id": 0}
    rows = [dict(list(names.items())[:size], moves="") for size in range(5)] + [
        {"id": " ", "name": "n", "moves": ""}
    ]

    def ids(query):
        return [one["id"] for one in ask(f"/grade?disks=1{query}", json=rows).json["results"]]

    assert ids("") == [None, "s", "n", "c", 0, "n"]
    assert ids("&id_field=STUDENT") == [None, *"ssss", None]


def test_a_path_leads_to_a_field_unless_one_has_that_name(ask):
    rows = [
        {"meta": {"N": 2}, "out": [{"text": RIGHT}]},
        {"meta": {"n": 1}, "out": [{"text": "A -> B"}], "out.0.text": "A -> C"},
        {"meta": {"n": 1}, "out": []},
        {"meta": {"n": 1}, "out": None},
        {"meta": {"n": 1}},
    ]
    response = ask("/grade?answer_field=out.0.text&disks_field=meta.n", json=rows)
    assert outcomes(response) == ["optimal", "optimal", "unread", "unread", "problem"]


def test_a_providers_batch_grades_as_it_is(ask):
    def openai(**message):
        return {"response": {"body": {"choices": [{"message": {"role": "assistant", **message}}]}}}

    thinking = {"role": "assistant", "content": [{"type": "thinking", "thinking": RIGHT}]}
    gemini = {"candidates": [{"content": {"role": "model", "parts": [{"text": RIGHT}]}}]}
    lines = [
        {"custom_id": "a", **openai(content=RIGHT)},
        {"custom_id": "b", **openai(content="No idea.", reasoning_content=RIGHT)},
        {"custom_id": "c", "response": None, "error": {"code": "expired"}},
        {"custom_id": "d", "result": {"type": "succeeded", "message": thinking}},
        {"key": "e", "response": gemini},
    ]
    for body in (ndjson(lines), {"file": (io.BytesIO(ndjson(lines).encode()), "out.jsonl")}):
        response = ask("/grade?disks=2&include=answer", data=body)
        assert outcomes(response) == ["optimal", "unread", "problem", "unread", "optimal"]
        said = {one["id"]: one["answer"] for one in response.json["results"]}
        assert said == {"a": RIGHT, "b": "No idea.", "c": "", "d": "", "e": RIGHT}


def test_a_chat_that_pandas_saved_is_read_as_one(ask):
    def chat(reply):
        return [{"role": "user", "content": RIGHT}, {"role": "assistant", "content": reply}]

    body = table([{"disks": 2, "moves": repr(chat(reply))} for reply in ("Sorry.", RIGHT)])
    assert outcomes(ask("/grade", data=body)) == ["unread", "optimal"]


@pytest.mark.parametrize("reply", [7, True, {"0": "AC"}, [[]], "1 2", "\0"], ids=repr)
def test_no_reply_makes_its_row_a_problem(ask, reply):
    assert outcomes(ask("/grade", json=[{"disks": 3, "moves": reply}])) != ["problem"]


@pytest.mark.parametrize("long", ['So "A", then,\n' * 9000, "x," * 60_000, [[1, 0, 2]] * 20_000])
@pytest.mark.parametrize("save", [ndjson, json.dumps, table])
def test_a_row_that_is_too_long_is_unread_and_keeps_its_other_fields(ask, monkeypatch, save, long):
    monkeypatch.setattr(grade_request, "MAX_ROW_CHARACTERS", 50_000)
    rows = [{"id": "a,b", "moves": moves, "disks": 1, "model": 'x"y'} for moves in (long, "AC")]
    first, second = ask("/grade?group_by=model", data=save(rows)).json["results"]
    assert (first["outcome"], first["score"], second["outcome"]) == ("unread", 0, "optimal")
    assert (first["id"], first["group"]) == ("a,b", ['x"y'])
    assert "at most 50,000 characters" in first["error"]["detail"]


def test_a_row_is_checked_though_it_equals_an_earlier_one(ask):
    rows = [{"disks": disks, "moves": "AC"} for disks in (1, True, 1)]
    assert outcomes(ask("/grade", json=rows)) == ["optimal", "problem", "optimal"]


def test_a_count_of_turns_in_a_row_is_no_parameter(ask):
    assert outcomes(ask("/grade", json=[{"disks": 1, "turns": 4, "moves": "AC"}])) == ["optimal"]


def test_a_single_column_loses_no_row(ask):
    body = 'moves\n"A -> C"\n""\n\nA -> B, B -> C\n'
    assert outcomes(ask("/grade?disks=1", data=body)) == ["optimal", "unread", "solved"]


def test_an_object_around_the_rows_shares_its_settings(ask):
    rows = [{"moves": RIGHT}, {"moves": "A -> C", "disks": 1}]
    around = {"name": "run", "model": "m", "disks": 2, "results": rows}
    graded = ask("/grade?disks=5&keep=model", json=around).json["results"]
    assert [(one["id"], one["outcome"], one["kept"]) for one in graded] == [
        (None, "optimal", {"model": "m"})
    ] * 2
    late = json.dumps({"results": rows, "disks": 2})
    assert "before the rows" in ask("/grade", data=late).json["results"][-1]["problem"]["detail"]


def test_the_likeliest_list_is_graded_and_a_later_one_is_reported(ask):
    shown, rows = [{"moves": "A -> B"}], [{"moves": "A -> C"}]
    body = json.dumps({"é": 1, "data": [], "examples": shown, "results": rows, "items": shown})
    assert outcomes(ask("/grade?disks=1", data=body)) == ["optimal", "problem"]


def test_a_first_row_that_holds_a_list_is_no_object_around_the_rows(ask):
    row = {"data": [{"a": 1}], "moves": "A -> C"}
    assert outcomes(ask("/grade?disks=1", data=ndjson([row]))) == ["optimal"]
    body = ndjson([{"data": [{"a": 1}] * 3}, row])
    assert outcomes(ask("/grade?disks=1", data=body)) == ["problem", "optimal"]


def test_a_file_that_is_not_utf8_grades_with_a_warning(ask, refusal):
    body = "name,moves\nZoë,A -> C\n"
    (warning,) = ask("/grade?disks=1", data=body.encode("cp1252")).json["summary"]["warnings"]
    assert "not UTF-8" in warning and "CSV UTF-8" in warning
    url, garbled = "/grade?answer_field=Lösung", "Lösung\nAC\n".encode("cp1252")
    assert "not UTF-8" in refusal(url, "answer_field", data=garbled)
    assert "warnings" not in ask("/grade?disks=1", data=body + "\ufffd,AC").json["summary"]


@pytest.mark.parametrize("format", ["csv", "ndjson", "json"])
@pytest.mark.parametrize(
    "naming",
    ["disk_names=1,0", "notation=list", "notation=triple&peg_base=1", "peg_names=3,2,1"],
)
def test_the_columns_of_a_dataset_are_followed(ask, client, naming, format):
    tasks = client.get(f"/puzzles?disks=2&size=5&seed=1&include=solution&{naming}&format={format}")
    assert outcomes(ask("/grade?answer_field=solution", data=tasks.data)) == ["optimal"] * 5


def test_only_the_request_or_the_row_can_ask_for_a_guess(ask):
    doubtful = "A -> B\nA -> C\nThen the small one goes across to peg C.\nB -> C"
    rows = [
        {"moves": doubtful},
        {"moves": {"on_doubt": "guess", "moves": doubtful}},
        {"moves": doubtful, "on_doubt": "guess"},
    ]
    assert outcomes(ask("/grade?disks=2", json=rows)) == ["unread", "unread", "optimal"]


def test_the_summary_counts_answers_that_were_cut_short(ask):
    summary = ask("/grade?disks_field=n&group_by=model", json=STUDY).json["summary"]
    assert [one["cut_short"] for one in (summary, *summary["groups"].values())] == [1, 0, 1]


def test_the_diagnosis_is_in_each_result_and_in_the_sheet(ask, monkeypatch):
    monkeypatch.setattr(grade_request, "MAX_ROW_CHARACTERS", 100)
    rows = [{"moves": moves} for moves in ("A -> C\nA -> B\nC -> B", RIGHT, "x" * 100)]
    url = "/grade?disks=2&include=diagnosis"
    found = {"kind": "other-goal", "detail": "The tower is built on B, not C."}
    assert [one["diagnosis"] for one in ask(url, json=rows).json["results"]] == [found, None, None]
    cells = [line["diagnosis"] for line in sheet(ask(f"{url}&format=csv", json=rows))]
    assert cells == ["other-goal: The tower is built on B, not C.", "", ""]


def test_the_request_can_ask_for_all_turns(ask):
    chat = [{"role": "assistant", "content": move} for move in RIGHT.splitlines()]
    rows = [{"messages": chat, "turns": 3}]
    assert outcomes(ask("/grade?disks=2&turns=all&answer_field=messages", json=rows)) == ["optimal"]
