"""A class, from the archives that course sites export."""

import csv
import io
import pickle

import pytest

import hanoi_service as hanoi
from tests.batches.rows import form, ndjson, table
from tests.zips import zipped

RIGHT, WRONG = "A -> B\nA -> C\nB -> C\n", "A -> C\nA -> C\n"
PROGRAM = f'"""Prints:\n{RIGHT}"""\n'
PDF = b"%PDF-1.7\n%\xe2\xe3\n" + RIGHT.encode()
MOODLE = {
    "Ann Lee_11_assignsubmission_file_/hanoi.py": PROGRAM,
    "Ann Lee_11_assignsubmission_file_/output.txt": RIGHT,
    "Bo Ek_12_assignsubmission_file_/Output (1).TXT": WRONG,
    "Cy Oh_13_assignsubmission_file_/": "",
    "Di Wu_14_assignsubmission_file_/hanoi.py": PROGRAM,
}
CANVAS = {
    "leeann_1001_50001_hanoi.py": PROGRAM,
    "leeann_1001_50002_output.txt": RIGHT,
    "leeann_LATE_1002_50003_output-1.txt": WRONG,
    "o_hcy_1003_text.html": f"<p>{RIGHT}</p>",
    "wudi_1004_50004_my_1_2_hanoi.py": PROGRAM,
}
CLASSROOM = {
    "hw/": "",
    "hw/.DS_Store": "\0",
    "hw/hw_1_2_ann/": "",
    "hw/hw_1_2_ann/README.md": RIGHT,
    "hw/hw_1_2_ann/src/output.txt": RIGHT,
    "hw/hw_1_2_bo/README.md": RIGHT,
    "hw/hw_1_2_bo/output.txt": WRONG,
    "hw/hw_1_2_cy/.git/output.txt": RIGHT,
    "hw/hw_1_2_di/README.md": RIGHT,
    "hw/hw_1_2_di/tests/expected.txt": RIGHT,
    "__MACOSX/hw/._x": "\0",
}
CLASSES = {
    "Moodle": (MOODLE, list(dict.fromkeys(name.partition("/")[0] for name in MOODLE))),
    "Canvas": (CANVAS, ["leeann_1001", "leeann_1002", "o_hcy_1003", "wudi_1004"]),
    "GitHub": (CLASSROOM, [f"hw_1_2_{name}" for name in ("ann", "bo", "cy", "di")]),
}


def marks(results):
    return [(one["student"], one.get("outcome", "problem")) for one in results]


@pytest.mark.parametrize("site", CLASSES)
def test_each_student_gets_one_mark_through_every_door(ask, tmp_path, site):
    files, students = CLASSES[site]
    graded = ask("/grade?disks=2&files=output*.txt&group_by=student", data=zipped(files)).json
    outcomes = ["optimal", "illegal", "unread", "unread"]
    assert marks(graded["results"]) == list(zip(students, outcomes, strict=True))
    assert [one["error"]["reason"] for one in graded["results"][2:]] == ["no-moves"] * 2
    assert "No file matches output*.txt. Handed in: " in graded["results"][3]["error"]["detail"]
    summary = graded["summary"]
    assert (summary["mean_score"], list(summary["groups"])) == (0.25, students)
    assert "warnings" not in summary

    (archive := tmp_path / "class.zip").write_bytes(zipped(files))
    for name, text in files.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.mkdir() if name.endswith("/") else path.write_text(text)
    for path in (archive, str(tmp_path / "class")):
        results = hanoi.grade(path, disks=2, files=["output*.txt"], group_by="student")
        assert {"results": list(map(dict, results)), "summary": results.summary} == graded


def test_several_kinds_of_file_are_refused_until_the_answers_are_named(ask, refusal):
    archive = zipped(CLASSROOM | {"hw/hw_1_2_bo/a.py": "", "hw/hw_1_2_bo/old/OUTPUT.txt": ""})
    detail = refusal("/grade?disks=2", "files", data=archive)
    assert detail.endswith("README.md (3), output.txt (2), expected.txt (1).")
    seen = ask("/inspect", data=archive).json
    assert (seen["kind"], seen["needs_files"], seen["rows"]) == ("answers", True, 9)
    assert seen["file_names"] == [
        {"name": name, "students": count}
        for name, count in [("README.md", 3), ("output.txt", 2), ("expected.txt", 1)]
    ]
    summary = ask("/grade?disks=2&files=*", data=archive).json["summary"]
    assert (summary["rows"], summary["problems"]) == (9, 1)
    assert "Students with several (3): hw_1_2_ann, " in summary["warnings"][0]


def test_one_kind_of_file_for_each_student_needs_no_choice(ask):
    archive = zipped({"ann/a.TXT": RIGHT, "ann/b.txt": WRONG, "bo/a.pdf": PDF, "cy/": "", "x": ""})
    assert not ask("/inspect", data=archive).json["needs_files"]
    results = ask("/grade?disks=2", data=archive).json["results"]
    assert marks(results) == [
        ("ann", "optimal"),
        ("ann", "illegal"),
        ("bo", "problem"),
        ("cy", "unread"),
        (None, "unread"),
    ]
    assert (results[3]["id"], "folder is empty" in results[3]["error"]["detail"]) == ("cy", True)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["a.txt", "b.txt"], [None, None]),
        (["class/ann/a.txt"], [None]),
        (["ann_1_2_a.txt", "b.txt"], [None, None]),
        (["x/ann_1_2_a.txt", "x/bo_late_3_4_a.txt"], ["ann_1", "bo_3"]),
        (["ann/a.txt", "anna/a.txt"], ["ann", "anna"]),
    ],
)
def test_the_layout_decides_the_student(ask, names, students):
    files = dict.fromkeys(names, RIGHT)
    for body in (zipped(files), form(files)):
        assert [
            one["student"] for one in ask("/grade?disks=2", data=body).json["results"]
        ] == students


def test_a_zip_among_the_uploads_of_canvas_is_its_students(ask):
    body = form({"ann_1_2_a.txt": RIGHT, "bo_3_4_work.zip": zipped({"work/a.txt": WRONG})})
    results = ask("/grade?disks=2&files=a.txt", data=body).json["results"]
    assert marks(results) == [("ann_1", "optimal"), ("bo_3", "illegal")]


@pytest.mark.parametrize(
    ("patterns", "taken"),
    [
        ("a.txt", [0, 1]),
        ("src/*.TXT", [1]),
        ("x/a.txt,b[1].txt", [0, 2]),
        ("l\u00f6sung.*", [3]),
    ],
)
def test_a_pattern_is_for_a_name_or_for_the_end_of_a_path(ask, patterns, taken):
    names = ["x/a.txt", "x/src/a.txt", "x/b[1].txt", "x/Lo\u0308sung.md"]
    response = ask(f"/grade?disks=2&files={patterns}", data=zipped(dict.fromkeys(names, RIGHT)))
    graded = [one["id"] for one in response.json["results"] if one["outcome"] == "optimal"]
    assert list(map(names.index, graded)) == taken


def test_a_pattern_that_matches_nothing_is_reported(ask, refusal):
    assert "a.txt (1)" in refusal("/grade?disks=2&files=b", "files", data=zipped({"a.txt": RIGHT}))
    summary = ask("/grade?disks=2&files=b", data=zipped(MOODLE)).json["summary"]
    assert summary["outcomes"]["unread"] == 4 and "No file matches" in summary["warnings"][0]
    with pytest.raises(hanoi.InputError, match="files is for"):
        hanoi.grade([], files="a.txt")


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.pdf", PDF, "a PDF"),
        ("a.txt", PDF, "a PDF"),
        ("a.txt", "{\\rtf1 " + RIGHT, "word processor"),
        ("a.docx", zipped({"[Content_Types].xml": ""}), "word processor"),
        ("a.txt", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "word processor"),
        ("a.html", RIGHT, "web page"),
        ("a", "<!DOCTYPE html>\n" + RIGHT, "web page"),
        ("a.ipynb", '{"cells":[]}', "notebook"),
        ("a.tar.gz", b"\x1f\x8b\x08\0", "archive"),
        ("a.out", b"\x7fELF\2\1\1\0" + RIGHT.encode(), "binary"),
        ("Hanoi.JAVA", RIGHT, "source"),
    ],
)
def test_what_is_not_plain_text_is_a_problem_that_says_so(ask, name, content, kind):
    archive = zipped({"ann/out.txt": RIGHT, f"bo/{name}": content})
    for files in ("", "&files=*"):
        graded = ask(f"/grade?disks=2{files}", data=archive).json
        detail = graded["results"][1]["problem"]["detail"]
        assert kind in detail and "Hand in" in detail and graded["summary"]["mean_score"] == 1


def test_source_or_a_web_page_is_text_if_its_extension_is_named(ask):
    archive = zipped({"ann/a.py": RIGHT, "bo/a.html": RIGHT, "cy/a.pdf": PDF, "di/a.c": RIGHT})
    results = ask("/grade?disks=2&files=*.PY,a.html,*.pdf,a*", data=archive).json["results"]
    assert [mark for _, mark in marks(results)] == ["optimal", "optimal", "problem", "problem"]


def test_verify_names_a_pdf(ask):
    verdict = hanoi.verify(PDF, disks=2)
    assert (verdict.outcome, "is a PDF" in verdict.error.detail) == ("unread", True)
    assert ask("/verify?disks=2", data=PDF).json == verdict.to_dict()


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_no_name_is_lost_or_merged_in_another_code_page(ask, slash):
    """The last byte of 圭 is that of a backslash."""
    names = {"aaaaaa": "田中圭", "bbbbbb": "田中表", "cccccc": "田中一"}
    for path, students in (("{}.txt", 1), (f"{{}}{slash}out.txt", 3)):
        archive = zipped({f"class{slash}{path.format(name)}": RIGHT for name in names})
        for name, japanese in names.items():
            archive = archive.replace(name.encode(), japanese.encode("cp932"))
        graded = ask("/grade?disks=2", data=archive).json
        assert graded["summary"]["outcomes"]["optimal"] == 3
        assert len({one["id"] for one in graded["results"]}) == 3
        assert len({one["student"] for one in graded["results"]}) == students
        assert "not UTF-8" in graded["summary"]["warnings"][0]


def test_a_backslash_after_an_accent_hides_no_file(ask):
    archive = zipped({"Zo_\\out.txt": RIGHT, "Bo\\out.txt": WRONG})
    archive = archive.replace(b"Zo_", "Zoë".encode("cp850"))
    results = ask("/grade?disks=2&files=out.txt", data=archive).json["results"]
    assert [one["outcome"] for one in results] == ["optimal", "illegal"]


def test_a_class_in_which_nobody_has_handed_in(ask):
    archive = zipped({"class/ann/": "", "class/bo/": ""})
    results = ask("/grade?disks=2", data=archive).json["results"]
    assert marks(results) == [("ann", "unread"), ("bo", "unread")]
    seen = ask("/inspect", data=archive).json
    assert (seen["kind"], seen["files"], seen["rows"]) == ("answers", 0, 2)


def test_the_sheet_has_the_student_once(ask):
    for query in ("", "&group_by=student", "&keep=Student"):
        text = ask(f"/grade?disks=2&files=output*&format=csv{query}", data=zipped(CANVAS)).text
        header, first, *_ = csv.reader(io.StringIO(text))
        (at,) = (at for at, name in enumerate(header) if name.lower() == "student")
        assert (first[at], len(first)) == ("leeann_1001", len(header))


def test_rows_of_a_table_keep_their_own_student(ask):
    rows = [{"student": name, "moves": RIGHT} for name in ("ann", "bo")]
    archive = zipped({"7a/a.csv": table(rows), "7a/notes.md": "", "7b/b.jsonl": ndjson(rows)})
    graded = ask("/grade?disks=2&files=*.csv,*.jsonl&group_by=student", data=archive).json
    assert [one["group"] for one in graded["results"]] == [["ann"], ["bo"]] * 2


def test_a_result_with_its_student_can_be_pickled(tmp_path):
    (archive := tmp_path / "class.zip").write_bytes(zipped(CANVAS))
    result = next(hanoi.grade(archive, disks=2, files="*.txt"))
    assert result["student"] == "leeann_1001"
    result = pickle.loads(pickle.dumps(result))
    assert (result.student, result.outcome) == ("leeann_1001", "optimal")
    assert vars(result).keys() == {"row", "id", "verdict", "problem", "added"}
