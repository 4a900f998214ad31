"""What only a browser can tell: whether words fit, and how a handout prints."""

import re
from itertools import pairwise

import pytest
from PIL import ImageColor

import hanoi_service as hanoi
from hanoi_service.pictures.shapes import DISKS
from tests.player.conftest import browser  # noqa: F401

pytestmark = pytest.mark.slow

BOXES = """selector => [...document.querySelectorAll(selector)]
    .map(element => element.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


@pytest.fixture
def show(browser, tmp_path):  # noqa: F811
    page = browser.new_page()

    def show(drawable):
        drawable.save(tmp_path / "picture.svg")
        page.goto((tmp_path / "picture.svg").as_uri())
        return page

    yield show
    page.context.close()


@pytest.mark.parametrize("name", ["W" * 39, "the peg that stands nearest the window", "Щ" * 39])
@pytest.mark.parametrize("pegs", [3, 26])
def test_long_names_stay_under_their_pegs_and_captions_in_their_frames(show, name, pegs):
    names = [name + chr(ord("a") + peg) for peg in range(pegs)]
    page = show(hanoi.solve(disks=0, pegs=pegs).picture(peg_names=names))
    bases = page.evaluate(BOXES, "rect[height='6']")
    lines = page.evaluate(BOXES, "text")
    assert len(bases) == pegs <= len(lines)
    for left, _, right, _ in lines:
        assert any(base[0] - 4 <= left and right <= base[2] + 4 for base in bases)
    page = show(hanoi.solve(disks=1, pegs=pegs)[::2].frames(peg_names=names))
    (card,) = page.evaluate(BOXES, "rect[stroke]")
    for left, top, right, bottom in page.evaluate(BOXES, "g g text"):
        assert card[0] < left < right < card[2] and card[1] < top < bottom < card[3]


@pytest.mark.parametrize("name", ["peg ", "W" * 39])
def test_long_notes_stay_between_the_title_and_the_frames(show, name):
    rules = ",".join(a + b for a in "ABCDEFGH" for b in "ABCDEFGH" if a != b and a + b != "AH")
    solution = hanoi.solve(pos="AAAA", goal="HGFE", pegs=8, rules=rules)
    page = show(solution[:2].frames(peg_names=[name + peg for peg in "abcdefgh"]))
    lines = page.evaluate(BOXES, "svg > g > text")
    first_frame = page.evaluate(BOXES, "rect[stroke]")[0]
    assert len(lines) > 3
    assert all(
        0 <= left < right <= 720 and bottom <= first_frame[1] for left, _, right, bottom in lines
    )
    assert all(above[3] <= below[1] + 2 for above, below in pairwise(lines))


@pytest.mark.parametrize("puzzle", [{"disks": 3}, {"disks": 6}, {"disks": 8, "pegs": 26}], ids=str)
def test_a_printed_handout_breaks_between_frames(show, puzzle):
    page = show(hanoi.solve(**puzzle).frames())
    sheets = page.evaluate(BOXES, "svg > g")
    printed = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", printed)) == len(sheets)
    height = page.evaluate(
        """() => {
            const { size, marginTop } = document.styleSheets[0].cssRules[0].style;
            return parseInt(size.split(" ")[1]) - 2 * parseInt(marginTop);
        }"""
    )
    for number, (_, top, _, bottom) in enumerate(sheets):
        assert number * height < top < bottom < (number + 1) * height


def test_the_disks_have_the_colours_that_a_browser_gives_the_player(browser):  # noqa: F811
    painted = """shade => {
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.fillStyle = `oklch(0.78 0.115 ${32 + 243 * shade})`;
        canvas.fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }"""
    with browser.new_page() as page:
        for index, colour in enumerate(DISKS):
            theirs = page.evaluate(painted, index / (len(DISKS) - 1))
            assert ImageColor.getrgb(colour) == pytest.approx(theirs, abs=1)
