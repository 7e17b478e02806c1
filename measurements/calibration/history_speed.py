#!/usr/bin/python3
"""Times `history report` on 1,000 runs made from one real run, with noise and a step added.

history_speed.py PROGRAM RESULTS DIR
"""

import random
import subprocess
import sys
import time
from pathlib import Path

RUNS = 1000
FIRST_TIME_FIELD = 6


def vary(line: str, run: int, noise: random.Random) -> str:
    fields = line.split("\t")
    if fields[0] == "commit":
        fields[1] = f"{noise.getrandbits(160):040x}"
    elif fields[0] == "date":
        fields[1] = time.strftime("%FT%TZ", time.gmtime(1.9e9 + 3600 * run))
    elif fields[0] == "case":
        step = 1.15 if run >= 700 and fields[1].startswith("scan/inclusive/vulkan") else 1
        spike = noise.uniform(1.1, 2) if noise.random() < 0.1 else 1
        fields[FIRST_TIME_FIELD:] = [
            ms and f"{float(ms) * step * spike * noise.lognormvariate(0, 0.03):.5g}"
            for ms in fields[FIRST_TIME_FIELD:]
        ]
    return "\t".join(fields) + "\n"


def main(program: str, results: str, folder: str) -> None:
    subprocess.run([program, "history", "add", folder, results], check=True)
    [seed] = Path(folder, "runs").iterdir()
    lines = seed.read_text().splitlines()
    seed.unlink()
    noise = random.Random(1)
    for run in range(RUNS):
        seed.with_name(f"{run}.tsv").write_text("".join(vary(line, run, noise) for line in lines))
    start = time.monotonic()
    subprocess.run([program, "history", "report", folder, "-o", f"{folder}/report"], check=True)
    print(f"{time.monotonic() - start:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
