"""`history`."""

import shlex
from pathlib import Path

from records import CPU, HOSTILE, MAP, NEW_LLVM, OLD_LLVM, SCAN, case, host, table, write
from support import ProgramTest


class History(ProgramTest):
    def setUp(self):
        super().setUp()
        self.count = 0

    def adding(self, cases, commit=None, **record):
        self.count += 1
        write(f"{self.count}.json", cases, **record)
        return (
            f"history add h {self.count}.json --commit {shlex.quote(commit or f'c{self.count}')} "
            f"--date 2030-01-01T00:{self.count:02}:00Z"
        )

    def add(self, runs, ms=1, **record):
        for _ in range(runs):
            self.bench(self.adding([case(SCAN, ms, rounds=1), case(MAP, rounds=1)], **record))

    def events(self, options=""):
        self.bench(f"history report h -o out {options}")
        return table("out/history.csv")

    def test_a_step_names_its_commits_until_it_is_accepted(self):
        self.add(6)
        self.add(2, 1.2, driver="Driver 2")
        self.bench("history check h")
        self.add(1, 1.2, driver="Driver 2")
        self.bench("history check h", 1)
        self.assertIn("c6..c7", self.out)
        [event] = self.events().values()
        self.assertEqual((event["id"], event["note"]), (SCAN, "the driver became Driver 2"))
        self.assertAlmostEqual(float(event["ratio"]), 1.2, delta=0.01)
        self.bench("history check h --threshold 25")

        self.refused("history accept h --commit c6", "no open regression")
        self.refused("history accept h --commit c7 --filter 'map/*'", "no open regression")
        self.bench("history accept h --commit c7 --reason 'Exact sums'")
        self.bench("history check h")
        self.assertIn("accepted: Exact sums", self.out)
        self.add(4, 1.5)
        self.bench("history check h", 1)
        self.assertIn("c9..c10", self.out)

    def test_the_command_that_it_offers_accepts_under_the_same_rules(self):
        for readback_ms in [1] * 4 + [1.02] * 4:
            self.bench(self.adding([case(f"{SCAN}/file=abc", spread=1e-4, readback_ms=readback_ms,
                                         parameters={"files": ["data/photo.png"]})]))
        Path("h").rename("my history")
        rules = "--threshold 0.5 --gate readback"
        self.bench(f"history check 'my history' {rules}", 1)
        self.assertIn("(photo.png)", self.out)
        command = f"history accept 'my history' --commit c5 {rules}"
        self.assertIn(f"gpgpu-bench {command}\n", self.out)
        self.bench(command)
        self.bench(f"history check 'my history' {rules}")

    def test_a_step_that_was_reverted_is_closed(self):
        self.add(5)
        self.add(5, 1.3)
        self.add(5)
        self.bench("history check h")
        self.assertRegex(self.out, r"c5\.\.c6 +undone")

    def test_a_series_that_ends_as_another_begins_is_said_aloud(self):
        self.add(5)
        self.add(1, 3, device="Other GPU")
        self.bench("history check h", 3)
        self.add(4, 3, device="Other GPU")
        self.bench("history check h")
        event = self.events()[SCAN, "status"]
        self.assertEqual((event["verdict"], event["first_after"]), ("new series", "c6"))
        page = Path("out/history.html").read_text()
        for text in " ".join(self.out.split()), Path("out/history.md").read_text(), page:
            self.assertEqual(text.count("the device became Other GPU"), 1)
        self.assertEqual(page.count("<svg class='plot'"), 4)

    def test_another_host_or_input_begins_a_series_too(self):
        self.add(2)
        self.bench(self.adding([case(SCAN, input_hash="bb"), case(MAP)]))
        self.assertIn("the input", self.events()[SCAN, "status"]["note"])
        self.add(1, host=host("Debian 12", "Other CPU"))
        self.bench("history check h", 3)
        self.assertIn("Other CPU", self.events()[MAP, "status"]["note"])

    def test_a_series_goes_on_through_an_upgrade_which_is_named(self):
        self.add(5, device=OLD_LLVM, host=host("Debian 12"))
        self.add(4, 3, device=NEW_LLVM, host=host("Debian 13"))
        self.bench("history check h", 1)
        self.assertIn("2 series", self.out)
        [event] = self.events().values()
        self.assertEqual((event["verdict"], event["first_after"]), ("slower", "c6"))
        self.assertRegex(event["note"], "host became .*Debian 13.*device became .*LLVM 16")

    def test_systems_that_run_side_by_side_stay_apart_through_an_upgrade_of_one(self):
        for commit in range(9):
            ubuntu = ("Ubuntu 22.04.3", 5) if commit < 5 else ("Ubuntu 22.04.4", 10)
            for system, ms in ubuntu, ("Debian 12", 1):
                self.bench(self.adding([case(SCAN, ms)], f"v{commit}", host=host(system)))
        [event] = self.events().values()
        self.assertIn("2 series", self.out)
        self.assertEqual((event["first_after"], round(float(event["ratio"]))), ("v5", 2))

    def test_the_headline_says_how_little_a_short_history_shows(self):
        for phrase in "times are judged from the second run", "too few runs in 2":
            self.add(1)
            self.bench("history check h")
            self.assertIn(phrase, self.out)

    def test_a_rise_past_four_times_is_open_at_once_and_until_it_is_gone_or_accepted(self):
        for runs, ms, status in (1, 1, 0), (1, 100, 1), (4, 1, 0), (1, 3.5, 0), (1, 100, 1):
            self.add(runs, ms)
            self.bench("history check h", status)
        self.assertIn("c7..c8", self.out)
        self.bench("history accept h --commit c8")
        for _ in range(4):
            self.add(1, 100)
            self.bench("history check h")

    def test_a_case_that_fails_from_its_first_run_is_open_until_it_passes(self):
        for status in "fail", "skipped":
            self.bench(self.adding([case(SCAN, status=status), case(MAP)]))
            self.bench("history check h", 1)
        self.assertEqual(self.events()[SCAN, "status"]["first_after"], "c1")
        self.add(1)
        self.assertEqual(self.events(), {})
        self.assertIn("2 series", self.out)

    def test_a_skip_counts_only_if_noise_cannot_explain_it(self):
        self.bench(self.adding([case(SCAN, 100), case(MAP, 1), case(CPU, 1)]))
        predicted = [case(case_id, status="skipped", predicted_ms=400) for case_id in (SCAN, MAP)]
        self.bench(self.adding([*predicted, case(CPU, status="skipped")]))
        [event] = self.events().values()
        self.assertEqual((event["id"], event["verdict"]), (MAP, "slower"))

    def test_the_cpu_alone_is_not_green_where_gpu_cases_were_selected(self):
        for _ in range(2):
            self.bench(self.adding([case(SCAN, status="unsupported"), case(CPU)]))
            self.bench("history check h", 3)
        self.assertIn("no GPU time", self.out)

    def test_a_gpu_that_is_gone_is_a_regression(self):
        self.add(2)
        gone = [case(case_id, status="unsupported", device=None) for case_id in (SCAN, MAP)]
        self.bench(self.adding(gone, devices=[]))
        self.bench("history check h", 1)

    def test_a_case_that_fails_or_vanishes_is_open_until_it_is_back(self):
        self.add(1)
        self.bench(self.adding([case(SCAN, status="fail")]))
        self.bench("history check h", 1)
        self.assertEqual(
            {key[0]: (row["verdict"], row["first_after"]) for key, row in self.events().items()},
            {SCAN: ("broken", "c2"), MAP: ("missing", "c2")},
        )
        for shard in SCAN, MAP:
            self.bench(self.adding([case(shard)], "c3"))
        self.bench("history check h")

    def test_adds_at_once_and_out_of_order_lose_nothing_and_repeats_add_nothing(self):
        commands = [self.adding([case(SCAN, 1 + (i >= 6))]) for i in range(12)]
        for process in [self.start(command) for command in 2 * commands[::-1]]:
            self.assertEqual(process.wait(), 0)
        self.assertEqual(len(list(Path("h/runs").iterdir())), 12)
        self.bench("history check h", 1)
        self.assertIn("c6..c7", self.out)

    def test_labels_default_to_those_of_the_results(self):
        write("r.json", [case(SCAN)])
        self.bench("history add h r.json")
        [file] = Path("h/runs").iterdir()
        self.assertIn("format\t1\ncommit\tabc1234\ndate\t2030-01-01T00:00:00Z\n", file.read_text())

    def test_text_stays_text(self):
        self.bench(self.adding([case(SCAN, id=HOSTILE)], "<img>\x1b", device=HOSTILE))
        self.bench(self.adding([case(MAP)]))
        self.bench(f"history accept h --commit c2 --reason {shlex.quote(HOSTILE)}")
        [event] = self.events().values()
        self.assertEqual((event["state"], event["note"][:5]), ("accepted", "'=1+1"))
        self.assertNotIn("\x1b", self.out)
        self.assertNotIn("<img", Path("out/history.html").read_text())

    def test_damaged_and_newer_files_are_named(self):
        self.add(1)
        [file] = Path("h/runs").iterdir()
        text = file.read_text()
        for changed, phrase in [
            (text[:-9], "cut short"),
            ("", "cut short"),
            (text.replace("format\t1", "format\t2"), "use a newer"),
            (text.replace("\tpass\t", "\tfine\t"), "line 7 is damaged"),
            (text.replace("commit\t", "other\t"), "no commit"),
            (text.replace("end\n", "predicted\tother\t1\nend\n"), "line 9 is damaged"),
        ]:
            file.write_text(changed)
            self.refused("history check h", phrase)
            self.assertIn(file.name, self.err)
        file.write_text(text.replace("end\n", "later\tfield\nend\n"), newline="\r\n")
        self.bench("history check h")

    def test_bad_usage(self):
        write("r.json", [case(SCAN)])
        write("partial.json", [case(SCAN)], partial=True)
        self.refused("history", "name an action")
        self.refused("history drop h", "unknown action")
        self.refused("history add h", "usage: gpgpu-bench history add")
        self.refused("history report h", "-o DIR")
        self.refused("history add h r.json --date yesterday", "not a date")
        self.refused("history add h r.json --commit ''", "--commit")
        self.refused("history add h partial.json", "--resume")
        self.refused("history check h", "holds no runs")
        self.assertFalse(Path("h").exists())
