#!/usr/bin/env python3
"""Sets `tuned` against every named algorithm on random problems that the costs were not fitted on.
Exits with 1 unless it is within 1.2x of the best on 95% of them, and never past 1.5x.

Input that misses the range or the grid altogether is timed besides, and reported apart. It has
nothing to count, and `run` refuses such a file."""
import argparse
import pathlib
import sys

from timer import Problem, Timer

NEAR, NEAR_SHARE, NEVER_PAST = 1.2, 0.95, 1.5
TURNS, CLOSE_TURNS = 3, 15
CLEAR_WIN = 0.8


def over_rivals(problem: Problem) -> float:
    """The time of `tuned` over that of the fastest other algorithm."""
    tuned, *rivals = problem.timed()
    return max((tuned.ms / rival.ms for rival in rivals), default=0)


def settle(timer: Timer, index: int) -> Problem:
    """Anything but a clear win is set up and timed afresh, and the second result stands."""
    problem = timer.time(index, TURNS)
    return problem if over_rivals(problem) < CLEAR_WIN else timer.time(index, CLOSE_TURNS)


def describe(problem: Problem) -> str:
    ratio = over_rivals(problem)
    times = [f"{each.name} {each.ms:.3g}" if each.ms else f"{each.name} over {each.at_least_ms:.3g}"
             for each in problem.algorithms if each.ms or each.at_least_ms]
    return f"{f'{ratio:.2f}x' if ratio > 1 else 'best':>6}  {problem.id}: {', '.join(times)} ms"


def summarise(problems: list[Problem], what: str) -> bool:
    """Returns whether the targets are met."""
    ratios = [max(over_rivals(problem), 1) for problem in problems]
    near = sum(ratio <= NEAR for ratio in ratios)
    print(f"\nOf {len(problems)} {what}, `tuned` is the best algorithm on {ratios.count(1)}, and within "
          f"{NEAR}x of it on {near} ({near / len(problems):.1%}). The worst is {max(ratios):.2f}x.")
    for problem in sorted(problems, key=over_rivals, reverse=True)[:len(problems) - near]:
        print(describe(problem))
    return near >= NEAR_SHARE * len(problems) and max(ratios) <= NEVER_PAST


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=pathlib.Path, help="meson's build folder")
    parser.add_argument("--seed", type=int, default=2, help="default 2; fit.py takes 1")
    parser.add_argument("--problems", type=int, default=200, help="default 200")
    options = parser.parse_args()
    if options.problems < 1:
        parser.error("--problems must be at least 1")
    timer = Timer(options.build, options.seed)
    print("The first algorithm of each problem is the one that `tuned` stands for.")
    problems: list[Problem] = []
    empty: list[Problem] = []
    while len(problems) < options.problems:
        problem = settle(timer, len(problems) + len(empty))
        (problems if problem.dropped < 1 else empty).append(problem)
        print(describe(problem), flush=True)
    if empty:
        summarise(empty, "further problems, whose input is all dropped")
    print(f"\nThe targets are {NEAR}x on {NEAR_SHARE:.0%} of these, and {NEVER_PAST}x on all.", end="")
    return 0 if summarise(problems, "problems") else 1


if __name__ == "__main__":
    sys.exit(main())
