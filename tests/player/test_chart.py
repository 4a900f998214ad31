"""Which model fails at what size."""

import re

import pytest
from playwright.sync_api import expect

from tests.player.driver import jsonl
from tests.player.study import REPLIES, STUDY


@pytest.fixture
def points(player):
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(STUDY)})
    expect(player.results).to_have_count(len(STUDY))
    return player.page.locator("#lines circle")


def test_the_points_are_the_services_summary_drawn_to_scale(player, points):
    query = "/grade?answer_field=completion&group_by=model,disks"
    summary = player.server.post(query, data=jsonl(STUDY)).json()["summary"]
    assert [point.get_attribute("aria-label") for point in points.all()] == [
        f"{model}, disks {disks}: {2 * size['solved_rate']:.0f} of 2 solved"
        f" ({size['solved_rate']:.0%})" + ", 1 not read (50%)" * size["outcomes"]["unread"]
        for model, group in summary["groups"].items()
        for disks, size in group["groups"].items()
    ]
    expect(player.page.locator("#batch-score")).to_have_text(f"{summary['mean_score']:.2f}")
    one, two, ten = (point.bounding_box() for point in points.all()[3:])
    assert ten["x"] - two["x"] == pytest.approx(8 * (two["x"] - one["x"]), abs=1)
    assert ten["y"] - two["y"] == pytest.approx(two["y"] - one["y"], abs=1)
    assert one["y"] < ten["y"]


def test_a_click_lists_the_rows_of_a_point_or_a_line(player, points):
    for model in REPLIES:  # both at 100%, where neither may hide the other
        player.button(f"{model}, disks 1: 2 of 2 solved (100%)").click()
        expect(player.results.locator(".value")).to_have_text([model, "1"] * 2)
    expect(player.page.locator("#result-headings th")).to_contain_text(["model", "disks"])
    player.page.locator("#lines-key").get_by_role("button", name="small").click()
    expect(player.results).to_have_count(6)
    player.field("List").select_option("Unfinished")
    expect(player.results).to_have_count(2)
    player.button("Undo: Only model small").click()
    expect(player.results).to_have_count(3)


def test_the_chart_works_by_keyboard_while_a_row_is_open(player, points):
    player.button("Row 3").click()
    player.expect_position("AA")
    player.page.locator("#lines-key button").last.focus()
    player.press("Tab", "ArrowRight", "ArrowDown", "Space")
    expect(player.page.locator("#lines-point")).to_have_text("small, disks 2: 1 of 2 solved (50%)")
    player.expect_outcomes("Shortest", "Illegal move")
    expect(player.page.locator("circle:focus")).to_have_attribute("aria-pressed", "true")
    expect(player.step).to_have_value("0")
    player.press("Enter")
    expect(player.results).to_have_count(len(STUDY))
    player.press("Tab")
    expect(player.page.locator("#chart button").first).to_be_focused()


def test_the_chart_is_drawn_again_for_a_narrower_window(player, points):
    player.page.set_viewport_size({"width": 400, "height": 800})
    player.page.wait_for_function(
        "() => document.querySelector('#lines-picture').viewBox.baseVal.width < 400"
    )
    points.last.click()
    expect(player.results.locator(".value")).to_have_text(["small", "10"] * 2)


def test_other_groups_end_the_filter(player, points):
    points.first.click()
    expect(player.results).to_have_count(2)
    player.field("Group by").select_option("Nothing")
    expect(player.page.locator("#chart .group")).to_have_text(["1", "2", "10"])
    expect(player.results).to_have_count(len(STUDY))
    expect(points.first).to_be_hidden()


def test_the_unread_share_stands_on_each_point(player):
    replies = {1: ["AC", "AC"], 2: ["AB AC BC", "?"], 3: ["?", "?"], 4: ["AC", "AC"]}
    rows = ({"model": "m", "disks": n, "reply": one} for n, some in replies.items() for one in some)
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(rows)})
    expect(player.button("m, disks 3: 0 of 2 solved (0%), 2 not read (100%)")).to_be_visible()
    expect(player.page.get_by_text("the share that was not read")).to_be_visible()
    path = player.page.locator("#lines .unread").get_attribute("d")
    bars = re.findall(r"M\S+ ([\d.]+)V([\d.]+)", path)
    every, half, none, _ = (foot for foot, _ in bars)
    assert bars == [(every, every), (half, every), (none, every), (none, none)]
    assert float(every) < float(half) < float(none)
