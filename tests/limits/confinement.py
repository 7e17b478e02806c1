"""Runs the program short of something, and checks that it then refuses cleanly."""

import subprocess
import unittest
from pathlib import Path

from support import BRIEFLY, ProgramTest

ON_CPU = "--workload map --backend cpu --variant tuned"
RUN = f"run {ON_CPU} {BRIEFLY}"
CHECK = f"check {ON_CPU} --op copy --type u32"

# Mounts made in here are seen by no other process, and need no root.
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
needs_mounts = unittest.skipIf(
    subprocess.run([*OWN_MOUNTS, "true"], capture_output=True, check=False).returncode,
    "this machine does not allow a mount namespace")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class ConfinedTest(ProgramTest):
    def confine(self, script, prefix=()):
        """From now on the program starts in a shell that has run `script`."""
        self.wrapper = [*prefix, "bash", "-ec", f'{script}; exec "$@"', "confined"]

    def refused_in_a_line(self, arguments, phrase):
        self.refused(arguments, phrase)
        last = self.err.splitlines()[-1]
        self.assertRegex(last, "^gpgpu-bench: ")
        self.assertIn(phrase, last)
