"""`compare` and `run --rounds`."""

import math
from pathlib import Path

from records import CPU, HOSTILE, MAP, NEW_LLVM, OLD_LLVM, SCAN, case, host, table, write
from scipy import stats
from support import FEW_SAMPLES, ProgramTest, cases, rows

CPU_CASE = f"--workload map --backend cpu --variant tuned --size 64 {FEW_SAMPLES}"


class Compare(ProgramTest):
    def compare(self, old, new, status=0, options="", **new_record):
        write("old.json", old)
        write("new.json", new, **new_record)
        self.bench(f"compare old.json new.json -o out {options}", status)
        return table()

    def test_each_verdict(self):
        for ms, spread, verdict, status in [
            (1.2, 0.002, "slower", 1),
            (0.8, 0.002, "faster", 0),
            (1.015, 0.002, "same", 0),
            (1.05, 0.2, "undecided", 0),
        ]:
            row = self.compare([case(SCAN)], [case(SCAN, ms, spread=spread)], status)[
                SCAN, "dispatch"
            ]
            self.assertEqual(row["verdict"], verdict)
            self.assertLess(float(row["ratio_lo"]), ms)
            self.assertGreater(float(row["ratio_hi"]), ms)
            self.assertEqual("needs " in row["note"], verdict == "undecided")

    def test_a_change_that_rounds_to_nothing_has_no_sign(self):
        self.compare([case(SCAN, spread=1e-6)], [case(SCAN, 0.9999, spread=1e-6)])
        self.assertRegex(self.out, r"same +0\.0% +0\.0% to 0\.0%")

    def test_a_row_names_the_users_file(self):
        photo = case(f"{SCAN}/file=abc", parameters={"files": ["data/photo.png"]})
        self.compare([photo], [photo])
        self.assertIn("file=abc (photo.png)", self.out)

    def test_one_short_setup_decides_nothing(self):
        def with_setup(ms):
            entry = case(SCAN, rounds=1)
            entry["rounds"][0] |= {"context_ms": ms, "compile_ms": 0, "alloc_ms": 0}
            return [entry]

        for ms, verdict, status in [(0.1, "undecided", 3), (10, "slower", 1)]:
            found = self.compare(with_setup(ms), with_setup(10 * ms), status, "--gate setup")
            self.assertEqual(found[SCAN, "setup"]["verdict"], verdict)

    def test_shader_statistics_reach_the_csv_and_the_page_and_a_change_is_named(self):
        def with_waves(waves):
            return case(SCAN, steps=[
                {"kind": "compute", "shader": "a.comp", "registers": 40, "spills": 0, "waves": 9},
                {"kind": "compute", "shader": "b.comp", "registers": 24, "waves": waves},
                {"kind": "clear"}])

        row = self.compare([with_waves(8)], [with_waves(4)])[SCAN, "dispatch"]
        self.assertEqual(row["plan_difference"], "waves: 8 → 4")
        self.assertIn("waves: 8 → 4", self.out)
        row = self.compare([case(SCAN)], [with_waves(4)])[SCAN, "dispatch"]
        self.assertEqual(row["plan_difference"], "")

        self.bench("report new.json -o out")
        self.assertEqual([rows()[0][name] for name in ("registers", "spills", "waves")], ["40", "0", "4"])
        self.assertIn("registers 24, waves in flight 4", Path("out/report.html").read_text())

    def test_the_interval_is_scipys_yuen_test_at_the_corrected_level(self):
        old, new = case(SCAN, rounds=11, spread=0.05), case(SCAN, 1.02, rounds=7, spread=0.1)
        row = self.compare([old, case(MAP)], [new, case(MAP)])[SCAN, "dispatch"]
        logs = [[math.log(r["dispatch_ms"][0]) for r in side["rounds"]] for side in (old, new)]
        for end in "ratio_lo", "ratio_hi":
            shifted = [value - math.log(float(row[end])) for value in logs[1]]
            chance = stats.ttest_ind(logs[0], shifted, trim=0.2, equal_var=False).pvalue
            self.assertAlmostEqual(chance, 0.01 / 2, delta=1e-5)

    def test_a_machine_that_ran_slower_is_no_regression_but_a_slower_gpu_or_cpu_is(self):
        def sweep(gpu_ms, cpu_ms):
            return [case(name + "0" * zeros, ms)
                    for name, ms in [(SCAN, gpu_ms), (CPU, cpu_ms)] for zeros in range(5)]

        for gpu_ms, cpu_ms, verdicts in [
            (1.06, 1.06, ["undecided", "undecided"]),
            (1.06, 1, ["slower", "undecided"]),
            (1, 1.06, ["undecided", "slower"]),
            (1.2, 1.06, ["slower", "undecided"]),
            (2, 2, ["slower", "slower"]),
        ]:
            rows = self.compare(sweep(1, 1), sweep(gpu_ms, cpu_ms), int("slower" in verdicts))
            self.assertEqual([rows[name, "dispatch"]["verdict"] for name in (SCAN, CPU)], verdicts)
            self.assertEqual("The CPU baselines' times changed" in self.out, cpu_ms > 1)

    def test_one_tick_of_the_clock_is_no_regression_however_many_rounds_agree(self):
        rows = self.compare([case(SCAN, 30e-6, spread=0)], [case(SCAN, 40e-6, spread=0)])
        self.assertEqual(rows[SCAN, "dispatch"]["verdict"], "undecided")

    def test_one_process_is_no_evidence_however_many_samples_agree(self):
        row = self.compare([case(SCAN, rounds=1)], [case(SCAN, 2, rounds=1)], 3)[SCAN, "dispatch"]
        self.assertEqual((row["verdict"], row["ratio_lo"]), ("undecided", ""))
        self.assertIn("run --rounds", self.out)
        self.assertNotIn("No regression", self.out)

    def test_past_four_times_needs_no_interval_unless_the_times_are_tiny(self):
        for old, new, options, verdict in [
            (1, 100, "", "slower"),
            (1, 4.2, "", "slower"),
            (1, 3.8, "", "undecided"),
            (1, 0.2, "", "faster"),
            (1, 5, "--threshold 500", "undecided"),
            (0.0001, 0.001, "", "undecided"),
            (0.0001, 0.01, "", "slower"),
        ]:
            sides = [case(SCAN, old, rounds=1)], [case(SCAN, new, rounds=1)]
            rows = self.compare(*sides, 1 if verdict == "slower" else 3, options)
            self.assertEqual(rows[SCAN, "dispatch"]["verdict"], verdict)

    def test_an_undecided_case_that_looks_far_slower_is_not_green(self):
        self.compare([case(SCAN, rounds=1), case(MAP)], [case(SCAN, 2, rounds=1), case(MAP)], 3)
        self.assertIn("looks far slower", self.out)

    def test_a_few_noisy_rounds_judge_by_how_far_apart_they_all_lie(self):
        def timed(case_id, *times):
            entry = case(case_id, rounds=len(times))
            for entry_round, ms in zip(entry["rounds"], times):
                entry_round["dispatch_ms"] = [ms]
            return entry

        noisy = timed(MAP, 1, 1.1, 3.5)
        for factor, status, verdict in [(2, 0, "undecided"), (2.4, 3, "undecided"),
                                        (2.8, 1, "slower"), (0.35, 0, "faster")]:
            rows = self.compare([timed(SCAN, 1, 1.25, 1.5), noisy, case(CPU)],
                                [timed(SCAN, *(factor * ms for ms in (1, 1.25, 1.5))), noisy,
                                 case(CPU)], status)
            self.assertEqual(rows[SCAN, "dispatch"]["verdict"], verdict)
        self.compare([noisy, case(CPU)], [timed(MAP, 3, 3.3, 10.5), case(CPU)], 3)

    def test_the_cpu_alone_passes_only_where_no_gpu_case_was_selected(self):
        self.compare([case(CPU)], [case(CPU)])
        self.compare([case(CPU, rounds=1)], [case(CPU, rounds=1)], 3)
        for fields in {"rounds": 1}, {"status": "crash"}, {"status": "unsupported"}:
            gpu = case(SCAN, **fields)
            self.compare([case(CPU), gpu], [case(CPU), gpu], 3)
            self.assertIn("Not judged, as no GPU case", self.out)

    def test_results_of_check_are_judged_by_status_but_only_against_their_like(self):
        write("check.json", [case(SCAN, rounds=0)], command="check")
        write("run.json", [case(SCAN)])
        self.bench("compare check.json check.json")
        self.assertIn("No new failure found: 1 passing without timings", self.out)
        self.bench("compare run.json check.json", 3)

    def test_an_interrupted_run_is_not_green(self):
        self.compare([case(SCAN)], [case(SCAN)], 3, partial=True)
        self.bench("compare new.json old.json", 3)
        self.assertIn("Not judged, as a run was interrupted", self.out)

    def test_an_upgraded_device_or_system_is_judged_and_named(self):
        write("old.json", [case(SCAN)], OLD_LLVM, host=host("Debian 12"))
        write("new.json", [case(SCAN, 3)], NEW_LLVM, host=host("Debian 13"))
        self.bench("compare old.json new.json -o out", 1)
        self.assertEqual(table()[SCAN, "dispatch"]["verdict"], "slower")
        for name in OLD_LLVM, NEW_LLVM, "Debian 12", "Debian 13":
            self.assertIn(name, " ".join(self.out.split()))

    def test_a_skip_is_never_broken_and_is_slower_only_if_noise_cannot_explain_it(self):
        for prediction, verdict in [
            ({"predicted_ms": 150}, "incomparable"),
            ({"predicted_ms": 170}, "slower"),
            ({}, "incomparable"),
        ]:
            new = [case(SCAN, status="skipped", **prediction), case(MAP)]
            rows = self.compare([case(SCAN, 10), case(MAP)], new, int(verdict == "slower"))
            self.assertEqual(rows[SCAN, "status"]["verdict"], verdict)

    def test_like_shards_compare_and_one_shard_does_not_stand_for_the_whole(self):
        write("all.json", [case(SCAN), case(MAP)])
        write("shard.json", [case(SCAN)], shards=[{"index": 1, "count": 2}])
        self.bench("compare shard.json shard.json")
        self.bench("compare all.json shard.json", 1)
        self.bench("compare shard.json all.json")
        self.assertIn("in the 1 of 2 cases", self.out)

    def test_a_failure_is_new_unless_the_base_had_one(self):
        for old in [], *([case(SCAN, status=s)] for s in ("skipped", "unsupported", "error")):
            rows = self.compare(old + [case(MAP)], [case(SCAN, status="fail"), case(MAP)], 1)
            self.assertEqual(rows[SCAN, "status"]["verdict"], "broken")

    def test_the_threshold_and_the_gate_decide_the_exit_status(self):
        old, new = [case(SCAN)], [case(SCAN, 1.06, readback_ms=2)]
        rows = self.compare(old, new, 0, "--threshold 10")
        self.assertEqual(
            [rows[SCAN, p]["verdict"] for p in ("dispatch", "upload", "readback", "setup")],
            ["same", "same", "slower", "same"],
        )
        self.compare(old, new, 1, "--threshold 10 --gate upload,readback")
        self.compare(old, new, 1)

    def test_a_case_that_stops_passing_or_goes_missing_regresses(self):
        old = [case(SCAN), case(MAP)]
        for status in "fail", "crash", "unsupported":
            rows = self.compare(old, [case(SCAN, status=status), case(MAP)], 1)
            self.assertEqual(rows[SCAN, "status"]["verdict"], "broken")
        self.assertEqual(self.compare(old, [case(MAP)], 1)[SCAN, "status"]["verdict"], "missing")

    def test_new_repaired_and_still_failing_cases_do_not(self):
        failing = case(SCAN, status="fail")
        for old, new, verdict in [
            ([], [case(SCAN)], "added"),
            ([failing], [case(SCAN)], "fixed"),
            ([failing], [failing], "never passed"),
            ([], [failing | {"gate": "expected-failure"}], "added"),
            ([case(SCAN, status="skipped")], [case(SCAN)], "incomparable"),
        ]:
            rows = self.compare(old + [case(MAP)], new + [case(MAP)])
            self.assertIn("No regression found in the 1 of 2 cases that could be judged", self.out)
            self.assertEqual(rows[SCAN, "status"]["verdict"], verdict)

    def test_unlike_runs_are_named_and_not_judged(self):
        for new, record, phrase in [
            (case(SCAN, 9), {"device": "Other GPU"}, "device: Test GPU → Other GPU"),
            (case(SCAN, status="unsupported"), {"device": "Other GPU"}, "Other GPU"),
            (case(SCAN, 9), {"host": {"cpu": "Other CPU"}}, "host: Test CPU → Other CPU"),
            (case(SCAN, 9, input_hash="bb"), {}, "input hash: aa → bb"),
            (case(SCAN, 9, cache="cold"), {}, "cache: warm → cold"),
            (case(SCAN + "/seed=2", 9), {}, "seed=2"),
        ]:
            rows = self.compare([case(SCAN)], [new], 3, **record)
            self.assertIn(phrase, rows[SCAN, "status"]["note"])
            self.assertNotIn((SCAN, "dispatch"), rows)

    def test_another_driver_or_plan_is_judged_and_named(self):
        rows = self.compare(
            [case(SCAN), case(MAP)],
            [case(SCAN, 2, algorithm="wide"), case(MAP, plan_hash="22")],
            1,
            driver="Driver 2",
        )
        self.assertIn("Driver 1 → Driver 2", self.out)
        self.assertEqual(rows[SCAN, "dispatch"]["plan_difference"], "algorithm: serial → wide")
        self.assertIn("shader source", rows[MAP, "dispatch"]["plan_difference"])

    def test_text_from_a_record_stays_text(self):
        rows = self.compare(
            [case(SCAN, id=HOSTILE)],
            [case(SCAN, id=HOSTILE, status="fail", reason=HOSTILE)],
            1,
            driver=HOSTILE,
        )
        self.assertEqual([key[0][:5] for key in rows], ["'=1+1"])
        self.assertNotIn("\x1b", self.out)
        self.assertNotIn("<img", Path("out/comparison.html").read_text())
        self.assertNotRegex(Path("out/comparison.md").read_text(), r"[^\\][<\[`]")

    def test_bad_usage(self):
        write("old.json", [case(SCAN)])
        self.refused("compare old.json", "name two results")
        self.refused("compare old.json absent.json", "absent.json cannot be read")
        self.refused("compare old.json old.json --gate speed", "unknown phase 'speed'")
        self.refused("compare old.json old.json --threshold -1", "--threshold")
        self.refused("compare old.json old.json -o old.json", "cannot write in the folder")
        self.refused("run --rounds 0", "--rounds")


class Rounds(ProgramTest):
    def test_each_round_is_a_fresh_worker_and_a_resumed_run_adds_the_rest(self):
        self.bench(f"run {CPU_CASE} --rounds 2 -o out")
        first = cases()[0]["rounds"]
        self.bench(f"run {CPU_CASE} --rounds 4 -o out --resume")
        [only] = cases()
        self.assertEqual((len(first), only["rounds"][:2]), (2, first))
        self.assertEqual(self.err.count("Round "), 2)
        self.bench("compare out out -o same")
        row = table("same/comparison.csv")[only["id"], "dispatch"]
        self.assertEqual((row["ratio"], row["processes"]), ("1", "4"))
