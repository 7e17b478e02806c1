#!/usr/bin/python3
"""Times random problems, fits the costs of each shader, and rewrites kernels/measured_costs.c.
Run it on an idle machine. It needs NumPy."""
import argparse
import itertools
import os
import pathlib
import time

import numpy as np
import numpy.typing as npt
from timer import MAX_SIZE, Algorithm, Problem, Timer

TABLE = pathlib.Path(__file__).resolve().parents[2] / "kernels/measured_costs.c"
FIT_SEED = 1
TURNS = 3
# Short problems teach as much as long ones, in far less time.
MAX_SIZES = [MAX_SIZE, 300_000, 30_000, 30_000, 30_000]
# Dropping a value costs some algorithms nothing, so such data would flatter them.
MAX_DROPPED = 0.1

# The machine's speed drifts, and data slows rivals alike. So an error that all the algorithms of a
# problem share counts for only this much.
SHARED_ERROR = 0.2
# How hard a shader's cost is pulled towards that of the others. It settles those that the timings
# leave open, as of shaders that seldom run, or always run together.
PRIOR = 0.05
ITERATIONS, DAMPING, MAX_STEP = 40, 0.02, 0.7

Array = npt.NDArray[np.float64]


def count_terms(timings: list[Algorithm], names: list[str]) -> Array:
    """By timing, name and term. The last name's first term is what every dispatch costs."""
    counts = np.zeros((len(timings), len(names) + 1, len(timings[0].steps[0][1])))
    counts[:, -1, 0] = 1
    for row, timing in zip(counts, timings):
        for name, terms in timing.steps:
            row[names.index(name)] += terms
    return counts


def weigh(problems: list[Problem], errors: Array) -> Array:
    """Discounts the algorithms that are far behind, and what a problem's errors have in common."""
    weighed = []
    ends = np.cumsum([len(problem.timed()) for problem in problems])
    for problem, rows in zip(problems, np.split(errors, ends[:-1])):
        ms = np.array([each.ms for each in problem.timed()])
        weights = np.minimum(1, 2 * ms.min() / ms)
        shared = weights @ rows / weights.sum()
        weighed.append(np.sqrt(weights)[:, None] * (rows - (1 - SHARED_ERROR) * shared))
    return np.vstack(weighed)


def fit(problems: list[Problem]) -> dict[str, Array]:
    """The costs with the least squared error in log time, by Gauss-Newton on their logarithms."""
    timings = [each for problem in problems for each in problem.timed()]
    names = sorted({name for timing in timings for name, _ in timing.steps})
    per_ns = count_terms(timings, names) / np.array([[[1e6 * timing.ms]] for timing in timings])
    is_used = per_ns.any(axis=0)
    terms = np.nonzero(is_used)[1]
    alike = terms[:, None] == terms
    prior = PRIOR * (np.eye(len(terms)) - alike / alike.sum(axis=1))

    # At first each term takes an equal share of the typical timing.
    logs = -np.log(per_ns.shape[2] * np.median(per_ns.sum(axis=1), axis=0))[terms]
    for _ in range(ITERATIONS):
        shares = per_ns[:, is_used] * np.exp(logs)
        ratios = shares.sum(axis=1, keepdims=True)  # predicted over measured
        system = np.r_[weigh(problems, np.c_[shares / ratios, np.log(ratios)]), np.c_[prior, prior @ logs]]
        slopes, errors = system[:, :-1], system[:, -1]
        step = np.linalg.solve(slopes.T @ slopes + DAMPING * np.eye(len(logs)), slopes.T @ errors)
        logs -= np.clip(step, -MAX_STEP, MAX_STEP)
    costs = np.zeros(is_used.shape)
    costs[is_used] = np.exp(logs)
    return dict(zip(names, costs))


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
    parser.add_argument("--time", type=float, default=420, help="seconds of timing (default 420)")
    options = parser.parse_args()
    timer = Timer(options.build, FIT_SEED)
    end = time.monotonic() + options.time
    problems: list[Problem] = []
    for index, max_size in enumerate(itertools.cycle(MAX_SIZES)):
        problems.append(timer.time(index, TURNS, max_size))
        if time.monotonic() > end:
            break
    problems = [problem for problem in problems if problem.dropped <= MAX_DROPPED]
    TABLE.write_text(table(problems))
    print(f"Wrote {TABLE} from {len(problems)} problems.")


if __name__ == "__main__":
    main()
