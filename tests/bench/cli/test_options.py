"""No option is silently ignored. The options come from --help, which the program makes from its
option tables, so one that is added later fails here until it has a sample."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np

from support import BRIEFLY, GPU_BACKENDS, PROGRAM, ProgramTest, cases, needs_gles, record

GPU = GPU_BACKENDS[0]
KERNEL = "--kernel k.glsl --input a=a.npy --output o:f32"
CPU = "--workload map --op copy --type u32 --backend cpu --size 3,4,5"
ID = "map/copy/cpu/tuned/u32"

# For each option that may be repeated: a selection that it applies to, and two values.
REPEATABLE = {
    "workload": ("--size 5", "map", "scan"),
    "op": ("--size 5", "min", "max"),
    "backend": ("--size 5", GPU, "cpu"),
    "variant": ("--size 5", "textbook", "tuned"),
    "type": ("--size 5", "u32", "i32"),
    "size": ("", "7", "8"),
    "dist": ("--size 5", "ramp", "whole"),
    "seed": ("--size 5", "2", "3"),
    "bins": ("--size 5", "2", "3"),
    "range": ("--size 5", "0:2", "0:3"),
    "grid": ("--size 5", "2x2", "3x3"),
    "radius": ("--size 5", "2", "3"),
    "extent": ("--workload splat --input points.npy", "0:8,0:8", "0:9,0:9"),
    "input": ("--workload scan", "a.npy", "b.npy"),
    "columns": ("--workload scan --input table.csv", "x", "y"),
    "steps": ("--op life --size 5", "2", "3"),
    "submit": ("--op life --size 5", "each", "readback"),
    "fps": ("", "30", "60"),
    "caps": ("--size 5", "tiny", "basic"),
    "filter": ("", "map/*", "scan/*"),
    "output": (KERNEL, "p:f32", "q:f32"),
    "set": (KERNEL, "c=1", "d=1"),
}
# These show in what happens to the cases, and have tests of their own below or elsewhere.
REPEATABLE_IN_A_RUN = {"expect-file", "baseline", "skips", "flakes", "caselist", "require-driver",
                       "disable", "expect", "gate", "kernel", "feed", "reduce"}
ONE_VALUE = {"runs": "2", "shard": "1/2", "fraction": "2", "fraction-start": "2",
             "kernel": "other.glsl", "feed": "a=o", "reduce": "o:sum", "cpu": "k.c",
             "shape": "3", "tolerance": "0.5"}
# It changes how a case is judged, and not which case it is.
NOT_IN_THE_ID = {"tolerance", "expect"}

SELECTIONS = [f"--workload {workload} --size 5,6" for workload in ("scan", "histogram", "splat")] + [
    "--op pi --size 5,6", "--op life --size 5,6", "--op life --input cells.npy",
    "--workload scan --input a.npy", "--workload splat --input points.npy", KERNEL]


def help_text(command):
    return subprocess.check_output([PROGRAM, *command.split(), "--help"], text=True)


def options_of(command, group=""):
    """The options that take a value, of the whole command or of the groups so headed."""
    sections = [text for text in help_text(command).split("\n\n") if re.match(group, text)]
    return re.findall(r"^  (?:-., )?--([a-z-]+)=", "\n".join(sections), re.M)


class Options(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, factor in ("k", 2), ("other", 3):
            Path(f"{name}.glsl").write_text(f"void thread(ivec3 p) {{ o = a(p) * {factor}.0; }}")
        Path("table.csv").write_text("x,y\n1,2\n")
        np.save("a.npy", np.float32([1, 2]))
        np.save("b.npy", np.float32([3, 4]))
        np.save("points.npy", np.float32([[1, 2], [3, 4]]))
        np.save("cells.npy", np.ones((4, 5), np.uint32))

    def listed(self, arguments):
        self.bench(f"list {arguments}")
        return self.out.split()

    def test_an_option_takes_every_value_or_refuses_a_second(self):
        for command in re.findall(r"^  (\w+) ", help_text(""), re.M):
            for name in options_of(command):
                if name in REPEATABLE_IN_A_RUN or (name in REPEATABLE and command != "history"):
                    continue
                with self.subTest(command=command, option=name):
                    self.refused(f"{command} --{name} 1 --{name}=2",
                                 f"--{name} takes one value, but was given both '1' and '2'")
        self.refused("run -o a --out b", "--out takes one value")
        self.assertEqual(self.listed("--runs 2 --runs 2"), self.listed("--runs 2"))

    def test_every_value_of_a_list_counts(self):
        for name, (selection, first, second) in REPEATABLE.items():
            with self.subTest(name):
                alone = [self.listed(f"{selection} --{name} {value}") for value in (first, second)]
                both = self.listed(f"--{name} {first} {selection} --{name} {second}")
                if selection == KERNEL:
                    self.assertNotIn(both, alone)
                else:
                    self.assertNotEqual(*alone)
                    self.assertEqual(set(both), {*alone[0], *alone[1]})

    def test_a_selection_option_changes_the_cases_or_is_named(self):
        for selection in SELECTIONS:
            plain = self.listed(selection)
            for name in options_of("list", "Selection:|Your own kernel:"):
                if name in NOT_IN_THE_ID and selection == KERNEL:
                    continue
                value = "o=a.npy" if name == "expect" else ONE_VALUE.get(name) or REPEATABLE[name][2]
                if f"--{name} {value}" in selection or name == "filter":
                    value = REPEATABLE[name][1]
                with self.subTest(selection=selection, option=name):
                    process = self.start(f"list {selection} --{name} {value}")
                    out, err = process.communicate()
                    if out.split() == plain and name != "filter":
                        self.assertIn(f"--{name}", err)
                    elif process.returncode:
                        self.assertRegex(err, rf"^gpgpu-bench: .*\n$")

    def test_an_option_that_applies_to_no_case_is_refused_by_name(self):
        Path("tuning.json").write_text(json.dumps({"format": 1, "cells": {}}))
        for name, arguments in [
            ("range", "run --workload splat --range 0:1"),
            ("bins", "run --bins 3 --filter 'map/*'"),
            ("extent", "run --workload splat --extent auto"),
            ("fps", f"run {KERNEL} --fps 30"),
            ("type", f"run {KERNEL} --type u32"),
            ("fps", "check --fps 30"),
            ("fps", "tune --fps 30"),
            ("variant", "tune --variant textbook"),
            ("level", "check --level full --size 5"),
            ("level", "list --level full --size 5"),
            ("tuning", "run --tuning tuning.json"),
            ("validate", f"run {CPU} --validate"),
            ("limits", f"run {CPU} --limits minimum"),
            ("device", f"run {CPU} --device 0"),
            ("disable", "run --backend fragment --disable timestamps"),
            ("require-driver", f"check {CPU} --require-driver radv"),
        ]:
            with self.subTest(arguments):
                self.refused(arguments, f"--{name} applies to none of the selected cases")

    def test_a_name_that_selects_nothing_is_said_aloud(self):
        self.refused(f"run {KERNEL} --backend cpu", "the cpu backend cannot run", 3)
        self.bench(f"run {KERNEL} --backend cpu,{GPU} --variant tuned {BRIEFLY} -o out")
        self.assertIn("--backend cpu selects no case", self.out)
        self.bench("list --limits minimum")
        self.assertIn("--limits", self.err)
        self.bench(f"tune --workload map --backend {GPU} --size 5,6 --time 1")
        self.assertIn("takes one problem of map", self.err)

    def test_the_first_line_shows_the_sizes_as_read(self):
        self.bench(f"run --workload map --backend cpu --size 65,536 {BRIEFLY}")
        self.assertEqual(self.err.splitlines()[0], "2 cases at 2 sizes: 65 and 536.")
        self.refused("run --size 1,000", "leading zero")

    def test_every_gate_file_counts(self):
        for n in 3, 4:
            Path(f"id{n}").write_text(f"{ID}/{n}\n")
            Path(f"known{n}").write_text(f"{ID}/{n},Fail\n")
        for options, status, field, wanted in [
            ("--skips id3 --skips id4", 0, "status", ["skipped", "skipped", "pass"]),
            ("--caselist id3 --caselist id4", 0, "n", [3, 4]),
            ("--expect-file known3 --baseline known4", 1, "gate", ["unexpected-pass"] * 2 + [None]),
            ("--baseline known3 --baseline known4 --flakes id3 --flakes id4", 0, "gate", [None] * 3),
        ]:
            with self.subTest(options):
                self.bench(f"check {CPU} {options} -o out", status)
                self.assertEqual([case.get(field) for case in cases()], wanted)

    @needs_gles
    def test_every_hidden_feature_counts(self):
        self.bench("check --op copy --type u32 --backend scatter --variant tuned --size 5 -o out "
                   "--disable EXT_float_blend --disable EXT_gpu_shader5,timestamps")
        self.assertEqual(record()["devices"][0]["limits"], "native-EXT_float_blend-EXT_gpu_shader5")

    def test_a_fraction_is_every_nth_case(self):
        whole = self.listed("--level quick")
        self.assertEqual(self.listed("--level quick --fraction 3"), whole[::3])
        self.assertEqual(self.listed("--level quick --fraction 3 --fraction-start 3"), whole[2::3])
        for start in 1, 2:
            self.bench(f"check {CPU} --fraction 2 --fraction-start {start} -o {start}")
        self.bench("report 1 --gate", 1)
        self.bench("report 1 2 --gate")

    def test_a_reader_that_leaves_is_no_error(self):
        for command in "devices", "list --level default", f"run {CPU} {BRIEFLY}":
            process = self.start(command)
            process.stdout.close()
            self.assertNotIn("gpgpu-bench:", process.stderr.read())
            self.assertEqual(process.wait(), 0)
