"""Copying and downloading a solution."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, OTHER_HOST, HeldReplies
from tests.servers import serving, wait_until

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.mark.parametrize(
    ("kind", "header", "last"),
    [("txt", 0, "32767. Move disk 1 from A to C"), ("csv", 1, "32767,1,A,C")],
)
def test_all_moves_of_15_disks_download(player, kind, header, last):
    player.open("disks=15")
    with player.page.expect_download() as download:
        player.button(f"Download .{kind}").click()
    lines = download.value.path().read_text().splitlines()
    assert download.value.suggested_filename.endswith(kind)
    assert (len(lines) - header, lines[-1]) == (32_767, last)


@pytest.mark.parametrize("has_clipboard_api", [True, False])
def test_all_moves_of_15_disks_are_copied(new_player, has_clipboard_api):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    player.open("disks=15")
    player.page.evaluate("navigator.clipboard.writeText('stale')")
    if not has_clipboard_api:
        player.page.evaluate("delete window.ClipboardItem")
    player.button("Copy").click()
    expect(player.page.get_by_text("Copied 32,767 moves.")).to_be_visible()
    assert len(player.page.evaluate("navigator.clipboard.readText()").splitlines()) == 32_767


def test_a_huge_download_says_its_size_and_asks_for_a_range(player):
    player.open("disks=64")
    player.button("Download .csv").click()
    dialog = player.page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile(rf"All {2**64 - 1:,} moves would take about \d+ EB"))
    player.field("Last move").fill("2^63 + 1")
    expect(dialog).to_contain_text("Download at most 67,108,864 moves")
    player.field("First move").fill("2^63")
    with player.page.expect_download() as download:
        player.button("Download").click()
    lines = download.value.path().read_text().splitlines()
    assert lines[1:] == [f"{2**63},64,A,C", f"{2**63 + 1},1,B,C"]


def test_a_second_export_leaves_the_first_alone(player):
    player.open("disks=3")
    held, names = HeldReplies(player.page, "**/moves?*format*"), []
    player.page.on("download", lambda download: names.append(download.suggested_filename))
    for name in ("Download .txt", "Download .csv", "Handout .svg", "Animation .gif"):
        player.button(name).click()
    held.wait_for(4)
    held.answer_all()
    wait_until(lambda: player.page.title() and len(names) == 4)
    kinds = ("csv", "gif", "svg", "txt")
    assert sorted(names) == [f"hanoi-3-disks.{kind}" for kind in kinds]


@pytest.mark.parametrize("name", ["Handout .svg", "Animation .gif"])
def test_a_picture_of_a_long_solution_asks_for_a_range(player, name):
    player.open("disks=9")
    player.button(name).click()
    expect(player.field("Last move")).to_have_value("256")
    player.field("Last move").fill("257")
    expect(player.page.get_by_role("dialog")).to_contain_text("at most 256 moves")
    player.field("First move").fill("255")
    with player.page.expect_download() as download:
        player.button("Download").click()
    picture = player.server.get(f"/moves?disks=9&start=255&limit=3&format={name[-3:]}")
    assert download.value.path().read_bytes() == picture.content
    player.open("disks=33")
    expect(player.button(name)).to_be_disabled()
    player.button(name).dispatch_event("click")
    expect(player.exported).to_have_text("A picture has room for 32 disks.")


def test_copy_works_over_plain_http_from_another_host(new_player, server):
    player = new_player(SimpleNamespace(url=f"http://{OTHER_HOST}:{server.port}"))
    player.open("disks=4")
    assert player.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    player.button("Copy").click()
    expect(player.exported).to_have_text("Copied 15 moves.")
    player.follow("Check a list")
    player.list.press("ControlOrMeta+v")
    expect(player.list).to_have_value(server.get("/moves?disks=4&format=txt").text)


def test_a_stream_that_is_cut_is_a_failed_download(new_player):
    with serving() as server:
        player = new_player(server)
        player.open("disks=26")
        player.button("Download .txt").click()
        player.field("Last move").fill("2^26 - 1")
        with player.page.expect_download() as download:
            player.button("Download").click()
        server.workers()[0].kill()
    assert download.value.failure()
    expect(player.exported).not_to_contain_text("Downloaded")


def test_a_short_download_that_is_cut_saves_nothing_and_says_so(new_player):
    with serving() as server:
        player, downloads = new_player(server), []
        player.excuse("net::ERR_")
        player.page.on("download", lambda download: downloads.append(download))
        player.open("disks=3")
        too_long_to_end = f"{server.url}/moves?disks=26&format=txt"
        player.page.route("**/moves?*format*", lambda route: route.continue_(url=too_long_to_end))
        with player.page.expect_response("**/moves?*format*") as begun:
            player.button("Download .txt").click()
        assert begun.value.ok
        server.workers()[0].kill()
    expect(player.notice).to_contain_text("The download of 7 moves as text failed.")
    expect(player.exported).to_be_empty()
    assert downloads == []


def test_a_failed_copy_is_told_until_it_is_made_good(new_player):
    player = new_player(permissions=CLIPBOARD)
    player.open("disks=3")
    player.cut_off("**/moves?*format*")
    player.button("Copy").click()
    expect(player.notice).to_be_visible()
    player.press("ArrowRight")
    player.expect_position("CAA")
    expect(player.notice).to_be_visible()
    player.page.unroute("**/moves?*format*")
    with player.page.expect_download():
        player.button("Download .csv").click()
    player.follow("Your moves")
    expect(player.notice).to_be_visible()
    expect(player.notice).to_contain_text("Nothing was copied")
    player.button("Try again").click()
    expect(player.exported).to_have_text("Copied 7 moves.")
    expect(player.notice).to_be_hidden()


@pytest.mark.parametrize(("role", "name"), [("link", "Calculator"), ("button", "One disk more")])
def test_an_export_outlasts_its_screen(player, role, name):
    player.open("disks=3")
    held = HeldReplies(player.page, "**/moves?*format*")
    player.button("Download .txt").click()
    held.wait_for(1)
    player.page.get_by_role(role, name=name).click()
    player.settle()
    expect(player.exported).to_have_text("Fetching 7 moves as text…")
    with player.page.expect_download() as download:
        held.answer_all()
    assert len(download.value.path().read_text().splitlines()) == 7


def test_a_late_copy_does_not_replace_a_newer_one(new_player):
    player = new_player(permissions=CLIPBOARD)
    player.open("disks=2")
    held = HeldReplies(player.page, "**/moves?*format*")
    player.button("Copy").click()
    player.button("One disk more").click()
    player.button("Copy").click()
    held.wait_for(2)
    held.answer(1)
    expect(player.exported).to_have_text("Copied 7 moves.")
    held.answer(0)
    assert len(player.page.evaluate("navigator.clipboard.readText()").splitlines()) == 7
    expect(player.exported).to_have_text("Copied 7 moves.")


def test_files_of_different_moves_have_different_names(player):
    links = [
        "disks=20",
        "disks=20&step=2",
        "disks=20&rules=cyclic",
        "disks=20&rules=AB,BC,CA,AC",
        "disks=1000&step=2^900",
        "disks=1000&step=2^900+1",
    ]
    names = set()
    for link in links:
        player.open(link)
        player.button("Download .csv").click()
        player.field("Last move").fill(player.field("First move").input_value())
        with player.page.expect_download() as download:
            player.button("Download").click()
        names.add(download.value.suggested_filename)
    assert len(names) == len(links)
    assert all(re.fullmatch(r"hanoi-[\w-]{,200}\.csv", name) for name in names)


def test_only_the_latest_export_is_told_and_the_table_stays(new_player):
    player = new_player(viewport=LAPTOPS[0])
    player.open("disks=3")
    table = player.field("Table of moves").bounding_box()
    for name in ("Download .txt", "Download .csv", "Handout .svg"):
        with player.page.expect_download():
            player.button(name).click()
    expect(player.exported).to_have_text("Downloaded 7 moves as a handout.")
    expect(player.exported).to_be_in_viewport(ratio=1)
    assert player.field("Table of moves").bounding_box() == table


@pytest.mark.parametrize(("step", "last"), [("100", "355"), ("500", "511")])
def test_a_range_starts_at_the_move_in_sight_ready_to_be_typed_over(player, step, last):
    player.open(f"disks=9&step={step}")
    player.button("Handout .svg").click()
    expect(player.field("First move")).to_have_value(step)
    expect(player.field("Last move")).to_have_value(last)
    player.press("7")
    expect(player.field("First move")).to_have_value("7")
