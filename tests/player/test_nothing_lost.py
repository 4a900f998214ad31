"""Clicks, keys and progress survive a change of screen."""

import pytest
from playwright.sync_api import expect

from tests.player.driver import HeldReplies


def type_disks(player, disks):
    player.field("Disks").select_text()
    player.page.keyboard.type(str(disks))


def test_a_click_while_the_puzzle_is_on_its_way_acts_on_it(player):
    player.open("disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 4)
    player.button("Download .csv").click()
    with player.page.expect_download() as download:
        held.answer_all()
    assert len(download.value.path().read_text().splitlines()) == 1 + 15


def test_a_click_acts_once_though_the_screen_changes_under_it(player):
    player.open("disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 4)
    player.page.mouse.move(*player.middle("#forward"))
    player.page.mouse.down()
    held.answer_all()
    player.expect_position("AAAA")
    player.page.mouse.up()
    player.expect_position("BAAA")
    expect(player.step).to_have_value("1")


@pytest.mark.parametrize("enter", [["Enter"], []])
def test_keys_reach_the_board_from_a_field_that_was_just_set(player, enter):
    player.open("mode=play&disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 4)
    player.press(*enter, "a", "b")
    held.answer_all()
    player.expect_position("BAAA")


def test_space_plays_after_a_menu_was_set_by_keyboard(player):
    player.open("disks=1")
    player.field("Goal").focus()
    player.press("ArrowUp", "Space")
    player.expect_position("B")


def test_text_that_is_pasted_meanwhile_is_kept(player):
    player.open("mode=check&disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 1)
    player.check("AC")
    held.answer_all()
    expect(player.verdict).to_contain_text("Solved in 1 move")


@pytest.mark.parametrize("screen", ["mode=check", "mode=watch", "view=recursion"])
def test_a_file_is_checked_wherever_and_whenever_it_is_dropped(player, screen):
    player.open(f"{screen}&disks=2")
    held = HeldReplies(player.page, "**/solve?*")
    player.button("One disk fewer").click()
    player.drop({"mine.txt": "AC"})
    held.answer_all()
    expect(player.verdict).to_contain_text("Solved in 1 move")


def test_a_tab_takes_along_a_puzzle_that_is_still_on_its_way(player):
    player.open("")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 9)
    player.page.get_by_role("link", name="Your moves").click()
    held.answer_all()
    player.expect_address("mode=play&disks=9&from=A&to=C&step=0")


@pytest.mark.parametrize("links", [["Show the way from here"], ["Watch", "Your moves"]])
def test_a_link_takes_along_moves_that_are_still_being_judged(player, links):
    player.open("mode=play&disks=3")
    player.stop_the_clock()
    held = HeldReplies(player.page, "**/step?*")
    player.page.keyboard.type("acab")
    player.page.get_by_role("link", name=links[0]).click()
    held.answer_all()
    player.settle()
    for link in links[1:]:
        player.follow(link)
    player.expect_position("CBA")


def test_a_drag_on_a_board_that_is_being_replaced_leaves_no_disk_in_the_air(player):
    player.open("mode=play&disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    player.button("One disk more").click()
    player.drag(player.disk(1), player.peg("B"))
    held.answer_all()
    player.settle()
    player.press("a", "c")
    player.expect_position("CAAA")


def test_a_game_is_kept_by_the_tabs_with_no_dead_step_back(player):
    player.open("mode=play&disks=3")
    player.page.keyboard.type("acabcb")
    player.expect_position("BBA")
    entries = player.page.evaluate("history.length")
    for tab in ("Your moves", "Solve", "Watch", "Your moves", "Calculator", "Solve"):
        player.follow(tab)
    player.expect_position("BBA")
    assert player.page.evaluate("history.length") == entries + 4
    player.button("Undo").click()
    player.expect_position("CBA")


def test_the_calculator_and_the_recursion_are_as_they_were_left(player):
    player.open("view=recursion&disks=3&step=9")
    player.follow("Calculator")
    player.field("Disks").last.fill("40")
    player.field("Moves a second").fill("7")
    for tab in ("Solve", "Recursion"):
        player.follow(tab)
    expect(player.step).to_have_value("9")
    player.follow("Calculator")
    player.expect_address("view=calculator&disks=40&rate=7")


def test_a_pasted_list_survives_a_reload(player):
    player.open("mode=check&disks=1")
    expect(player.check("AC")).to_contain_text("Solved")
    player.page.reload()
    expect(player.list).to_have_value("AC")
    expect(player.verdict).to_contain_text("Solved")


def test_play_waits_for_a_move_number_that_was_just_typed(player):
    player.open("view=recursion&disks=10")
    held = HeldReplies(player.page, "**/trace?*move=*")
    player.field("Move").fill("1023")
    player.button("Play").click()
    held.answer_all()
    player.expect_position("C" * 10)


@pytest.mark.parametrize(
    ("role", "name", "address"),
    [
        ("link", "Your moves", "mode=play&disks=1&rules=cyclic&from=A&to=C&step=0"),
        ("button", "To the end", "disks=1&rules=cyclic&from=A&to=C&step=2"),
    ],
)
def test_a_click_waits_for_rules_that_the_service_is_judging(player, role, name, address):
    player.open("disks=1")
    held = HeldReplies(player.page, "**/hint?*")
    player.field("Rules").select_option("Custom")
    player.field("Allowed moves").fill("AB,BC,CA")
    player.page.get_by_role(role, name=name).click()
    held.answer_all()
    player.expect_address(address)


@pytest.mark.parametrize("screen", ["mode=watch", "mode=play", "mode=check", "view=recursion"])
def test_the_controls_stay_when_the_puzzle_changes(player, screen):
    player.open(f"{screen}&disks=3")
    controls = player.page.evaluate_handle(
        "[...document.querySelectorAll('#screen :is(input, textarea, button):not(li *)')]"
    )
    player.button("One disk more").click()
    player.expect_position("AAAA")
    assert controls.evaluate("(all) => all.length > 3 && all.every((one) => one.isConnected)")


def test_a_tap_on_a_peg_outlasts_a_change_of_puzzle(player):
    player.open("mode=play&disks=3")
    held = HeldReplies(player.page, "**/solve?*")
    type_disks(player, 4)
    player.page.mouse.move(*player.peg("A"))
    player.page.mouse.down()
    held.answer_all()
    player.expect_position("AAAA")
    player.page.mouse.up()
    expect(player.headline).to_contain_text("Disk 1 is lifted")


def test_a_click_counts_though_a_fault_pushes_its_button_aside(phone):
    phone.open("disks=3")
    type_disks(phone, 5000)
    phone.page.mouse.click(*phone.middle("#forward"))
    phone.expect_position("CAA")


@pytest.mark.parametrize("tabs", [["Your moves"], ["Recursion", "Solve", "Your moves"]])
def test_a_game_goes_on_after_the_way_was_shown(player, tabs):
    player.open("mode=play&disks=3")
    player.page.keyboard.type("abac")
    for link in ("Show the way from here", *tabs):
        player.follow(link)
    player.expect_address("mode=play&disks=3&from=A&to=C&at=BCA&step=2")
    player.button("Undo").click()
    player.expect_position("BAA")


def test_enter_on_a_result_takes_the_focus_along_to_its_replay(phone):
    phone.open("mode=check&disks=1")
    phone.drop({"a.txt": "AC", "b.txt": "AB"})
    phone.button("b.txt").press("Enter")
    expect(phone.list).to_have_value("AB")
    expect(phone.page.locator(":focus")).to_be_in_viewport()


def start_a_game(player):
    player.open("mode=play&disks=3")
    player.page.keyboard.type("acab")
    player.expect_position("CBA")


def expect_the_game_with_its_undo(player):
    player.expect_position("CBA")
    expect(player.page.locator("#moves-made")).to_have_text("2")
    player.button("Undo").click()
    player.expect_position("CAA")


@pytest.mark.parametrize(
    ("menu", "choices"), [("Rules", ["Cyclic", "Classic"]), ("Goal", ["Peg B", "Peg C"])]
)
def test_a_game_comes_back_with_its_puzzle(player, menu, choices):
    start_a_game(player)
    player.field(menu).select_option(choices[0])
    player.expect_position("AAA")
    player.field(menu).select_option(choices[1])
    expect_the_game_with_its_undo(player)


@pytest.mark.parametrize("way", ["fewer", "back", "fewer in Watch"])
def test_a_game_outlasts_one_with_more_disks(player, way):
    start_a_game(player)
    player.button("One disk more").click()
    player.press("a", "b")
    player.expect_position("BAAA")
    if way == "back":
        player.page.go_back()
    elif way == "fewer":
        player.button("One disk fewer").click()
    else:
        player.follow("Watch")
        player.button("One disk fewer").click()
        player.follow("Your moves")
    expect_the_game_with_its_undo(player)


@pytest.mark.parametrize(
    "steps", [("One disk fewer", "One disk more"), ("One peg more", "One peg fewer")], ids=str
)
def test_a_step_and_its_opposite_lose_no_start_rules_or_game(player, steps):
    player.open("mode=play&pos=AAB&rules=AB,BC,CA,AC")
    player.press("a", "b")
    player.expect_position("BAB")
    for step in steps:
        player.button(step).click()
    player.expect_position("BAB")
    player.button("Undo").click()
    player.expect_position("AAB")


def test_shuffle_shows_the_start_that_it_drew(player):
    player.open("mode=arrange&edit=goal&disks=4")
    with player.page.expect_request("**/solve?*") as asked:
        player.button("Shuffle").click()
    expect(player.field("The start")).to_be_checked()
    query = asked.value.url.partition("?")[2].removesuffix("&per_page=1")
    player.expect_position(player.position_after(query, 0))
