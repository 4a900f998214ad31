import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.player.driver import OTHER_HOST, PHONE, Player

# Only keeps a broken test from hanging: it is no measure of speed.
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def npm_file():
    """Finds a file of an npm package. Without it the test is skipped, but in CI it fails."""

    def find(name):
        path = Path(__file__).parents[2] / "node_modules" / name
        if not path.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name}: run `npm ci`")
        return path

    return find


# The browser may not call home: its background services are off, and no name leads outside.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Not for the session: Playwright holds the thread's event loop for as long as it runs.
@pytest.fixture(scope="module")
def browser(program):
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_player(browser, server):
    """Every test also fails on a console error, or on a request to another host."""
    players = []

    def create(server=server, **options):
        defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        players.append(Player(browser.new_page(**defaults | options), server))
        return players[-1]

    yield create
    for player in players:
        player.page.context.close()
    for player in players:
        assert player.complaints == []
        home = (f"{player.server.url}/", "data:")
        assert [url for url in player.requests if not url.startswith(home)] == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def phone(new_player):
    return new_player(viewport=PHONE, has_touch=True, is_mobile=True)
