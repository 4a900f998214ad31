"""The fields that choose a puzzle, its rules and a random start."""

import pytest
from playwright.sync_api import expect


def test_fewer_pegs_keep_the_start_and_the_goal_apart(player):
    for before, after in {
        "from=C&to=D": "from=B&to=C",
        "from=D&to=C": "from=C&to=B",
        "from=A&to=C": "from=A&to=C",
        "pos=CD&to=A": "to=A&pos=BC",
    }.items():
        player.open(f"disks=2&pegs=4&{before}")
        player.button("One peg fewer").click()
        player.expect_address(f"disks=2&{after}&step=0")


def test_what_a_menu_passes_through_leaves_no_trace(player):
    player.open("disks=3&pegs=4&to=B")
    player.field("Start").focus()
    player.press("ArrowDown", "ArrowDown")
    player.expect_address("disks=3&pegs=4&from=C&to=B&step=0")
    player.page.go_back()
    player.expect_address("disks=3&pegs=4&from=A&to=B&step=0")


def test_nor_does_a_number_that_is_half_typed(player):
    player.open("pos=CBA")
    player.field("Disks").select_text()
    player.press("1")
    player.expect_position("C")
    player.press("0")
    player.expect_position("CB" + "A" * 8)


def arrows(player):
    drawn = [rule.get_attribute("data-moves") for rule in player.page.locator(".rule").all()]
    return sorted(" ".join(drawn).split())


def test_rules_are_drawn_in_every_mode(player):
    player.open("disks=3")
    assert arrows(player) == []
    player.field("Rules").select_option("Cyclic")
    player.expect_address("disks=3&rules=cyclic&from=A&to=C&step=0")
    expect(player.headline).to_have_text("21 moves to the goal")
    for mode in ("Arrange", "Your moves", "Check a list", "Watch"):
        player.follow(mode)
        assert arrows(player) == ["AB", "BC", "CA"], mode


@pytest.mark.parametrize("rules", ["cyclic", "adjacent", "AB,BA,AC,CA,AD,DA"])
def test_the_arrows_are_the_moves_that_the_service_allows(player, rules):
    puzzle = f"pegs=4&rules={rules}"
    hints = [player.server.get(f"/hint?{puzzle}&pos={peg}").json() for peg in "ABCD"]
    allowed = [move["from"] + move["to"] for hint in hints for move in hint["options"]]
    player.open(f"{puzzle}&disks=2")
    assert arrows(player) == sorted(allowed)


def test_custom_rules_are_typed_and_judged_by_the_service(player):
    player.excuse("status of 422")
    player.open("disks=2")
    player.field("Rules").select_option("Custom")
    player.field("Allowed moves").fill("AB,BA")
    player.press("Enter")
    expect(player.page.locator("#form-fault")).to_contain_text("C")
    expect(player.field("Allowed moves")).to_have_value("AB,AC,BA,BC,CA,CB")
    player.field("Allowed moves").fill("ab, bc, ca, ac")
    player.press("Enter")
    player.expect_address("disks=2&rules=AB,AC,BC,CA&from=A&to=C&step=0")


def test_a_forbidden_move_is_explained(player):
    player.open("mode=play&disks=2&rules=adjacent")
    player.press("a", "c")
    expect(player.headline).to_have_text("The rules allow no move from A to C")
    expect(player.detail).to_have_text("From A, a disk may only go to B.")
    player.expect_position("AA")


def shuffle(player, difficulty):
    """The new puzzle's distance."""
    player.field("Difficulty").select_option(difficulty)
    with player.page.expect_request("**/solve?*") as asked:
        player.button("Shuffle").click()
    player.settle()
    return int(player.server.get(asked.value.url.removeprefix(player.server.url)).json()["count"])


@pytest.mark.parametrize("puzzle", ["disks=64", "disks=6&pegs=4", "disks=5&rules=cyclic&to=B"])
def test_shuffle_keeps_to_the_difficulty(player, puzzle):
    whole = int(player.server.get(f"/count?{puzzle}").json()["count"])
    player.open(puzzle)
    easy, medium, hard = (shuffle(player, level) for level in ("Easy", "Medium", "Hard"))
    assert 0 < easy <= 15
    assert whole <= 3 * medium <= 2 * whole + 3
    assert 2 * whole <= 3 * hard


@pytest.mark.parametrize("puzzle", ["disks=1", "goal=BC"])
def test_shuffle_never_gives_a_solved_puzzle(player, puzzle):
    player.open(puzzle)
    assert all(shuffle(player, level) for level in ("Any", "Any", "Easy", "Medium", "Hard"))


def test_shuffle_says_when_the_service_cannot_solve_the_puzzle(player):
    player.excuse("status of 422")
    player.open("disks=30&pegs=4")
    player.button("Shuffle").click()
    expect(player.page.locator("#form-fault")).to_contain_text("disks")
