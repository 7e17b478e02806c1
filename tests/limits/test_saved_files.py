"""Files as editors, other systems and people save them give the same results as clean ones."""

import json
import shlex
from pathlib import Path

import numpy as np
from PIL import Image

from confinement import CHECK, RUN, ConfinedTest
from support import BRIEFLY, cases, needs_vulkan, record, statuses

FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip(),
    "all three": lambda text: "\ufeff" + text.rstrip().replace("\n", "\r\n"),
}
NAME = "Mes données/Résultat FINAL"
QUOTED = shlex.quote(NAME)
FIRST, SECOND = (f"map/copy/cpu/tuned/u32/{n}" for n in (1, 2))


class SavedFiles(ConfinedTest):
    def setUp(self):
        super().setUp()
        Path(NAME).parent.mkdir()

    def in_each_form(self, text, expect, path=NAME):
        for form, change in FORMS.items():
            with self.subTest(form):
                Path(path).write_bytes(change(text).encode())
                expect()

    def test_results(self):
        self.bench(f"{RUN} --size 1,2 -o out")
        text = json.dumps(record(), indent=1) + "\n"
        table = Path("out/results.csv").read_bytes()

        def expect_report():
            self.bench(f"report {QUOTED} -o again")
            self.assertEqual(Path("again/results.csv").read_bytes(), table)

        def expect_resume():
            self.bench(f"{RUN} --size 1,2 --resume -o out")
            self.assertIn("2 cases are done", self.err)

        self.in_each_form(text, expect_report)
        self.in_each_form(text, expect_resume, "out/results.json")

    def test_baselines(self):
        def expect():
            self.bench(f"{CHECK} --size 1,2 --expect-file {QUOTED} -o out", 1)
            self.assertEqual([case.get("gate") for case in cases()], ["unexpected-pass"] * 2)

        self.in_each_form(f"{FIRST},Fail\n{SECOND},Crash\n", expect)

    def test_skips(self):
        def expect():
            self.bench(f"{CHECK} --size 1,2,3 --skips {QUOTED} -o out")
            self.assertEqual(statuses(), ["skipped", "skipped", "pass"])

        self.in_each_form("^map.*/1$\n*/2\n", expect)

    def test_histories(self):
        self.bench(f"{RUN} --size 1,2 -o out")
        self.bench("history add history out")
        self.bench("history check history")
        clean = self.out
        [run] = Path("history/runs").iterdir()

        def expect():
            self.bench("history check history")
            self.assertEqual(self.out, clean)

        self.in_each_form(run.read_text(), expect, run)

    @needs_vulkan
    def test_tuning(self):
        check = "check --workload map --op copy --type u32 --size 1 --backend vulkan -o out"
        self.bench(f"{check} --variant textbook")
        other = cases()[0]["algorithm"]
        tuning = {"format": 1, "cells": {"map/vulkan": {"algorithm": other}}}

        def expect():
            self.bench(f"{check} --variant tuned --tuning {QUOTED}")
            self.assertEqual(cases()[0]["algorithm"], other)

        self.in_each_form(json.dumps(tuning, indent=1) + "\n", expect)

    def test_utf_16_is_refused(self):
        Path(NAME).write_text(f"{FIRST},Fail\n", "utf-16")
        for options in ["check --expect-file", "run --tuning", "report -o out"]:
            self.refused_in_a_line(f"{options} {QUOTED}", NAME)

    def test_input_names(self):
        pixels = np.random.default_rng(1).integers(0, 256, (9, 7), np.uint8)
        np.save("clean.npy", pixels)
        Image.fromarray(pixels).save("clean.png")
        Image.fromarray(pixels).save("clean.jpg")
        run = f"run --workload histogram --backend cpu --variant tuned {BRIEFLY} -o out --input"
        for clean in Path().glob("clean.*"):
            self.bench(f"{run} {clean}")
            [expected] = cases()
            # The last is Latin-1, which is not valid UTF-8.
            for name in [NAME, NAME + clean.suffix.upper(), "a, 'b'.txt", "caf\udce9"]:
                with self.subTest(clean=clean, name=ascii(name)):
                    Path(name).write_bytes(clean.read_bytes())
                    self.bench(f"{run} {shlex.quote(name)}", env={"LC_ALL": "C"})
                    self.assertEqual([(case["id"], case["status"]) for case in cases()],
                                     [(expected["id"], "pass")])
