"""Too little memory gives a refusal, whichever limit is the one that binds."""

import json
import os
import unittest
from pathlib import Path

from PIL import Image

from confinement import CHECK, OWN_MOUNTS, RUN, ConfinedTest, contents, needs_mounts
from support import cases, needs_gles, needs_vulkan, record, statuses

MIB = 1 << 20


def setUpModule():
    if os.environ["SANITIZERS"] != "none":
        raise unittest.SkipTest("sanitisers reserve more memory than any limit allows")


class Peak(ConfinedTest):
    def test_a_float_scan_holds_neither_its_reference_nor_two_inputs(self):
        command = "run --workload scan --type f32 --backend cpu --size 2^24 --rounds 2 --sample-time 0.01"
        process = os.posix_spawn(os.environ["PROGRAM"], ["gpgpu-bench", *command.split(), "-o", "out"], os.environ,
                                 file_actions=[(os.POSIX_SPAWN_OPEN, out, os.devnull, os.O_WRONLY, 0)
                                               for out in (1, 2)])
        _, status, usage = os.wait4(process, 0)
        self.assertEqual((status, statuses()), (0, ["pass"]))
        # The input and the output, on both sides, and the reference of the copy that is its ceiling.
        self.assertLess(usage.ru_maxrss * 1024, 5.75 * 64 * MIB)


class Shortages:
    """What must hold when `leave_mib` leaves little memory."""

    def test_a_large_case_is_unsupported_and_the_rest_run(self):
        self.leave_mib(400)
        for command in [RUN, CHECK]:
            self.bench(f"{command} --size 1K,2^28 -o out", env={"OMP_NUM_THREADS": "2"})
            self.assertEqual(statuses(), ["pass", "unsupported"])
            self.assertRegex(cases()[1]["reason"], r"needs about \d+ MiB of host memory")

    def test_a_small_file_with_a_large_image_is_refused(self):
        Image.new("1", (8192, 8192)).save("blank.png")
        self.leave_mib(200)
        self.refused_in_a_line(f"{RUN} --input blank.png", "not enough memory")

    def test_results_too_large_to_read_are_refused_and_kept(self):
        self.bench(f"{RUN} --size 1K -o out")
        swollen = record() | {"notes": [[]] * 3000000}
        Path("out/results.json").write_text(json.dumps(swollen))
        before = contents("out")
        self.leave_mib(100)
        for command in ["report out -o out", f"{RUN} --size 1K --resume -o out",
                        "history add history out", "compare out out"]:
            with self.subTest(command):
                self.refused_in_a_line(command, "not enough memory")
                self.assertEqual(contents("out"), before)

    def test_an_endless_file_is_refused(self):
        self.leave_mib(100)
        self.refused_in_a_line("report /dev/zero -o out", "not enough memory")
        self.refused_in_a_line("check --expect-file /dev/zero", "/dev/zero")


class AddressSpace(Shortages, ConfinedTest):
    def leave_mib(self, mib):
        self.confine(f"ulimit -v {mib * 1024}")

    def test_no_room_for_a_thread_is_refused(self):
        self.confine("ulimit -s 1000000 -v 500000")
        self.refused_in_a_line(f"{RUN} --size 1K -o out", "not enough memory")

    @needs_vulkan
    def test_a_missing_driver_may_be_blamed_on_the_limit(self):
        self.leave_mib(1000)
        self.refused("run --backend vulkan", "raise `ulimit -v`", 3,
                     {"VK_DRIVER_FILES": "absent", "VK_ICD_FILENAMES": "absent"})


class DataSegment(Shortages, ConfinedTest):
    def leave_mib(self, mib):
        self.confine(f"ulimit -d {mib * 1024}")

    @needs_gles
    def test_a_case_that_cannot_fit_is_not_tried_at_smaller_sizes(self):
        self.leave_mib(2000)
        self.bench("run --workload splat --backend fragment --variant textbook --size 2^28 -o out", 3,
                   {"LP_NUM_THREADS": "2"})
        self.assertEqual(statuses(), ["unsupported"])
        self.assertIn("host memory", cases()[0]["reason"])


@needs_mounts
class Machine(Shortages, ConfinedTest):
    def leave_mib(self, mib):
        Path("meminfo").write_text(f"MemAvailable: {mib * 1024} kB\n")
        self.confine("mount --bind meminfo /proc/meminfo", OWN_MOUNTS)

    def test_jobs_that_queue_for_memory_all_run(self):
        self.leave_mib(100)
        self.bench("check --workload map,reduce,scan --op copy,max,exclusive --type u32 "
                   "--backend cpu --variant tuned --size 1,1M,1000000 --jobs 3 -o out")
        self.assertEqual(statuses(), ["pass"] * 9)


@needs_mounts
class Container(Shortages, ConfinedTest):
    def leave_mib(self, mib):
        Path("groups").mkdir()
        Path("groups/memory.max").write_text(f"{(mib + 1000) * MIB}\n")
        Path("groups/memory.stat").write_text(f"anon {1000 * MIB}\n")
        self.confine("mount --rbind groups /sys/fs/cgroup", OWN_MOUNTS)


@needs_mounts
class OldContainer(Shortages, ConfinedTest):
    def leave_mib(self, mib):
        Path("groups/memory").mkdir(parents=True)
        Path("groups/memory/memory.stat").write_text(
            f"hierarchical_memory_limit {(mib + 1000) * MIB}\ntotal_rss {1000 * MIB}\n")
        self.confine("mount --rbind groups /sys/fs/cgroup", OWN_MOUNTS)
