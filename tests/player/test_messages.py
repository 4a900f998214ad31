"""A message is seen, and is true."""

import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, HeldReplies


@pytest.mark.parametrize("window", LAPTOPS, ids=str)
def test_the_caption_is_in_sight_beside_the_map(new_player, window):
    player = new_player(viewport=window)
    player.open("mode=play&disks=2")
    player.page.get_by_role("tab", name="Map").click()
    for keys, headline in {"?": "Hint", "abab": "cannot go", "acbc": "Solved"}.items():
        player.page.keyboard.type(keys)
        expect(player.headline).to_contain_text(headline)
        expect(player.page.locator("#caption")).to_be_in_viewport(ratio=1)
    for screen in ("disks=6", "mode=play&disks=3&rules=AB,BC,CA,AC", "mode=check&disks=3"):
        player.open(screen)
        if "check" in screen:
            expect(player.check("AB AC BC AB")).to_contain_text("not finished")
        expect(player.page.locator("#map-words")).not_to_be_empty()
        expect(player.page.locator("#stage")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("keys", "headline"), [("a", "Disk 1 is lifted: choose a peg"), ("b", "Peg B is empty")]
)
def test_a_refusal_goes_with_its_headline(player, keys, headline):
    player.open("mode=play&disks=1&rules=adjacent")
    player.press("a", "c")
    expect(player.headline).to_have_text("Disk 1 cannot go to C")
    player.press(keys)
    expect(player.headline).to_have_text(headline)
    expect(player.detail).to_have_text("The goal is 2 moves away.")
    expect(player.page.locator(".arrow.refused")).to_have_count(0)


@pytest.mark.parametrize(
    ("mode", "path", "keys"),
    [("arrange", "count", "bc"), ("play", "step", "ab"), ("play", "step", "ac")],
    ids=["arranged", "played", "refused"],
)
def test_an_outage_is_no_longer_told_once_it_is_over(player, mode, path, keys):
    player.open(f"mode={mode}&disks=3&rules=adjacent")
    player.cut_off(f"**/{path}?*")
    player.press("a", "b")
    expect(player.notice).to_be_visible()
    player.page.unroute(f"**/{path}?*")
    player.press(*keys)
    expect(player.notice).to_be_hidden()


def test_a_failed_check_goes_with_its_text(player):
    player.open("mode=check&disks=1")
    player.cut_off("**/verify?*")
    player.check("AC")
    expect(player.notice).to_be_visible()
    player.list.fill("AB")
    expect(player.notice).to_be_hidden()


def test_a_move_that_hangs_says_so_and_lets_the_tabs_work(player):
    player.open("mode=play&disks=3")
    player.stop_the_clock()
    held, waiting = HeldReplies(player.page, "**/step?*"), player.page.get_by_text("Waiting for")
    expect(waiting).to_be_hidden()
    player.press("a", "c", "a", "b")
    held.wait_for(1)
    expect(waiting).to_be_visible()
    expect(waiting).to_be_in_viewport(ratio=1)
    player.page.get_by_role("link", name="Watch").click()
    player.page.clock.run_for(3000)
    expect(player.headline).to_have_text("7 moves to the goal")
    expect(waiting).to_be_hidden()


def test_nor_do_rules_that_hang_block_the_tabs(player):
    player.open("disks=3")
    player.stop_the_clock()
    held = HeldReplies(player.page, "**/hint?*")
    player.field("Rules").select_option("Custom")
    player.field("Allowed moves").fill("AB,BC,CA")
    player.page.get_by_role("link", name="Your moves").click()
    held.wait_for(1)
    player.page.clock.run_for(3000)
    expect(player.headline).to_have_text("Your move")
    expect(player.page.locator("#form-fault")).to_have_text("These rules are not in use.")
