#!/usr/bin/python3
"""Makes ten default runs, three of them beside a busy process, and says how well they agree.

    repeat.py PROGRAM DIR

Keeps each run's folder in DIR, and does not make one again that is there.
"""

import csv
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from neighbour import neighbour

RUNS = 10
BUSY_RUNS = (1, 4, 7)
WIDE_GAP = 2

Row = dict[str, str]


@dataclass
class Run:
    folder: Path
    is_busy: bool
    seconds: float
    rows: dict[tuple[str, ...], Row]


def make_run(program: str, folder: Path, is_busy: bool) -> Run:
    if not folder.exists():
        with neighbour(is_busy):
            subprocess.run([program, "run", "-o", folder], check=True, capture_output=True)
    with open(folder / "verdicts.csv", newline="") as file:
        rows = {(row["problem"], row["n"], row["a"], row["b"]): row for row in csv.DictReader(file)}
    return Run(folder, is_busy, json.loads((folder / "results.json").read_text())["seconds"], rows)


def intervals_meet(a: Row, b: Row) -> bool:
    """A missing interval meets nothing."""
    lows, highs = ([float(row[end] or "nan") for row in (a, b)] for end in ("ratio_lo", "ratio_hi"))
    return lows[0] <= highs[1] and lows[1] <= highs[0]


def share_that_meets(a: Run, b: Run) -> float:
    shared = a.rows.keys() & b.rows.keys()
    return sum(intervals_meet(a.rows[key], b.rows[key]) for key in shared) / len(shared)


def share_decided(run: Run) -> float:
    wide = [row for row in run.rows.values() if not 1 / WIDE_GAP <= float(row["ratio"]) <= WIDE_GAP]
    return sum(row["verdict"] in ("faster", "slower") for row in wide) / len(wide)


def reversed_pairs(runs: list[Run]) -> list[tuple[str, ...]]:
    keys = {key for run in runs for key in run.rows}
    return [key for key in keys if {"faster", "slower"} <=
            {run.rows[key]["verdict"] for run in runs if key in run.rows}]


def compare_status(program: str, base: Run, new: Run) -> int:
    return subprocess.run([program, "compare", base.folder, new.folder],
                          capture_output=True).returncode


def share_caught(program: str, base: Run, new: Run, factor: float) -> float:
    """Of the tuned GPU cases, when the new run's record says that each took `factor` as long."""
    record = json.loads((new.folder / "results.json").read_text())
    slowed = {case["id"]: case["rounds"] for case in record["cases"]
              if case.get("rounds") and case["variant"] == "tuned" and case["backend"] != "cpu"}
    for entry in itertools.chain(*slowed.values()):
        entry["dispatch_ms"] = [factor * ms for ms in entry["dispatch_ms"]]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "slowed.json").write_text(json.dumps(record))
        subprocess.run([program, "compare", base.folder, "slowed.json", "-o", "."], cwd=folder,
                       capture_output=True)
        with open(Path(folder, "comparison.csv"), newline="") as file:
            return sum(row["id"] in slowed and row["regression"] == "true"
                       for row in csv.DictReader(file)) / len(slowed)


def span(values: list[float], form: str) -> str:
    return f"{min(values):{form}} to {max(values):{form}}"


def main(program: str, folder: str) -> None:
    program = str(Path(program).resolve())
    runs = [make_run(program, Path(folder, str(number)).resolve(), number in BUSY_RUNS)
            for number in range(RUNS)]
    idle = [run for run in runs if not run.is_busy]
    print("faster in one run and slower in another:", reversed_pairs(runs) or "none")
    print("intervals that meet, of two runs:",
          span([share_that_meets(*pair) for pair in itertools.combinations(runs, 2)], ".1%"))
    print(f"gaps over {WIDE_GAP}× that are decided:", span([share_decided(r) for r in runs], ".1%"))
    print("seconds:", span([run.seconds for run in runs], ".1f"))
    print("verdicts:", dict(Counter(row["verdict"] for run in runs for row in run.rows.values())))
    print("exit statuses of `compare` on two idle runs:",
          dict(Counter(compare_status(program, *pair) for pair in itertools.permutations(idle, 2))))
    for factor in 2, 3:
        print(f"cases that `compare` calls slower at {factor}×:",
              span([share_caught(program, *pair, factor) for pair in itertools.pairwise(idle)], ".0%"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
