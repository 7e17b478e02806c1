"""A driver that misbehaves, or an interrupt, costs as little as it can."""

import os
import re
import select
import signal
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from support import (BRIEFLY, THREE, VICTIM, ProgramTest, cases, faulty, needs_gles, needs_vulkan,
                     record, rows, statuses)

COMMANDS = ["check", f"run {BRIEFLY}"]


@needs_gles
class Faults(ProgramTest):
    def expect_one_lost(self, fault, status, reason, options=""):
        for command in COMMANDS:
            self.bench(f"{command} {THREE} {options} -o out", 1, faulty(fault))
            self.assertEqual(statuses(), ["pass", status, "pass"])
            self.assertIn(reason, cases()[1]["reason"])
            self.assertIn(VICTIM, self.out)
            self.assertEqual(rows()[1]["dispatch_ms"], "")

    def test_wrong_result(self):
        self.expect_one_lost("wrong", "fail", "index 0 is 4294967294 (0xFFFFFFFE), "
                             "expected 4294967295 (0xFFFFFFFF); 1 of 3 elements wrong")

    def test_crash(self):
        self.expect_one_lost("crash", "crash", "(Aborted); its last words: the driver gave up")

    def test_hang(self):
        self.expect_one_lost("hang", "timeout", "no answer in", "--timeout 2")

    def test_api_error(self):
        self.expect_one_lost("error", "error", "GL error 0x0500")

    def test_debug_output(self):
        self.expect_one_lost("error", "error", "GL_INVALID_ENUM in glEnable", "--validate")

    def test_a_failure_gives_the_command_that_repeats_it(self):
        self.bench(f"check {THREE} --limits minimum --disable all -o out", 1, faulty("wrong"))
        failure = cases()[1]
        self.assertIn(failure["reproduce"], re.sub(r"\\\n +", "", self.out))
        self.assertEqual(len(ElementTree.parse("out/junit.xml").findall(".//failure")), 1)
        again = failure["reproduce"].partition(" gpgpu-bench ")[2]
        self.bench(f"{again} --dump dump -o again", 1, faulty("wrong"))
        self.assertEqual([(case["id"], case["reason"]) for case in cases("again")],
                         [(VICTIM, failure["reason"])])
        self.assertEqual(record("again")["devices"], record()["devices"])
        self.assertEqual(np.load(Path("dump", VICTIM, "output.npy"))[0], 0xFFFFFFFE)

    def test_a_wrong_splat_has_pictures_of_what_it_got_and_of_what_was_expected(self):
        self.bench("check --op nearest --backend fragment --variant textbook --size 9 --grid 3x1 "
                   "--dist outside -o out", 1, faulty("wrong", word=0))
        self.assertEqual([record()["previews"][cases()[0][key]] for key in ("preview", "expected")],
                         [{"width": 3, "height": 1, "values": [first, 0, 0]} for first in (1, 0)])

    def test_a_check_keeps_whole_shaders_for_an_algorithms_first_case_and_for_failures(self):
        self.bench(f"check {THREE} -j 1 --dump dump -o out", 1, faulty("wrong"))
        first, failure, last = (case.get("sources") for case in cases())
        self.assertEqual((first, last), (failure, None))
        sources, pieces = record()["sources"], record()["pieces"]
        self.assertEqual([sources[key]["stage"] for key in sources], ["vert", "frag"])
        for key in failure:
            self.assertEqual("".join(pieces[piece] for piece in sources[key]["pieces"]),
                             Path("dump", VICTIM, f"step1.{sources[key]['stage']}").read_text())

    def test_the_shaders_of_a_case_that_crashes_are_dumped(self):
        self.bench(f"check {THREE} --dump dump -o out", 1, faulty("crash"))
        self.assertLessEqual({"input0.npy", "passes.txt", "step1.frag"},
                             set(os.listdir(Path("dump", VICTIM))))


@needs_vulkan
class VulkanFaults(ProgramTest):
    SCAN = "--workload scan --op inclusive --type u32 --backend vulkan --variant textbook -o out"

    def test_a_lost_device_is_replaced(self):
        self.bench(f"run {self.SCAN} --size 5,6 {BRIEFLY}", 1, faulty("lost-device"))
        self.assertEqual(statuses(), ["error", "pass"])

    def test_validation_sees_a_missing_barrier(self):
        self.bench(f"check {self.SCAN} --size 5000 --validate")
        self.bench(f"check {self.SCAN} --size 5000 --validate", 1, faulty("no-barriers"))
        self.assertIn("SYNC-HAZARD", cases()[0]["reason"])


@needs_gles
class Interrupts(ProgramTest):
    def interrupt(self, command, number):
        """Sends the signal while the second case hangs, and sees the worker go."""
        Path("struck").unlink(missing_ok=True)
        process = self.start(f"{command} {THREE} -o out", faulty("hang"))
        while not Path("struck").exists():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        worker = os.pidfd_open(int(Path("struck").read_text()))
        self.addCleanup(os.close, worker)
        process.send_signal(number)
        self.out, self.err = process.communicate(timeout=60)
        self.assertTrue(select.select([worker], [], [], 60)[0], "the worker lives on")
        return process.returncode

    def expect_resumed(self, command):
        self.bench(f"{command} {THREE} -o out --resume")
        self.assertIn("1 cases are done, and 2 are left", self.err)
        self.assertEqual(statuses(), ["pass"] * 3)
        self.assertFalse(record()["partial"])
        self.assertFalse(Path("out/results.journal").exists())

    def test_a_signal_leaves_partial_results(self):
        for command, number in zip(COMMANDS, [signal.SIGINT, signal.SIGTERM]):
            self.assertEqual(self.interrupt(command, number), 128 + number)
            self.assertEqual(statuses(), ["pass"])
            self.assertEqual(rows()[0]["partial"], "true")
            self.assertIn("--resume", self.err)
            self.expect_resumed(command)

    def test_finished_cases_outlive_a_kill(self):
        for command in COMMANDS:
            self.assertEqual(self.interrupt(command, signal.SIGKILL), -signal.SIGKILL)
            self.refused(f"{command} {THREE} -o out --resume --limits minimum", "cannot resume")
            self.expect_resumed(command)
