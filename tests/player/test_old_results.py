"""What is shown belongs to the inputs that are shown, or is visibly waiting."""

from playwright.sync_api import expect

from tests.player.driver import HeldReplies


def test_a_verdict_goes_with_its_text(player):
    player.open("mode=check&disks=1")
    expect(player.check("AC")).to_contain_text("Solved")
    player.list.fill("AB")
    expect(player.verdict).to_be_empty()
    expect(player.rows).to_have_count(0)


def test_a_late_verdict_is_not_shown_under_a_newer_text(player):
    player.open("mode=check&disks=1")
    held = HeldReplies(player.page, "**/verify?*")
    expect(player.check("AC")).to_have_attribute("aria-busy", "true")
    held.wait_for(1)
    player.list.fill("AB")
    held.answer(0)
    expect(player.verdict).to_be_empty()


def test_the_calculator_waits_visibly_and_keeps_nothing_after_a_failure(player):
    player.excuse("net::ERR_FAILED")
    player.open("view=calculator&disks=3")
    held = HeldReplies(player.page, "**/count?*")
    player.button("Million").click()
    held.wait_for(2)
    for result in ("#answer", "#costs"):
        expect(player.page.locator(result)).to_have_css("opacity", "0.45")
    for route in held.routes:
        route.abort()
    expect(player.page.get_by_role("definition")).to_have_text(["–"] * 4)
    expect(player.page.locator("#costs tr")).to_have_count(0)


def test_a_failed_copy_or_download_says_so(new_player):
    player = new_player(permissions=["clipboard-write"])
    player.open("disks=3")
    player.button("Copy").click()
    status, notice = player.page.locator("#exported"), player.page.locator("#notice")
    expect(status).to_have_text("Copied 7 moves.")
    player.cut_off("**/moves?*format*")
    for name in ("Copy", "Download .txt"):
        player.button(name).click()
        expect(notice).to_contain_text("cannot be reached")
        expect(status).to_be_empty()
        player.button("Dismiss").click()


def test_a_move_that_could_not_be_judged_is_said_to_be_put_back(player):
    player.open("mode=play&disks=3")
    player.cut_off("**/step?*")
    player.press("a", "c")
    expect(player.headline).to_have_text("Disk 1 stays on A")


def test_results_do_not_outlive_a_failed_grading(player):
    player.open("mode=check&disks=1")
    player.drop({"a.txt": "1 -> 2", "b.txt": "AB"})
    expect(player.results).to_have_count(2)
    player.button("a.txt").click()
    expect(player.verdict).to_contain_text("more than one way")
    player.cut_off("**/grade?*")
    player.field("Numbered pegs").select_option("1")
    expect(player.page.locator("#notice")).to_be_visible()
    expect(player.results.first).to_be_hidden()
    expect(player.verdict).to_be_empty()
    player.page.unroute("**/grade?*")
    player.button("Try again").click()
    player.expect_outcomes("Unfinished", "Unfinished")
    expect(player.verdict).to_contain_text("not finished")


def test_a_refused_size_leaves_the_form(player):
    player.open("disks=3")
    player.field("Disks").fill("20")
    player.expect_position("A" * 20)
    player.press("0", "0", "Enter")
    expect(player.page.locator("#form-fault")).to_contain_text("from 0 to 1,000")
    expect(player.field("Disks")).to_have_value("3")
