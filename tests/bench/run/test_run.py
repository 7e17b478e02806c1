import json
import os
import pty
from pathlib import Path

from support import (BRIEFLY, GPU_BACKENDS, ProgramTest, cases, faulty, needs_gles, needs_vulkan,
                     record, rows, statuses)

PHASES = ["context_ms", "compile_ms", "alloc_ms", "upload_ms", "dispatch_ms", "readback_ms"]


class Run(ProgramTest):
    def test_every_phase_is_timed_on_every_backend(self):
        self.bench(f"run --workload map --size 4K {BRIEFLY} -o out")
        self.assertEqual(statuses(), ["pass"] * (2 * len(GPU_BACKENDS) + 1))
        for row in rows():
            for phase in PHASES if row["backend"] != "cpu" else ["dispatch_ms"]:
                self.assertGreater(float(row[phase]), 0, f"{row['id']} {phase}")
            gb_per_s = 3 * 4 * 4096 / float(row["dispatch_ms"]) / 1e6
            self.assertAlmostEqual(float(row["gb_per_s"]) / gb_per_s, 1, 3)
            self.assertGreater(float(row["copy_share"]), 0)
            self.assertIn(row["backend"], self.out)
        kinds = {device["kind"] for device in record()["devices"]}
        self.assertEqual("Software driver" in self.out, "software" in kinds)

    def test_progress_is_drawn_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start("run --workload map --backend cpu --size 1", stderr=terminal)
        self.assertNotIn("[0/1]", process.communicate()[0])
        self.assertIn(b"\r[0/1] map/axpy/cpu/tuned/f32/1", os.read(screen, 4096))

    @needs_vulkan
    def test_a_timer_that_lies_is_found_out(self):
        one = f"run --workload map --backend vulkan --variant textbook --size 1M {BRIEFLY} -o out"
        self.bench(one)
        self.assertGreater(float(rows()[0]["device_ms"]), 0)
        self.bench(one, env=faulty("slow-timer"))
        self.assertEqual((rows()[0]["status"], rows()[0]["device_ms"]), ("pass", ""))

    @needs_gles
    def test_a_case_that_would_overrun_is_skipped_with_its_prediction(self):
        self.bench("run --workload splat --backend fragment --variant textbook --size 16M "
                   "--grid 512x512 --timeout 20 -o out", 3)
        self.assertEqual(statuses(), ["skipped"])
        self.assertRegex(rows()[0]["reason"], r"^predicted to take \S+ s .* the limit is 5 s")
        self.assertEqual(rows()[0]["dispatch_ms"], "")


@needs_vulkan
class Tune(ProgramTest):
    SCAN = "--workload scan --backend vulkan --size 4K"

    def test_run_follows_the_file_that_tune_writes(self):
        self.bench(f"tune {self.SCAN} --time 4")
        self.refused(f"tune {self.SCAN}", "tuning.json exists")
        tuning = json.loads(Path("tuning.json").read_text())
        self.assertEqual(list(tuning["cells"]), ["scan/vulkan"])
        cell = tuning["cells"]["scan/vulkan"]
        for entry in [{}, {"algorithm": "stalled", "parameters": {"lanes": 128, "quads": 2}}]:
            cell.update(entry)
            Path("tuning.json").write_text(json.dumps(tuning))
            self.bench(f"run {self.SCAN} --tuning tuning.json {BRIEFLY} -o out")
            textbook, tuned = cases()
            self.assertEqual(textbook["algorithm"], "textbook")
            self.assertEqual((tuned["algorithm"], tuned["tuning"]),
                             (cell["algorithm"], cell["parameters"]))
            self.assertIn("--tuning", tuned["reproduce"])

    @needs_gles
    def test_nothing_wrong_is_accepted(self):
        self.bench("tune --workload map --op copy --type u32 --dist constant --size 4K "
                   "--backend fragment", 1, faulty("wrong"))
        self.assertIn("not tuned: index 0 is", self.out)
        self.assertFalse(Path("tuning.json").exists())
