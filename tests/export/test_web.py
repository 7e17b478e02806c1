"""Exports to the web, and opens the pages in Chromium."""

import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

from selenium.webdriver.support.ui import WebDriverWait

from chromium import start_chromium
from exports import DRAWING_BACKENDS, OTHERS, WORKLOADS, ExportTest

FLAGS = ["host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "use-gl=angle", "use-angle=gles-egl",
         "ignore-gpu-blocklist"]
CALLER = Path(__file__).with_name("caller.js")


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


class Pages(ExportTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium(FLAGS, {})
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_script_timeout(120)

    def setUp(self):
        super().setUp()
        handler = functools.partial(Files, directory=os.getcwd())
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        self.site = f"http://127.0.0.1:{server.server_port}"

    def title(self, page):
        self.browser.get(f"{self.site}/{page}")
        WebDriverWait(self.browser, 120, 0.02).until(lambda browser: browser.title != "running")
        return self.browser.title

    def title_with(self, folder, change):
        """Of the same page, with a change to WebGL made first."""
        page = (folder / "index.html").read_text()
        script = f"<script>const webgl = WebGL2RenderingContext.prototype; {change}</script>"
        (folder / "changed.html").write_text(page.replace("<script>", f"{script}<script>"))
        return self.title(f"{folder}/changed.html")

    def assert_passes_by_its_draws(self, folder):
        self.assertRegex(self.title(f"{folder}/"), "^pass")
        self.assertRegex(self.title_with(folder, "webgl.drawArrays = () => {}"), "^fail: .* should be")

    def call(self, folder, function):
        """Runs a function of caller.js on the folder's module."""
        self.assertRegex(self.title(f"{folder}/"), "^pass")
        shutil.copy(CALLER, folder)
        return self.browser.execute_async_script(
            f"import('./caller.js').then((caller) => caller.{function}()).catch((e) => e.stack).then(arguments[0])")

    def test_every_workload_on_every_backend(self):
        for workload, selection in WORKLOADS.items():
            second = self.second_input(selection)
            for backend in DRAWING_BACKENDS:
                with self.subTest(workload=workload, backend=backend):
                    folder = self.export(f"{selection} --backend {backend}", "web", f"{workload}-{backend}")
                    self.assert_passes_by_its_draws(folder)
                    self.assertRegex(self.title(f"{folder}/?data=../{second}"), "^pass")

    def test_other_ops_and_kernels(self):
        for name, selection in OTHERS.items():
            with self.subTest(name):
                self.assert_passes_by_its_draws(self.export(selection, "web", name))

    def test_takes_the_texture_of_a_canvas(self):
        for backend in DRAWING_BACKENDS:
            with self.subTest(backend):
                folder = self.export(f"--op channels --size 101x37 --backend {backend}", "web", backend)
                got, expected = self.call(folder, "canvasHistograms")
                self.assertEqual(got, expected)
                self.assertGreater(len(set(got)), 3)

    def test_takes_buffers_and_leaves_the_result_on_the_device(self):
        for backend in DRAWING_BACKENDS:
            with self.subTest(backend):
                folder = self.export(f"--workload scan --size 1003 --backend {backend}", "web", backend)
                sums = [i * (i + 1) // 2 for i in range(1003)]
                self.assertEqual(self.call(folder, "scanOnTheDevice"),
                                 {"held": sums, "read": sums, "waits": 0, "refusal": "RangeError"})

    def test_checks_the_device_at_its_start(self):
        folder = self.export("--workload histogram --backend scatter --size 5003", "web", "blends")
        self.assertRegex(self.title_with(folder, "webgl.getExtension = () => null"), "^fail: .* lacks the extension")

    def test_fails_when_it_cannot_load(self):
        folder = self.export("--workload map --backend fragment --size 5", "web", "map")
        self.assertRegex(self.title(f"{folder}/?data=absent"), "^fail: cannot load")
        (folder / "gpu.js").unlink()
        self.assertRegex(self.title(f"{folder}/"), "^fail")
