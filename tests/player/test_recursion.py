import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, PHONE

LINES = {
    "enter": "hanoi(n, source, target, spare):",
    "base": "if n is 0, return",
    "clear": "hanoi(n-1, source, spare, target)",
    "move": "move disk n from source to target",
    "rebuild": "hanoi(n-1, spare, target, source)",
    "return": "return",
}


def recorded(disks):
    """The line and the open calls at each step of a real recursive function."""
    steps = []

    def hanoi(n, source, target, spare, callers):
        stack = [*callers, f"hanoi({n}, {source}, {target}, {spare})"]
        if n == 0:
            steps.append(("base", stack))
            return
        steps.extend([("enter", stack), ("clear", stack)])
        hanoi(n - 1, source, spare, target, stack)
        steps.extend([("move", stack), ("rebuild", stack)])
        hanoi(n - 1, spare, target, source, stack)
        steps.append(("return", stack))

    hanoi(disks, "A", "C", "B", [])
    return steps


def test_the_line_and_the_stack_follow_a_real_recursion(player):
    player.open("view=recursion&disks=2")
    for event, stack in recorded(2):
        expect(player.page.locator("#code [aria-current]")).to_have_text(LINES[event])
        numbered = [f"{depth}{call}" for depth, call in enumerate(stack, 1)]
        expect(player.page.locator("#stack li")).to_have_text(numbered)
        player.press("ArrowRight")
    player.expect_position("CC")


def test_clicking_any_call_goes_to_where_it_begins(player):
    player.open("view=recursion&disks=3")
    beginnings = [
        (step, stack[-1])
        for step, (event, stack) in enumerate(recorded(3), 1)
        if event in ("enter", "base")
    ]
    expect(player.page.locator("#tree .call")).to_have_count(15)
    for number, (step, call) in enumerate(beginnings, 1):
        player.button(f"Call {number}: {call}").click()
        expect(player.step).to_have_value(str(step))


def test_a_move_is_shown_under_its_call_and_by_the_other_methods(player):
    player.open("view=recursion&disks=3")
    move = player.button("Move 6: disk 2 from B to C")
    move.press("Enter")
    player.expect_position("ACC")
    call_x, call_y = player.middle("#tree .call[aria-current]")
    move_x, move_y = player.middle("#tree .move[aria-current]")
    assert abs(call_x - move_x) < 1
    assert call_y < move_y
    for role, peg in {"source": "B", "target": "C", "spare": "A"}.items():
        assert abs(player.middle(f".note:text('{role}')")[0] - player.peg(peg)[0]) < 2
    expect(player.page.locator("#rule-only-other")).to_have_attribute("aria-current", "true")
    expect(player.page.locator("#round")).to_have_text("A → C → B → A")
    expect(player.page.locator(".digits")).to_have_text(["110", "101"])
    expect(player.page.locator(".digits mark")).to_have_text(["1", "0"])


def test_the_plot_and_the_stack_lead_to_steps(player):
    player.open("view=recursion&disks=3&step=9")
    plot = player.page.get_by_role("img", name="Stack depth by step, from 1 to 4")
    plot.click(position={"x": plot.bounding_box()["width"] - 10, "y": 50})
    expect(player.headline).to_have_text("hanoi(3, A, C, B) returns")
    player.page.locator("#stack button").click()
    expect(player.step).to_have_value("1")


def test_64_disks_are_drawn_as_a_window(player):
    player.open("view=recursion&disks=64&move=2^63")
    expect(player.headline).to_have_text("Move disk 64 from A to C")
    expect(player.page.locator("#round")).to_have_text("A → B → C → A")
    expect(player.page.locator("#binary")).to_have_text("1" + "0" * 63)
    expect(player.page.locator("#tree-window")).to_have_text("One branch, under 59 levels of calls")
    player.page.get_by_role("button", name=f"Move {2**63 + 5:,}:").click()
    player.expect_position(player.position_after("disks=64", 2**63 + 5))
    player.press("End")
    expect(player.detail).to_have_text("The puzzle is solved.")


def test_the_smallest_and_the_largest_towers_run(player):
    player.open("view=recursion&disks=0")
    expect(player.headline).to_have_text("hanoi(0, A, C, B) returns at once")
    player.open("view=recursion&disks=1000&move=1")
    expect(player.page.locator("#stack")).to_contain_text("994 more calls")
    player.expect_position("B" + "A" * 999)


def test_a_puzzle_that_is_no_tower_is_offered_one(player):
    player.open("view=recursion&pos=CBBAA")
    player.follow("Use a tower from A to C")
    expect(player.headline).to_have_text("Enter hanoi(5, A, C, B)")


def test_a_move_number_can_be_typed(player):
    player.open("view=recursion&disks=3")
    player.field("Move").fill("4")
    player.press("Enter")
    expect(player.step).to_have_value("22")
    player.press("End")
    expect(player.field("Move")).to_have_value("7")


def test_a_call_looks_done_once_it_has_returned(player):
    player.open("view=recursion&disks=2")
    begun = 0
    for number, (event, stack) in enumerate(recorded(2), 1):
        begun += event in ("enter", "base")
        expect(player.page.locator("#stack li")).to_have_count(len(stack))
        expect(player.step).to_have_value(str(number))
        expect(player.page.locator(".call[data-state=done]")).to_have_count(begun - len(stack))
        player.press("ArrowRight")


def test_the_tree_keeps_the_focus_when_it_is_drawn_again(player):
    player.open("view=recursion&disks=8&move=31")
    move = player.page.get_by_role("button", name="Move 32:")
    move.press("Enter")
    expect(player.page.get_by_role("button", name="Move 33:")).to_be_visible()
    expect(move).to_be_focused()


@pytest.mark.parametrize("window", [PHONE, *LAPTOPS], ids=str)
def test_the_buttons_go_along_to_the_tree_and_the_plot(new_player, window):
    player = new_player(viewport=window)
    player.open("view=recursion&disks=5")
    for diagram in ("#tree", "#plot"):
        player.page.locator(diagram).evaluate("(diagram) => diagram.scrollIntoView()")
        expect(player.button("Step forward")).to_be_in_viewport(ratio=1)


def test_the_tree_is_redrawn_for_a_window_of_another_width(player):
    player.open("view=recursion&disks=5&move=9")
    moves = player.page.locator("#tree .move")
    expect(moves).to_have_count(31)
    player.page.set_viewport_size(PHONE)
    expect(moves).to_have_count(7 + 2)
    player.page.set_viewport_size({"width": 1280, "height": 800})
    expect(moves).to_have_count(31)
