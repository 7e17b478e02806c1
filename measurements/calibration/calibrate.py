#!/usr/bin/python3
"""Runs `ab` on identical builds and on planted slowdowns, and counts its alarms.

    calibrate.py PROGRAM PLANTED_PROGRAM DIR [MINUTES]

Writes DIR/runs.csv as it goes, and keeps each run's folder. With MINUTES, runs are cut shorter
than their two minutes as far as is needed to finish by then.
"""

import csv
import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from neighbour import neighbour

BACKENDS = "fragment,feedback,scatter,vulkan"
SIZE = "64K"
# One cell of each backend. The planted pass has a fixed cost, which the quickest cells cannot
# keep under 5%.
CELLS = ["scan/feedback", "splat/vulkan", "histogram/scatter", "splat/fragment"]
PERCENTS = [0, 5, 10]
RUNS_OF_EACH = 10
BUSY_EVERY = 5
MAX_SECONDS = 120
TINY_SIZE = "64"
TRIAL_ROUNDS = 2000

Row = dict[str, str]


@dataclass
class Builds:
    program: str
    planted_program: str
    folder: Path

    def ab(self, name: str, plant: str, options: list[str]) -> list[Row]:
        new = (
            f"env {plant} {shlex.quote(self.planted_program)}"
            if plant
            else shlex.quote(self.program)
        )
        done = subprocess.run(
            [
                self.program,
                "ab",
                "--base",
                shlex.quote(self.program),
                "--new",
                new,
                "--variant",
                "tuned",
                "-o",
                self.folder / name,
                *options,
            ],
            capture_output=True,
            text=True,
        )
        # 3 means that it left too much undecided, which is a miss like any other.
        if done.returncode not in (0, 1, 3):
            sys.exit(done.stderr)
        with open(self.folder / name / "comparison.csv", newline="") as file:
            return [row for row in csv.DictReader(file) if row["phase"] in ("dispatch", "status")]


def plant_of(cell: str, rounds: int) -> str:
    return f"PLANT={cell} PLANT_ROUNDS={rounds}"


def cell_of(row: Row) -> str:
    workload, _, backend, *_ = row["id"].split("/")
    return f"{workload}/{backend}"


def quiet_times(builds: Builds, cell: str, size: str, rounds: int) -> list[float]:
    """The lower quartile of each side's dispatches, which other work disturbs least."""
    # With so wide a threshold, `ab` stops at its first look.
    builds.ab(
        "sizing",
        plant_of(cell, rounds),
        [
            "--filter",
            cell.replace("/", "/*/") + "/*",
            "--size",
            size,
            "--threshold",
            "1000",
            "--max-time",
            "5",
        ],
    )
    records = [
        json.loads((builds.folder / "sizing" / side / "results.json").read_text())
        for side in ("base", "new")
    ]
    return [
        statistics.quantiles(ms for r in record["cases"][0]["rounds"] for ms in r["dispatch_ms"])[0]
        for record in records
    ]


def size_plants(builds: Builds, cell: str) -> dict[int, int]:
    """The rounds for each percentage. The pass is timed at a tiny size, where it stands out."""
    cell_ms, _ = quiet_times(builds, cell, SIZE, 1)
    least, most = (
        new - base
        for base, new in (
            quiet_times(builds, cell, TINY_SIZE, rounds) for rounds in (1, 1 + TRIAL_ROUNDS)
        )
    )
    round_ms = (most - least) / TRIAL_ROUNDS
    print(
        f"{cell} takes {cell_ms:.3g} ms; the pass {least:.2g} ms and {round_ms:.2g} a round",
        flush=True,
    )
    return {
        percent: 1 + max(0, round((cell_ms * percent / 100 - least) / round_ms))
        for percent in PERCENTS
    }


def busy_seconds() -> tuple[float, float]:
    """The processor time of the whole machine, and of our finished children."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    ours = os.times()
    return (user + nice + system) / os.sysconf(
        "SC_CLK_TCK"
    ), ours.children_user + ours.children_system


def run_once(
    builds: Builds, name: str, cell: str, rounds: int, is_busy: bool, limit: float
) -> dict[str, object]:
    with neighbour(is_busy):
        start, (machine, ours) = time.monotonic(), busy_seconds()
        rows = builds.ab(
            name,
            cell and plant_of(cell, rounds),
            ["--backend", BACKENDS, "--size", SIZE, "--fail-fast", "--max-time", f"{limit:.0f}"],
        )
        seconds, (machine_after, ours_after) = time.monotonic() - start, busy_seconds()
    planted = next((row for row in rows if cell_of(row) == cell), {})
    return {
        "cell": cell,
        "rounds": rounds or "",
        "neighbour": is_busy,
        "limit": round(limit),
        "seconds": round(seconds),
        "other_cores": round(max(0, machine_after - machine - (ours_after - ours)) / seconds, 2),
        "false_alarms": sum(row["regression"] == "true" for row in rows if row is not planted),
        "undecided": sum(row["verdict"] == "undecided" for row in rows),
    } | {
        key: planted.get(key, "")
        for key in ("verdict", "ratio", "ratio_lo", "ratio_hi", "processes")
    }


def summarise(runs: list[dict[str, object]]) -> None:
    for percent in PERCENTS:
        kind = [run for run in runs if run["percent"] == percent]
        alarms = sum(bool(run["false_alarms"]) for run in kind)
        print(f"{percent}%: {len(kind)} runs, {alarms} with a false alarm")
        if percent:
            caught = sum(run["verdict"] == "slower" for run in kind)
            ratio = statistics.median(float(str(run["ratio"])) for run in kind)
            print(f"    {caught} caught, with a median ratio of {ratio:.3f}")


def main(program: str, planted_program: str, folder: str, minutes: str = "inf") -> None:
    end = time.monotonic() + 60 * float(minutes)
    builds = Builds(os.path.abspath(program), os.path.abspath(planted_program), Path(folder))
    plants = {cell: size_plants(builds, cell) for cell in CELLS}
    runs: list[dict[str, object]] = []
    for number in range(RUNS_OF_EACH):
        for percent in PERCENTS:
            cell = CELLS[number % len(CELLS)] if percent else ""
            share = (end - time.monotonic()) / (RUNS_OF_EACH * len(PERCENTS) - len(runs))
            runs.append(
                {"percent": percent}
                | run_once(
                    builds,
                    f"{percent}-{number}",
                    cell,
                    plants[cell][percent] if cell else 0,
                    number % BUSY_EVERY == 1,
                    min(share, MAX_SECONDS),
                )
            )
            with open(builds.folder / "runs.csv", "w", newline="") as file:
                writer = csv.DictWriter(file, list(runs[0]), lineterminator="\n")
                writer.writeheader()
                writer.writerows(runs)
    summarise(runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
