"""A class's files, or a sheet of answers."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

CLASS = {
    "ada.txt": "AB\nAC\nBC",
    "ben.txt": "AC\nCB\nAC\nBC",
    "<b>cy</b>.txt": "AB\nAB",
    "dee.txt": "I give up.",
}
REPLIES = [
    {"id": "a", "model": "large", "disks": 1, "completion": "A -> C", "answer": "A -> C " * 9},
    {"id": "b", "model": "large", "pos": "BAA", "rules": "cyclic", "completion": "B -> C\nA -> C"},
    {"id": "c", "model": "small", "disks": 1, "completion": "[[1, 1, 3]]", "peg_base": 1},
    {"id": "d", "model": "small", "disks": 1001, "completion": "A -> C"},
]
JSONL = {"replies.jsonl": "\n".join(map(json.dumps, REPLIES))}


def downloaded_outcomes(player):
    with player.page.expect_download() as download:
        player.button("Download .csv").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    return {row["id"]: row["outcome"] for row in rows}


def test_many_files_give_a_table_a_summary_and_a_sheet(player):
    player.open("mode=check&disks=2")
    player.drop(CLASS)
    expect(player.results.locator("th")).to_have_text(sorted(CLASS))
    outcomes = ["Illegal move", "Shortest", "Solved, longer", "Not read"]
    expect(player.results.locator(".outcome")).to_have_text(outcomes)
    expect(player.page.locator("#graded dd")).to_have_text(["4", "2 (50%)", "0.44"])
    assert downloaded_outcomes(player)["ben.txt"] == "solved"
    player.field("List").select_option("Solved, longer")
    player.button("ben.txt").click()
    expect(player.verdict).to_contain_text("Solved in 4 moves")
    expect(player.list).to_have_value(CLASS["ben.txt"])


def test_files_are_graded_again_for_another_puzzle(player):
    player.open("mode=check&disks=2")
    player.drop(CLASS)
    expect(player.page.locator("#batch-solved")).to_have_text("2 (50%)")
    player.field("Goal").select_option("B")
    expect(player.page.locator("#results-puzzle")).to_contain_text("2 disks from A to B")
    expect(player.page.locator("#batch-solved")).to_have_text("0 (0%)")


def test_a_jsonl_is_charted_by_group_and_a_row_opens_with_its_own_puzzle(player):
    player.open("mode=check")
    player.drop(JSONL)
    bars = player.page.locator("#chart").get_by_role("img")
    expect(player.page.locator("#chart .group")).to_have_text(["large", "small"])
    expect(bars.first).to_have_accessible_name("Shortest: 1, Illegal move: 1")
    expect(bars.last).to_have_accessible_name("Shortest: 1, Not graded: 1")
    player.button("b").click()
    player.expect_address("mode=check&disks=3&rules=cyclic&to=C&pos=BAA")
    expect(player.verdict).to_contain_text("Mistake at move 2")
    player.press("End")
    player.expect_position("CAA")
    player.button("c").click()
    expect(player.button("Undo: Peg A is 1")).to_be_visible()
    player.field("Group by").select_option("id")
    expect(bars).to_have_count(4)


def test_a_spreadsheet_with_its_own_column_names_is_graded_for_the_puzzle_shown(player):
    answer = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
    rows = [f'pupil {number};"{answer}"' for number in range(120)]
    player.open("mode=check&disks=2")
    player.drop({"class.csv": "\r\n".join(["Name;Lösung", *rows])})
    expect(player.page.locator("#batch-solved")).to_have_text("120 (100%)")
    expect(player.results).to_have_count(100)
    player.button("List more").click()
    expect(player.results).to_have_count(120)


def test_numbered_pegs_are_settled_for_all_the_answers(player):
    player.open("mode=check&disks=1&to=B")
    player.drop({"a.txt": "1 -> 2", "b.txt": "AB"})
    expect(player.page.get_by_text("count from 0 or from 1. Say")).to_be_visible()
    player.field("Numbered pegs").select_option("Peg A is 1")
    expect(player.page.locator("#batch-solved")).to_have_text("2 (100%)")


def test_a_row_opens_with_the_verdict_that_it_has_in_the_table(player):
    player.open("mode=check&disks=3")
    player.drop({"sly.json": '{"goal": "CAA", "moves": ["AC"]}', "other.txt": "AB"})
    expect(player.results.last).to_contain_text("Unfinished")
    player.button("sly.json").click()
    expect(player.verdict).to_contain_text("Legal, but not finished")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("class.tsv", "ID\tAnswer\r\nada\tA → C\r\n\r\nben\tA → B\r\n", "utf-16"),
        ("CLASS.CSV", "Homework, week 3\n\nid;MOVES\nada;AC\nben;AB\n", "utf-8-sig"),
        ("class.json", '[\n{"id": "ada", "moves": [[1, 0, 2]]},\n{"moves": ["AB"]}\n]', "utf-8"),
    ],
)
def test_a_sheet_may_be_as_people_save_it(player, name, text, encoding):
    player.open("mode=check&disks=1")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    player.page.set_input_files("#files", file)
    expect(player.page.locator("#batch-solved")).to_have_text("1 (50%)")
    player.button("ada").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", "Class 7b, autumn\nname,student answer\nAnn,A->B A->C B->C\nBob,A->C\n", "utf-8"),
        ("a.csv", "Class 7b,,\n,,\nPupil,Set,Work\nAnn,1,A->B A->C B->C\nBob,2,A->C\n", "utf-8"),
        ("a.csv", "Student;Lösung\nAnn;A->B A->C B->C\nBob;A->C\n", "cp1252"),
        ("a.txt", "name\tmoves\r\nAnn\tA->B A->C B->C\r\nBob\tA->C\r\n", "utf-16"),
        (
            "form.csv",
            '"Timestamp","Your name","Your moves, one a line"\n'
            '"2026/10/01 10:00 AM","Ann","AB\nAC\nBC"\n"2026/10/01 10:05 AM","Bob","AC"\n',
            "utf-8",
        ),
    ],
    ids=["title", "padded title", "windows", "unicode text", "form"],
)
def test_a_class_list_is_graded_by_name(player, name, text, encoding):
    player.open("mode=check&disks=2")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    player.page.set_input_files("#files", file)
    expect(player.results.locator("th")).to_have_text(["Ann", "Bob"])
    expect(player.results.locator(".outcome")).to_have_text(["Shortest", "Unfinished"])
    assert downloaded_outcomes(player) == {"Ann": "optimal", "Bob": "unfinished"}


def test_a_broken_row_among_named_ones_keeps_its_reason(player):
    player.open("mode=check&disks=1")
    player.drop({"a.csv": "name,moves\nAnn,AC\nBob,AB,BC\n"})
    expect(player.results.locator("th")).to_have_text(["Ann", "Row 2"])
    expect(player.results.last).to_contain_text("3 cells")


def test_rows_of_single_moves_are_one_answer_unless_one_says_otherwise(player):
    player.open("mode=check&disks=2")
    player.drop({"steps.csv": "step,moves\n1,A->B\n2,A->C\n3,B->C\n"})
    expect(player.verdict).to_contain_text("Solved in 3 moves")
    player.button("Grade each row by itself").click()
    expect(player.results).to_have_count(3)
    expect(player.verdict).to_be_empty()
    player.button("Read it as one answer").click()
    expect(player.verdict).to_contain_text("Solved in 3 moves")
    expect(player.results.first).to_be_hidden()


TWO_TRIES = "AB\nAC\nBC\n\nOr else:\n\nAC\nAB\nCB"


@pytest.mark.parametrize(
    "files",
    [{"ann": TWO_TRIES, "bob": "AB"}, {"all.csv": f'id,moves\nann,"{TWO_TRIES}"\nbob,AB'}],
    ids=["files", "rows"],
)
def test_what_is_settled_for_a_row_counts_in_the_results(player, files):
    player.open("mode=check&disks=2")
    player.drop(files)
    player.button("ann").click()
    player.verdict.get_by_role("button", name=re.compile(r"1\D+3")).click()
    expect(player.page.locator("#batch-solved")).to_have_text("1 (50%)")
    assert downloaded_outcomes(player) == {"ann": "optimal", "bob": "unfinished"}
    player.button("bob").click()
    expect(player.verdict).to_contain_text("not finished")
    player.button("ann").click()
    expect(player.verdict).to_contain_text("Solved in 3 moves")
    player.page.locator("#reading button").click()
    expect(player.page.locator("#batch-solved")).to_have_text("0 (0%)")


def test_a_row_opens_as_the_service_read_it_or_says_why_it_did_not(player):
    chat = [{"role": "user", "content": "A -> B?"}, {"role": "assistant", "content": "A -> C"}]
    rows = [{"id": "chat", "moves": chat}, {"id": "case", "MOVES": "A -> B"}]
    player.open("mode=check&disks=1")
    player.drop({"all.jsonl": "\n".join([*map(json.dumps, rows), '{"id": "cut'])})
    for name, text in {"chat": "A -> C", "case": "A -> B"}.items():
        player.button(name).click()
        expect(player.list).to_have_value(text)
    player.button("Row 3").click()
    expect(player.verdict).to_contain_text("not JSON")
