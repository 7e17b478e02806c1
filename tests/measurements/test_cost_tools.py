"""The tools that fit and judge the cost model."""
import contextlib
import io
import os
import random
import subprocess
import unittest

import fit
import judge
from timer import Algorithm, Problem, read_problem


def problem(*algorithms):
    return Problem("id", "vulkan", "driver", 0, list(algorithms))


class CostTools(unittest.TestCase):
    def test_each_algorithm_is_timed_once_and_a_seed_repeats_its_problems(self):
        answers = subprocess.run(os.environ["TIME_PROBLEMS"], input="7 0 99 1\n7 1 99 1\n7 0 99 1\n",
                                 text=True, stdout=subprocess.PIPE, check=True).stdout
        first, second, again = map(read_problem, answers.splitlines())
        self.assertEqual(first.id, again.id)
        self.assertNotEqual(first.id, second.id)
        names = [each.name for each in first.timed()]
        self.assertIn("textbook", names)
        self.assertEqual(len(names), len(set(names)))

    def test_the_fit_finds_known_costs_on_a_machine_whose_speed_drifts(self):
        draw = random.Random(1)
        costs = {"plain": (2000, 30), "blocks": (20000, 3)}
        problems = []
        for _ in range(200):
            n, drift = 10 ** draw.uniform(1, 6), draw.uniform(0.7, 1.4)
            problems.append(problem(*(Algorithm(name, drift * (5000 + each_pass + n * item) / 1e6,
                                                steps=[(name, [1, n])])
                                      for name, (each_pass, item) in costs.items())))
        found = fit.fit(problems)
        crossing = (found["blocks"][0] - found["plain"][0]) / (found["plain"][1] - found["blocks"][1])
        self.assertAlmostEqual(crossing, 18000 / 27, delta=20)
        self.assertAlmostEqual(found["plain"][1], 30, delta=3)

    def test_either_target_can_be_missed(self):
        def passes(ratios):
            with contextlib.redirect_stdout(io.StringIO()):
                return judge.summarise([problem(Algorithm("a", ratio), Algorithm("b", 1),
                                                Algorithm("c", at_least_ms=9)) for ratio in ratios], "")

        self.assertTrue(passes([0.5] * 19 + [1.5]))
        self.assertFalse(passes([0.5] * 18 + [1.3] * 2))
        self.assertFalse(passes([0.5] * 19 + [1.6]))
