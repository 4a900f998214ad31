"""A batch's files: zips, forms, and whether a file holds rows or one answer."""

import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_service.batches import grade, zips
from hanoi_service.web import grade_request
from tests.batches.rows import form, ndjson, outcomes, table
from tests.zips import with_field, zipped

RIGHT = "A -> B\nA -> C\nB -> C\n"
CLASS = {
    "class/": "",
    "class/Zoë/out.txt": RIGHT.encode("utf-16"),
    "class\\bo\\out.csv": "move,disk,from,to\n1,1,A,B\n",
    "class/cy/out.jsonl": '{"disks":1,"moves":"A -> C"}',
    "class/.DS_Store": "\0",
    "class/cy/.git/HEAD": "ref",
    "__MACOSX/class/x": "\0",
}
WORKBOOK = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
FLAGS, UNPACKED_SIZE = 8, 24  # where they lie in an entry


def by_id(response):
    results = response.json["results"]
    return {one["id"]: one.get("outcome") or one["problem"]["detail"] for one in results}


def test_a_zip_holds_an_answer_in_each_file(ask):
    for body in (zipped(CLASS), form({"class.zip": zipped(CLASS, zipfile.ZIP_STORED)})):
        assert by_id(ask("/grade?disks=2", data=body)) == {
            "class/Zoë/out.txt": "optimal",
            "class/bo/out.csv": "unfinished",
            "class/cy/out.jsonl": "unfinished",
        }


def test_a_long_file_in_a_small_zip_is_read_to_its_end(ask):
    archive = zipped({"long.txt": "A -> B\nB -> A\n" * 10_000 + RIGHT})
    assert by_id(ask("/grade?disks=2", data=archive)) == {"long.txt": "solved"}


def test_among_other_files_a_zips_name_comes_first(ask):
    body = form({"a.zip": zipped({"x": RIGHT}), "b.zip": zipped({"x": ""}), "x": RIGHT})
    assert list(by_id(ask("/grade?disks=2", data=body))) == ["a.zip/x", "b.zip/x", "x"]


def test_names_that_macos_has_zipped_keep_their_accents(ask):
    archive = zipped({"Zo__.txt": RIGHT}).replace(b"Zo__", "Zoë".encode())
    assert list(by_id(ask("/grade?disks=2", data=archive))) == ["Zoë.txt"]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (with_field(zipped({"a": RIGHT}), FLAGS, b"\1"), "encrypted"),
        (zipped({"a.zip": zipped({"a": RIGHT})}), "inside a zip"),
        (WORKBOOK, "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook"),
        (zipped({"a": RIGHT}, zipfile.ZIP_BZIP2), "compression method"),
        (zipped({"a": RIGHT})[:-30], "damaged"),
        (with_field(zipped({"a": RIGHT * 10**5}), UNPACKED_SIZE, b"\7\0\0\0"), "sizes"),
        (zipped({}), "no file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_graded_names_the_cause(refusal, archive, cause):
    assert cause in refusal("/grade?disks=2", "body", data=archive)
    assert cause in refusal("/grade?disks=2", "body", data=form({"upload": archive}))


def test_one_students_odd_file_loses_no_other(ask):
    sheet = table([{"name": name, "Lösung": RIGHT} for name in "ab"])
    files = {"a.txt": RIGHT, "b.zip": zipped({"b": ""}), "c.docx": WORKBOOK, "d.csv": sheet}
    a, b, c, d = by_id(ask("/grade?disks=2", data=zipped(files))).values()
    assert a == "optimal" and "inside a zip" in b and "document" in c and "answer_field=Lösung" in d


def test_the_limits_hold_for_what_all_zips_unpack_to(ask, refusal, monkeypatch):
    monkeypatch.setattr(zips, "MAX_FILES", 4)
    monkeypatch.setattr(zips, "MAX_BYTES", 10**4)
    half = zipped({"a": " " * 5000, "b": ""})
    assert len(outcomes(ask("/grade?disks=1", data=form({"1": half, "2": half})))) == 4
    for other in ({"a": " " * 5001}, dict.fromkeys("abc", "")):
        refusal("/grade?disks=1", "body", 413, data=form({"1": half, "2": zipped(other)}))


def test_a_file_may_be_longer_than_a_row(ask, monkeypatch):
    monkeypatch.setattr(grade_request, "MAX_ROW_CHARACTERS", 10)
    monkeypatch.setattr(grade, "_MAX_SHOWN_FILE", 10)
    for body in (zipped({"a": RIGHT}), form({"a": RIGHT})):
        (result,) = ask("/grade?disks=2&include=input,answer", data=body).json["results"]
        assert (result["outcome"], result["answer"]) == ("optimal", None)
        assert result["input"] == {"id": "a", "moves": None}


@given(st.data())
def test_a_zip_with_any_bytes_changed_gets_results_or_a_refusal(client, data):
    archive = bytearray(zipped({"a/é.txt": RIGHT, "b.csv": RIGHT}))
    for at in data.draw(st.lists(st.integers(4, len(archive) - 1), min_size=1, max_size=3)):
        archive[at] = data.draw(st.integers(0, 255))
    response = client.post("/grade?disks=2", data=bytes(archive), buffered=True)
    assert response.status_code in (200, 413, 422) and response.json


def test_files_of_rows_are_graded_together(ask):
    rows = [{"name": "x", "n": 2, "reply": RIGHT}, {"name": "y", "n": 1, "reply": "A -> B"}]
    files = {"a.jsonl": ndjson(rows), "b.csv": table(rows[:1])}
    for body in (form(files), zipped(files)):
        graded = ask("/grade?answer_field=reply&disks_field=n&group_by=file", data=body).json
        rates = {name: one["solved_rate"] for name, one in graded["summary"]["groups"].items()}
        assert rates == {"a.jsonl": 0.5, "b.csv": 1}
        assert [one["row"] for one in graded["results"]] == [1, 2, 3]


def test_an_upload_cannot_name_its_own_puzzle_unless_rows_are_asked_for(ask, refusal):
    rows = [{"id": name, "disks": 1, "moves": "A -> C"} for name in "ab"]
    files = {"a.jsonl": ndjson(rows)}
    assert "answer_field=moves" in refusal("/grade?disks=9", "body", data=form(files))
    assert outcomes(ask("/grade?disks=9&answer_field=moves", data=form(files))) == ["optimal"] * 2
    files = {"a.csv": table([{"id": name, "moves": RIGHT} for name in "ab"])}
    assert by_id(ask("/grade?disks=2", data=form(files))) == {"a": "optimal", "b": "optimal"}


def multipart(*parts):
    body = b"".join(
        b"--X\r\nContent-Disposition: form-data; %b\r\n\r\n%b\r\n" % part for part in parts
    )
    return {"data": body + b"--X--\r\n", "content_type": "multipart/form-data; boundary=X"}


def test_what_a_form_leaves_empty_is_no_answer(ask, refusal):
    unchosen, empty_box = (b'name="file"; filename=""', b""), (b'name="moves"', b"")
    file, box = (b'name="file"; filename="a.txt"', b"A -> C"), (b'name="moves"', b"A -> C")
    for parts in ([unchosen, empty_box, file], [file, empty_box], [unchosen, box]):
        assert outcomes(ask("/grade?disks=1", **multipart(*parts))) == ["optimal"]
        assert ask("/verify?disks=1", **multipart(*parts)).json["outcome"] == "optimal"
    assert ask("/verify?disks=1", **multipart(unchosen, empty_box)).json["outcome"] == "unread"
    refusal("/grade?disks=1", "body", **multipart(unchosen))


def test_a_file_name_that_is_not_utf8_fails_no_form(ask):
    part = ('name="file"; filename="Zoë.txt"'.encode("latin-1"), b"A -> C")
    response = ask("/grade?disks=1", **multipart(part))
    assert by_id(response) == {"Zo\ufffd.txt": "optimal"}
    assert "not UTF-8" in response.json["summary"]["warnings"][0]


ANSWERS = {
    "a.txt": "Moves\n" + RIGHT,
    "a.json": json.dumps({"disks": 2, "moves": RIGHT.splitlines()}),
    "list.json": "[[1,0,1],[2,0,2],[1,1,2]]",
    "objects.json": '{"data":[{"von":"A","nach":"B"},{"von":"A","nach":"C"}]}',
    "a.csv": "Schritt;Zug\n1;Scheibe 1 von A nach B\n2;Scheibe 2 von A nach C\n",
    "states.csv": 'from,to,state\nA,B,"[[4,3,2],[1],[]]"\nA,C,"[[4,3],[1],[2]]"\n',
    "steps.json": json.dumps([{"step": 1, "pegs_after": {"A": [5, 4, 3, 2], "B": [1]}}] * 2),
    "chat.jsonl": ndjson({"role": role, "content": RIGHT} for role in ("user", "assistant")),
    "empty.txt": "",
}


@pytest.mark.parametrize("name", ANSWERS)
def test_one_answer_is_not_taken_for_rows(ask, name):
    assert ask("/inspect", data=form({name: ANSWERS[name]})).json["kind"] == "answers"
    assert list(by_id(ask("/grade?disks=2", data=form({name: ANSWERS[name]})))) == [name]


@pytest.mark.parametrize("format", ["csv", "ndjson", "json"])
def test_a_download_is_one_answer(ask, format):
    files = {f"moves.{format}": ask(f"/moves?disks=5&include=pos,why&format={format}").data}
    assert ask("/inspect", data=form(files)).json["kind"] == "answers"


def test_inspect_names_the_fields_that_could_be_the_answer_or_the_size(ask):
    row = {"prompt": RIGHT, "answer": RIGHT, "prediction": "?", "run": {"num_disks": 2, "seed": 3}}
    sheet = "Klasse 7\n\nName;Scheiben;Lösung\nZoë;2;A->B, A->C\n".encode("cp1252")
    files = {"a.json": json.dumps({"results": [row] * 3}), "b.csv": sheet}
    for body in (form(files), zipped(files)):
        seen = ask("/inspect", data=body).json
        assert "b.csv is not UTF-8" in seen.pop("warnings")[0]
        assert seen == {
            "kind": "rows",
            "files": 2,
            "rows": 4,
            "fields": [*row, "run.num_disks", "run.seed", "Name", "Scheiben", "L\ufffdsung"],
            "answer_fields": ["prediction", "answer", "L\ufffdsung"],
            "disks_fields": ["run.num_disks"],
            "id_fields": ["Name"],
            "file_names": [],
            "needs_files": False,
        }


def test_inspect_finds_the_names_in_a_forms_sheet(ask):
    body = table([{"model_name": "x", "Your name": "Ann", "Your moves": RIGHT}])
    seen = ask("/inspect", data=form({"form.csv": body})).json
    assert (seen["id_fields"], seen["answer_fields"]) == (["Your name"], ["Your moves"])


LONG = "A -> B\nB -> A\n" * 100


@pytest.mark.parametrize(
    "sheet",
    [
        'Pupil,Work,Role\nAnn,"{}",x\nBo,AB AC,x\n',
        'Class 7b,,\n,,\nPupil,Work,Role\nAnn,"{}",x\nBo,AB AC,x\n',
        'Class 7b\nPupil;Work;Role\nAnn;"{}";x\nBo;AB AC;x\n',
        'Pupil,Work,Role\nAnn,"{}",student\nBo,AB AC,student\n',
        'Pupil,Work,Role\nAnn,"{}",x\nBo,,answer\n',
    ],
)
@pytest.mark.parametrize("work", [RIGHT, LONG, f"Here:\nSolution\n{RIGHT}", f"\nmoves\n{LONG}"])
def test_inspect_finds_a_header_that_has_no_usual_name(ask, sheet, work):
    seen = ask("/inspect", data=form({"form.csv": sheet.format(work)})).json
    assert (seen["kind"], seen["rows"]) == ("rows", 2)
    assert (seen["fields"], seen["answer_fields"]) == (["Pupil", "Work", "Role"], ["Work"])


def test_a_title_as_wide_as_the_header_is_passed_over(ask):
    seen = ask("/inspect", data="Class 7b,Spring\nName,Work\nAnn,AB AC BC\n").json
    assert (seen["fields"], seen["rows"]) == (["Name", "Work"], 1)


def test_a_title_with_a_stray_quote_hides_no_header(ask):
    assert outcomes(ask("/grade?disks=1", data='"Hanoi\nid,moves\n1,"AC"\n')) == ["optimal"]


def test_a_header_with_a_line_break_is_read_whole(ask):
    sheet = 'Pupil,"Your\nanswer\n(as text)",Class\nAnn,AB AC BC,7b\n'
    seen = ask("/inspect", data=sheet).json
    assert (seen["fields"], seen["rows"]) == (["Pupil", "Your\nanswer\n(as text)", "Class"], 1)


def test_a_line_inside_a_cell_is_no_header(refusal):
    sheet = f'Pupil,Work\nAnn,"Here are my\nmoves\n{RIGHT}"\n'
    assert "answer_field=Work" in refusal("/grade?disks=2", "answer_field", data=sheet)
