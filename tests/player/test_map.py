"""The map, checked by where things are drawn against what the service says."""

import math
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.player.driver import HeldReplies

POINTS = """() => Object.fromEntries([...document.querySelectorAll("#map-points circle")].map(
  (point) => [point.ariaLabel.match(/[ABC]+/)[0], [point.cx.baseVal.value, point.cy.baseVal.value]]
))"""
# On its shortest path, the largest disk moves twice.
TWICE = "pos=CCCA&goal=AAAC"


def open_map(player, query):
    player.open(query)
    player.page.get_by_role("tab", name="Map").click()
    expect(player.page.locator("#map-words")).not_to_be_empty()


def point(player, position):
    return player.page.locator(f"#map-points [aria-label^='{position}']")


def expect_present(player, position):
    expect(point(player, position)).to_have_attribute("aria-current", "location")
    assert nearest(player, [centre(player, "#map-marks > .present")]) == [position]


def centre(player, selector):
    return [float(player.page.locator(selector).get_attribute(name)) for name in ("cx", "cy")]


def lines(player, selector):
    """The corners of each unbroken line of a path."""
    pieces = player.page.locator(selector).get_attribute("d").rstrip("Z").split("M")[1:]
    return [[[*map(float, corner.split())] for corner in piece.split("L")] for piece in pieces]


def nearest(player, places):
    """The position at each place, but for places where there is none."""
    points = player.page.evaluate(POINTS).items()
    return [name for place in places for name, at in points if math.dist(place, at) < 0.2]


def path(player, kind):
    drawn = lines(player, f"#map-paths > .{kind}")
    return nearest(player, [corner for line in drawn for corner in line])


def solution(player, puzzle):
    moves = player.server.get(f"/moves?{puzzle}&include=pos&per_page=10000").json()["moves"]
    return [player.position_after(puzzle, 0)] + [move["pos"] for move in moves]


@pytest.mark.parametrize("rules", ["classic", "cyclic", "adjacent", "AB,BC,CA,AC"])
def test_the_lines_are_the_moves_that_the_service_allows(player, rules):
    allowed = {
        (start, option["pos"])
        for start in map("".join, product("ABC", repeat=3))
        for option in player.server.get(f"/hint?pos={start}&rules={rules}").json()["options"]
    }
    open_map(player, f"disks=3&rules={rules}")
    moves = lines(player, "#map .moves")
    assert {frozenset(nearest(player, move)) for move in moves} == set(map(frozenset, allowed))
    assert len({round(math.dist(*move)) for move in moves}) == 1
    points = player.page.evaluate(POINTS)

    def by_distance(place):
        return sorted(points, key=lambda name: math.dist(points[name], place))

    tips = [tip for _, tip, _ in lines(player, "#map .one-way")]
    arrows = {(source, target) for target, source, *_ in map(by_distance, tips)}
    assert arrows == {move for move in allowed if move[::-1] not in allowed}


@pytest.mark.parametrize("puzzle", ["disks=1", TWICE, "disks=5&rules=adjacent"])
def test_the_present_position_moves_along_the_shortest_path(player, puzzle):
    positions = solution(player, puzzle)
    open_map(player, puzzle)
    assert len(player.page.evaluate(POINTS)) == 3 ** len(positions[0])
    assert path(player, "shortest") == positions
    player.press("ArrowRight")
    expect_present(player, positions[1])


def test_a_point_names_itself_and_one_on_the_path_leads_there(player):
    open_map(player, "disks=3")
    point(player, "ABB").click()
    expect(player.page.locator("#map-point")).to_have_text("ABB: 1 on A; 2, 3 on B.")
    expect(player.step).to_have_value("0")
    point(player, "BBC").hover()
    expect(player.page.locator("#map-point")).to_contain_text("After move 4.")
    point(player, "BBC").click()
    player.expect_position("BBC")
    player.page.get_by_role("tab", name="Moves").click()
    expect(player.current_row.first).to_have_text("4")


def test_a_finger_need_not_hit_the_path_exactly(phone):
    open_map(phone, "disks=5")
    point(phone, "BBBBC").scroll_into_view_if_needed()
    x, y = phone.middle("#map-points [aria-label^=BBBBC]")
    phone.page.touchscreen.tap(x, y + 9)
    phone.expect_position("BBBBC")


def test_it_works_by_keyboard(player):
    player.open("disks=2")
    player.page.get_by_role("tab", name="Moves").focus()
    player.press("ArrowRight")
    expect_present(player, "AA")
    player.press("Tab", "ArrowRight", "ArrowRight")
    expect(player.page.locator("#map-point")).to_contain_text("BC: 1 on B; 2 on C.")
    player.expect_position("AA")
    player.press("Enter")
    player.expect_position("BC")


@pytest.mark.parametrize(
    ("rules", "keys", "taken", "cost"),
    [
        ("classic", "acabca", ["AAA", "CAA", "CBA", "ABA"], "move 3, cost 1 move: it led"),
        ("classic", "acca", ["AAA", "CAA", "AAA"], "move 2, cost 2 moves: one away"),
        ("cyclic", "abbcca", ["AAA", "BAA", "CAA", "AAA"], "move 3, cost 3 moves: the rules"),
    ],
)
def test_own_moves_show_their_first_detour_and_its_cost(player, rules, keys, taken, cost):
    open_map(player, f"mode=play&disks=3&rules={rules}")
    player.page.keyboard.type(keys)
    expect(player.page.locator("#map-words")).to_contain_text(cost)
    assert path(player, "taken") == taken
    assert path(player, "detour") == taken[-2:]
    assert path(player, "shortest") == solution(player, f"disks=3&rules={rules}")
    player.press("Backspace")
    expect(player.page.locator("#map-words")).to_have_text("No move is wasted so far.")
    expect(player.page.locator("#map-marks .first-detour")).to_have_count(0)


def test_a_checked_list_shows_its_path_and_the_way_on(player):
    player.open("mode=check&disks=3")
    player.check("AB AC BC AB")
    player.page.get_by_role("tab", name="Map").click()
    expect(player.page.locator("#map-words")).to_contain_text("The first detour, move 1,")
    assert path(player, "taken") == ["AAA", "BAA", "BCA", "CCA", "CCB"]
    assert path(player, "detour") == ["AAA", "BAA"]
    player.press("End")
    expect(player.page.locator("#map-words")).to_contain_text("4 made and 7 to go is 4 more")
    assert path(player, "onward") == solution(player, "pos=CCB")
    expect(player.page.locator("#map-words")).to_contain_text("triangle, where disk 3 is on B")
    assert path(player, "astray") == ["AAB", "BBB", "CCB"]


@pytest.mark.parametrize("rules", ["classic", "cyclic"])
@pytest.mark.parametrize("mode", ["watch", "play"])
def test_with_more_disks_the_part_around_the_present_is_enlarged(player, mode, rules):
    puzzle = f"pos=BACBBACA&rules={rules}"
    positions = solution(player, puzzle)
    present = positions[100]
    open_map(player, f"{puzzle}&mode={mode}&step=100" + f"&at={present}" * (mode == "play"))
    expect_present(player, present[:4])
    assert path(player, "shortest") == [one[:4] for one in positions if one[4:] == present[4:]]


@pytest.mark.parametrize(
    "puzzle", ["pos=CCCCCCA&goal=AAAAAAC", "disks=6&rules=adjacent", "pos=BACBBA&rules=AB,BC,CA,AC"]
)
def test_the_outline_passes_each_move_of_a_large_disk(player, puzzle):
    moves = player.server.get(f"/moves?{puzzle}&include=pos&per_page=10000").json()["moves"]
    large = [move for move in moves if move["disk"] > len(move["pos"]) - 4]
    open_map(player, puzzle)
    [outline] = lines(player, "#map .outline .shortest")
    passed = []
    for move in large[:: len(large) // 6 + 1]:
        player.go_to(move["move"])
        expect(point(player, move["pos"][:4])).to_have_attribute("aria-current", "location")
        expect(point(player, move["pos"][:4])).to_have_accessible_name(
            re.compile(f"After move {move['move']}\\.")
        )
        present = centre(player, "#map .outline .present")
        passed.append(next(n for n, at in enumerate(outline) if math.dist(at, present) < 0.2))
    assert len(passed) > 1
    assert passed == sorted(passed)


@pytest.mark.parametrize("disks", [64, 1000])
def test_the_largest_disk_crosses_in_the_middle(phone, disks):
    open_map(phone, f"disks={disks}&step=2^{disks - 1}")
    expect_present(phone, "BBBB")
    [[(left, foot), *_, (right, _)]] = lines(phone, "#map .outline .shortest")
    assert math.dist(centre(phone, "#map .outline .present"), ((left + right) / 2, foot)) < 0.5


def test_the_map_catches_up_with_steps_that_outran_it(player):
    open_map(player, "disks=8")
    held = HeldReplies(player.page, "**/moves?*start=*")
    for step in (100, 200):
        player.go_to(step)
        player.expect_position(player.position_after("disks=8", step))
    expect(player.page.locator("#map")).to_have_attribute("aria-busy", "true")
    held.answer_all()
    present = player.page.locator("#map-points [aria-current]")
    expect(present).to_have_accessible_name(re.compile("After move 200"))


def test_the_map_stays_chosen_but_is_absent_on_more_pegs(player):
    open_map(player, "disks=2")
    player.button("One peg more").click()
    player.expect_address("disks=2&pegs=4&from=A&to=D&step=0")
    expect(player.page.get_by_role("tab")).to_have_count(0)
    expect(player.rows.first).to_be_visible()
    player.button("One peg fewer").click()
    player.follow("Your moves")
    expect_present(player, "AA")


def test_another_shortest_path_is_not_taken_for_a_detour(player):
    assert solution(player, "pos=CA&goal=AC") == ["CA", "BA", "BC", "AC"]
    open_map(player, "mode=play&pos=CA&goal=AC")
    player.press("a", "b")
    expect_present(player, "CB")
    expect(player.page.locator("#map-words")).to_have_text("No move is wasted so far.")
    expect(player.page.locator("#map .astray")).to_have_count(0)


def click_the_outline(player, kind, corner):
    """Returns the place, in the units of the map."""
    [line] = lines(player, f"#map .outline .{kind}")
    player.page.locator("#map-picture").scroll_into_view_if_needed()
    on_screen = player.page.locator("#map-picture").evaluate(
        "(map, at) => new DOMPoint(...at).matrixTransform(map.getScreenCTM()).toJSON()",
        line[corner],
    )
    player.page.mouse.click(on_screen["x"], on_screen["y"])
    return line[corner]


@pytest.mark.parametrize("puzzle", ["disks=6", "disks=64", "pos=BACBBACA&rules=cyclic"])
def test_a_click_on_the_outline_goes_there(player, puzzle):
    open_map(player, puzzle)
    for corner in (9, -1):
        place = click_the_outline(player, "shortest", corner)
        player.page.wait_for_function(
            """([x, y]) => {
              const { cx, cy } = document.querySelector("#map .outline .present");
              return Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y) < 2;
            }""",
            arg=place,
        )


def test_in_a_checked_list_it_goes_along_the_path_taken(player):
    player.open("mode=check&disks=6")
    player.check("AC AB CB AC BA")
    player.page.get_by_role("tab", name="Map").click()
    expect(player.page.locator("#map-words")).not_to_be_empty()
    click_the_outline(player, "taken", -1)
    expect(player.step).not_to_have_value("0")


def test_the_focus_is_a_frame_and_no_second_dot(player):
    open_map(player, "disks=3")
    player.press("Tab", "ArrowRight")
    focused = player.page.locator("#map-points :focus")
    expect(focused).to_have_css("stroke", "none")
    expect(focused).to_have_css("outline-style", "solid")
