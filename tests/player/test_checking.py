"""Having one list checked."""

import re

import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, PHONE

PARAMETER = re.compile(r"[a-z]_[a-z]|=|notation|with lines|query")
DOUBTFUL = [
    "1 -> 2",
    "foo -> bar\nfoo -> qux\nbar -> qux",
    "AB\nAC\nBC\n\nOr else:\n\nAC\nAB\nCB",
    "Move disk 2 from A to B\nMove disk 1 from A to C\nMove disk 2 from B to C",
    '{"goal": "CA", "moves": ["AC"]}',
]


def test_a_list_is_played_up_to_its_first_mistake(player):
    player.open("mode=check&disks=3")
    verdict = player.check("A -> C\nA -> B\nC -> B\nA -> B\nB -> A")
    expect(verdict).to_contain_text("Mistake at move 4, on line 4")
    expect(player.rows).to_have_count(3)
    player.field("Speed").select_option("25")
    player.press("Space")
    expect(player.headline).to_have_text("Next, move 4 is a mistake")
    expect(player.detail).to_contain_text("Disk 3 cannot go on disk 1")
    player.expect_position("BBA")


@pytest.mark.parametrize(
    ("moves", "judgement"),
    [
        ("AB\nAC\nBC", "Solved in 3 moves: a shortest solution"),
        ("AC\nCB\nAC\nBC", "It can be done in 3. The first detour is move 1."),
        ("AB\nAC", "The goal is then 1 move away."),
        ("<img src=x>", "No moves found"),
    ],
)
def test_a_list_is_graded(player, moves, judgement):
    player.open("mode=check&disks=2")
    expect(player.check(moves)).to_contain_text(judgement)


def marked(player, mark):
    lines = player.page.locator(f"[data-mark={mark}]").all()
    return [int(line.get_attribute("data-line")) for line in lines]


def test_the_text_shows_which_lines_were_read_and_the_bad_one(player):
    player.open("mode=check&disks=3")
    title = "My answer, which took me a very long time to find, so long that this line must wrap"
    verdict = player.check(f"{title}\n\nA -> C\nA -> C\nA -> B\n\nThanks!")
    expect(verdict).to_contain_text("on line 4")
    assert (marked(player, "read"), marked(player, "bad")) == ([3, 5], [4])
    # The numbers stand beside their lines only if the text wraps as its copy does.
    assert player.list.evaluate("(text) => text.scrollHeight === text.clientHeight")


def test_the_bad_line_of_a_long_text_is_numbered_and_in_sight(player):
    lines = player.server.get("/moves?disks=12&format=txt").text.splitlines()
    lines[3456] = "3457. Move disk 12 from A to A"
    player.open("mode=check&disks=12")
    player.drop({"long.txt": "\n".join(lines)})
    expect(player.page.locator("[data-mark=bad][data-line='3457']")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("disks", "moves", "choice"),
    [
        (1, "Move disk 1 from B to A\nMove disk 2 from B to C\nMove disk 1 from A to C", "2 disks"),
        (1, "1 -> 2", "Peg A is 0"),
        (2, "AB\nAC\nBC\n\nOr else:\n\nAC\nAB\nCB", "Lines 1 to 3"),
        (2, "foo -> bar\nfoo -> qux\nbar -> qux", "foo, bar, qux"),
        (3, "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C", "2 disks"),
    ],
)
def test_one_click_settles_what_is_open(player, disks, moves, choice):
    player.open(f"mode=check&disks={disks}" + "&from=B" * (disks == 1))
    player.check(moves).get_by_role("button", name=choice).click()
    expect(player.verdict).to_contain_text("a shortest solution")


def test_what_was_settled_is_shown_and_can_be_undone(player):
    player.open("mode=check&disks=1&to=B")
    player.check("1 -> 2").get_by_role("button", name="Peg A is 1").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")
    player.button("Undo: Peg A is 1").click()
    expect(player.verdict).to_contain_text("could count from 0 or from 1")


def test_what_was_settled_does_not_stick_to_the_next_answer(player):
    player.open("mode=check&disks=1&to=B")
    player.check("1 -> 2").get_by_role("button", name="Peg A is 1").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")
    expect(player.check("0 -> 1")).to_contain_text("Peg 0 was read as A")
    expect(player.verdict).to_contain_text("Solved in 1 move")
    expect(player.page.locator("#reading button")).to_have_count(0)


@pytest.mark.parametrize(
    ("moves", "diagnosis"),
    [
        ("AC\nAB\nCB", "The tower is built on B, not C."),
        ("BA\nBC\nAC", "The tower goes from B to C, not from A to C."),
    ],
)
def test_the_bug_behind_an_answer_is_named(player, moves, diagnosis):
    player.open("mode=check&disks=2")
    expect(player.check(moves)).to_contain_text(f"Diagnosis: {diagnosis}")
    player.drop({"a.txt": moves, "b.txt": "AB"})
    expect(player.results.first).to_contain_text(diagnosis)
    assert player.sheet()[0]["diagnosis"].endswith(diagnosis)


def test_an_unread_answer_shows_its_likeliest_reading_to_accept(player):
    player.open("mode=check&disks=1&to=B")
    expect(player.check("1 -> 2")).to_contain_text("Likeliest reading: Solved in 1 move")
    expect(player.verdict.locator("strong")).to_have_text("It can be read in more than one way")
    expect(player.rows.locator("td")).to_have_text(["1", "A", "B"])
    player.button("Accept the likeliest reading").click()
    expect(player.verdict.locator("strong")).to_contain_text("Solved in 1 move")
    expect(player.button("Undo: The likeliest reading")).to_be_visible()


@pytest.mark.parametrize("text", [*DOUBTFUL, "I give up."])
def test_no_message_names_a_parameter(player, text):
    player.excuse("status of 422")
    player.open("mode=check&disks=2")
    sent = player.server.post("/verify?disks=2", data=text).json()
    assert bool(PARAMETER.search((sent.get("error") or sent)["detail"])) == (text in DOUBTFUL)
    expect(player.check(text).locator("strong")).to_be_visible()
    expect(player.verdict).not_to_contain_text(PARAMETER)
    player.drop({"a.txt": text, "b.csv": "id,answer\na,AB AC BC\nb,AB AC"})
    expect(player.results).to_have_count(2)
    expect(player.page.locator("#results")).not_to_contain_text(PARAMETER)


@pytest.mark.parametrize("form", ["txt", "csv", "ndjson", "json"])
def test_a_dropped_download_is_one_answer(player, form):
    player.open("mode=check&disks=3")
    why = "" if form == "txt" else "&include=pos,why"
    player.drop({f"moves.{form}": player.server.get(f"/moves?disks=3&format={form}{why}").text})
    expect(player.verdict).to_contain_text("Solved in 7 moves")
    expect(player.page.locator("#list-name")).to_have_text(f"moves.{form}")


def test_a_download_may_have_more_rows_than_a_batch(player):
    player.open("mode=check&disks=17")
    player.drop({"moves.csv": player.server.get("/moves?disks=17&format=csv").text})
    expect(player.verdict).to_contain_text("Solved in 131,071 moves")


def test_a_chosen_file_may_be_as_windows_saves_it(player):
    player.open("mode=check&disks=2")
    saved = "A → B\r\nA → C\r\nB → C\r\n".encode("utf-16")
    with player.page.expect_file_chooser() as chooser:
        player.button("Choose files").click()
    chooser.value.set_files({"name": "answer.txt", "mimeType": "text/plain", "buffer": saved})
    expect(player.verdict).to_contain_text("Solved in 3 moves")


@pytest.mark.parametrize("window", [*LAPTOPS, PHONE], ids=str)
def test_the_verdict_and_the_board_come_into_sight_together(new_player, window):
    player = new_player(viewport=window)
    player.open("mode=check&disks=2")
    expect(player.check("AC\nAB\nCB").locator(".verdict")).to_be_in_viewport(ratio=0.99)
    for part in ("#board", "#play"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("window", [*LAPTOPS, PHONE], ids=str)
def test_an_unread_rows_question_comes_into_sight(new_player, window):
    player = new_player(viewport=window)
    player.open("mode=check&disks=2")
    player.drop({"a.txt": "Red -> Green\nRed -> Blue\nGreen -> Blue", "b.txt": "1 -> 2"})
    for name, choice in {"a.txt": "Red, Green, Blue", "b.txt": "Peg A is 1"}.items():
        player.button(name).click()
        expect(player.button(choice)).to_be_in_viewport(ratio=0.99)
        expect(player.verdict.locator("strong")).to_be_in_viewport(ratio=0.99)
        expect(player.headline).not_to_contain_text("Paste")


def test_peg_names_can_be_settled_under_a_title_and_a_total(player):
    player.open("mode=check&disks=2")
    player.check("Towers of Hanoi\nRed -> Green\nRed -> Blue\nGreen -> Blue\nTotal moves: 3")
    player.button("Red, Green, Blue").click()
    expect(player.verdict).to_contain_text("Solved in 3 moves")
