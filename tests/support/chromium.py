"""Starts headless Chromium, cut off from the network."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = ["headless", "disable-dev-shm-usage", "no-first-run", "disable-sync", "disable-quic",
         "disable-background-networking", "disable-component-update", "no-proxy-server",
         "host-resolver-rules=MAP * ~NOTFOUND"] + ["no-sandbox"] * (os.geteuid() == 0)


def program(name):
    path = shutil.which(name)
    if not path:
        raise RuntimeError(f"{name} is not on PATH; scripts/packages.sh names its package")
    return path


def start_chromium(flags, logs):
    """A flag overrides one of the same name in FLAGS. `logs` gives a level for each kind."""
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in FLAGS + flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", logs)
    return webdriver.Chrome(service=Service(program("chromedriver")), options=options)
