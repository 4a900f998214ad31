"""Small screens, in a wide font and a narrow one. The fonts come from npm, not from the machine."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.player.driver import jsonl

SCREENS = [
    "disks=64&step=2^63",
    "disks=1000&step=3^600",
    "disks=16&step=65535",
    "mode=arrange&pos=CBBAA&goal=ABCAB",
    "mode=play&disks=64&rules=AB,BC,CA,AC",
    "mode=check&disks=1000",
    "view=recursion&disks=64&move=2^63",
    "view=calculator&disks=64",
    "view=nothing",
]

_USE_FONTS = """(faces) => addEventListener("DOMContentLoaded", () => {
  for (const [role, weight, data] of faces) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    document.fonts.add(new FontFace(`test-${role}`, bytes, { weight }));
    document.documentElement.style.setProperty(`--${role}`, `test-${role}`);
  }
})"""
# Whatever reaches past the screen's edge, and any cell or button that its text runs out of.
_OVERFLOWING = """async (width) => {
  await document.fonts.ready;
  const boxes = [...document.querySelectorAll("body *:not(svg *, .sheet thead *)")];
  const spills = (box) => box.matches("th, td, button, a") && box.scrollWidth > box.clientWidth + 1;
  const isPast = (box) => box.getBoundingClientRect().right > width;
  const isCut = (box) => box.matches("table") && box.offsetWidth > box.parentNode.clientWidth + 1;
  return [
    ...(document.documentElement.scrollWidth > width ? ["the page"] : []),
    ...boxes.filter((box) => spills(box) || isPast(box) || isCut(box))
      .map((box) => box.outerHTML.slice(0, 80)),
  ];
}"""


@pytest.fixture(params=["dejavu-sans", "roboto-condensed"])
def small_phone(request, new_player, npm_file):
    def face(role, font, weight):
        file = npm_file(f"@fontsource/{font}/files/{font}-latin-{weight}-normal.woff2")
        return role, weight, base64.b64encode(file.read_bytes()).decode()

    fonts = {"sans": request.param, "mono": "dejavu-mono"}
    faces = [face(role, font, weight) for role, font in fonts.items() for weight in ("400", "700")]
    phone = new_player(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    phone.page.add_init_script(f"({_USE_FONTS})({json.dumps(faces)})")
    return phone


def test_nothing_overflows_a_small_phone(small_phone):
    for screen in SCREENS:
        small_phone.open(screen)
        assert small_phone.page.evaluate(_OVERFLOWING, 320)[:5] == [], screen


def test_nor_does_the_map(small_phone):
    for screen in ("disks=5", "mode=play&disks=1000"):
        small_phone.open(screen)
        small_phone.page.get_by_role("tab", name="Map").click()
        expect(small_phone.page.locator("#map-words")).not_to_be_empty()
        assert small_phone.page.evaluate(_OVERFLOWING, 320)[:5] == [], screen


def test_nor_do_a_verdict_and_many_results(small_phone):
    small_phone.open("mode=check&disks=2")
    small_phone.drop({f"{'a-long-name' * 5}-{number}.txt": "AB\nAB " * 20 for number in range(2)})
    small_phone.results.first.click()
    expect(small_phone.verdict).to_contain_text("move")
    assert small_phone.page.evaluate(_OVERFLOWING, 320)[:5] == []


def test_nor_does_a_study(small_phone):
    model, size = "a-long-name" * 5, "the_level_of_the_task" * 3
    rows = ({"model": f"{model}{n % 3}", size: n % 20, "moves": "AC"} for n in range(60))
    small_phone.open("mode=check")
    small_phone.drop({"run.jsonl": jsonl(rows)})
    expect(small_phone.button(size)).to_be_visible()
    assert small_phone.page.evaluate(_OVERFLOWING, 320)[:5] == []
    small_phone.button(size).click()
    small_phone.page.locator("#lines circle").first.press("Enter")
    expect(small_phone.results).to_have_count(1)
    assert small_phone.page.evaluate(_OVERFLOWING, 320)[:5] == []


def test_a_custom_goal_is_given_in_full(phone):
    phone.excuse("status of 422")
    phone.open("pegs=9&mode=play&goal=ABABABAIAB")
    goal = "Goal: 1, 3, 5, 7, 9 on A; 2, 4, 6, 10 on B; 8 on I."
    expect(phone.page.get_by_text(goal)).to_be_visible()


def test_held_sideways_the_board_and_play_are_in_sight_together(small_phone):
    small_phone.page.set_viewport_size({"width": 844, "height": 390})
    for screen in ("disks=5", "disks=64&rules=cyclic", "view=recursion&disks=3"):
        small_phone.open(screen)
        small_phone.page.locator("#board").evaluate("(board) => board.scrollIntoView()")
        for part in ("#board", "#play"):
            expect(small_phone.page.locator(part)).to_be_in_viewport(ratio=0.99)
