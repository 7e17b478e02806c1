"""Opens reports in headless Chromium. Usage: test_page.py WRITE_SAMPLES [unittest arguments]"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

MILLISECONDS = {"µs": 1e-3, "ms": 1, "s": 1e3}
TIME = r"([\d.]+) (µs|ms|s)\b"


def program(name, package):
    path = shutil.which(name)
    if not path:
        raise RuntimeError(f"{name} is not on PATH: install {package}")
    return path


def setUpModule():
    global browser, samples
    samples = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    subprocess.run([WRITE_SAMPLES, samples], check=True)
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium")
    for flag in ["headless", "disable-gpu", "disable-dev-shm-usage", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "host-resolver-rules=MAP * ~NOTFOUND"] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    service = Service(program("chromedriver", "chromium-driver"))
    browser = webdriver.Chrome(service=service, options=options)
    unittest.addModuleCleanup(browser.quit)


def find(selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def each(selector, expression):
    return browser.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})", selector)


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


def click(selector):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(selector))
    find(selector).click()


class PageTest(unittest.TestCase):
    def open(self, sample, width=1280, scripts=True, theme="light"):
        browser.get("about:blank")
        browser.get_log("performance")
        command = browser.execute_cdp_cmd
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": theme}]})
        self.url = (samples / sample / "report.html").as_uri()
        browser.get(self.url)
        with open(samples / sample / "results.csv", encoding="utf-8", newline="") as file:
            self.cases = {row["id"]: row for row in csv.DictReader(file, strict=True)}

    def tearDown(self):
        self.assertEqual(browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"]
                  for entry in browser.get_log("performance")]
        urls = {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in urls if not url.startswith("data:")}, {self.url})

    def assert_rounds_to(self, shown, exact):
        """Within half a unit of the third significant digit."""
        self.assertAlmostEqual(float(shown), float(exact), delta=float(exact) * 0.00501)

    def assert_times(self, text, case, columns):
        times = re.findall(TIME, text)
        self.assertEqual(len(times), len(columns), text)
        for (number, unit), column in zip(times, columns):
            self.assert_rounds_to(float(number) * MILLISECONDS[unit], self.cases[case][column])

    def test_table_equals_the_csv_with_scripts_off(self):
        self.open("sweep", scripts=False)
        rows = shown_rows()
        self.assertCountEqual([row["id"] for row in rows], self.cases)
        for row in rows:
            case = self.cases[row.pop("id")]
            dagger = " †" if case["launch_bound"] == "true" else ""
            self.assertEqual(row.pop("status"), case["status"] + dagger)
            for column, shown in row.items():
                if case[column]:
                    self.assert_rounds_to(shown, case[column])
                else:
                    self.assertEqual(shown, "")
        self.assertTrue(find("#throughput .line").is_displayed())
        self.assertFalse(any(each("button, select, input", "e.checkVisibility()")))

    def test_cards_and_charts_equal_the_csv(self):
        self.open("sweep")
        bars = each(".bars tr", "[e.title, e.lastChild.textContent]")
        self.assertEqual(len(bars), 25)
        for case, text in bars:
            self.assert_times(text, case, ["dispatch_ms"])
        tips = [tip.split("\n", 1) for tip in each("#throughput .point", "e.dataset.tip")]
        self.assertCountEqual([case for case, _ in tips],
                              [name for name, case in self.cases.items() if case["dispatch_ms"]])
        for case, text in tips:
            self.assert_times(text, case, ["dispatch_ms", "dispatch_lo_ms", "dispatch_hi_ms"])
        phases = [tip.split("\n") for tip in each("#phases rect", "e.dataset.tip")]
        self.assertEqual(len(phases), 20 * 6)
        for case, text in phases:
            self.assert_times(text, case, [text.split(":")[0] + "_ms"])
        self.assertIn("scatter tuned fail at 3,000", find("#throughput").text)

    def test_points_lie_where_the_axes_say(self):
        self.open("sweep")
        chart = "#throughput figure:first-child"
        ticks = dict(each(f"{chart} text.end", "[e.textContent, e.y.baseVal[0].value - 4]"))
        points = each(f"{chart} .point", "[e.dataset.tip, e.firstChild.getAttribute('d')]")
        self.assertGreater(len(points), 50)
        for tip, path in points:
            y = float(re.match(r"M[\d.]+ ([\d.]+)", path)[1])
            read = 10 ** ((y - ticks["1"]) / (ticks["10"] - ticks["1"]))
            self.assertAlmostEqual(read / float(self.cases[tip.split()[0]]["gelem_per_s"]), 1,
                                   delta=0.02)

    def test_first_screen_has_the_answer_and_a_phone_needs_no_sideways_scroll(self):
        self.open("sweep")
        self.assertLess(max(each(".verdict", "e.getBoundingClientRect().bottom")), 800)
        self.assertLess((samples / "sweep/report.html").stat().st_size, 2_000_000)
        for sample in ["empty", "hostile", "sweep"]:
            self.open(sample, width=360)
            each("details", "e.open = true")
            self.assertEqual(each("html", "e.scrollWidth - e.clientWidth"), [0], sample)

    def test_filters_and_pages_reach_the_rows_kept_as_text(self):
        self.open("large")
        self.assertEqual(find("#count").text, f"1 to 50 of {len(self.cases)}")
        self.assertEqual(shown_rows()[0]["status"], "fail")
        click("#next")
        self.assertEqual(find("#count").text, f"51 to 100 of {len(self.cases)}")
        choose("workload", "map")
        choose("status", "skipped")
        find("#search").send_keys("SEED=7 reason")
        expected = [name for name, case in self.cases.items() if case["status"] == "skipped"
                    and re.fullmatch("map/.*/seed=7", name)]
        self.assertTrue(expected)
        self.assertEqual([row["id"] for row in shown_rows()], expected)
        find("#search").send_keys("!")
        self.assertEqual(find("#count").text, "No case matches")

    def test_sorting_by_keyboard_is_numeric_and_puts_unknowns_last(self):
        self.open("large")
        times = sorted(float(case["dispatch_ms"]) for case in self.cases.values()
                       if case["dispatch_ms"])
        for expected in [times, times[::-1]]:
            find("[data-column=dispatch_ms] button").send_keys(Keys.ENTER)
            for row, time in zip(shown_rows(), expected[:50], strict=True):
                self.assert_rounds_to(row["dispatch_ms"], time)

    def test_charts_answer_to_pointer_keyboard_and_legend(self):
        self.open("sweep")
        click("#phases rect.dispatch")
        self.assertIn("dispatch: ", find("#tip").text)
        find("#tuning .plot").send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.assertIn("map/op/fragment/tuned/", find("#tip").text)
        find("#tuning .plot").send_keys(Keys.ESCAPE)
        self.assertFalse(find("#tip").is_displayed())
        click("[data-series=vulkan]")
        self.assertFalse(find(".series.vulkan .line").is_displayed())
        self.assertTrue(find(".series.fragment .line").is_displayed())

    def test_theme_follows_the_system_until_switched(self):
        def lightness():
            return int(re.search(r"\d+", find("body").value_of_css_property("background-color"))[0])

        self.open("sweep", theme="dark")
        self.assertLess(lightness(), 50)
        find("#theme").click()
        self.assertGreater(lightness(), 200)

    def test_links_lead_somewhere_and_open_it(self):
        self.open("sweep")
        self.assertTrue(all(each("a", "!!document.getElementById(e.hash.slice(1))")))
        click(".matrix .bad a")
        self.assertIn("the reason for fail", find(":target").text)
        self.assertEqual(each(":target img", "e.naturalWidth"), [16])
        click(":target a[data-workload]")
        self.assertEqual({row["id"].split("/")[2] for row in shown_rows()}, {"scatter"})
        click("#methods summary")
        self.assertIn("Wide texels.", find("#methods").text)
        click("#methods .steps a")
        self.assertIn("// One texel each.", find(":target").text)

    def test_hostile_names_stay_text(self):
        self.open("hostile")
        payload = "\"'><img src=x class=injected></title></script><!--]]>&lt;"
        for section in ["testbeds", "answer", "throughput", "conformance", "outputs", "run"]:
            self.assertIn(payload, each(f"#{section}", "e.textContent")[0])
        self.assertEqual(each(".injected", "e.outerHTML"), [])
        workloads = each("select[name=workload] option", "e.value")
        self.assertEqual(len(workloads), 2)
        choose("workload", workloads[1])
        find("#search").send_keys("/1009/ &lt;")
        self.assertEqual([payload in row["id"] for row in shown_rows()], [True, True])
        self.assertEqual(each(".injected", "e.outerHTML"), [])
        for case in self.cases.values():
            self.assertEqual([field for field in case.values() if field[:1] == "="], [])


if __name__ == "__main__":
    WRITE_SAMPLES = os.path.abspath(sys.argv.pop(1))
    unittest.main()
