import pytest
from playwright.sync_api import expect

from tests.player.driver import jsonl
from tests.player.study import STUDY

SCREENS = [
    "disks=64&step=2^63",
    "mode=arrange&pos=CBBAA&goal=ABCAB",
    "mode=play&disks=4&rules=AB,BC,CA,AC",
    "view=recursion&disks=8&move=37",
    "view=calculator&disks=64",
    "view=nothing",
]


@pytest.fixture
def axe(npm_file):
    script = npm_file("axe-core/axe.min.js").read_text()

    def violations(page):
        # What is waiting, or fading back in, is dimmed on purpose.
        expect(page.locator("[aria-busy]")).to_have_count(0)
        page.wait_for_function("() => !document.getAnimations().length")
        page.evaluate(script)
        # Preloading would fetch the style sheets again, which is no request of the player's.
        found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        return [
            (rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]
        ]

    return violations


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_player, axe, scheme):
    player = new_player(color_scheme=scheme)
    for screen in SCREENS:
        player.open(screen)
        assert axe(player.page) == [], screen
    player.open("mode=check&disks=2")
    player.drop({"a.txt": "AB\nAB", "b.txt": "AB\nAC\nBC", "c.txt": "AB", "d.txt": "?"})
    player.button("a.txt").click()
    expect(player.rows.locator("td")).to_have_text(["1", "A", "B"])
    assert axe(player.page) == []
    player.open("disks=30")
    player.button("Copy").click()
    assert axe(player.page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nor_in_the_map(new_player, axe, scheme):
    player = new_player(color_scheme=scheme)
    for screen in ("disks=3", "disks=64&step=2^63", "mode=play&disks=5&at=BAAAA&step=1"):
        player.open(screen)
        player.page.get_by_role("tab", name="Map").click()
        expect(player.page.locator("#map-words")).not_to_be_empty()
        assert axe(player.page) == [], screen


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nor_in_a_study(new_player, axe, scheme):
    player = new_player(color_scheme=scheme)
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(row | {"answer": "AB AC BC"} for row in STUDY)})
    expect(player.button("completion")).to_be_visible()
    assert axe(player.page) == []
    player.button("completion").click()
    player.button("small, disks 2: 1 of 2 solved (50%)").click()
    assert axe(player.page) == []


def test_the_board_is_described_in_words(player):
    player.open("pos=BAAAC")
    name = "Peg A: disks 2 to 4. Peg B: disk 1. Peg C: disk 5."
    expect(player.page.get_by_role("img", name=name)).to_be_visible()


def test_a_chosen_theme_overrules_the_system_and_is_kept(new_player):
    player = new_player(color_scheme="dark")
    player.open("disks=3")
    player.button("Switch between light and dark").click()
    player.open("disks=4")
    expect(player.page.locator("html")).to_have_css("color-scheme", "light")
