"""The main journeys once more, in an ordinary Firefox, which Marionette drives."""

import gc
import warnings
from contextlib import suppress

import pytest

from tests.player.driver import DRAWN_POSITION, DROP
from tests.servers import free_port, wait_until

# Before Python 3.13, it imports the deprecated telnetlib.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from marionette_driver import By
    from marionette_driver.errors import StaleElementException
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

# It leaves a socket unclosed for each try to connect while Firefox starts.
pytestmark = pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")

# Marionette turns the background services off. Beyond that, no host name resolves.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
}
_TEXT = """(selector) =>
  [...document.querySelectorAll(`main:has(#screen:not([aria-busy])) ${selector}`)]
  .map((element) => element.textContent).join(" ")"""
_WATCH_FOR_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""


class Firefox:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.browser.execute_script(script, arguments, sandbox=None)

    def open(self, query):
        self.browser.navigate(f"{self.server.url}/?{query}")
        self.run(_WATCH_FOR_ERRORS)
        wait_until(lambda: self.run(_TEXT, "#headline"))

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        """The screen may be replaced between finding a control and clicking it."""

        def has_clicked():
            with suppress(StaleElementException):
                self.find(selector).click()
                return True

        wait_until(has_clicked)

    def press(self, keys):
        self.browser.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def type(self, selector, text):
        self.run("(field) => { field.focus(); field.select() }", self.find(selector))
        self.press(text)

    def drag(self, disk, peg):
        mouse = self.browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=self.find(f"[data-disk='{disk}']")).pointer_down()
        mouse.pointer_move(0, 0, origin=self.find(f"#peg-{peg}")).pointer_up().perform()

    def expect_text(self, selector, text):
        wait_until(lambda: text in self.run(_TEXT, selector))

    def expect_position(self, position):
        wait_until(lambda: self.run(DRAWN_POSITION) == position)


@pytest.fixture(scope="module")
def marionette(program, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("firefox"))
    browser = Marionette(
        bin=program("firefox-esr", "firefox"),
        app="fxdesktop",
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        workspace=folder,
        gecko_log=folder,
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        yield browser
    finally:
        browser.cleanup()
        gc.collect()


@pytest.fixture
def firefox(marionette, server):
    page = Firefox(marionette, server)
    yield page
    assert page.run("() => errors") == []


def test_watching(firefox):
    firefox.open("disks=3")
    firefox.type("#disks", "64")
    firefox.click("#forward")
    firefox.expect_position("B" + "A" * 63)
    firefox.type("#step", "2^63" + Keys.ENTER)
    firefox.expect_text("tr[aria-current] > *", f"{2**63:,} 64 A C")
    firefox.run("() => history.back()")
    firefox.expect_position("AAA")
    firefox.click("#export-copy")
    firefox.expect_text("#exported", "Copied 7 moves.")
    firefox.click("#fewer-disks")
    firefox.press(" ")
    firefox.expect_position("CC")


def test_arranging_and_playing(firefox):
    firefox.open("mode=arrange&disks=2&rules=cyclic")
    firefox.drag(2, "C")
    firefox.expect_position("AC")
    firefox.click("#play-tab")
    firefox.expect_text("#headline", "Your move")
    firefox.drag(1, "C")
    firefox.expect_text("#headline", "Disk 1 cannot go to C")
    firefox.press("abbc")
    firefox.expect_text("#headline", "Solved in 2 moves")


def test_checking(firefox):
    firefox.open("mode=check&disks=2")
    firefox.type("#list", f"AB{Keys.ENTER}AB")
    firefox.click("#grade")
    firefox.expect_text("#verdict", "Mistake at move 2, on line 2")
    firefox.run(DROP, {"ada.txt": "AB\nAC\nBC", "ben.txt": "AC"})
    firefox.expect_text("#batch-solved", "1 (50%)")
    firefox.click("#result-1")
    firefox.expect_text("#verdict", "a shortest solution")


def test_the_recursion_and_the_calculator(firefox):
    firefox.open("view=recursion&disks=3")
    firefox.click("#move-6 .number")
    firefox.expect_position("ACC")
    firefox.click("#calculator-tab")
    firefox.expect_text("#figure-time", "7 seconds")
    firefox.type("#tower", "64")
    firefox.expect_text("#figure-time", "about 585 billion years")


def test_the_map(firefox):
    firefox.open("disks=3")
    firefox.click("#map-tab")
    firefox.expect_text("#map-words", "A point is a position")
    firefox.click("#map-points [aria-label^=BBC]")
    firefox.expect_position("BBC")
    firefox.click("#first-tab")
