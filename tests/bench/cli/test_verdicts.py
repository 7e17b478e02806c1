"""Nothing is green unless it was judged."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np

from support import (BRIEFLY, GPU_BACKENDS, PROGRAM, THREE, VICTIM, ProgramTest, cases, faulty,
                     needs_gles, needs_vulkan, record, rows, statuses)

GREEN = "Every output was right"
ONE = "--workload map --op axpy --type f32 --variant tuned --size 5000"


def by_backend():
    return {case["backend"]: case["status"] for case in cases()}


@needs_gles
class BrokenDrivers(ProgramTest):
    def expect(self, fault, status, backends):
        for command in f"run {BRIEFLY}", "check":
            self.bench(f"{command} {ONE} -o out", 1, faulty(fault))
            self.assertEqual(by_backend(), {backend: status if backend in backends else "pass"
                                            for backend in [*GPU_BACKENDS, "cpu"]})
            self.assertNotIn(GREEN, self.out)

    def test_a_crash_in_one_technique_costs_that_technique_alone(self):
        self.expect("crash-in-feedback", "crash", ["feedback"])

    def test_a_device_that_does_not_open_is_an_error(self):
        for fault in "crash-in-listing", "no-context", "crash-in-opening":
            with self.subTest(fault):
                self.expect(fault, "error", ["fragment", "feedback", "scatter"])
                self.bench(f"run {ONE} --backend scatter -o out", 1, faulty(fault))
                self.bench("tune --workload map --size 5 --time 1 -o tuning.json", 1, faulty(fault))
        self.bench("devices", 1, faulty("crash-in-listing"))

    @needs_vulkan
    def test_so_is_a_vulkan_one(self):
        self.expect("no-device", "error", ["vulkan"])

    @needs_vulkan
    def test_a_driver_of_an_older_version_is_no_error(self):
        self.bench(f"run {ONE} {BRIEFLY} -o out", 0, {"MESA_GLES_VERSION_OVERRIDE": "3.0"})
        self.assertEqual(by_backend()["fragment"], "unsupported")

    def test_a_crash_in_closing_fails_the_run_its_merge_and_its_resumption(self):
        self.bench(f"check {THREE} -o out", 1, faulty("crash-in-closing"))
        self.assertEqual(statuses(), ["pass"] * 3)
        self.assertNotIn(GREEN, self.out)
        self.assertIn("<error", Path("out/junit.xml").read_text())
        self.bench("report out --gate", 1)
        self.bench(f"check {THREE} -o out --resume", 1)

    def test_a_crash_in_a_probe_fails_unless_it_is_known(self):
        check = "check --filter map/axpy/fragment/textbook/f32/1 -o out"
        self.bench(check, 1, faulty("crash-in-timer"))
        self.assertEqual(statuses(), ["pass", "crash"])
        shutil.copy("out/failures.csv", "known.csv")
        self.bench(f"{check} --expect-file known.csv", 0, faulty("crash-in-timer"))

    def test_a_ceiling_that_fails_is_named(self):
        self.bench(f"run {ONE} --backend scatter {BRIEFLY} -o out", 0, faulty("wrong", word=0))
        self.assertIn("A copy on fragment", self.out)

    def test_the_cpu_alone_is_no_pass_for_a_gpu(self):
        self.bench("run --workload map --op copy --type u32 --backend fragment,cpu --variant tuned "
                   f"--size 2^23 --caps tiny --limits minimum {BRIEFLY} -o out", 3)
        self.assertEqual(statuses(), ["unsupported", "pass"])
        self.assertIn(cases()[0]["reason"], " ".join(self.out.split()))
        self.assertNotIn(GREEN, self.out)

    def test_a_command_reproduces_a_failure_in_a_clean_shell(self):
        # softpipe writes to a private array at a neighbour's index.
        Path("k.glsl").write_text("""void thread(ivec3 p) {
            uint marks[4] = uint[](0u, 0u, 0u, 0u);
            marks[a(p)] = 1u;
            o = marks[1] + 2u * marks[2] + 3u * marks[3]; }""")
        np.save("a.npy", np.arange(64, dtype=np.uint32) % 4)
        self.bench("check --kernel k.glsl --input a=a.npy --output o:u32 --expect o=a.npy "
                   "--backend fragment --variant textbook -o out", 1,
                   {"GALLIUM_DRIVER": "softpipe", "MESA_NOTE": "it's $(touch run) text"})
        again = subprocess.run(["/bin/sh", "-c", cases()[0]["reproduce"] + " -o again"],
                               env={"PATH": f"{Path(PROGRAM).parent}:{os.defpath}"},
                               capture_output=True, check=False)
        self.assertEqual(again.returncode, 1)
        self.assertEqual(cases("again")[0]["reason"], cases()[0]["reason"])
        self.assertEqual(record("again")["environment"], record()["environment"])

    def test_long_draws_are_right_where_vertex_ids_restart(self):
        for backend in "scatter", "feedback":
            self.bench(f"check --op copy --type u32 --backend {backend} --variant textbook "
                       "--size 9000 --caps basic -o out", 0, {"GALLIUM_DRIVER": "softpipe"})
            self.assertIn("draws of 4096 vertices", cases()[0]["path"])


class Shards(ProgramTest):
    QUICK = "check --level quick --backend cpu"

    def make_shards(self, command=QUICK, count=3):
        for shard in range(1, count + 1):
            self.bench(f"{command} --shard {shard}/{count} -o {shard}")

    def test_a_missing_shard_is_named_and_fails_the_gate(self):
        self.make_shards()
        self.bench("report 1 2 -o out")
        for text in self.out, Path("out/summary.md").read_text(), Path("out/report.html").read_text():
            self.assertRegex(text, "Missing.* shard 3/3")
            self.assertNotIn(f"{GREEN}: {len(cases())} pass", text)
        self.bench("report 1 2 --gate -o out", 1)
        self.bench("report 1 2 2 --gate", 1)
        self.bench("report out --gate", 1)
        self.bench("report out 3 --gate")
        self.assertIn(GREEN, self.out)

    def test_shards_of_different_selections_do_not_make_a_whole(self):
        self.bench(f"{self.QUICK} --workload map --shard 1/2 -o 1")
        self.bench(f"{self.QUICK} --workload scan --shard 2/2 -o 2")
        self.bench("report 1 2 --gate", 1)
        self.assertIn("different selections", self.out)

    def test_shards_may_come_from_different_hosts(self):
        self.make_shards(count=2)
        moved = record("2")
        moved["host"]["cpu"] = moved["devices"][0]["name"] = "Another CPU"
        Path("2/results.json").write_text(json.dumps(moved))
        self.bench("report 1 2 --gate -o out")
        self.assertEqual(len(cases()), len(cases("1") + cases("2")))

    def test_a_merged_record_gives_the_same_report(self):
        self.make_shards(f"run --workload histogram --size 5,6,7 --variant tuned {BRIEFLY}")
        self.bench("report 1 2 3 --gate -o out")
        self.bench("report out --gate -o again")
        self.assertEqual(rows("again"), rows())
        self.bench("report out 3 -o again")
        self.assertEqual(rows("again"), rows())

    def test_an_interrupted_shard_fails_the_gate(self):
        self.make_shards(count=2)
        Path("2/results.json").write_text(json.dumps(record("2") | {"partial": True}))
        self.bench("report 1 2 --gate", 1)
        self.assertNotIn(GREEN, self.out)

    @needs_gles
    def test_merged_shards_gate_as_one_check_would(self):
        Path("known.csv").write_text(f"{VICTIM},Fail\n")
        Path("skips").write_text("map\n")
        for options, env in [("", faulty("wrong")), ("--expect-file known.csv", faulty("wrong")),
                             ("--expect-file known.csv", {}), ("--skips skips", {})]:
            with self.subTest(options):
                whole = self.start(f"check {THREE} {options} -o whole", env)
                whole.communicate()
                for shard in 1, 2:
                    self.start(f"check {THREE} {options} --shard {shard}/2 -o {shard}",
                               env).communicate()
                self.bench("report 1 2 --gate -o out", whole.returncode)
                self.assertEqual(Path("out/failures.csv").read_text(),
                                 Path("whole/failures.csv").read_text())
                self.assertCountEqual(statuses(), statuses("whole"))


@needs_gles
class Resuming(ProgramTest):
    KERNEL = ("--kernel k.glsl --input a=a.npy --output o:f32 --expect o=o.npy --backend fragment "
              "--variant tuned -o out")

    def write_kernel(self, expected):
        Path("k.glsl").write_text("void thread(ivec3 p) { o = a(p); }")
        np.save("a.npy", np.float32([1, 2]))
        np.save("o.npy", np.float32(expected))

    def expect_left(self, arguments, left, status=0, env=None):
        self.bench(f"{arguments} --resume", status, env)
        self.assertIn(f"and {left} are left", self.err)

    def test_another_reference_or_tolerance_judges_again(self):
        for command in "check", f"run {BRIEFLY}":
            self.write_kernel([1, 2.001])
            self.bench(f"{command} {self.KERNEL} --tolerance 0.1")
            self.expect_left(f"{command} {self.KERNEL} --tolerance 0.1", 0)
            self.expect_left(f"{command} {self.KERNEL}", 1, 1)
            self.write_kernel([1, 2])
            self.expect_left(f"{command} {self.KERNEL}", 1, 0)

    def test_so_does_any_other_change_in_how_a_case_is_run(self):
        run = f"run {THREE} {BRIEFLY} -o out"
        for options, env in [("--validate", {}), ("--cache cold", {}), ("", {"LP_NUM_THREADS": "1"})]:
            self.bench(run)
            self.expect_left(f"{run} {options}", 3, 0, env)
            self.assertEqual([len(case["rounds"]) for case in cases()], [1] * 3)

    def test_so_does_a_change_in_the_gate(self):
        check = f"check {THREE} -o out"
        Path("known.csv").write_text(f"{VICTIM},Fail\n")
        self.bench(f"{check} --expect-file known.csv", 0, faulty("wrong"))
        self.expect_left(check, 1, 1, faulty("wrong"))
        Path("skips").write_text(VICTIM)
        self.expect_left(f"{check} --skips skips", 1)
        self.expect_left(check, 1)
        self.assertEqual(statuses(), ["pass"] * 3)

    def test_a_longer_timeout_retries_only_what_timed_out(self):
        self.bench(f"check {THREE} --timeout 2 -o out", 1, faulty("hang"))
        self.expect_left(f"check {THREE} -o out", 1)

    def test_check_does_not_pass_a_kernel_that_has_no_reference(self):
        self.write_kernel([1, 2])
        self.bench("check " + self.KERNEL.replace("--expect o=o.npy", ""), 3)
        self.assertEqual(statuses(), ["unchecked"])
