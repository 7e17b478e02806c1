"""`history`."""

import shlex
from pathlib import Path

from records import HOSTILE, MAP, SCAN, case, table, write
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

    def test_a_step_that_was_reverted_is_closed(self):
        self.add(5)
        self.add(5, 1.3)
        self.add(5)
        self.bench("history check h")
        self.assertRegex(self.out, r"c5\.\.c6 +undone")

    def test_another_device_starts_another_series(self):
        self.add(5)
        self.add(5, 3, device="Other GPU")
        self.assertEqual(self.events(), {})
        self.assertEqual(Path("out/history.html").read_text().count("<svg class='plot'"), 4)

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
