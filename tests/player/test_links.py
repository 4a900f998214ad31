import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("link", "position", "address"),
    [
        ("", "AAAAA", "disks=5&from=A&to=C&step=0"),
        ("disks=5&from=A&to=C&pos=CBBAA", "CBBAA", "disks=5&to=C&pos=CBBAA&step=0"),
        ("disks=3&to=b&step=7&utm_source=mail", "BBB", "disks=3&from=A&to=B&step=7"),
        ("from=A&to=B", "AAAAA", "disks=5&from=A&to=B&step=0"),
        ("disks=6&step=2^5+1", "CBBBBC", "disks=6&from=A&to=C&step=33"),
        ("pos=AB&goal=DC&pegs=4&move=2", "DC", "disks=2&pegs=4&pos=AB&goal=DC&step=2"),
        ("view=recursion&disks=3&move=4", "BBC", "view=recursion&disks=3&from=A&to=C&step=22"),
        ("mode=play&disks=2&at=ba&step=1", "BA", "mode=play&disks=2&from=A&to=C&at=BA&step=1"),
    ],
)
def test_a_link_opens_its_place(player, link, position, address):
    player.open(link)
    player.expect_position(position)
    player.expect_address(address)


def test_back_and_forward_return_to_the_puzzle_and_the_step(player):
    player.open("disks=3")
    player.press(*["ArrowRight"] * 4)
    player.expect_position("BBC")
    player.field("Goal").select_option("B")
    player.expect_address("disks=3&from=A&to=B&step=0")
    player.page.go_back()
    player.expect_position("BBC")
    expect(player.field("Goal")).to_have_value("C")
    player.page.go_forward()
    player.expect_position("AAA")
    expect(player.field("Goal")).to_have_value("B")


def test_the_fields_choose_the_puzzle(player):
    player.open("disks=3")
    player.field("Disks").fill("6")
    player.press("Enter")
    player.button("One peg more").click()
    player.expect_address("disks=6&pegs=4&from=A&to=D&step=0")
    player.field("Start").select_option("D")
    player.expect_address("disks=6&pegs=4&from=D&to=A&step=0")
    expect(player.headline).to_have_text("17 moves to the goal")


def test_the_views_hand_over_the_move(player):
    player.open("disks=3&step=4")
    player.follow("Recursion")
    expect(player.headline).to_have_text("Move disk 3 from A to C")
    player.follow("Solve")
    player.expect_address("disks=3&from=A&to=C&step=4")


def test_a_bad_link_says_what_is_wrong(player):
    player.excuse("status of 422")
    for link, fault in {
        "disk=3": "Did you mean disks?",
        "disks=1001": "1,000",
        "disks=3&disks=4": "disks is given twice",
        "disks=3&step=8": "step must be a whole number from 0 to 7",
        "disks=9&step=1,5": "step must be a whole number",
        "view=recursion&disks=3&step=0": "from 1 to 43",
        "view=calculator&rate=0": "rate",
        "mode=play&disks=3&at=AB": "at must have 3 letters",
        "view=tree": "view must be one of solve, recursion, calculator",
        "<b>x</b>=1&<b>x</b>=2": "<b>x</b> is given twice",
    }.items():
        player.open(link)
        expect(player.page.get_by_role("alert").first).to_contain_text(fault)
    player.follow("Open a puzzle that does")
    player.expect_position("AAAAA")
