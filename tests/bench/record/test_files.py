"""No command loses a file."""

import os
import signal
import time
from pathlib import Path

from support import (BRIEFLY, FEW_SAMPLES, GPU_BACKENDS, THREE, ProgramTest, cases, faulty, needs_gles, record)

CPU = "--workload map --op copy --type u32 --backend cpu"
RUN = f"run {CPU} {BRIEFLY}"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


class Files(ProgramTest):
    def expect_kept(self, arguments, folder="out"):
        """The command runs over files of the user's own, named as all that it writes."""
        self.bench(arguments)
        written = contents(folder)
        self.assertTrue(written)
        for name in written:
            Path(folder, name).write_text(f"my own {name}")
        self.bench(arguments)
        after = contents(folder)
        for name in written:
            self.assertNotEqual(after[name], f"my own {name}".encode())
            self.assertIn(f"my own {name}".encode(), after.values())

    def test_every_command_moves_aside_what_it_would_overwrite(self):
        self.bench(f"run {CPU} {FEW_SAMPLES} --size 5 --rounds 3 -o one")
        self.bench("history add history one --commit first")
        for number, command in enumerate([
            f"{RUN} --size 5 -o", f"check {CPU} --size 5 -o", f"check {CPU} --size 5 --dump",
            "report one -o", "report one --format google-benchmark -o", "compare one one -o",
            "history report history -o",
            f"ab --base {os.environ['PROGRAM']} --new {os.environ['PROGRAM']} {CPU} --size 5 "
            "--threshold 1000 -o",
        ]):
            with self.subTest(command):
                self.expect_kept(f"{command} out{number}", f"out{number}")

    def test_nothing_stale_stays_beside_new_results(self):
        self.bench(f"check {CPU} --size 5 -o out")
        Path("out/results.journal").write_text("cut short")
        Path("out/notes.txt").write_text("mine")
        before = contents("out")
        self.bench(f"{RUN} --size 6 -o out")
        [earlier] = Path("out").glob("earlier-*")
        self.assertRegex(earlier.name, r"^earlier-\d{8}-\d{6}$")
        self.assertIn(str(earlier), self.err)
        self.assertEqual(contents(earlier) | {Path("notes.txt"): b"mine"}, before)
        self.assertCountEqual(os.listdir("out"), [earlier.name, "notes.txt", "results.json", "verdicts.csv",
                                                  "results.csv", "report.html", "summary.md"])

    def test_a_refused_command_moves_nothing(self):
        self.bench(f"{RUN} --size 5 -o out")
        before = contents("out")
        self.refused(f"{RUN} --input absent.npy -o out", "absent.npy")
        self.refused(f"check {CPU} --size 5 --resume -o out", "cannot resume")
        self.assertEqual(contents("out"), before)

    def test_a_report_may_be_rebuilt_or_merged_in_place(self):
        self.bench(f"{RUN} --size 5 -o out")
        self.bench(f"{RUN} --size 6 -o more")
        first = Path("out/results.json").read_bytes()
        self.bench("report out ./out/../out -o out")
        self.assertEqual(Path("out/results.json").read_bytes(), first)
        self.bench("report out more -o out")
        self.assertEqual([case["n"] for case in cases()], [5, 6])
        self.assertIn(first, contents("out").values())

    def test_tune_replaces_only_a_tuning_file_and_keeps_that(self):
        tune = f"tune --workload map --backend {GPU_BACKENDS[0]} --size 5 --time 1 -o"
        self.bench(f"{RUN} --size 5 -o out")
        self.refused(f"{tune} out/results.json", "is not a tuning file")
        self.assertEqual(len(cases()), 1)
        self.bench(f"{tune} tuned/file.json")
        first = Path("tuned/file.json").read_bytes() + b"\n"
        Path("tuned/file.json").write_bytes(first)
        self.bench(f"{tune} tuned/file.json")
        self.assertEqual([path.read_bytes() for path in Path("tuned").glob("earlier-*/*")], [first])


@needs_gles
class Rivalry(ProgramTest):
    def start_hanging(self):
        process = self.start(f"run {THREE} {BRIEFLY} -o out", faulty("hang"))
        while not Path("struck").exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    def test_an_interrupted_run_keeps_the_one_before(self):
        self.bench(f"{RUN} --size 5 -o out")
        first = record()
        process = self.start_hanging()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        self.assertTrue(record()["partial"])
        self.assertEqual([record(folder) for folder in Path("out").glob("earlier-*")], [first])

    def test_a_folder_takes_one_command_at_a_time(self):
        self.bench(f"{RUN} --size 5 -o one")
        process = self.start_hanging()
        Path("link").symlink_to("out")
        for command in f"{RUN} --size 5", f"{RUN} --size 5 --resume", "report one":
            self.refused(f"{command} -o link", "another gpgpu-bench is writing")
        process.kill()
        process.wait()
        self.bench(f"{RUN} --size 5 -o out")
