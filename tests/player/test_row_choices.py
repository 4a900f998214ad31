"""A row's verdict follows from the row, the batch's settings and that row's own choices."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.player.driver import HeldReplies, jsonl

TWO_DISKS, THREE_DISKS = "AB AC BC", "AC AB CB AC BA BC AC"
TWO_TRIES = "AB\nAC\nBC\n\nOr else:\n\nAC\nAB\nCB"


def two_rows(**fields):
    answers = {"ann": TWO_DISKS, "bob": THREE_DISKS}
    return {"all.jsonl": jsonl({"id": n, "moves": text, **fields} for n, text in answers.items())}


@pytest.mark.parametrize(
    "files",
    [
        {"ann": TWO_DISKS, "bob": THREE_DISKS},
        two_rows(Disks=3),
        two_rows(run={"num_disks": 3}),
        two_rows(pos="AAA"),
        two_rows(puzzle={"disks": 3, "to": "C"}),
    ],
    ids=["files", "disks", "nested size", "pos", "puzzle"],
)
def test_another_size_is_for_that_row_alone(player, files):
    player.open("mode=check&disks=3")
    player.drop(files)
    player.button("ann").click()
    player.button("Check it for 2 disks").click()
    player.expect_outcomes("Shortest", "Shortest")
    player.expect_position("AA")
    expect(player.field("Disks")).to_have_value("3")
    expect(player.results.first).to_contain_text("Checked for 2 disks")
    assert [(row["outcome"], row["shortest"], row["marker_chose"]) for row in player.sheet()] == [
        ("optimal", "3", "Checked for 2 disks"),
        ("optimal", "7", ""),
    ]
    player.button("Undo: Checked for 2 disks").click()
    player.expect_outcomes("Unfinished", "Shortest")


@pytest.mark.parametrize(
    ("size", "group"), [({}, None), ({"disks": 3}, "disks"), ({"doc": {"disks": 3}}, "doc.disks")]
)
def test_a_row_that_is_checked_for_another_size_stays_in_its_group(player, size, group):
    player.open("mode=check&disks=3")
    player.drop(two_rows(model="m", **size))
    if not group:
        player.name_no_size_field()
        player.field("Then by").select_option(group := "disks")
    player.button("ann").click()
    player.button("Check it for 2 disks").click()
    player.expect_outcomes("Shortest", "Shortest")
    expect(player.results.locator(".value")).to_have_text(["m", "3"] * 2)
    assert [(row["group"], row[group]) for row in player.sheet()] == [("m / 3", "3")] * 2


def test_without_choices_the_sheet_is_the_services_and_an_empty_column(player):
    rows = [
        {"id": 'a,"b"\r\nc', "disks": 1, "moves": "AB AB"},
        {"id": "", "disks": 1, "moves": "?"},
    ]
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(rows)})
    player.expect_outcomes("Illegal move", "Not read")
    sent = player.server.post(
        "/grade?format=csv&group_by=disks&include=diagnosis", data=jsonl(rows)
    )
    records = csv.DictReader(io.StringIO(sent.text, newline=""))
    assert player.sheet() == [record | {"marker_chose": ""} for record in records]


def test_numbered_pegs_are_settled_for_the_undecided_alone(player):
    player.open("mode=check&disks=1&to=B")
    player.drop({"a": "1 -> 2", "b": "0 -> 1", "c": "1 -> 2"})
    expect(player.page.get_by_text("from 1 in 2 answers. Say")).to_be_visible()
    player.button("c").click()
    player.verdict.get_by_role("button", name="Peg A is 0").click()
    player.field("Numbered pegs").select_option("Peg A is 1")
    player.expect_outcomes("Shortest", "Shortest", "Illegal move")
    assert player.downloaded_outcomes() == {"a": "optimal", "b": "optimal", "c": "illegal"}
    assert [row["marker_chose"] for row in player.sheet()] == ["Peg A is 1", "", "Peg A is 0"]
    player.field("Numbered pegs").select_option("Undecided")
    player.expect_outcomes("Not read", "Shortest", "Illegal move")


@pytest.mark.parametrize(
    "files",
    [
        {"ann": TWO_TRIES, "bob": "AB"},
        {"all.csv": f'id,disks,moves\nann,2,"{TWO_TRIES}"\nbob,2,AB'},
    ],
    ids=["files", "rows"],
)
def test_what_is_settled_for_a_row_counts_in_the_results(player, files):
    player.open("mode=check&disks=2")
    player.drop(files)
    player.button("ann").click()
    player.verdict.get_by_role("button", name=re.compile(r"1\D+3")).click()
    expect(player.solved).to_have_text("1 (50%)")
    assert player.downloaded_outcomes() == {"ann": "optimal", "bob": "unfinished"}
    player.button("bob").click()
    expect(player.verdict).to_contain_text("not finished")
    player.button("ann").click()
    expect(player.verdict).to_contain_text("Solved in 3 moves")
    player.page.locator("#reading button").click()
    expect(player.solved).to_have_text("0 (0%)")


def test_a_rows_likeliest_reading_counts_once_it_is_accepted(player):
    player.open("mode=check&disks=1&to=B")
    player.drop({"a": "1 -> 2", "b": "1 -> 2"})
    player.button("b").click()
    expect(player.verdict).to_contain_text("Likeliest reading: Solved in 1 move")
    player.expect_outcomes("Not read", "Not read")
    player.button("Accept the likeliest reading").click()
    player.expect_outcomes("Not read", "Shortest")


def test_one_chat_can_be_read_turn_by_turn(player):
    chat = [{"role": "assistant", "content": move} for move in ("A -> B", "A -> C", "B -> C")]
    player.open("mode=check&disks=2")
    player.drop({"run.jsonl": jsonl({"id": name, "messages": chat} for name in "ab")})
    player.name_no_size_field()
    player.button("b").click()
    player.button("Each turn is one move").click()
    player.expect_outcomes("Not read", "Shortest")
    assert player.downloaded_outcomes() == {"a": "unread", "b": "optimal"}


def test_a_choice_changes_one_line_of_the_sheet_and_no_other(player):
    rows = [{"id": 'Zoë\r\n"Z"', "model": "big", "moves": "AB"}, {"id": "=b", "moves": "1 -> 2"}]
    player.open("mode=check&disks=1&to=B")
    player.drop({"one.jsonl": jsonl(rows[:1]) + '\n{"id": "cut', "two.jsonl": jsonl(rows[::-1])})
    player.name_no_size_field()
    player.field("Then by").select_option("file")
    expect(player.results.last).to_contain_text("two.jsonl")
    before = player.sheet()
    player.field("Numbered pegs").select_option("Peg A is 1")
    player.expect_outcomes("Shortest", "Not graded", "Shortest", "Shortest")
    after = player.sheet()
    changed, _ = after.pop(2), before.pop(2)
    assert after == before
    cells = [changed[name] for name in ("id", "row", "outcome", "model", "file")]
    assert cells == ["'=b", "3", "optimal", "", "two.jsonl"]


def test_an_open_row_follows_the_menus_the_puzzle_and_back(player):
    rows = [{"id": "a", "moves": "1 -> 2", "reply": "I give up."}, {"id": "b", "moves": "AB"}]
    player.open("mode=check&disks=1&to=B")
    player.drop({"run.jsonl": jsonl(rows)})
    player.button("moves").click()
    player.name_no_size_field()
    player.button("a").click()
    for change, verdict, outcome in [
        (lambda: player.field("Numbered pegs").select_option("1"), "Solved", "Shortest"),
        (lambda: player.field("Goal").select_option("C"), "not finished", "Unfinished"),
        (player.page.go_back, "Solved", "Shortest"),
        (lambda: player.field("Answers are in").select_option("reply"), "No moves", "Not read"),
    ]:
        change()
        expect(player.verdict.locator("strong")).to_contain_text(verdict)
        expect(player.page.locator("#result-rows [aria-current] .outcome")).to_have_text(outcome)


def test_a_late_grading_is_not_shown_for_a_newer_puzzle(player):
    player.open("mode=check&disks=1")
    held = HeldReplies(player.page, "**/grade?*")
    player.drop({"a": "AC", "b": "AB"})
    held.wait_for(1)
    player.field("Goal").select_option("B")
    held.wait_for(2)
    held.answer(1)
    held.answer(0)
    player.expect_outcomes("Unfinished", "Shortest")


def test_a_row_leaves_the_pasted_answer_alone_and_an_edit_leaves_the_row(player):
    player.open("mode=check&disks=1")
    expect(player.check("A -> C")).to_contain_text("Solved")
    player.drop({"a": "AC", "b": "AB"})
    player.button("b").click()
    expect(player.list).to_have_value("AB")
    player.button("Back to the results").click()
    expect(player.button("b")).to_be_focused()
    player.button("Close").click()
    expect(player.list).to_have_value("A -> C")
    player.drop({"a": "AC", "b": "AB"})
    player.button("b").click()
    expect(player.list).to_have_value("AB")
    expect(player.check("AB BC")).to_contain_text("Solved in 2 moves")
    player.expect_outcomes("Shortest", "Unfinished")
    expect(player.page.locator("#result-rows [aria-current]")).to_have_count(0)


def test_a_late_choice_does_not_undo_the_grading_of_a_newer_puzzle(player):
    player.open("mode=check&disks=1")
    player.drop({"a": "1 -> 2", "b": "AB"})
    player.expect_outcomes("Not read", "Unfinished")
    held = HeldReplies(player.page, "**/grade?*")
    player.field("Numbered pegs").select_option("1")
    held.wait_for(1)
    player.field("Goal").select_option("B")
    held.wait_for(2)
    held.answer(0)
    held.routes.pop(0)
    held.answer_all()
    player.expect_outcomes("Shortest", "Shortest")
