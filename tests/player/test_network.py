"""Replies that come late, in the wrong order, or never."""

from playwright.sync_api import expect

from tests.player.driver import HeldReplies
from tests.servers import serving, wait_until


def test_fast_steps_add_up_and_a_late_reply_is_ignored(player):
    player.open("disks=10&step=100")
    held = HeldReplies(player.page, "**/moves?*include*")
    player.go_to(298)
    player.press(*["ArrowRight"] * 7)
    held.wait_for(2)
    held.answer(1)
    player.expect_position(player.position_after("disks=10", 305))
    held.answer(0)
    expect(player.current_row.first).to_have_text("305")
    player.expect_position(player.position_after("disks=10", 305))
    player.expect_address("disks=10&from=A&to=C&step=305")


def test_scrubbing_gives_up_the_pages_that_it_has_passed(player):
    player.open("disks=20")
    held, dropped = HeldReplies(player.page, "**/moves?*include*"), []
    player.page.on("requestfailed", lambda request: dropped.append(request))
    for notch in range(1, 9):
        player.field("Progress").fill(str(notch * 1000))
        held.wait_for(notch)
    # The player drops any request after 30 seconds, which must not pass for giving up.
    wait_until(lambda: player.page.title() and len(dropped) == 6, seconds=15)
    held.answer(-1)
    player.expect_position(player.position_after("disks=20", (2**20 - 1) * 8 // 10))
    expect(player.page.locator("#notice")).to_be_hidden()


def test_a_late_puzzle_does_not_replace_a_newer_one(player):
    player.open("disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    for count in (1, 2):
        player.button("One disk more").click()
        held.wait_for(count)
    held.answer(1)
    player.expect_position("AAAAA")
    held.answer(0)
    expect(player.headline).to_have_text("31 moves to the goal")
    expect(player.field("Disks")).to_have_value("5")


def crash(server):
    for process in [server.process, *server.workers()]:
        process.kill()


def test_a_server_that_goes_away_and_comes_back(new_player):
    with serving() as server:
        player = new_player(server)
        player.excuse("Failed to load resource: net::ERR_")
        player.open("disks=12&step=1")
        player.expect_position("B" + "A" * 11)
        crash(server)
    player.press("End")
    expect(player.page.locator("#notice")).to_contain_text("The service cannot be reached.")
    expect(player.step).to_have_value("1")
    with serving(port=server.port) as restarted:
        player.button("Try again").click()
        player.expect_position("C" * 12)
        expect(player.page.locator("#notice")).to_be_hidden()
        crash(restarted)
    player.follow("Recursion")
    expect(player.page.get_by_role("alert").first).to_contain_text("cannot be reached")


def test_an_error_from_a_proxy_can_be_tried_again(player):
    player.excuse("status of 502")
    player.page.route("**/solve?*", lambda route: route.fulfill(status=502, body="<p>"), times=1)
    player.open("disks=4&step=15")
    expect(player.page.get_by_role("alert").first).to_contain_text("status 502")
    player.follow("Try again")
    player.expect_position("CCCC")
