#!/usr/bin/env python3
"""Measures the tables of docs/performance.md: figures.py PROGRAM [gains|scaling|transfers|passes]..."""

import contextlib
import csv
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WORKLOADS = ["map", "reduce", "scan", "histogram", "splat"]
BACKENDS = ["fragment", "feedback", "scatter", "vulkan"]

Cell = tuple[str, str]
Rows = dict[tuple[str, str, str, int], dict[str, str]]


def run(program: str, options: str) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, "run", "--rounds", "1", "-o", folder, *options.split()],
                       check=True, stdout=subprocess.DEVNULL)
        with open(Path(folder, "results.csv"), newline="") as file:
            return {(row["workload"], row["backend"], row["variant"], int(row["n"])): row
                    for row in csv.DictReader(file) if row["status"] in ("pass", "unchecked")}


def print_table(title: str, backends: list[str], cell: Callable[[str, str], str]) -> None:
    print(f"\n| {title} | {' | '.join(backends)} |\n|{' --- |' * (len(backends) + 1)}")
    for workload in WORKLOADS:
        print(f"| {workload} | {' | '.join(cell(workload, backend) for backend in backends)} |")


def gains(program: str) -> None:
    """Tuned over textbook at 2^20. Each cell reading every particle is timed at 2^12 and scaled."""
    n, short = 2**20, 2**12
    rows = run(program, f"--size {n} --timeout 120")
    rows |= run(program, f"--size {short} --workload splat --backend fragment,feedback "
                         "--variant textbook")

    def rate(cell: Cell, variant: str) -> float:
        return float((rows.get((*cell, variant, n)) or rows[*cell, variant, short])["gelem_per_s"])

    def gain(cell: Cell) -> float:
        return rate(cell, "tuned") / rate(cell, "textbook")

    print_table("tuned, Gelem/s", [*BACKENDS, "cpu"], lambda *cell: f"{rate(cell, 'tuned'):.3g}")
    print_table("over textbook", BACKENDS, lambda *cell: f"{gain(cell):,.1f}×")
    linear = [(workload, backend) for workload in WORKLOADS for backend in BACKENDS
              if workload not in ("histogram", "splat") or backend in ("scatter", "vulkan")]
    print(f"\nGeometric mean of {len(linear)} cells: "
          f"{statistics.geometric_mean(map(gain, linear)):.1f}×")


def scaling(program: str) -> None:
    sizes = [2**16, 2**20, 2**24]
    rows = run(program, f"--variant tuned --sample-time 0.1 --size {','.join(map(str, sizes))}")
    print_table("ns an element at 2^16 / 2^20 / 2^24", BACKENDS, lambda *cell: " / ".join(
        f"{1 / float(rows[*cell, 'tuned', n]['gelem_per_s']):.3g}" for n in sizes))


def transfers(program: str) -> None:
    """The cpu backend's upload and readback are memcpy."""
    n = 2**24
    rows = run(program, f"--variant tuned --workload map,scan --size {n} --sample-time 0.5")
    print(f"\n| time over memcpy | {' | '.join(BACKENDS)} |\n|{' --- |' * 5}")
    for workload in ("map", "scan"):
        for phase in ("upload", "readback"):
            times = [float(rows[workload, backend, "tuned", n][f"{phase}_ms"])
                     for backend in [*BACKENDS, "cpu"]]
            ratios = " | ".join(f"{time / times[-1]:.2f}" for time in times[:-1])
            print(f"| {workload} {phase} | {ratios} |")


def passes(program: str) -> None:
    """Example kernels of several passes, and each of their parts alone with how often it runs."""
    square = "--shape 512,512"
    rows = "--kernel blur_rows.glsl --output rows:f32x4 --input image:rgba8 --set radius=4"
    columns = "--kernel blur_columns.glsl --output blurred:rgba8"
    dot = f"--kernel dot.glsl --output total:f32 --input a:f32 --input b:f32 {square}"
    jacobi = f"--kernel jacobi.glsl --output next:f32 --input u:f32 --input f:f32 --set h=0.125 {square}"
    jobs = {
        "separable blur": {f"{rows} {columns} {square}": 0, f"{rows} {square}": 1,
                           f"{columns} --input rows:f32x4 --set radius=4 {square}": 1},
        "dot product": {f"{dot} --reduce total:sum": 0, dot: 1, "--workload reduce --size 512x512": 1},
        "Jacobi, 10 steps": {f"{jacobi} --feed u=next --steps 10": 0, jacobi: 10},
    }
    program = str(Path(program).resolve())
    print(f"\n| ms whole / in parts | {' | '.join(BACKENDS)} |\n|{' --- |' * 5}")
    for name, counts in jobs.items():
        best: dict[Cell, float] = {}
        for options in list(counts) * 4:
            with contextlib.chdir(Path(__file__).resolve().parents[1] / "examples" / "kernels"):
                timed = run(program, f"{options} --variant tuned --backend {','.join(BACKENDS)} "
                                     "--rounds 1 --sample-time 0.05")
            for row in timed.values():
                cell = options, row["backend"]
                best[cell] = min(float(row["dispatch_ms"]), best.get(cell, float("inf")))
        print(f"| {name} |", " | ".join(
            f"{best[next(iter(counts)), backend]:.3g} / "
            f"{sum(count * best[options, backend] for options, count in counts.items()):.3g}"
            for backend in BACKENDS), "|")


if __name__ == "__main__":
    tables = {"gains": gains, "scaling": scaling, "transfers": transfers, "passes": passes}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= tables.keys():
        sys.exit(__doc__)
    for name in sys.argv[2:] or tables:
        tables[name](sys.argv[1])
