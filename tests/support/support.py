"""Runs the real program in an empty folder. meson names it, its backends and the faulty driver."""

import contextlib
import csv
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["PROGRAM"]
GPU_BACKENDS = os.environ["GPU_BACKENDS"].split()
needs_gles = unittest.skipUnless("fragment" in GPU_BACKENDS, "this build leaves GLES out")
needs_vulkan = unittest.skipUnless("vulkan" in GPU_BACKENDS, "this build leaves Vulkan out")

NO_GLES = {"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}
NO_VULKAN = {"VK_DRIVER_FILES": "absent.json", "VK_ICD_FILENAMES": "absent.json"}

# Three cases, of which a faulty driver strikes the middle one: its output is all ones.
THREE = ("--workload map --op copy --type u32 --backend fragment --variant textbook --size 3 "
         "--dist uniform,constant,ramp")
VICTIM = "map/copy/fragment/textbook/u32/3/dist=constant"
FEW_SAMPLES = "--sample-time 0.001"
BRIEFLY = f"{FEW_SAMPLES} --rounds 1"


def faulty(fault, word=0xFFFFFFFF):
    preloaded = f"{os.environ.get('LD_PRELOAD', '')} {os.environ['FAULTY_DRIVER']}"
    return {"LD_PRELOAD": preloaded, "FAULT": fault, "FAULT_WORD": str(word)}


class ProgramTest(unittest.TestCase):
    wrapper = ()  # a command that starts the program

    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def start(self, arguments, env=None, stderr=subprocess.PIPE):
        process = self.enterContext(subprocess.Popen(
            [*self.wrapper, PROGRAM, *shlex.split(arguments)], env=os.environ | (env or {}),
            text=True, stdout=subprocess.PIPE, stderr=stderr))
        self.addCleanup(process.kill)
        return process

    def bench(self, arguments, status=0, env=None):
        """Runs the program to its end, and keeps what it printed in `out` and `err`."""
        process = self.start(arguments, env)
        self.out, self.err = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, f"{arguments}\n{self.out}{self.err}")

    def refused(self, arguments, phrase, status=2, env=None):
        self.bench(arguments, status, env)
        self.assertIn(phrase, self.err)
        self.assertEqual(self.out, "")


def record(folder="out"):
    return json.loads(Path(folder, "results.json").read_text())


def cases(folder="out"):
    return record(folder)["cases"]


def statuses(folder="out"):
    return [case["status"] for case in cases(folder)]


def rows(folder="out"):
    with open(Path(folder, "results.csv"), newline="") as file:
        return list(csv.DictReader(file))
