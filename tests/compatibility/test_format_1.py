"""Files that release 0.1.0 wrote open whole. Nothing under format-1/ may ever be edited."""

import csv
import gzip
import json
import shutil
from pathlib import Path

from support import BRIEFLY, ProgramTest, cases, needs_gles, needs_vulkan, record, rows

STORED = Path(__file__).resolve().parent / "format-1"


def read_csv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


class FormatOne(ProgramTest):
    def assert_rows_hold(self, found, stored):
        """Later releases may add columns, but every stored value must come out again."""
        self.assertTrue(stored)
        self.assertEqual([{name: row[name] for name in stored[0]} for row in found], stored)

    def test_results_give_the_csv_that_was_written_with_them(self):
        for name in "run", "check", "shard-1", "shard-2":
            with self.subTest(name):
                self.bench(f"report {STORED / name} -o {name}")
                self.assert_rows_hold(rows(name), rows(STORED / name))

    def test_the_page_has_the_shaders_pictures_and_probes(self):
        self.bench(f"report {STORED}/run {STORED}/check -o out")
        page = Path("out/report.html").read_text()
        for case in cases(STORED / "run"):
            self.assertIn(case["id"], page)
        self.assertIn("histogram/gles_count_packed.glsl", page)
        self.assertIn("data:image/png", page)
        for probe in record(STORED / "check")["probes"]:
            self.assertIn(probe["question"].split("'")[0], page)

    def test_shards_are_known_as_shards(self):
        self.bench(f"report {STORED}/shard-2 --gate", 1)
        self.assertIn("Missing: shard 1/2", self.out)
        self.bench(f"report {STORED}/shard-1 {STORED}/shard-2 --gate -o out")
        self.assertEqual(cases(), cases(STORED / "shard-1") + cases(STORED / "shard-2"))

    def test_a_check_gates_as_it_did(self):
        self.bench(f"report {STORED}/check --gate -o out", 1)
        self.assertEqual(Path("out/failures.csv").read_bytes(),
                         (STORED / "check/failures.csv").read_bytes())

    def test_every_round_of_a_run_is_exported(self):
        self.bench(f"report {STORED}/run --format google-benchmark")
        self.assertEqual(len(json.loads(self.out)["benchmarks"]),
                         sum(len(case["rounds"]) for case in cases(STORED / "run")))

    def test_every_case_id_is_still_listed(self):
        stored = gzip.decompress((STORED / "case-ids.txt.gz").read_bytes()).decode().split()
        self.bench("list --level full")
        self.assertGreater(len(stored), 10000)
        self.assertEqual(set(stored) - set(self.out.split()), set())

    def test_a_run_compares_with_itself(self):
        self.bench(f"compare {STORED}/run {STORED}/run -o out")
        compared = {row["id"] for row in read_csv("out/comparison.csv") if row["ratio"] == "1"}
        self.assertEqual(compared, {case["id"] for case in cases(STORED / "run")})

    def test_a_history_keeps_its_runs_and_acceptances(self):
        self.bench(f"history report {STORED}/history -o out")
        self.assertIn("2 series over 12 runs", self.out)
        self.assert_rows_hold(read_csv("out/history.csv"), read_csv(STORED / "history.csv"))
        self.bench(f"history check {STORED}/history")

    def test_a_history_takes_more_runs(self):
        shutil.copytree(STORED / "history", "history")
        self.bench(f"history add history {STORED}/run --commit c13 --date 2027-02-01")
        self.bench("history report history -o out")
        self.assertIn("over 13 runs", self.out)

    @needs_gles
    @needs_vulkan
    def test_a_tuning_file_is_followed(self):
        tuning = json.loads((STORED / "tuning.json").read_text())
        self.bench(f"run --workload reduce --backend fragment,vulkan --variant tuned --size 64K "
                   f"--tuning {STORED}/tuning.json {BRIEFLY} -o out")
        self.assertEqual(len(cases()), len(tuning["cells"]))
        for case in cases():
            cell = tuning["cells"]["reduce/" + case["backend"]]
            self.assertEqual((case["algorithm"], case["tuning"]),
                             (cell["algorithm"], cell["parameters"]))
            self.assertIn("--tuning", case["reproduce"])
