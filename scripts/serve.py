"""Serves the built page. Usage: serve.py ADDRESS PORT"""

import contextlib
import functools
import http.server
import subprocess
import sys
from pathlib import Path

SITE = Path(__file__).resolve().parents[1] / "build-web" / "site"
LOOPBACK = "127.0.0.1"


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # After a rebuild, a browser would otherwise mix old files with new ones.
        self.send_header("Cache-Control", "no-cache")
        # The page does not need these, but with them a browser's clock is 20 to 50 times finer.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def network_addresses() -> list[str]:
    listed = subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout
    return [address for address in listed.split() if "." in address]


def serve(host: str, port: int) -> None:
    try:
        server = http.server.ThreadingHTTPServer((host, port), functools.partial(Handler, directory=SITE))
    except OSError as error:
        sys.exit(f"Cannot serve on port {port}: {error.strerror}. Name another with --port.")
    print(f"Open http://{LOOPBACK}:{server.server_port}/")
    if host != LOOPBACK:
        for address in network_addresses():
            print(f"or, from your network, http://{address}:{server.server_port}/")
        print("Other devices get WebGL 2 only, since WebGPU needs HTTPS.")
    print("Ctrl-C stops the server.", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
