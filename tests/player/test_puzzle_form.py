"""The fields that choose a puzzle, its rules and a random start."""

import re

import pytest
from playwright.sync_api import expect

from tests.player.driver import HeldReplies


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
    expect(player.field("Allowed moves")).to_have_value("AB,BA")
    player.field("Allowed moves").fill("ab, bc, ca, ac")
    player.press("Enter")
    player.expect_address("disks=2&rules=AB,AC,BC,CA&from=A&to=C&step=0")


def type_rules(player, rules):
    player.field("Rules").select_option("Custom")
    player.field("Allowed moves").fill(rules)


# On an iPhone, a tap on a button leaves the focus in the field.
@pytest.mark.parametrize("takes_focus", [True, False])
def test_typed_rules_go_along_with_the_next_choice(player, takes_focus):
    player.open("disks=2")
    held = HeldReplies(player.page, "**/hint?*")
    type_rules(player, "AB,BC,CA,AC")
    more = player.button("One disk more")
    for _ in range(2):
        if takes_focus:
            more.focus()
        more.dispatch_event("click")
    held.answer_all()
    player.expect_address("disks=4&rules=AB,AC,BC,CA&from=A&to=C&step=0")


def test_shuffle_takes_typed_rules_along(player):
    player.open("disks=4")
    type_rules(player, "AB,BC,CA,AC")
    player.button("Shuffle").click()
    expect(player.page).to_have_url(re.compile("rules=AB,AC,BC,CA&(?!from=A)"))
    expect(player.field("Allowed moves")).to_have_value("AB,AC,BC,CA")


def test_refused_rules_stay_with_their_fault_until_they_suit_the_pegs(player):
    player.excuse("status of 422")
    player.open("disks=2")
    fault = player.page.locator("#form-fault")
    type_rules(player, "AB,BC,CD,DA,AC")
    player.button("One disk more").click()
    player.expect_position("AAA")
    shuffle(player, "Any")
    expect(player.field("Allowed moves")).to_have_value("AB,BC,CD,DA,AC")
    expect(fault).to_contain_text("These rules are not in use.")
    player.button("One peg more").click()
    expect(player.page).to_have_url(re.compile("pegs=4&rules=AB,AC,BC,CD,DA&"))
    expect(fault).to_be_empty()


def test_a_fault_goes_with_its_cause(player):
    player.excuse("status of 422")
    player.open("disks=2")
    fault = player.page.locator("#form-fault")
    causes = [(player.field("Allowed moves"), "AB")] * 2 + [(player.field("Disks"), "5000")] * 2
    cures = [
        lambda: player.field("Allowed moves").press(","),
        lambda: player.field("Rules").select_option("Classic"),
        lambda: player.field("Disks").fill("2"),
        lambda: player.follow("Arrange"),
    ]
    player.field("Rules").select_option("Custom")
    for (field, wrong), cure in zip(causes, cures, strict=True):
        field.fill(wrong)
        player.press("Enter")
        expect(fault).not_to_be_empty()
        cure()
        expect(fault).to_be_empty()


# The longest stretch, in pixels, for which one arrow runs along another.
LONGEST_SHARED = """() => {
  const along = (path) => Array.from(
    { length: path.getTotalLength() }, (_, length) => path.getPointAtLength(length));
  const arrows = [...document.querySelectorAll(".rule")].map(along);
  const shared = (one, other) =>
    one.filter((a) => other.some((b) => Math.hypot(a.x - b.x, a.y - b.y) < 2)).length;
  const pairs = arrows.flatMap((one, n) => arrows.slice(n + 1).map((other) => [one, other]));
  return Math.max(...pairs.map((pair) => shared(...pair)));
}"""


@pytest.mark.parametrize(
    "puzzle", ["pegs=4&rules=AB,BC,CD,DA,AC,DB", "pegs=5&rules=AC,CE,EB,BD,DA,AE"]
)
def test_no_two_arrows_run_together(phone, puzzle):
    phone.open(f"disks=2&{puzzle}")
    assert arrows(phone) == sorted(puzzle.split("=")[-1].split(","))
    assert phone.page.evaluate(LONGEST_SHARED) < 8  # two that cross share about 4


def test_undo_and_escape_work_while_a_menu_has_the_focus(player):
    player.open("mode=play&disks=3")
    player.field("Rules").focus()
    player.press("a", "b", "a", "Escape")
    expect(player.headline).to_have_text("Disk 2 stays on A")
    player.press("Backspace")
    player.expect_position("AAA")


def test_a_forbidden_move_is_explained(player):
    player.open("mode=play&disks=2&rules=adjacent")
    player.press("a", "c")
    expect(player.headline).to_have_text("Disk 1 cannot go to C")
    refusal = player.server.get("/step?disks=2&rules=adjacent&action=AC").json()["error"]
    expect(player.detail).to_have_text(refusal["detail"])
    expect(player.page.locator(".arrow.refused")).to_have_count(1)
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


def test_refused_rules_are_explained_in_the_words_of_the_form(player):
    player.excuse("status of 422")
    player.open("disks=2")
    how = "Write each move as two different pegs from A to C, such as AB,BC,CA,AC."
    faults = dict.fromkeys(["", "xyz", "cyclc", "AB,BC,CD", "AA,AB,BC,CA"], how)
    for rules, fault in (faults | {"AB,BC": "no disk can get from B to A"}).items():
        type_rules(player, rules)
        player.press("Enter")
        expect(player.page.locator("#form-fault")).to_contain_text(fault)
