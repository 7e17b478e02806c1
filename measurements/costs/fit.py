#!/usr/bin/python3
"""Times random problems, fits the costs of each shader, and rewrites kernels/measured_costs.c.
Run it on an idle machine. It needs NumPy and SciPy (Debian's python3-scipy)."""
import argparse
import itertools
import os
import pathlib
import time

import numpy as np
import numpy.typing as npt
import scipy.optimize
from timer import MAX_SIZE, Problem, Timer

TABLE = pathlib.Path(__file__).resolve().parents[2] / "kernels/measured_costs.c"
FIT_SEED = 1
TURNS = 3
# Short problems teach as much as long ones, in far less time.
MAX_SIZES = [MAX_SIZE] + 3 * [300_000] + 12 * [30_000]

ITERATIONS, DAMPING = 8, 0.3
RIDGE = 0.02  # shares a cost among the shaders that always run together
# The machine's speed drifts, and data slows rivals alike. So an error that all the algorithms of a
# problem share counts for only this much.
SHARED_ERROR = 0.3

Array = npt.NDArray[np.float64]


def count_terms(problems: list[Problem], names: list[str]) -> Array:
    """A row for each timing. The last column is for what every dispatch costs."""
    timings = [each for problem in problems for each in problem.timed()]
    counts = np.zeros((len(timings), len(names), len(timings[0].steps[0][1])))
    for row, timing in zip(counts, timings):
        for name, terms in timing.steps:
            row[names.index(name)] += terms
    return np.c_[counts.reshape(len(timings), -1), np.ones(len(timings))]


def weigh(problems: list[Problem], errors: Array) -> Array:
    """Discounts the algorithms that are far behind, and what a problem's errors have in common."""
    weighed = []
    ends = np.cumsum([len(problem.timed()) for problem in problems])
    for problem, rows in zip(problems, np.split(errors, ends[:-1])):
        ms = np.array([each.ms for each in problem.timed()])
        weights = np.minimum(1, 2 * ms.min() / ms)
        shared = np.average(rows, axis=0, weights=weights)
        weighed.append(np.sqrt(weights)[:, None] * (rows - (1 - SHARED_ERROR) * shared))
    return np.vstack(weighed)


def fit(problems: list[Problem]) -> dict[str, Array]:
    """The costs, none below 0, with the least squared error in log time, by Gauss-Newton."""
    timings = [each for problem in problems for each in problem.timed()]
    names = sorted({name for timing in timings for name, _ in timing.steps})
    shares = count_terms(problems, names) / np.array([[1e6 * timing.ms] for timing in timings])
    norms = np.linalg.norm(shares, axis=0)
    scales = np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)
    shares *= scales
    ratios = np.ones(len(timings))  # predicted over measured
    for _ in range(ITERATIONS):
        system = weigh(problems, np.c_[shares / ratios[:, None], 1 - np.log(ratios)])
        system = np.linalg.qr(np.r_[system, RIDGE * np.eye(len(scales), len(scales) + 1)], mode="r")
        costs = scipy.optimize.nnls(system[:, :-1], system[:, -1], maxiter=30 * len(scales))[0]
        ratios = DAMPING * ratios + (1 - DAMPING) * shares @ costs
    return dict(zip(names, (costs * scales)[:-1].reshape(len(names), -1)))


def table(problems: list[Problem]) -> str:
    drivers = " and ".join(sorted({problem.driver for problem in problems}))
    lines = [f"// Written by measurements/costs/fit.py, from {len(problems)} problems on "
             f"{len(os.sched_getaffinity(0))} cores of", f"// {drivers}.",
             '#include "kernels/costs.h"', "", "// clang-format off", "const Cost measured_costs[] = {"]
    for backend in sorted({problem.backend for problem in problems}):
        for name, costs in fit([problem for problem in problems if problem.backend == backend]).items():
            numbers = ", ".join(f"{float(f'{cost:.3g}'):g}" for cost in costs)
            lines.append(f'    {{BACKEND_{backend.upper()}, "{name}", {{{numbers}}}}},')
    return "\n".join([*lines, "    {0},", "};", "// clang-format on", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=pathlib.Path, help="meson's build folder")
    parser.add_argument("--time", type=float, default=360, help="seconds of timing (default 360)")
    options = parser.parse_args()
    timer = Timer(options.build, FIT_SEED)
    end = time.monotonic() + options.time
    problems: list[Problem] = []
    for index, max_size in enumerate(itertools.cycle(MAX_SIZES)):
        problems.append(timer.time(index, TURNS, max_size))
        if time.monotonic() > end:
            break
    TABLE.write_text(table(problems))
    print(f"Wrote {TABLE} from {len(problems)} problems.")


if __name__ == "__main__":
    main()
