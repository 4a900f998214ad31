"""Small screens, in a wide font and a narrow one. The fonts come from npm, not from the machine."""

import base64
import json

import pytest

SCREENS = [
    "disks=64&step=2^63",
    "disks=1000&step=3^600",
    "disks=16&step=65535",
    "mode=arrange&pos=CBBAA&goal=ABCAB",
    "mode=play&disks=64",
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
  const boxes = [...document.querySelectorAll("body *:not(svg *, .costs thead *)")];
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
