"""What ./quickstart says on a system that has no apt, and none of the build's tools."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def quickstart(system, *commands):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(ROOT / "quickstart", folder)
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        for tool in "dirname", "readlink":
            (folder / tool).symlink_to(shutil.which(tool))
        for tool, line in {"uname": f"echo {system}", **dict.fromkeys(commands, "echo ran")}.items():
            (folder / tool).write_text(f"#!/bin/sh\n{line}\n")
            (folder / tool).chmod(0o755)
        return subprocess.run([folder / "quickstart"], env={"PATH": name}, text=True, capture_output=True)


class Quickstart(unittest.TestCase):
    def expect_advice(self, done, pattern):
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, pattern)
        self.assertNotIn("ran\n", done.stderr)

    def test_it_names_the_packages_as_this_system_does(self):
        self.expect_advice(quickstart("Linux", "dnf"), "sudo dnf install gcc .* libcsv-devel .* mesa-vulkan-drivers")
        self.expect_advice(quickstart("Linux", "pacman"), "libcsv from the AUR.* pacman -S --needed gcc .* shaderc")
        self.expect_advice(quickstart("Linux"), "what Debian calls gcc .* libcsv-dev ")

    def test_other_systems_are_sent_to_the_page(self):
        self.expect_advice(quickstart("Darwin"), "needs Linux, and this is Darwin.* browser")
