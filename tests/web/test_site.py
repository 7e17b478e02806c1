"""The built folder, and the server of `./quickstart web`."""

import gzip
import socket
import subprocess
import unittest
import urllib.request

from browsers import ROOT, SITE

MAX_COMPRESSED_BYTES = 1_500_000
TRANSLATOR = SITE / "runtime/translator"


def quickstart(*options):
    return subprocess.Popen([ROOT / "quickstart", "web", *options], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


class Site(unittest.TestCase):
    def test_it_is_small_without_the_translator(self):
        files = [path for path in SITE.rglob("*") if path.is_file() and TRANSLATOR not in path.parents]
        self.assertIn(".wasm", {path.suffix for path in files})
        self.assertLess(sum(len(gzip.compress(path.read_bytes(), 6)) for path in files), MAX_COMPRESSED_BYTES)

    def test_it_carries_the_notices_of_what_it_contains(self):
        notices = (SITE / "licences.txt").read_text().lower()
        for name in "glib", "pcre2", "jansson", "emscripten":
            self.assertIn(name, notices)


class Quickstart(unittest.TestCase):
    def refused(self, options, phrase):
        with quickstart(*options) as process:
            self.assertIn(phrase, process.stdout.read())
        self.assertNotEqual(process.returncode, 0)

    def test_it_serves_the_page_on_loopback_alone(self):
        server = self.enterContext(quickstart("--port", "0"))
        self.addCleanup(server.terminate)
        address = next(line for line in server.stdout if line.startswith("Open ")).split()[1]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            self.assertEqual(page.read(), (SITE / "index.html").read_bytes())
        # A server on every address would hold this one too.
        port = int(address.strip("/").split(":")[-1])
        socket.create_server(("127.0.0.2", port)).close()
        self.refused(["--port", str(port)], "Name another with --port")

    def test_bad_options_are_refused(self):
        self.refused(["--port"], "--port takes a number")
        self.refused(["--port=70000"], "--port takes a number")
        self.refused(["--serve"], "unknown option '--serve'")
