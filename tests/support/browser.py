"""Plays a playable page in real Chromium, from `file://`, by clicks or taps. It reads only what is on the screen."""

import os
import random
import shutil
from contextlib import contextmanager
from pathlib import Path

from hexwright.editor.export.playable.bundle import CDN
from support.battle import position

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"
DESKTOP, PHONE = (1366, 768), (390, 844)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const middle = (element) => { const box = element.getBoundingClientRect(); return box.y + box.height / 2; };
  return {
    buttons: all("#question button").map((each) => each.textContent),
    primary: all("#question button.primary").length,
    is_done: all("#question button").some((each) => each.textContent.startsWith("Send")),
    menu: all("#menu button").length,
    cards: all("#hand .playable:not(.faded)").length,
    targets: all("#spots .target").length,
    spots: all("#spots .spot").map(middle),
  };
}"""


def front_line(medals, axis="Axis"):
    """A short game: the two sides stand face to face, and every hit wins a medal."""
    armies = ({(row, col): "infantry 1" for col in range(row % 2 + 2, 24, 2)} for row in (5, 4))
    sides = [
        {"id": "allies", "medals": medals},
        {"id": "axis", "name": axis, "seat": "top", "medals": medals},
    ]
    return position(*armies, sides=sides)


def chromium():
    """Its path: that in HEXWRIGHT_CHROMIUM, or one that is on the PATH."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("HEXWRIGHT_CHROMIUM") or next(filter(None, found), None)


def missing():
    """What is lacking for a test in a browser, if anything."""
    if not chromium():
        return "Chromium is not on the PATH, and HEXWRIGHT_CHROMIUM does not name it."
    return "" if PYODIDE.is_dir() else "Pyodide is not installed. Run “npm ci”."


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=_QUIET)


class Player:
    """One browser profile. No request leaves it: those for Pyodide are answered from the npm package."""

    def __init__(self, browser, size=DESKTOP, *, has_cdn=True):
        self.by_touch = size[0] < 800 or size[1] < 500
        viewport = {"width": size[0], "height": size[1]}
        self.profile = browser.new_context(
            viewport=viewport, has_touch=self.by_touch, is_mobile=self.by_touch
        )
        self.profile.set_default_timeout(90_000)
        self.profile.route(lambda address: address.startswith("http"), self._answer)
        self.page, self.has_cdn = self.profile.new_page(), has_cdn
        self.requests, self.errors, self.clicks = [], [], 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self._random, self._is_on_top, self._idle = random.Random(1), False, 0

    def _answer(self, route):
        self.requests.append(f"{route.request.method} {route.request.url}")
        if self.has_cdn and route.request.url.startswith(CDN):
            path = PYODIDE / route.request.url.removeprefix(CDN)
            route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    def open(self, address):
        self.page.goto(address if isinstance(address, str) else address.as_uri())

    def start(self, side, opponent, pace="Instant"):
        self.page.select_option("#side", label=side)
        self.page.select_option("#opponent", opponent)
        self.page.click("#play")
        self.set_pace(pace)

    def set_pace(self, pace):
        self.press("Menu")
        self.page.select_option("#pace", pace)
        self.press("Close")

    def settle(self):
        """Until the engine has answered, and the other side has played."""
        self.page.wait_for_selector("#game[aria-busy=false]", state="attached")

    def click(self, locator, **where):
        (locator.tap if self.by_touch else locator.click)(**where)
        self.clicks += 1
        self.settle()

    def press(self, words):
        self.click(self.page.get_by_role("button", name=words, exact=True).last)

    def text(self, selector):
        return self.page.inner_text(selector)

    def saved(self, words):
        """The file that a button saves."""
        with self.page.expect_download() as saving:
            self.press(words)
        return saving.value

    def send(self):
        """The link for the turn that has just ended."""
        self.click(self.page.locator("#question .primary"))
        link = self.page.input_value("#link")
        self.press("Close")
        return link

    def play(self, each_click=lambda: None):
        """Play, not well but eagerly, until the game is over or the turn must be sent."""
        self.settle()
        self._is_on_top = "you" in self.page.locator("#scores .name").first.inner_text().replace("your", "")
        while not (seen := self.page.evaluate(_SCREEN))["is_done"]:
            assert self.clicks < 1500 and not self.page.is_visible("#message"), self.text("body")
            self._act(seen)
            each_click()

    def _act(self, seen):
        pick, find = self._random.randrange, self.page.locator
        self._idle += 1
        goes_on = self._idle < 12 or not seen["buttons"]
        if seen["menu"]:
            self.click(find("#menu button").first)
        elif seen["cards"] and goes_on and not (seen["primary"] and pick(3) == 0):
            card = find("#hand .playable:not(.faded)").nth(pick(seen["cards"])).element_handle()
            for _ in range(1 + self.by_touch):
                self.click(card, position={"x": 14, "y": 40})
        elif seen["targets"] and goes_on:
            self.click(find("#spots .target").first)
        elif seen["spots"] and goes_on:
            rows = [row * (1 if self._is_on_top else -1) + pick(60) for row in seen["spots"]]
            self.click(find("#spots .spot").nth(rows.index(max(rows)) if pick(4) else pick(len(rows))))
        else:
            self._idle = 0
            self.click(find("#question .primary" if seen["primary"] else "#question button").last)
