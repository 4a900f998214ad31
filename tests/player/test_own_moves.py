"""Arranging the disks, making one's own moves, and having a list checked."""

import pytest
from playwright.sync_api import expect


def test_any_disk_can_be_dragged_and_slides_in_by_size(player):
    player.open("mode=arrange&disks=3")
    player.drag(player.disk(1), player.peg("B"))
    player.expect_position("BAA")
    player.drag(player.disk(3), player.peg("B"))
    player.expect_position("BAB")
    assert player.disk(1)[1] < player.disk(3)[1]
    player.drag(player.disk(2), (5, 5))
    player.expect_position("BAB")
    player.expect_address("mode=arrange&disks=3&to=C&pos=BAB")
    player.follow("Show the solution")
    expect(player.headline).to_have_text("5 moves to the goal")


def test_disks_are_arranged_by_tapping(phone):
    phone.open("mode=arrange&disks=3")
    phone.page.touchscreen.tap(*phone.disk(2))
    phone.page.touchscreen.tap(*phone.peg("C"))
    phone.expect_position("ACA")


def test_start_and_goal_are_arranged_by_keyboard(player):
    player.open("mode=arrange&disks=3")
    player.press("ArrowDown", "ArrowDown", "b")
    player.expect_position("ABA")
    player.field("The goal").check()
    letters = player.page.get_by_label("type each disk")
    letters.fill("abd")
    player.press("Enter")
    expect(letters).to_have_js_property("validationMessage", "Type 3 letters from A to C.")
    letters.fill("cba")
    player.press("Enter")
    player.expect_address("mode=arrange&disks=3&pos=ABA&goal=CBA")
    expect(player.detail).to_contain_text("1 move.")


def test_quick_typing_solves_the_puzzle(player):
    player.open("mode=play&disks=3")
    player.page.keyboard.type("acabcbacbabcac")
    expect(player.headline).to_have_text("Solved in 7 moves")
    expect(player.detail).to_have_text("Not one move was wasted.")
    player.expect_position("CCC")


def test_detours_illegal_moves_undo_and_hints(player):
    player.open("mode=play&disks=3")
    player.drag(player.disk(3), player.peg("B"))
    player.expect_position("BAA")
    expect(player.detail).to_have_text("That was a detour. The goal is 7 moves away.")
    player.drag(player.disk(2), player.peg("B"))
    expect(player.headline).to_have_text("Disk 2 cannot go on disk 1")
    player.expect_position("BAA")
    player.button("Undo").click()
    player.expect_position("AAA")
    player.button("Hint").click()
    expect(player.headline).to_have_text("Hint: Disk 1 from A to C")
    player.button("Peg A: disks 1 to 3").press("Enter")
    player.button("Peg C: empty").press("Enter")
    expect(player.page.locator("#moves-left")).to_have_text("6")
    player.follow("Show the way from here")
    player.expect_address("disks=3&to=C&pos=CAA&step=0")


def test_a_puzzle_beyond_the_search_can_still_be_played(player):
    player.excuse("status of 422")
    player.open("pegs=4&pos=" + "ABC" * 5)
    expect(player.page.get_by_role("alert").first).to_contain_text("10 disks on 4 pegs")
    player.follow("Play it yourself")
    player.press("a", "d")
    player.expect_position("DBC" + "ABC" * 4)
    expect(player.page.locator("#moves-left")).to_have_text("Unknown")


def check(player, moves):
    player.page.get_by_label("Moves, in any").fill(moves)
    player.button("Check").click()
    return player.page.locator("#verdict")


def test_a_list_is_played_up_to_its_first_mistake(player):
    player.open("mode=check&disks=3")
    verdict = check(player, "A -> C\nA -> B\nC -> B\nA -> B\nB -> A")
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
    expect(check(player, moves)).to_contain_text(judgement)


def test_ambiguous_peg_numbers_are_asked_about(player):
    player.excuse("status of 422")
    player.open("mode=check&disks=1&to=B")
    verdict = check(player, "1 -> 2")
    player.page.get_by_label("Which one is peg A?").select_option("1")
    expect(verdict).to_contain_text("Solved in 1 move")
