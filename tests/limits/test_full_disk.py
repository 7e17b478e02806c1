"""A write that fails ends the command with status 2, and leaves what was there whole."""

import contextlib
import subprocess
from pathlib import Path

from confinement import CHECK, OWN_MOUNTS, RUN, ConfinedTest, contents, needs_mounts
from support import statuses

SIZES = "--size 1..4K"
SIZE_COUNT = 13


class FailedWrites:
    """What must hold in disk/ while `room_kib` leaves little room, and writes fail with CAUSE."""

    def expect_no_damage(self, arguments, rooms):
        for kib in rooms:
            with self.subTest(arguments, kib=kib):
                before = contents("disk")
                with self.room_kib(kib):
                    self.refused_in_a_line(arguments, self.CAUSE)
                before.pop(Path("disk/out/results.journal"), None)
                self.assertLessEqual({(path.name, data) for path, data in before.items()},
                                     {(path.name, data) for path, data in contents("disk").items()})

    def test_earlier_results_outlive_a_run_a_check_and_a_resume(self):
        self.bench(f"{RUN} --size 1 -o disk/out")
        for command in [f"{RUN} --resume", RUN, CHECK]:
            self.expect_no_damage(f"{command} --size 1..64K --seed 1,2,3 -o disk/out", [0, 4, 8])

    def test_a_run_carries_on_once_there_is_room(self):
        with self.room_kib(8):
            self.refused_in_a_line(f"{CHECK} {SIZES} --seed 1,2,3 -o disk/out", self.CAUSE)
        self.bench(f"{CHECK} {SIZES} --seed 1,2,3 --resume -o disk/out")
        self.assertRegex(self.err, "Resuming: [1-9][0-9]* cases are done")
        self.assertEqual(statuses("disk/out"), ["pass"] * 3 * SIZE_COUNT)

    def test_a_report_stays_whole(self):
        self.bench(f"{RUN} --size 1 -o one")
        self.bench("report one -o disk/out")
        self.expect_no_damage("report one -o disk/out", [0, 4, 16])

    def test_a_dump_that_does_not_fit_is_no_failure_of_the_case(self):
        self.bench(f"{RUN} --size 1 -o out")
        before = Path("out/results.json").read_bytes()
        for command in [RUN, CHECK]:
            with self.room_kib(64):
                self.refused_in_a_line(f"{command} --size 64K --dump disk/dump -o out",
                                       "cannot write the dump")
            self.assertIn(self.CAUSE, self.err)
            self.assertEqual(list(Path("disk").rglob("*.npy*")), [])
            self.assertIn(before, contents("out").values())

    def test_a_history_stays_whole(self):
        self.bench(f"{RUN} {SIZES} -o one")
        self.bench("history add disk/history one --commit first")
        self.bench("history report disk/history -o disk/out")
        self.expect_no_damage("history add disk/history one --commit second", [0])
        self.expect_no_damage("history report disk/history -o disk/out", [0, 4])
        self.bench("history check disk/history")


class FileSizeLimit(FailedWrites, ConfinedTest):
    CAUSE = "File too large"

    @contextlib.contextmanager
    def room_kib(self, kib):
        self.confine(f"ulimit -f {kib}")
        yield
        self.wrapper = []


@needs_mounts
class FullDisk(FailedWrites, ConfinedTest):
    CAUSE = "No space left on device"

    def setUp(self):
        super().setUp()
        Path("mount").mkdir()
        script = "mount -t tmpfs -o size=1m none mount && echo mounted && cat"
        holder = self.enterContext(subprocess.Popen(
            [*OWN_MOUNTS, "sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.assertEqual(holder.stdout.readline(), b"mounted\n")
        Path("disk").symlink_to(f"/proc/{holder.pid}/cwd/mount")

    @contextlib.contextmanager
    def room_kib(self, kib):
        with open("disk/filler", "wb", buffering=0) as filler:
            filler.truncate(filler.write(bytes(2 << 20)) - 1024 * kib)
        yield
        Path("disk/filler").unlink()


class StandardOutput(ConfinedTest):
    def test_lost_output_is_not_a_success(self):
        self.confine("exec >/dev/full")
        self.refused_in_a_line("list", "cannot write to standard output")
