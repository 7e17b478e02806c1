"""One Chromium and one set of sample reports, for all the tests of this folder."""

import atexit
import csv
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from chromium import start_chromium
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from support import ProgramTest

PHONE, DESK = 390, 1280

samples_folder = tempfile.TemporaryDirectory()
atexit.register(samples_folder.cleanup)
samples = Path(samples_folder.name)
subprocess.run([os.environ["WRITE_SAMPLES"], samples], check=True)
browser = start_chromium(["disable-gpu"], {"browser": "ALL", "performance": "ALL"})
atexit.register(browser.quit)


def find(selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def each(selector, expression):
    return browser.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})", selector)


def boxes(selector):
    return each(selector, "e.getBoundingClientRect().toJSON()")


def shown_rows():
    columns = each("#case-table th", "e.dataset.column")
    rows = each("#case-table tbody tr",
                "[...e.cells].map((c) => (c.querySelector('summary') ?? c).textContent)")
    return [dict(zip(columns, row)) for row in rows]


def choose(facet, value):
    browser.execute_script(
        "arguments[0].value = arguments[1];"
        "arguments[0].dispatchEvent(new Event('input', {bubbles: true}))",
        find(f"select[name={facet}]"), value)


def search(words):
    find("[name=search]").send_keys(Keys.CONTROL, "a", Keys.NULL, words)


def settle():
    """Lets the page handle the events that it has queued, such as a fold's, and inflate its shaders."""
    browser.execute_async_script("""
        const wait = () => setTimeout(
            /shader=\\w{5}/.test(location.hash) && !document.querySelector('dialog[open]')
                ? wait : arguments[0], 20);
        wait()""")


def click(selector):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(selector))
    find(selector).click()
    settle()


def copied(button):
    """Presses a Copy button, and gives what can then be pasted."""
    click(button)
    deadline = time.monotonic() + 30
    while find(button).text == "Copy" and time.monotonic() < deadline:
        settle()
    box = browser.execute_script(
        "return arguments[0].parentNode.appendChild(document.createElement('textarea'))",
        find(button))
    box.send_keys(Keys.CONTROL, "v")
    return browser.execute_script("arguments[0].remove(); return arguments[0].value", box)


class PageTest(ProgramTest):
    def visit(self, page, width=DESK, scripts=True, theme="light", fragment=""):
        browser.get("about:blank")
        browser.get_log("performance")
        command = browser.execute_cdp_cmd
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": theme}]})
        self.url = Path(page).resolve().as_uri()
        browser.get(self.url + fragment)

    def open(self, sample, **how):
        self.visit(samples / sample / "report.html", **how)
        with open(samples / sample / "results.csv", encoding="utf-8", newline="") as file:
            self.cases = {row["id"]: row for row in csv.DictReader(file, strict=True)}

    def tearDown(self):
        self.assertEqual(browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"]
                  for entry in browser.get_log("performance")]
        urls = {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in urls if not url.startswith(("data:", "blob:"))}, {self.url})

    def assert_fits(self):
        """With every fold open, neither the page nor any table scrolls sideways."""
        each("details", "e.open = true")
        settle()
        self.assertEqual(set(each("html, .scroll", "e.scrollWidth - e.clientWidth")), {0})
