"""`report --format`."""

import json
import subprocess
import sys
from pathlib import Path

from records import MAP, SCAN, case, write
from support import ProgramTest


class Exports(ProgramTest):
    def test_compare_py_reads_the_google_benchmark_format(self):
        for name, ms in ("old", 1), ("new", 1.5):
            write(name, [case(SCAN, ms, rounds=9), case(MAP, status="fail", reason="wrong")])
            self.bench(f"report {name} --format google-benchmark")
            Path(f"{name}.json").write_text(self.out)
        subprocess.run(
            [
                sys.executable,
                "-B",
                "/usr/share/benchmark/compare.py",
                "-d",
                "diff.json",
                "benchmarks",
                "old.json",
                "new.json",
            ],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        [scan] = [
            entry for entry in json.loads(Path("diff.json").read_text()) if entry["name"] == SCAN
        ]
        self.assertAlmostEqual(scan["measurements"][0]["time"], 0.5, delta=0.03)
        self.assertLess(scan["utest"]["time_pvalue"], 0.001)

    def test_the_custom_format_has_an_entry_for_each_timed_case_of_each_device(self):
        write("a", [case(SCAN, 2, spread=0), case(MAP, status="fail")])
        write("b", [case(SCAN, 3, spread=0)], device="Other GPU")
        self.bench("report a b --format github-action-benchmark -o out")
        entries = json.loads(Path("out/github-action-benchmark.json").read_text())
        self.assertEqual(
            [(e["name"], e["unit"], e["value"]) for e in entries],
            [(f"testbed1/{SCAN}", "ms", 2), (f"testbed2/{SCAN}", "ms", 3)],
        )
        self.refused("report a --format xml", "choose from google-benchmark")
