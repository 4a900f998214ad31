"""The player as a person meets it: by its labels, and by where things are drawn."""

import csv
import io
import json
import re

from playwright.sync_api import expect

from tests.servers import wait_until

# The browser maps it to this machine, but does not trust it as it does 127.0.0.1.
OTHER_HOST = "classroom.test"
LAPTOPS = [{"width": 1366, "height": 657}, {"width": 1280, "height": 800}]
PHONE = {"width": 360, "height": 740}

# The peg nearest to each disk on the screen, smallest disk first.
DRAWN_POSITION = """() => {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const rods = [...document.querySelectorAll(".peg")].map(
    (peg) => [peg.textContent, ...middle(peg.firstChild)]);
  return [...document.querySelectorAll(".disk")].map((disk) => {
    if (!disk.checkVisibility() || disk.getAnimations().length) return "?";
    const [x, y] = middle(disk);
    const on = rods.filter((rod) => Math.abs(rod[1] - x) < 1);
    return on.sort((a, b) => Math.abs(a[2] - y) - Math.abs(b[2] - y))[0]?.[0] ?? "?";
  }).join("");
}"""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def jsonl(rows):
    return "\n".join(map(json.dumps, rows))


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.headline, self.detail = page.locator("#headline"), page.locator("#detail")
        self.notice, self.exported = page.locator("#notice"), page.locator("#exported")
        self.step = page.locator("#step")
        self.list, self.verdict = page.locator("#list"), page.locator("#verdict")
        self.results = page.locator("#result-rows tr")
        self.solved = page.locator("#batch-solved")
        self.rows = page.locator("#move-rows tr")
        self.current_row = page.locator("#move-rows tr[aria-current] > *")
        self.complaints, self.requests, self._excused = [], [], None
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, query):
        self.page.goto(f"{self.server.url}/?{query}")
        self.settle()

    def settle(self):
        """Waits until the screen that the address names has opened."""
        ready = "#headline:not(:empty), #costs tr, #dead-end-title"
        self.page.locator(f"#screen:not([aria-busy]) :is({ready})").first.wait_for()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to(self, step):
        self.step.fill(str(step))
        self.step.press("Enter")

    def check(self, moves):
        self.list.fill(moves)
        self.button("Check").click()
        return self.verdict

    def drop(self, files):
        """Drops files, given as texts by name, on the page."""
        self.page.evaluate(DROP, files)

    def choose_file(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.set_input_files("#files", file)

    def drop_from_disk(self, *paths):
        """As from a file manager, which alone can drop a folder."""
        devtools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for stage in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": stage, "x": 9, "y": 9, "data": data})

    def name_no_size_field(self):
        self.page.get_by_role("button", name="None: each is for").click()

    def expect_outcomes(self, *outcomes):
        expect(self.results.locator(".outcome")).to_have_text(list(outcomes))

    def sheet(self):
        """The rows of the downloaded results. Excel needs the byte order mark for accents."""
        with self.page.expect_download() as download:
            self.button("Download .csv").click()
        text = download.value.path().read_bytes().decode()
        assert text.startswith("\ufeffid,")
        return list(csv.DictReader(io.StringIO(text[1:], newline="")))

    def downloaded_outcomes(self):
        return {row["id"]: row["outcome"] for row in self.sheet()}

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def disk(self, disk):
        return self.middle(f'.disk[data-disk="{disk}"]')

    def peg(self, peg):
        return self.middle(f'.peg[data-peg="{peg}"]')

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def expect_position(self, position):
        try:
            wait_until(lambda: self.page.evaluate(DRAWN_POSITION) == position, 10)
        except AssertionError:
            drawn = self.page.evaluate(DRAWN_POSITION)
            raise AssertionError(f"The board shows {drawn}, not {position}") from None

    def expect_address(self, query):
        expect(self.page).to_have_url(f"{self.server.url}/?{query}")

    def position_after(self, puzzle, moves):
        return self.server.get(f"/position?{puzzle}&after={moves}").json()["pos"]

    def excuse(self, pattern):
        """Chromium itself logs each failed request, which some tests cause on purpose."""
        self._excused = re.compile(pattern)

    def cut_off(self, pattern):
        self.excuse("net::ERR_FAILED")
        self.page.route(pattern, lambda route: route.abort())

    def stop_the_clock(self):
        """From now on, no timer of the page runs out until the test lets time pass."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def _on_console(self, message):
        is_excused = self._excused and self._excused.search(message.text)
        if message.type in ("error", "warning") and not is_excused:
            self.complaints.append(message.text)


class HeldReplies:
    """Holds back the requests that match, for a test to answer in any order."""

    def __init__(self, page, pattern):
        self.page, self.routes, self._is_open = page, [], False
        page.route(
            pattern, lambda route: route.continue_() if self._is_open else self.routes.append(route)
        )

    def wait_for(self, count):
        # Playwright only hands over requests during a call into it.
        wait_until(lambda: self.page.title() and len(self.routes) >= count)

    def answer(self, index):
        route = self.routes[index]
        route.fulfill(response=route.fetch())
        if response := route.request.response():
            response.finished()
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def answer_all(self):
        """Those that are held, and from now on the rest as they come."""
        self.wait_for(1)
        self._is_open = True
        for route in self.routes:
            route.continue_()
