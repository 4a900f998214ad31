import pytest
from playwright.sync_api import expect


def test_keys_step_and_jump(player):
    player.open("disks=3")
    expect(player.headline).to_have_text("7 moves to the goal")
    player.press(*["ArrowRight"] * 5, "ArrowLeft")
    player.expect_position("BBC")
    expect(player.step).to_have_value("4")
    expect(player.page.locator("#step-total")).to_have_text("of 7")
    expect(player.headline).to_have_text("Disk 3 from A to C")
    expect(player.detail).to_contain_text("largest one out of place")
    expect(player.current_row).to_have_text(["4", "3", "A", "C"])
    player.press("End", "ArrowRight")
    player.expect_position("CCC")
    player.press("Home", "ArrowLeft")
    player.expect_position("AAA")


def test_space_plays_to_the_end_even_after_a_click_on_a_button(player):
    player.open("disks=7")
    player.field("Speed").select_option("1000")
    player.button("One disk more").click()
    expect(player.headline).to_have_text("255 moves to the goal")
    player.press("Space")
    expect(player.headline).to_contain_text("Solved!")
    player.expect_position("C" * 8)
    expect(player.button("Play")).to_be_visible()


def test_playback_keeps_the_chosen_pace_and_pauses(player):
    player.page.clock.install(time=0)
    player.open("disks=6")
    player.field("Speed").select_option("2")
    player.page.clock.pause_at(3600)
    player.button("Play").click()
    expect(player.current_row.first).to_have_text("1")
    player.page.clock.run_for(1100)
    expect(player.step).to_have_value("3")
    player.button("Pause").click()
    player.page.clock.run_for(5000)
    expect(player.step).to_have_value("3")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 1), ("reduce", 0)])
def test_a_disk_glides_unless_motion_is_reduced(new_player, motion, glides):
    player = new_player(reduced_motion=motion)
    player.open("disks=3")
    player.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.glides = 0;
      Element.prototype.animate = function (...args) { glides++; return animate.apply(this, args) };
    }""")
    player.press("ArrowRight")
    player.expect_position("CAA")
    assert player.page.evaluate("glides") == glides


def test_any_move_of_64_disks_is_reached_exactly_with_a_few_requests(player):
    player.open("disks=64")
    player.go_to("2^63")
    player.expect_position("B" * 63 + "C")
    expect(player.current_row).to_have_text([f"{2**63:,}", "64", "A", "C"])
    assert len([url for url in player.requests if "/moves" in url]) <= 6
    assert player.rows.count() < 30
    player.rows.filter(has_text=f"{2**63 + 3:,}").click()
    player.expect_position(player.position_after("disks=64", 2**63 + 3))
    player.expect_address(f"disks=64&from=A&to=C&step={2**63 + 3}")


def test_the_scrubber_spans_a_huge_solution(player):
    player.open("disks=64")
    player.field("Progress").fill("2500")
    expect(player.step).to_have_value(f"{(2**64 - 1) // 4:,}")
    player.field("Progress").fill("10000")
    player.expect_position("C" * 64)
    expect(player.rows.last.locator("th")).to_have_text(f"{2**64 - 1:,}")


def test_the_table_scrolls_on_past_the_end_of_its_scroll_bar(player):
    player.open("disks=40")
    scroller = player.field("Table of moves")
    reached = 1
    for _ in range(3):
        scroller.evaluate("(table) => { table.scrollTop = table.scrollHeight }")
        expect(player.rows.first.locator("th")).not_to_have_text(f"{reached:,}")
        reached = int(player.rows.first.locator("th").inner_text().replace(",", ""))
    assert reached > 90_000
    [move] = player.server.get(f"/moves?disks=40&start={reached}&per_page=1").json()["moves"]
    cells = player.rows.first.locator("td")
    expect(cells).to_have_text([str(move["disk"]), move["from"], move["to"]])
    expect(cells.first).to_be_in_viewport()


def test_a_row_stays_under_a_double_click(player):
    player.open("disks=8")
    row = player.rows.nth(-3)
    expect(row.locator("td").first).not_to_be_empty()
    number, place = row.locator("th").inner_text(), row.bounding_box()
    row.dblclick(delay=30)
    expect(player.current_row.first).to_have_text(number)
    assert player.current_row.first.bounding_box()["y"] == place["y"]


def test_a_move_number_out_of_range_is_explained(player):
    player.open("disks=3&step=2")
    player.go_to(8)
    expect(player.step).to_have_js_property("validationMessage", "Type a number from 0 to 7.")
    player.expect_position("CBA")


@pytest.mark.parametrize(
    ("puzzle", "step"), [("disks=1000", 3**600), ("disks=1000&pegs=26", 4000)], ids=["3", "26"]
)
def test_the_largest_puzzles_work_on_a_phone(phone, puzzle, step):
    phone.open(f"{puzzle}&step={step}")
    phone.button("Step forward").tap()
    phone.expect_position(phone.position_after(puzzle, step + 1))


def test_a_solved_puzzle_has_nothing_to_play(player):
    player.open("disks=0")
    expect(player.headline).to_have_text("Already solved")
    expect(player.button("Play")).to_be_disabled()
