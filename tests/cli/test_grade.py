import json
import os
import subprocess
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

import hanoi_service
from tests.servers import HANOI
from tests.zips import zipped

ROWS = [
    {"id": f"t{at}", "disks": 1 + at % 2, "reply": ["AC", "AB", "?", None][at % 4]}
    for at in range(40)
]
NDJSON = "".join(json.dumps(row) + "\n" for row in ROWS) + "broken\n"


@pytest.mark.parametrize("format", ["json", "ndjson", "csv"])
def test_results_are_the_services_and_the_summary_is_for_people(hanoi, client, tmp_path, format):
    (file := tmp_path / "replies.txt").write_text(NDJSON, "utf-16")
    line = f"grade --answer-field reply --group-by disks --format {format}"
    run = hanoi(line, file)
    assert run == hanoi(line, stdin=NDJSON.encode())
    url = f"/grade?answer_field=reply&group_by=disks&format={format}"
    assert (run.status, run.out.strip()) == (
        0,
        client.post(url, data=NDJSON, buffered=True).text.strip(),
    )
    assert run.err == (
        "disks   rows  optimal  solved  unfinished  illegal  unread  problems  mean score\n"
        "1         20       10       0           0        0      10         0       0.500\n"
        "2         20        0       0          10        0      10         0       0.000\n"
        "(none)     1        0       0           0        0       0         1           -\n"
        "all       41       10       0          10        0      20         1       0.250\n"
    )


def test_a_class_of_files_whatever_they_are_called(hanoi, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answers = {
        "a.txt": "AB",
        "b.csv": "move,disk,from,to\n1,1,A,C\n",
        "c.json": '{"goal":"A","moves":[]}',
        "d\x1b[2J.jsonl": '{"from":"A","to":"C"}',
    }
    for name, text in answers.items():
        Path(name).write_text(text)
    status, out, _ = hanoi("grade --disks 1", *answers, "gone.txt")
    assert status == 0
    assert [line.partition(". ")[0] for line in out.splitlines()] == [
        "a.txt: unfinished",
        "b.csv: optimal",
        "c.json: unfinished",
        "d\\x1b[2J.jsonl: optimal",
        "gone.txt: problem",
    ]
    for name, line in zip(answers, out.splitlines(), strict=False):
        assert hanoi("grade --disks 1", name).out == line + "\n"


def test_tables_are_joined_and_flags_are_their_defaults(hanoi, tmp_path):
    (first := tmp_path / "a.csv").write_text("id;moves\nx;AC\n")
    (second := tmp_path / "b.json").write_text('[{"id":"y","moves":"AB"}]')
    lines = hanoi("grade --disks 1 --format ndjson", first, second).out.splitlines()
    assert [(one["row"], one["id"]) for one in map(json.loads, lines)] == [(1, "x"), (2, "y")]


def test_rows_with_another_answer_field_are_not_taken_for_one_answer(hanoi, tmp_path):
    (file := tmp_path / "replies.jsonl").write_text('{"completion":"A -> C"}\n' * 2)
    assert hanoi("grade --disks 1", file).out.count("Name the answer's in answer_field") == 2
    file.write_text('{"source":"web","said":"A -> C"}\n' * 2)
    assert hanoi("grade --disks 1", file).out.count("Name the answer's in answer_field") == 2


def test_a_file_that_cannot_be_used_is_refused_before_any_result(hanoi, tmp_path):
    (good := tmp_path / "a.jsonl").write_text('{"disks":1,"moves":"AC"}')
    (answer := tmp_path / "b.txt").write_text("A -> C")
    for other, cure in ((answer, "--disks 3"), (tmp_path / "gone", "No such file")):
        status, out, err = hanoi("grade --format csv", good, other)
        assert (status, out) == (2, "") and cure in err


def test_a_folder_and_its_zip_give_the_same(hanoi, tmp_path):
    files = {"ann/out.txt": "A -> C", "bo/.hidden": "", "bo/x/out.txt": "A -> B", "__MACOSX/a": ""}
    for name, text in files.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (tmp_path / "class.zip").write_bytes(zipped(files))
    run = hanoi("grade --disks 1", tmp_path / "class")
    assert run == hanoi("grade --disks 1", tmp_path / "class.zip")
    assert run == hanoi("grade --disks 1", stdin=zipped(files))
    lines = [line.partition(". ")[0] for line in run.out.splitlines()]
    assert lines == ["ann/out.txt: optimal", "bo/x/out.txt: unfinished"]


def test_a_sheet_written_into_the_folder_is_not_graded(tmp_path):
    (tmp_path / "ann.txt").write_text("A -> C")
    command = f"{HANOI} grade . --disks 1 --format csv > marks.csv 2> summary.txt"
    subprocess.run(["/bin/sh", "-c", command], cwd=tmp_path, check=True)
    _, *lines = (tmp_path / "marks.csv").read_text().splitlines()
    assert [line.split(",")[:2] for line in lines] == [["ann.txt", "optimal"]]


def test_a_file_that_fails_as_it_is_read_stops_no_other(hanoi, tmp_path):
    (tmp_path / "a.txt").write_text("A -> C")
    (tmp_path / "b.txt").symlink_to("/proc/self/mem")  # which opens, where there is one
    (tmp_path / "c.txt").symlink_to(tmp_path)
    status, out, _ = hanoi("grade --disks 1", tmp_path)
    assert (status, out.count("optimal"), out.count("cannot be read")) == (0, 1, 2)


def test_wildcards_that_no_shell_has_expanded(hanoi, tmp_path):
    for name in ("b.txt", "a.txt", "[a].txt"):
        (tmp_path / name).write_text("A -> C")
    assert hanoi("grade --disks 1", tmp_path / "*.txt").out.count("optimal") == 3
    assert "[a].txt: optimal" in hanoi("grade --disks 1", tmp_path / "[a].txt").out


def test_a_sheet_is_not_taken_for_one_answer(hanoi, tmp_path):
    (file := tmp_path / "a.csv").write_text('Name,Lösung\nAnn,"A->B, A->C, B->C"\n', "utf-8")
    status, _, err = hanoi("grade --disks 2", file)
    assert status == 2 and "--answer-field Lösung" in err
    assert "answer_fields: Lösung\n" in hanoi("inspect", file).out


def test_the_summary_says_that_a_file_is_not_utf8(hanoi):
    _, out, err = hanoi("grade --disks 1 --keep n", stdin="n,moves\né,AC\n".encode("cp1252"))
    assert 'n="\ufffd"' in out and "not UTF-8" in err


def test_people_are_given_the_diagnosis(hanoi):
    said = "The tower is built on B, not C."
    assert said in hanoi("grade --disks 1", stdin=b'{"moves":"A -> B"}').out
    assert said in hanoi("verify --disks 1", stdin=b"A -> B").out
    assert "diagnosis" not in hanoi("verify --disks 1 --format json", stdin=b"A -> B").out


def test_two_groupings_are_one_table(hanoi, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("disks,moves\n" + "1,AC\n" * 299 + "1,AB\n10,AC\n2,AB\n")
    Path("b.csv").write_text("disks,moves\n1,AC\n")
    assert hanoi("grade a.csv b.csv --group-by file,disks").err == (
        "Solved, by file:\n"
        "disks       a.csv      b.csv\n"
        "1      99% of 300  100% of 1\n"
        "2         0% of 1          -\n"
        "10        0% of 1          -\n"
        "all    99% of 302  100% of 1\n"
    )


def test_one_answer_on_standard_input_is_sent_to_verify(hanoi):
    assert "use hanoi verify" in hanoi("grade --disks 1", stdin=b"A -> C").err


def test_the_library_grades_lazily_and_as_the_service_does(client):
    endless = ({"id": at, "disks": np.int64(1), "moves": "AC"} for at in count())
    assert [one.id for one in islice(hanoi_service.grade(endless), 3)] == [0, 1, 2]
    rows = [*ROWS, {"reply": ""}]
    results = hanoi_service.grade(rows, answer_field="reply", group_by="disks")
    *graded, refused = results
    sent = client.post("/grade?answer_field=reply&group_by=disks", json=rows, buffered=True).json
    assert sent == {"results": [*map(dict, graded), refused.to_dict()], "summary": results.summary}
    assert (graded[0].shortest, graded[0].solved, graded[0].problem) == (1, True, None)
    assert (refused.outcome, refused.score, list(refused.problem.errors)) == (None, None, ["disks"])
    for no_rows in (b"replies.jsonl", ROWS[0], 3, None):
        with pytest.raises(hanoi_service.InputError, match="iterable of dicts"):
            hanoi_service.grade(no_rows)
    for gone in ("gone.jsonl", Path("gone.jsonl")):
        with pytest.raises(hanoi_service.InputError, match="No such file"):
            hanoi_service.grade(gone)


def test_a_class_with_source_files(hanoi, tmp_path):
    files = {"ann/a.py": "", "ann/out.txt": "A -> C", "bo/": "", "cy/out.pdf": "%PDF-1.7"}
    (archive := tmp_path / "class.zip").write_bytes(zipped(files))
    status, _, err = hanoi("grade --disks 1", archive)
    assert status == 2 and "out.txt (1)" in err
    assert "--files 'output*.txt'" in err and "--files '*'" in err
    assert "file_names: out.txt (1)\nneeds_files: True" in hanoi("inspect", archive).out
    lines = hanoi("grade --disks 1 --files out.*", archive).out.splitlines()
    marks = [line.partition(". ")[0] for line in lines]
    assert marks == ["ann/out.txt: optimal", "bo: unread", "cy/out.pdf: problem"]
    assert "is a PDF" in hanoi("verify --disks 1", stdin=b"%PDF-1.7\nA -> C").out


@pytest.mark.parametrize("flags", ["", "--answer-field moves"])
@pytest.mark.parametrize("is_zipped", [True, False])
def test_a_named_pipe_gives_what_its_file_would(hanoi, flags, is_zipped):
    rows = b'{"id":"a","disks":1,"moves":"AC"}\n' * 2
    reading, writing = os.pipe()
    os.write(writing, zipped({"a.jsonl": rows.replace(b'"disks":1,', b"")}) if is_zipped else rows)
    os.close(writing)
    run = hanoi(f"grade --disks 1 {flags} /dev/fd/{reading}")
    os.close(reading)
    assert run.out.count("a: optimal") == 2
