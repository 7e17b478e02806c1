"""Sets each exported C program's dispatch against the same plan's in the benchmark.

    dispatch.py build PROGRAM FOLDER    exports and makes every workload on every GPU backend
    dispatch.py time PROGRAM FOLDER     times the two in turns, on one idle core
"""

import csv
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = {"map": 2**20, "reduce": 2**20, "scan": 2**18, "histogram": 2**14, "splat": 2**14}
BACKENDS = ["fragment", "feedback", "scatter", "gles-compute", "vulkan"]
TURNS = 3


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def build(program: str, folder: Path) -> None:
    for workload, size in SIZES.items():
        for backend in BACKENDS:
            own = folder / f"{workload}-{backend}"
            output_of(program, "export", "--workload", workload, "--backend", backend, "--size", size,
                      "--to", "c", "-o", own)
            output_of("make", "-C", own)


def benchmark_ms(program: str, workload: str, backend: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        output_of(program, "run", "--workload", workload, "--backend", backend, "--size", SIZES[workload],
                  "--variant", "tuned", "--caps", "basic", "--rounds", 1, "--sample-time", 0.1, "-o", out)
        rows = csv.DictReader(Path(out, "results.csv").read_text().splitlines())
        return next(float(row["dispatch_ms"]) for row in rows if row["workload"] == workload)


def time(program: str, folder: Path) -> None:
    # Where a software driver's threads land moves a time by far more than the 10% in question.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for workload in SIZES:
        for backend in BACKENDS:
            ours, theirs = [], []
            for _ in range(TURNS):
                theirs.append(benchmark_ms(program, workload, backend))
                said = output_of(folder / f"{workload}-{backend}" / "example")
                ours.append(float(re.findall(r"takes (\S+) ms", said)[0]))
            exported, benchmark = statistics.median(ours), statistics.median(theirs)
            print(f"{workload:10}{backend:13}{exported:9.3f} ms{benchmark:9.3f} ms{exported / benchmark:6.2f}",
                  flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("build", "time"):
        sys.exit(__doc__)
    (build if sys.argv[1] == "build" else time)(sys.argv[2], Path(sys.argv[3]).resolve())
