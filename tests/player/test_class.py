"""A row for each student, from the archive that a course site exports."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, PHONE

RIGHT, UNFINISHED = "A -> B\nA -> C\nB -> C\n", "A -> B\n"
SOURCE = f'"""It prints:\n{RIGHT}"""\nprint("A -> B")\n'
PDF = "%PDF-1.7\n1 0 obj\n"
FOLDER_EACH = {
    "lab/Ann/hanoi.py": SOURCE,
    "lab/Ann/output.txt": RIGHT,
    "lab/Bob/hanoi.py": SOURCE,
    "lab/Bob/notes.txt": "?",
    "lab/Bob/output.txt": UNFINISHED,
    "lab/Cy/hanoi.py": SOURCE,
    "lab/Cy/report.pdf": PDF,
    "lab/Dee/": "",
}
CANVAS = {
    "ann_1001_501_hanoi.py": SOURCE,
    "ann_1001_502_a.txt": "?",
    "ann_1001_503_output.txt": "1 -> 2",
    "bob_LATE_1002_504_output-1.txt": "AB",
    "cy_1003_505_output.txt": "0 -> 1",
}


def drop_zip(player, files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    player.choose_file("class.zip", archive.getvalue())


def mark(player, patterns):
    player.field("Files to mark").fill(patterns)
    player.press("Enter")


@pytest.mark.parametrize("window", [*LAPTOPS, PHONE], ids=str)
def test_one_click_says_which_files_to_mark(new_player, window):
    player = new_player(viewport=window)
    player.open("mode=check&disks=2")
    drop_zip(player, FOLDER_EACH)
    choice = player.button("output.txt (2 students)")
    expect(choice).to_be_in_viewport(ratio=0.99)
    assert not [url for url in player.requests if "/grade" in url]
    choice.click()
    expect(player.results.get_by_role("button")).to_have_text(["Ann", "Bob", "Cy", "Dee"])
    player.expect_outcomes("Shortest", "Unfinished", "Not read", "Not read")
    expect(player.solved).to_be_in_viewport(ratio=0.99)
    assert [(row["student"], row["outcome"]) for row in player.sheet()] == [
        ("Ann", "optimal"),
        ("Bob", "unfinished"),
        ("Cy", "unread"),
        ("Dee", "unread"),
    ]


@pytest.mark.parametrize("is_zip", [True, False], ids=["zip", "folder"])
def test_a_student_without_the_file_has_a_row_that_says_so(player, tmp_path, is_zip):
    player.open("mode=check&disks=2")
    if is_zip:
        drop_zip(player, FOLDER_EACH)
    else:
        for name, text in FOLDER_EACH.items():
            (tmp_path / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
            if text:
                (tmp_path / name).write_text(text)
        player.drop_from_disk(tmp_path / "lab")
    player.button("output.txt (2 students)").click()
    for name, words in {"Cy": "Handed in: hanoi.py, report.pdf", "Dee": "folder is empty"}.items():
        expect(player.results.filter(has=player.button(name))).to_contain_text(words)
        player.button(name).click()
        expect(player.verdict).to_contain_text(words)


def test_what_is_no_answer_is_named_and_stays_out_of_the_share(player):
    player.open("mode=check&disks=2")
    drop_zip(player, FOLDER_EACH)
    player.button("Every file").click()
    expect(player.solved).to_have_text("1 of 4 graded (25%)")
    expect(player.results.first).to_contain_text("a program's source")
    expect(player.results.filter(has_text="report.pdf")).to_contain_text("PDF")
    expect(player.page.get_by_text("several files from 3 students")).to_be_visible()


def test_a_choice_stays_with_its_file_when_other_files_count(player):
    player.open("mode=check&disks=1&to=B")
    drop_zip(player, CANVAS)
    player.button("output.txt (2 students)").click()
    player.button("ann_1001").click()
    player.button("Peg A is 1").click()
    player.expect_outcomes("Shortest", "Not read", "Shortest")
    mark(player, "a.txt, output*.txt")
    player.expect_outcomes("Not read", "Shortest", "Shortest", "Shortest")
    expect(player.verdict).to_be_empty()
    assert [(row["student"], row["outcome"], row["marker_chose"]) for row in player.sheet()] == [
        ("ann_1001", "unread", ""),
        ("ann_1001", "optimal", "Peg A is 1"),
        ("bob_1002", "optimal", ""),
        ("cy_1003", "optimal", ""),
    ]


def test_moodles_folders_are_shown_as_names(player):
    player.open("mode=check&disks=2")
    drop_zip(player, {f"Ann Lee_{n}_assignsubmission_file/a.txt": RIGHT for n in (41, 42)})
    expect(player.results.get_by_role("button")).to_have_text(["Ann Lee_41", "Ann Lee_42"])


def test_a_name_with_a_comma_is_one_name(player):
    player.open("mode=check&disks=2")
    drop_zip(player, {"Ann/a, b.txt": RIGHT, "Ann/a.py": SOURCE, "Bob/b.txt": RIGHT})
    player.button("a, b.txt (1 student)").click()
    player.expect_outcomes("Shortest", "Not read")


def test_a_pattern_that_matches_nothing_is_told_in_the_pages_words(player):
    player.excuse("status of 4")
    player.open("mode=check&disks=2")
    player.drop({"a.txt": RIGHT, "b.txt": UNFINISHED})
    mark(player, "*.out")
    expect(player.notice).to_contain_text("No file matches “Files to mark”")
    mark(player, "")
    player.expect_outcomes("Shortest", "Unfinished")
    expect(player.notice).to_be_hidden()


def test_a_lone_pdf_is_named_for_what_it_is(player):
    player.open("mode=check")
    player.drop({"report.pdf": PDF})
    expect(player.results).to_contain_text("PDF")
    expect(player.list).to_be_empty()
