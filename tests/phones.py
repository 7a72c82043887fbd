"""Uses the browser's page as a player does: finds a control by its accessible name, and touches it.

The host runs on the test's own thread, so every wait goes through `until`, which lets it work.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

PATIENCE_SECONDS = 90
PHONE, SMALL_PHONE, TABLET, TELEVISION = (390, 844), (360, 700), (1024, 768), (1280, 720)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

STOP_CLOCK = """() => {
    window.clock = 0;
    Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => window.clock });
}"""
"""The bounce rule reads this clock, so a test decides how far apart its taps are."""
CONTROLS = """[...document.querySelectorAll("#battle:not([inert]) button:enabled, #door button")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))"""
FIND = f"""(name) => {{
    const all = {CONTROLS};
    return all.find((each) => each.ariaLabel === name) ?? all.find((each) => each.ariaLabel.startsWith(name));
}}"""
REACH = f"""([name, pause]) => {{
    const control = ({FIND})(name);
    control.scrollIntoView({{ block: "nearest", inline: "nearest" }});
    const box = control.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    window.clock += pause;
    return control.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}}"""
SETTLED = (
    """() => document.querySelector("#battle").ariaBusy !== "true" && document.fonts.status === "loaded" """
)


def program(*names):
    """The first of these that is installed. With none, the test is skipped, or fails in CI."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    lack = f"{names[0]} is not installed, so the phones' page was not tried in it"
    return pytest.fail(lack) if os.environ.get("FLAGBOSS_NEEDS_BROWSERS") else pytest.skip(lack)


def run_posted(host):
    """Waits briefly for the next job of a host with no window, and runs those that are waiting."""
    with suppress(Empty):
        host.posted.get(timeout=0.02)()
        for _ in range(host.posted.qsize()):
            host.posted.get_nowait()()


class Phone:
    """A subclass gives `run`, which calls a JavaScript function in the page, and `touch`."""

    def __init__(self, work):
        self.work, self.taps = work, 0

    def until(self, condition, what="the page"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what} among {self.names}\n{self.text}"
            self.work()
        return result

    @property
    def names(self):
        return self.run(f"() => {CONTROLS}.map((each) => each.ariaLabel)")

    @property
    def text(self):
        return self.run("() => document.body.innerText")

    def wait_for_state(self, state):
        self.until(lambda: self.run("() => document.body.dataset.state") == state, state)
        self.settle()

    def wait_for_text(self, words):
        self.until(lambda: words in self.text, words)

    def settle(self):
        """Waits until the host has answered every tap and every change of size."""
        self.until(lambda: self.run(SETTLED))

    def reach(self, name, pause=1000):
        """Waits for a control, scrolls to it, lets `pause` milliseconds pass and gives its middle."""
        self.until(lambda: any(each.startswith(name) for each in self.names), name)
        self.settle()
        point = self.run(REACH, [name, pause])
        assert point, f"'{name}' is covered or off the screen"
        return point

    def tap(self, *names):
        for name in names:
            self.touch(*self.reach(name))
            self.taps += 1
            self.settle()


class ChromiumPhone(Phone):
    def __init__(self, browser, work, link, size=PHONE, theme="dark", pixel_ratio=1):
        super().__init__(work)
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_page(
            viewport=viewport,
            has_touch=True,
            is_mobile=True,
            color_scheme=theme,
            device_scale_factor=pixel_ratio,
        )
        self.errors = []
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        self.page.add_init_script(f"({STOP_CLOCK})()")
        self.page.add_init_script(KEEP_SOCKET)
        self.page.goto(link)

    def _logged(self, message):
        # Tests stop the host on purpose.
        if message.type == "error" and "WebSocket" not in message.text:
            self.errors.append(message.text)

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def tap_at_once(self, *points, pause=80):
        """Taps one place after another, so quickly that the host has answered none of them."""
        for point in points:
            self.touch(*point)
            self.wait(pause)
        self.settle()

    def wait(self, milliseconds):
        self.run("(pause) => { window.clock += pause; }", milliseconds)

    @contextmanager
    def fingers(self):
        """Gives `press` and `lift`, which each take a finger's number and its place."""
        glass = self.page.context.new_cdp_session(self.page)

        def send(kind, number, point):
            finger = {"id": number, "x": point[0], "y": point[1]}
            glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})

        yield partial(send, "touchStart"), partial(send, "touchEnd")
        glass.detach()

    def catch_up(self, device):
        """Waits for the pages that another seat's tap has changed."""
        self.work()
        self.run("() => { window.heard = ''; }")
        device.connection.send({"type": "caught up"})
        self.until(lambda: self.run("() => window.heard.includes('caught up')"))


KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", ({ data }) => { window.heard += data.slice(0, 20); });
    }
};"""
"""Lets a test cut the line, and see what kinds of message have come."""


class WebKitPhone(Phone):
    def __init__(self, driver, work, link):
        super().__init__(work)
        self.driver = driver
        driver.get(link)
        self.run(STOP_CLOCK)

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def touch(self, x, y):
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def webkit(size=(480, 900)):
    """Safari's engine, on a screen of its own."""
    driver_path, xvfb = program("WebKitWebDriver"), program("Xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(service=Service(driver_path, env=os.environ | settings)) as driver:
                driver.set_window_size(*size)
                yield driver
        finally:
            screen.terminate()
