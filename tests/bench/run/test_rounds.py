"""The rounds that a default run adds for its verdicts."""

import csv
from pathlib import Path

from support import THREE, ProgramTest, cases, needs_gles, rows

SCAN = "run --workload scan --backend feedback,scatter,cpu --size 4096 --sample-time 0.002"


def rounds(folder="out"):
    return {(case["backend"], case["variant"]): case["rounds"] for case in cases(folder)}


@needs_gles
class Rounds(ProgramTest):
    def test_rivals_take_turns_in_fresh_workers_and_a_hopeless_textbook_is_timed_once(self):
        self.bench(f"{SCAN} -o out")
        found = rounds()
        self.assertEqual(len(found["scatter", "textbook"]), 1)
        first_three = [found[backend, "tuned"][:3] for backend in ("feedback", "scatter", "cpu")]
        [batches] = {tuple(entry["batch"] for entry in case) for case in first_three}
        self.assertEqual(len(set(batches)), 3)
        self.assertEqual(len({entry["context_ms"] for entry in first_three[0]}), 3)
        for entry in first_three[0]:
            self.assertLessEqual({"compile_ms", "upload_ms", "readback_ms"}, entry.keys())

        with open("out/verdicts.csv", newline="") as file:
            verdicts = list(csv.DictReader(file))
        self.assertEqual([(row["a"], row["b"]) for row in verdicts],
                         [("feedback", "scatter"), ("feedback", "cpu"), ("scatter", "cpu")])
        for row in verdicts:
            self.assertLess(float(row["ratio_lo"]), float(row["ratio"]))
            self.assertLess(float(row["ratio"]), float(row["ratio_hi"]))
        self.bench("report out -o again")
        self.assertEqual(Path("again/verdicts.csv").read_text(), Path("out/verdicts.csv").read_text())

    def test_the_user_can_fix_the_rounds_or_limit_the_time(self):
        for options, count in [("--rounds 1", "1"), ("--rounds 2", "2"), ("--max-time 0.001", "1")]:
            self.bench(f"{SCAN} {options} -o out")
            self.assertEqual({row["rounds"] for row in rows()}, {count})

    def test_rounds_need_no_temporary_folder(self):
        self.bench(f"run {THREE} --sample-time 0.002 -o out", env={"TMPDIR": "/absent"})
        self.assertEqual([len(case["rounds"]) for case in cases()], [3] * 3)

    def test_a_resumed_run_gains_the_rounds_that_it_lacks(self):
        self.bench(f"run {THREE} --sample-time 0.002 --rounds 1 -o out")
        before = [case["rounds"] for case in cases()]
        self.bench(f"run {THREE} --sample-time 0.002 --resume -o out")
        self.assertEqual([case["rounds"][:1] for case in cases()], before)
        self.assertEqual([len(case["rounds"]) for case in cases()], [3] * 3)

    def test_a_time_limit_fits_the_sweep_to_it(self):
        self.bench("run --workload reduce --backend feedback --variant tuned --max-time 0.001 -o out")
        self.assertEqual([case["n"] for case in cases() if case["status"] == "skipped"],
                         [2**20, 2**22])
