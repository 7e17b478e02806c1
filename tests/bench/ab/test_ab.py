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
# One pair of workers, so nothing is judged; and no noise can look like a slowdown.
NO_TIME = "--max-time 0.001 --threshold 1000"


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

    def scan_dispatch(self, *arguments, **base):
        rows = self.fake(*arguments, **base)
        [row] = [row for key, row in rows.items() if "scan" in key[0] and key[1] == "dispatch"]
        return row["verdict"], round(float(row["ratio"]), 1)

    def test_a_loss_that_shows_only_on_all_cores_is_a_regression(self):
        for options in "", "--cores all", "--size 1M --filter '*/1048576'":
            found = self.scan_dispatch("dispatch=0.5 unpinned=1.3", 1, options)
            self.assertEqual(found, ("slower", 1.3))
            self.assertEqual("-50.0% on one" in self.out, options == "")
        self.assertEqual(self.scan_dispatch("unpinned=2", 0, "--cores one"), ("same", 1))
        self.assertEqual(self.scan_dispatch("unpinned=2", 0, "--threshold 150"), ("same", 1))

    def test_a_gain_on_one_core_stands_only_if_all_cores_share_it(self):
        self.assertEqual(self.scan_dispatch("dispatch=0.5 unpinned=1.1", 0), ("undecided", 1.1))
        self.assertEqual(self.scan_dispatch("dispatch=0.5 unpinned=0.9", 0), ("faster", 0.5))

    def test_noise_on_all_cores_gets_more_pairs_only_while_it_hints_at_a_loss(self):
        self.assertEqual(self.scan_dispatch("unpinned=0.6,1,1.6 tally=a", 0), ("same", 1))
        self.assertEqual(len(Path("a").read_text()), 6)
        self.assertEqual(self.scan_dispatch("unpinned=1.2,1.4,1.6 tally=b", 1), ("slower", 1.4))
        self.assertGreater(len(Path("b").read_text()), 6)

    def test_setup_gates_on_request(self):
        rows = self.fake("compile=2", 1, "--gate setup")
        self.assertEqual(
            (rows[SCAN, "setup"]["verdict"], rows[SCAN, "setup"]["regression"]), ("slower", "true")
        )

    def test_with_no_time_it_judges_nothing_and_says_what_would_settle_it(self):
        rows = self.fake("dispatch=1.2 readback=2", 3, "--max-time 0.001")
        self.assertEqual(rows[SCAN, "dispatch"]["verdict"], "undecided")
        self.assertIn("--max-time", rows[SCAN, "dispatch"]["note"])
        self.assertIn("--gate readback", rows[SCAN, "readback"]["note"])
        self.assertIn("Not judged", self.out)

    def test_only_what_looks_far_slower_goes_on_past_the_time(self):
        for slowdown in "dispatch=1.6", "unpinned=1.6", "dispatch=20":
            rows = self.fake(slowdown, 1, "--max-time 0.001")
            self.assertEqual(rows[SCAN, "dispatch"]["verdict"], "slower")
            self.assertEqual([len(case["rounds"]) for case in cases("out/new")], [1, 6])

    def test_a_case_that_still_looks_far_slower_at_the_bound_is_not_green(self):
        rows = self.fake("dispatch=30,0.2 tally=a", 3, "--max-time 0.001 --cores one")
        self.assertEqual(rows[SCAN, "dispatch"]["verdict"], "undecided")
        self.assertEqual(rows[SCAN, "dispatch"]["processes"], str(1 + 24))
        self.assertIn("looks far slower", self.out)

    def test_a_case_that_only_the_new_side_would_skip_is_run(self):
        self.assertEqual(self.scan_dispatch("skip=1", 0), ("same", 1))
        self.assertEqual(self.scan_dispatch("skip=1 dispatch=9", 1), ("slower", 9))

    def test_a_skip_on_the_base_side_is_no_repair_and_hides_no_failure(self):
        for new, status, verdict in ("", 0, "incomparable"), ("fail=wrong", 1, "broken"):
            rows = self.fake(new, status, base="skip=1")
            self.assertEqual(rows[SCAN, "status"]["verdict"], verdict)

    def test_workers_that_newly_exit_with_an_error_are_a_regression(self):
        self.fake("unclean=1", 1)
        self.assertIn("1 regression", self.out)

    @needs_gles
    def test_each_side_lists_the_selection_as_it_was_given(self):
        Path("k.glsl").write_text("void thread(ivec3 p) { o = 1u; }")
        Path("logged").write_text(f'echo "$@" >>log; exec {REAL} "$@"')
        for selection, defaults in [
            ("--backend cpu --workload map --size 64,128 --variant textbook,tuned", ""),
            ("--backend fragment --kernel k.glsl --shape 8 --output o:u32", " --variant tuned"),
            ("--backend fragment --op life --grid 8x8", " --variant tuned"),
            ("--backend cpu --workload map", " --size 64K --variant tuned"),
        ]:
            Path("log").write_text("")
            self.bench(command("sh logged", REAL, f"{selection} {NO_TIME}"), 3)
            asked = Path("log").read_text().partition("list ")[2].splitlines()[0]
            self.bench(f"list {asked}")
            listed = self.out
            self.bench(f"list {selection}{defaults}")
            self.assertEqual(listed, self.out)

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
        self.assertIn("Not judged, as a run was interrupted", Path("out/comparison.md").read_text())
        self.assertEqual(os.listdir("temp"), [])

    @needs_gles
    def test_a_planted_pass_shows_as_another_plan(self):
        planted = f"env PLANT=map/fragment {shlex.quote(os.environ['PLANTED_PROGRAM'])}"
        self.bench(
            command(
                REAL,
                planted,
                "--workload map --backend fragment,cpu --variant tuned --size 64 --threshold 1000",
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
