"""`ab`, on made-up builds for its verdicts and on real ones for the rest."""

import os
import shlex
import signal
import sys
from pathlib import Path

from records import table
from support import NO_VULKAN, PROGRAM, ProgramTest, cases, needs_gles, needs_vulkan, record

FAKE = shlex.join([sys.executable, "-IS", str(Path(__file__).resolve().with_name("fake_build.py"))])
REAL = shlex.quote(PROGRAM)
SCAN = "scan/inclusive/cpu/tuned/u32/64"
MAP = "map/axpy/cpu/tuned/f32/64"
TWO_CASES = "--workload map,scan --backend cpu --variant tuned --size 64"


def command(base, new, options):
    return f"ab --base {shlex.quote(base)} --new {shlex.quote(new)} -o out {options}"


class Ab(ProgramTest):
    def fake(self, new, status, options="", base=""):
        self.bench(command(f"{FAKE} {base}", f"{FAKE} {new}", f"{TWO_CASES} {options}"), status)
        return table()

    def test_it_stops_at_the_first_look_that_decides(self):
        rows = self.fake("dispatch=1.05 upload=0.5", 1)
        self.assertEqual(
            [
                rows[key]["verdict"]
                for key in [
                    (SCAN, "dispatch"),
                    (SCAN, "upload"),
                    (SCAN, "readback"),
                    (MAP, "dispatch"),
                ]
            ],
            ["slower", "faster", "same", "same"],
        )
        self.assertAlmostEqual(float(rows[SCAN, "dispatch"]["ratio"]), 1.05, delta=0.001)
        self.assertEqual([len(case["rounds"]) for case in cases("out/new")], [6, 6])
        self.assertEqual(record("out/base")["tool"]["version"], "9.9")

    def test_small_cases_run_on_one_core_unless_told_otherwise(self):
        for options, ratio in ("", 1), ("--cores all", 2), ("--size 1M --filter '*/1048576'", 2):
            rows = self.fake("unpinned=2", 0, f"--max-time 0.001 {options}")
            [scan] = [row for key, row in rows.items() if "scan" in key[0] and key[1] == "dispatch"]
            self.assertAlmostEqual(float(scan["ratio"]), ratio, delta=0.01)
            self.assertEqual("one host core" in self.out, ratio == 1)

    def test_setup_gates_on_request(self):
        rows = self.fake("compile=2", 1, "--gate setup")
        self.assertEqual(
            (rows[SCAN, "setup"]["verdict"], rows[SCAN, "setup"]["regression"]), ("slower", "true")
        )

    def test_with_no_time_it_checks_each_case_and_says_what_would_settle_it(self):
        rows = self.fake("dispatch=2 readback=2", 0, "--max-time 0.001")
        self.assertEqual(rows[SCAN, "dispatch"]["verdict"], "undecided")
        self.assertIn("--max-time", rows[SCAN, "dispatch"]["note"])
        self.assertIn("--gate readback", rows[SCAN, "readback"]["note"])

    def test_a_case_that_fails_or_crashes_regresses(self):
        for fault, note in ("fail=wrong", "fail: wrong"), ("crash=1", "crash: the worker exited"):
            rows = self.fake(fault, 1, "--fail-fast")
            self.assertIn(note, rows[SCAN, "status"]["note"])
            self.assertEqual(rows[MAP, "dispatch"]["processes"], "1")
            self.assertIn("--fail-fast ended", self.out)

    def test_only_the_cases_still_open_get_more_pairs(self):
        rows = self.fake("", 0, base="fail=wrong")
        self.assertEqual(rows[SCAN, "status"]["verdict"], "fixed")
        self.assertEqual([len(case["rounds"]) for case in cases("out/new")], [6, 1])

    def test_a_case_that_only_the_base_build_has_is_missing(self):
        rows = self.fake("", 1, "--max-time 0.001", base="lists=sort/up/cpu/tuned/u32/64")
        self.assertEqual(rows["sort/up/cpu/tuned/u32/64", "status"]["verdict"], "missing")

    def test_an_interrupt_keeps_what_was_measured_and_leaves_no_cache(self):
        Path("temp").mkdir()
        process = self.start(
            command(FAKE, FAKE, f"{TWO_CASES} --threshold 0"), {"TMPDIR": os.path.abspath("temp")}
        )
        journal = Path("out/new/results.journal")
        while process.poll() is None and not (journal.exists() and SCAN in journal.read_text()):
            os.sched_yield()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 128 + signal.SIGINT)
        self.assertEqual({row["regression"] for row in table().values()}, {"false"})
        self.assertIn((MAP, "dispatch"), table())
        self.assertEqual(os.listdir("temp"), [])

    @needs_gles
    def test_a_planted_pass_shows_as_another_plan(self):
        planted = f"env PLANT=map/fragment {shlex.quote(os.environ['PLANTED_PROGRAM'])}"
        self.bench(
            command(
                REAL,
                planted,
                "--workload map --backend fragment,cpu --variant tuned --size 64 --max-time 0.001",
            )
        )
        rows = table()
        self.assertEqual(len(rows), 2 * 4)
        self.assertEqual(
            rows["map/axpy/fragment/tuned/f32/64", "dispatch"]["plan_difference"], "passes: 1 → 2"
        )
        self.assertEqual(rows[MAP, "dispatch"]["plan_difference"], "")

    @needs_gles
    @needs_vulkan
    def test_a_driver_that_no_longer_loads_is_a_regression(self):
        blind = shlex.join(["env", *(f"{k}={v}" for k, v in NO_VULKAN.items()), PROGRAM])
        self.bench(
            command(
                REAL,
                blind,
                "--filter 'map/*/[cv]*/tuned/*' --filter 'map/*/fragment/tuned/*' "
                "--size 64 --max-time 0.001",
            ),
            1,
        )
        self.assertEqual(table()["map/axpy/vulkan/tuned/f32/64", "status"]["verdict"], "broken")

    def test_bad_usage(self):
        self.refused("ab --base x -o out", "name both sides")
        for new, phrase in [
            ("absent-program", "--new 'absent-program'"),
            ("true", "does not start"),
            ("cat -", "does not start"),
            ("'", "--new"),
            ("", "--new"),
            (f"{FAKE} protocol=2", "speaks protocol 2"),
        ]:
            self.refused(command(REAL, new, TWO_CASES), phrase)
        self.refused(command(REAL, REAL, "--max-time soon"), "--max-time")
        self.assertFalse(Path("out").exists())
