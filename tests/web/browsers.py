"""Serves the built page on loopback, under a sub-path, and opens it in Chromium or Firefox."""

import collections
import contextlib
import http.server
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
import unittest
import urllib.parse
from pathlib import Path

from chromium import program, start_chromium
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SITE = Path(os.environ.get("SITE", ROOT / "build-web/site"))
NATIVE = os.environ.get("PROGRAM", ROOT / "build/gpgpu-bench")
PREFIX = "/someone/gpgpu-bench/"
PATIENCE_S = 400
BRIEFLY = "--sample-time 0.01 --rounds 1"
GLES = "fragment,feedback,scatter"

# A name that resolves to loopback, but that a browser does not trust as it does localhost.
INSECURE_HOST = "phone.test"
HOSTS = [f"host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Takes WebGL to the system's driver, which is the native program's too.
WEBGL = ["use-gl=angle", "use-angle=gles-egl", "ignore-gpu-blocklist"]
WEBGPU = ["enable-unsafe-webgpu"]

FIREFOX_PREFERENCES = {
    "webgl.force-enabled": True, "network.dns.disabled": True, "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
    "browser.preonboarding.enabled": False, "browser.aboutwelcome.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False, "browser.shell.checkDefaultBrowser": False,
}


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(SITE if path.startswith(PREFIX) else self.server.folder)
        return super().translate_path(path.removeprefix(PREFIX))

    def do_GET(self):
        self.server.requests.append(self.path)
        if not (self.server.fault and self.path.endswith("/worker.js")):
            return super().do_GET()
        script = Path(self.translate_path(self.path)).read_text()
        fault = (HERE / "faulty_browser.js").read_text().replace("FAULT_NAME", self.server.fault)
        self.reply(fault + script)

    def do_POST(self):
        self.server.posted.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.answering.wait()
        self.reply("")

    def reply(self, script):
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(script.encode())

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    """Each has a port of its own, so that a browser keeps nothing from an earlier test."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.posted = [], queue.Queue()
        self.fault = None  # of faulty_browser.js, for every worker
        self.headers = {}
        self.folder = HERE  # for every path outside the site
        self.answering = threading.Event()  # a POST waits while this is clear
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def address(self, args=None, host="127.0.0.1", path=PREFIX):
        query = f"?args={urllib.parse.quote(args)}" if args else ""
        return f"http://{host}:{self.server_port}{path}{query}"


def run_in_firefox(args):
    """Debian has no WebDriver for Firefox, so a page around ours posts how the command ended.
    Firefox gives WebGL 2 only to a window."""
    with Server() as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()))
        command = [program("xvfb-run"), "-a", program("firefox-esr"), "--no-remote", "--profile",
                   profile, server.address(args, path="/collect.html")]
        with subprocess.Popen(command, env=os.environ | {"HOME": profile, "TMPDIR": profile},
                              start_new_session=True, stdout=subprocess.DEVNULL) as firefox:
            try:
                return json.loads(server.posted.get(timeout=PATIENCE_S))
            finally:
                os.killpg(firefox.pid, signal.SIGTERM)


def native(*arguments):
    return subprocess.run([NATIVE, *map(str, arguments)], capture_output=True, text=True, check=False)


def statuses(record):
    return [case["status"] for case in record["cases"]]


def passes_by_backend(record):
    return collections.Counter(case["backend"] for case in record["cases"] if case["status"] == "pass")


class ChromiumTest(unittest.TestCase):
    flags = WEBGL

    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium(HOSTS + cls.flags, {"browser": "SEVERE"})
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.server = self.enterContext(Server())
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(self.folder))
        self.addCleanup(self.browser.get, "about:blank")

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait(self, condition, seconds=60):
        return WebDriverWait(self.browser, seconds, 0.05).until(lambda _: condition())

    def open(self, **where):
        self.browser.get(self.server.address(**where))
        self.wait(self.find("#benchmark").is_enabled)

    def ended(self, status=0):
        """Waits for the command, and gives its record."""
        self.exit = self.wait(lambda: self.script("return window.gpgpuExit"), PATIENCE_S)
        self.assertEqual(self.exit["status"], status, self.exit["stdout"] + self.exit["stderr"])
        return json.loads(self.script("return JSON.stringify(window.gpgpuResults ?? null)"))

    def command(self, args, status=0):
        self.browser.get(self.server.address(args))
        return self.ended(status)
