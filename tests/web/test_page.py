"""Drives the page as a user would."""

import base64
import csv
import json
import re
from pathlib import Path

from browsers import (BRIEFLY, GLES, INSECURE_HOST, PREFIX, ROOT, SITE, WEBGL, WEBGPU, ChromiumTest,
                      native, passes_by_backend, statuses)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

PHOTO = ROOT / "examples/data/astronaut.jpg"
ONE_CASE = "--workload map --op axpy --type f32 --backend fragment --variant tuned --size 1000"
SMALL = f"run {ONE_CASE} {BRIEFLY}"
TUNED = f" --variant tuned {BRIEFLY}"
PHONE_WIDTH = 390
DROP = """
const data = new DataTransfer();
data.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}));
"""


class PageTest(ChromiumTest):
    def setUp(self):
        super().setUp()
        self.emulate()

    def tearDown(self):
        self.browser.switch_to.default_content()
        self.assertEqual(self.browser.get_log("browser"), [])

    def emulate(self, width=1280, theme="light"):
        devtools = self.browser.execute_cdp_cmd
        devtools("Emulation.setDeviceMetricsOverride",
                 {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        devtools("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": theme}]})

    def click(self, selector):
        self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector, backwards=False):
        for _ in range(40):
            if self.script("return document.activeElement.matches(arguments[0])", selector):
                return
            keys = ActionChains(self.browser)
            (keys.key_down(Keys.SHIFT) if backwards else keys).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        self.fail(f"Tab does not reach {selector}")

    def drop(self, name, content):
        self.script(DROP, name, base64.b64encode(content).decode())
        self.wait(lambda: name in self.find("#files").text)

    def command_text(self):
        return self.find("#command").get_property("value")

    def run_with(self, more, status=0):
        self.find("#command").send_keys(more, Keys.ENTER)
        return self.ended(status)

    def enter_report(self):
        self.browser.switch_to.frame(self.find("iframe"))
        self.wait(lambda: self.script("return document.readyState == 'complete' && !!document.querySelector('h1')"))

    def download(self, name):
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder)})
        self.click(f"a[download='{name}']")
        self.wait(lambda: Path(name).exists() and Path(name).stat().st_size)
        return Path(name).read_text()

    def assert_fits_a_phone(self):
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), PHONE_WIDTH)


class Benchmark(PageTest):
    flags = WEBGL + WEBGPU

    def test_one_button_leads_to_a_report_and_to_results_that_the_native_program_takes(self):
        self.open()
        self.click("#benchmark")
        self.wait(lambda: self.find("#progress").get_property("position") > 0)
        record = self.ended()
        self.assertFalse(record["partial"])
        for backend in f"{GLES},webgpu,cpu".split(","):
            self.assertGreaterEqual(passes_by_backend(record)[backend], 5, backend)
        times = [ms for case in record["cases"] for turn in case.get("rounds", []) for ms in turn["dispatch_ms"]]
        self.assertGreater(min(times), 0)

        self.assertEqual(json.loads(self.download("results.json")), record)
        table = self.download("results.csv")
        self.assertEqual({row["id"] for row in csv.DictReader(table.splitlines())},
                         {case["id"] for case in record["cases"]})
        verdicts = csv.DictReader(self.download("verdicts.csv").splitlines())
        self.assertEqual({re.split("[ /]", row["problem"])[0] for row in verdicts if row["ratio"]},
                         {"map", "reduce", "scan", "histogram", "splat"})
        self.enter_report()
        self.assertIn("Which technique should I use", self.find("h1").text)

        self.assertEqual(native("report", "results.json", "-o", "native").returncode, 0)
        self.assertEqual(Path("native/results.csv").read_text(), table)
        self.assertIn(record["host"]["os"], Path("native/report.html").read_text())


class Running(PageTest):
    def test_stop_keeps_what_was_measured(self):
        self.open()
        self.click("#benchmark")
        self.wait(lambda: re.match(r"\[[1-9]", self.find("#job-progress").text))
        self.click("#stop")
        record = self.ended(130)
        self.assertTrue(record["partial"])
        self.assertIn("pass", statuses(record))
        self.assertTrue(self.find("iframe").is_displayed())
        self.browser.back()
        self.wait(self.find("#check").is_displayed)
        self.assertTrue(self.find("#check").is_enabled())

    def test_the_keyboard_alone_checks_on_a_phone(self):
        self.emulate(PHONE_WIDTH)
        self.open()
        self.tab_to("#check")
        self.press(Keys.ENTER)
        self.assert_fits_a_phone()
        self.assertEqual(self.browser.switch_to.active_element, self.find("#stop"))
        record = self.ended()
        # This browser has no WebGPU, which is no failure.
        self.assertEqual({case["backend"] for case in record["cases"] if case["status"] != "pass"}, {"webgpu"})
        self.assertGreater(statuses(record).count("pass"), 100)
        self.assert_fits_a_phone()
        self.tab_to("a[download='results.json']")
        self.tab_to("iframe")
        self.tab_to("#back", backwards=True)
        self.press(Keys.ENTER)
        self.tab_to("#pick")
        self.tab_to("#new-kernel")
        self.press(Keys.ENTER)
        self.wait(lambda: self.browser.switch_to.active_element.tag_name == "textarea")
        self.tab_to("#command")
        self.assert_fits_a_phone()

    def test_native_compare_and_history_take_its_records(self):
        for name in "a.json", "b.json":
            Path(name).write_text(json.dumps(self.command(f"run {ONE_CASE} --sample-time 0.01 --rounds 3")))
        self.assertIn(native("compare", "a.json", "b.json", "-o", "compared").returncode, (0, 1, 3))
        self.assertIn("map/axpy/fragment/tuned/f32/1000", Path("compared/comparison.csv").read_text())
        for name, commit in ("a.json", "aaaaaaa"), ("b.json", "bbbbbbb"):
            added = native("history", "add", "history", name, "--commit", commit)
            self.assertEqual(added.returncode, 0, added.stderr)
        self.assertEqual(len(list(Path("history/runs").iterdir())), 2)

    def test_a_refused_command_says_why(self):
        self.assertIsNone(self.command("run --workload <b>sort</b>", 2))
        self.assertIn("unknown workload '<b>sort</b>'", self.find("#job-error").text)
        self.run_with(" 'open", 2)
        self.assertIn("never closed", self.find("#job-error").text)
        self.click("#options")
        self.ended()
        self.assertIn("--workload", self.find("#log").text)

    def test_it_asks_only_for_its_own_files(self):
        # The page's own policy does not reach its workers, but this one does.
        self.server.headers["Content-Security-Policy-Report-Only"] = (
            "default-src 'self' data: 'unsafe-inline' 'wasm-unsafe-eval'; report-uri /")
        self.open()
        self.find("#command").clear()
        self.run_with(SMALL)
        self.enter_report()
        asked = {path.removeprefix(PREFIX).split("?")[0] or "index.html" for path in self.server.requests}
        self.assertIn("runtime/worker.js", asked)
        self.assertEqual([path for path in asked if not (SITE / path).is_file() or "translator/" in path], [])
        self.assertTrue(self.server.posted.empty())

    def test_the_headers_of_quickstart_isolate_it(self):
        self.server.headers = {"Cross-Origin-Opener-Policy": "same-origin",
                               "Cross-Origin-Embedder-Policy": "require-corp"}
        self.assertEqual(statuses(self.command(SMALL)), ["pass"])
        self.assertTrue(self.script("return crossOriginIsolated"))
        self.enter_report()

    def test_its_policy_refuses_another_origin(self):
        self.open()
        refused = self.browser.execute_async_script(
            "document.onsecuritypolicyviolation = (event) => arguments[1](event.effectiveDirective);"
            "fetch(arguments[0]).catch(() => {})", self.server.address(host=INSECURE_HOST))
        self.assertEqual(refused, "connect-src")
        self.browser.get_log("browser")


class Report(PageTest):
    def background(self):
        return self.script("return getComputedStyle(document.body).backgroundColor")

    def test_its_links_keep_its_state_and_open_in_a_new_tab(self):
        self.command(SMALL)
        self.enter_report()
        self.find("[name=search]").send_keys("axpy")
        link = self.script("return location.href")
        self.assertRegex(link, r"#cases\?.*axpy")
        self.browser.switch_to.default_content()
        self.browser.back()
        self.enter_report()
        self.wait(lambda: self.find("[name=search]").get_property("value") == "")
        page = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.addCleanup(self.browser.switch_to.window, page)
        self.browser.get(link)
        self.wait(lambda: self.find("[name=search]").get_property("value") == "axpy")

    def test_a_copied_command_runs_on_the_page_even_over_plain_http(self):
        for host, size in ("127.0.0.1", "10"), (INSECURE_HOST, "20"):
            self.browser.get(self.server.address(SMALL.replace("1000", size), host))
            [case] = self.ended()["cases"]
            self.enter_report()
            self.click("#case-table summary")
            self.click("#case-table .copy")
            self.wait(lambda: self.find("#case-table .copy").text == "Copied")
            self.browser.switch_to.default_content()
            self.click("#back")
            self.wait(self.find("#command").is_displayed)
            self.find("#command").clear()
            self.find("#command").send_keys(Keys.CONTROL, "v")
            self.assertEqual(self.command_text(), case["reproduce"])
        self.assertEqual([again["id"] for again in self.run_with(f" {BRIEFLY}")["cases"]], [case["id"]])

    def test_the_page_and_the_report_share_a_theme(self):
        self.emulate(theme="dark")
        self.open()
        dark = self.background()
        self.click("#theme")
        light = self.background()
        self.assertNotEqual(light, dark)
        self.command(SMALL)
        self.enter_report()
        self.assertEqual(self.background(), light)
        self.click("#theme")
        self.browser.switch_to.default_content()
        self.wait(lambda: self.background() == dark)


class OwnWork(PageTest):
    flags = WEBGL + WEBGPU

    def assert_ran_everywhere(self, record, status="pass"):
        found = {(case["backend"], case["status"]) for case in record["cases"] if case["backend"] != "cpu"}
        self.assertEqual(found, {(backend, status) for backend in f"{GLES},webgpu".split(",")})

    def test_a_dropped_photo_whose_name_stays_text(self):
        self.emulate(PHONE_WIDTH)
        self.open()
        name = "<img src=x onerror=alert(1)> it's \"mine\" " + "é" * 60 + ".JPG"
        self.drop(name, PHOTO.read_bytes())
        self.assert_fits_a_phone()
        record = self.run_with(TUNED)
        self.assert_ran_everywhere(record)
        self.assertIn(name, record["arguments"])
        self.assertEqual({case["op"] for case in record["cases"]}, {"channels"})

    def test_a_picked_array(self):
        self.open()
        self.find("#pick").send_keys(str(ROOT / "examples/data/borders.npy"))
        self.wait(lambda: self.browser.find_element(By.XPATH, "//button[.='Sum']")).click()
        self.assert_ran_everywhere(self.run_with(TUNED))

    def test_a_dropped_record_gives_its_report(self):
        self.open()
        self.drop("board.json", (ROOT / "tests/compatibility/format-1/run/results.json").read_bytes())
        self.run_with("")
        self.enter_report()
        self.assertIn("llvmpipe", self.find("h1").text)

    def test_a_dropped_table(self):
        self.open()
        rows = "".join(f"p{i};{i % 50},5;{i % 31},25;2\r\n" for i in range(300))
        self.drop("points.csv", f"\ufeffname;Lon;Lat;weight\r\n{rows}".encode())
        record = self.run_with(f" --columns lon,lat,weight --grid 64x64{TUNED}")
        self.assert_ran_everywhere(record)
        self.assertEqual({(case["op"], case["n"]) for case in record["cases"]}, {("heatmap", 300)})

    def test_an_error_shows_at_its_line_of_its_kernel_until_it_is_mended(self):
        self.open()
        for _ in range(2):
            self.click("#new-kernel")
        second = self.wait(lambda: self.find("textarea[aria-label='kernel2.glsl']"))
        second.clear()
        second.send_keys("void thread(ivec3 p)\n{\n  result2 = missing;\n}")
        self.run_with(TUNED, 2)
        self.assertEqual(self.find("[aria-label='Errors in kernel1.glsl']").text, "")
        self.assertRegex(self.find(".errors button").text, "^Line 3: .*missing")
        self.assertEqual(self.find(".numbers mark").text, "3")
        self.assertIn("kernel2.glsl:3:", self.find("#job-error").text)
        self.click(".errors button")
        self.press("result2 = result(p);")
        self.assert_ran_everywhere(self.run_with(""), "unchecked")
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, ".errors button"), [])

    def test_the_program_accepts_each_example_kernel(self):
        self.open()
        examples = self.browser.find_elements(By.XPATH, "//option[starts-with(., 'Kernel')]")
        self.assertEqual(len(examples), 5)
        for example in examples:
            self.find("#command").clear()
            example.click()
            command = self.wait(self.command_text)
            self.find("#command").clear()
            self.run_with(command.replace("run", "list", 1))
            self.assertIn("/fragment/tuned/", self.exit["stdout"])


class Device(PageTest):
    def test_it_names_what_the_program_runs_on(self):
        record = self.command(SMALL)
        self.click("#back")
        self.wait(self.find("#device-name").is_displayed)
        self.assertEqual(self.find("#device-name").text, record["devices"][0]["name"])
        self.assertEqual(self.find("#browser-name").text, record["host"]["os"])
        self.click("#api-gles summary")
        self.assertRegex(self.find("#api-gles").text, r"MAX_TEXTURE_SIZE\s+[\d,]{5}")

    def test_plain_http_runs_webgl_and_explains_webgpu(self):
        self.open(host=INSECURE_HOST)
        self.assertRegex(self.find("#api-webgpu").text, "(?s)not available.*came over plain HTTP")
        self.find("#command").clear()
        self.assertEqual(passes_by_backend(self.run_with(SMALL))["fragment"], 1)


class NoGpu(PageTest):
    flags = ["disable-3d-apis", "disable-gpu", "disable-software-rasterizer"]

    def test_it_says_what_is_lacking(self):
        self.open()
        self.assertIn("no WebGL 2", self.find("#api-gles").text)
        self.assertIn("no WebGPU", self.find("#api-webgpu").text)
        self.click("#benchmark")
        self.ended(3)
        self.assertIn("no device to run on", self.find("#job-error").text)
