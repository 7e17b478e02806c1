"""The ops that are run by name, against answers worked out apart from the program's references."""

import numpy as np

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, needs_vulkan, statuses

ONE_BACKEND = f"--backend {GPU_BACKENDS[-1]} --variant tuned"


class StepsTest(ProgramTest):
    def output(self, options):
        """What a GPU backend and the cpu both give."""
        self.bench(f"run {options} {ONE_BACKEND} --backend cpu {BRIEFLY} -o out --dump dump")
        self.assertEqual({(case["backend"], case["status"]) for case in cases()},
                         {(GPU_BACKENDS[-1], "pass"), ("cpu", "pass")})
        first, *others = (np.load(f"dump/{case['id']}/output.npy") for case in cases())
        for other in others:
            np.testing.assert_array_equal(other, first)
        return first

    def test_a_glider_moves_one_cell_in_four_steps_however_they_are_submitted(self):
        cells = np.zeros((7, 40), bool)
        cells[1:4, 29:32] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
        np.save("cells.npy", cells)
        output = self.output("--op life --input cells.npy --steps 4 --submit once,each,readback")
        np.testing.assert_array_equal(output, np.roll(cells, (1, 1), (0, 1)))
        self.assertEqual([[step["kind"] for step in case["steps"]
                           if step["kind"] in ("submit", "readback")] for case in cases()],
                         [[], [], ["submit"], [], ["readback"], []])

    def test_primes_below_ten_thousand(self):
        self.assertEqual(self.output("--op primes --dist ramp --size 10000").sum(), 1229)

    def test_darts_come_near_pi(self):
        self.assertAlmostEqual(4 * self.output("--op pi --size 1M")[0] / 2**20, np.pi, delta=0.01)

    def test_compaction_keeps_order(self):
        np.save("values.npy", np.array([3, -1, np.nan, 0, 1e-40, 2, -0.0], np.float32))
        np.testing.assert_array_equal(self.output("--op compact --input values.npy"),
                                      np.array([3, 1e-40, 2, 0, 0, 0, 0], np.float32))

    def test_the_grid_fades_by_an_eighth(self):
        # Each of the four cells rounds its eighth down.
        one, two = (int(self.output(f"--op particles --size 1 --grid 64x64 --steps {steps} "
                                    "--dist constant").sum()) for steps in (1, 2))
        self.assertEqual(one, 256)
        self.assertIn(two, range(480, 484))

    def test_frames_say_whether_a_rate_holds(self):
        self.bench(f"run --workload histogram --fps 200 --size 1000 {ONE_BACKEND} {BRIEFLY} -o out")
        frames = cases()[0]["frames"]
        self.assertEqual((frames["fps"], frames["count"]), (200, 100))
        self.assertLessEqual(frames["median_ms"], frames["p99_ms"])
        self.assertEqual(frames["holds"], frames["missed"] <= 1)

    @needs_vulkan
    def test_transfer_paths_are_what_they_say(self):
        self.bench(f"run --op transfer --backend vulkan --size 1000 {BRIEFLY} -o out")
        self.assertEqual([(case["variant"], case["path"].split()[0]) for case in cases()][-1],
                         ("staged", "staged"))

    def test_options_of_other_ops_are_refused(self):
        self.refused("run --workload scan --steps 4", "life and particles")
        self.refused("run --workload scan --fps 30", "histogram and splat")
        self.refused("run --op life --submit twice", "once, each, readback")
