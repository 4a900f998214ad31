"""Arranging the disks, and making one's own moves."""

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
    player.expect_address("mode=arrange&edit=goal&disks=3&pos=ABA&goal=CBA")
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
    expect(player.headline).to_have_text("Disk 2 cannot go to B")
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
    player.open("pegs=4&pos=" + "ABC" * 8)
    expect(player.page.get_by_role("alert").first).to_contain_text("too large to search")
    player.follow("Play it yourself")
    player.press("a", "d")
    player.expect_position("DBC" + "ABC" * 7)
    expect(player.page.locator("#moves-left")).to_have_text("Unknown")
    player.press("?")
    expect(player.headline).to_have_text("No hint")


def test_a_hint_searches_further_than_a_move_does(player):
    puzzle, left = "pegs=4&pos=" + "ABCD" * 3 + "ABCA", player.page.locator("#moves-left")
    solution = player.server.get(f"/solve?{puzzle}").json()
    first, second = solution["moves"][:2]
    player.open(f"mode=play&{puzzle}")
    expect(left).to_have_text(solution["count"])
    player.press(first["from"], first["to"])
    expect(left).to_have_text("Unknown")
    player.press("?")
    expect(player.headline).to_have_text("Hint: Disk {disk} from {from} to {to}".format(**second))
    expect(left).to_have_text(str(int(solution["count"]) - 1))


@pytest.mark.parametrize("mode", ["play", "arrange"])
def test_a_disk_that_is_dropped_back_is_let_go(player, mode):
    player.open(f"mode={mode}&pos=CAA")
    x, y = player.disk(1)
    player.page.mouse.move(x, y)
    player.page.mouse.down()
    player.page.mouse.move(x - 200, y - 50, steps=2)
    player.page.mouse.move(x, y, steps=2)
    player.page.mouse.up()
    expect(player.headline).to_have_text("Disk 1 stays on C")
    player.drag(player.disk(2), player.peg("B"))
    player.expect_position("CBA")


def test_a_drag_moves_its_own_disk_though_another_was_lifted(player):
    player.open("mode=play&pos=CAA")
    player.page.mouse.click(*player.disk(1))
    expect(player.headline).to_contain_text("Disk 1 is lifted")
    player.drag(player.disk(2), player.peg("B"))
    player.expect_position("CBA")


def test_a_swipe_drags_a_disk_but_beside_one_scrolls_and_lifts_none(phone):
    touch = phone.page.context.new_cdp_session(phone.page)

    def swipe(*points):
        for kind, point in zip(["Start", *["Move"] * (len(points) - 1)], points, strict=True):
            finger = dict(zip("xy", point, strict=True))
            touch.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [finger]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    phone.open("mode=play&pos=CAA")
    x, y = phone.disk(2)
    swipe((x, y), (x, y - 20), (x, y - 40), phone.peg("B"))
    phone.expect_position("CBA")
    x, y = phone.disk(1)
    swipe(*[(x, y - rise) for rise in (50, 70, 90, 110)])
    phone.page.wait_for_function("() => scrollY > 0")
    expect(phone.page.locator(".disk.lit")).to_have_count(0)


def test_typed_letters_need_no_enter(player):
    player.open("mode=arrange&disks=3")
    letters = player.page.get_by_label("type each disk")
    letters.fill("cb")
    player.page.get_by_role("link", name="Show the solution").click()
    expect(letters).to_have_js_property("validationMessage", "Type 3 letters from A to C.")
    letters.fill("cba")
    player.follow("Show the solution")
    player.expect_address("disks=3&to=C&pos=CBA&step=0")


def test_the_goal_stays_the_one_that_is_arranged(player):
    player.open("mode=arrange&disks=3")
    player.field("The start").focus()
    player.press("ArrowRight", "ArrowDown", "b")
    player.expect_position("BCC")
    player.button("One disk more").click()
    player.expect_position("BCCC")
    expect(player.field("The goal")).to_be_checked()
    player.expect_address("mode=arrange&edit=goal&disks=4&from=A&goal=BCCC")


def test_a_link_claims_no_count_of_moves_that_it_cannot_know(player):
    for link, headline, made in [
        ("at=CCC", "Solved", "Unknown"),
        ("at=CCC&step=2", "Solved", "Unknown"),
        ("at=CCC&step=9", "Solved in 9 moves", "9"),
        ("to=A", "Already solved", "0"),
    ]:
        player.open(f"mode=play&disks=3&{link}")
        expect(player.headline).to_have_text(headline)
        expect(player.page.locator("#moves-made")).to_have_text(made)
