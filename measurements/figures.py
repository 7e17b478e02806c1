#!/usr/bin/python3
"""Measures the tables of docs/performance.md, and prints them as Markdown.

figures.py PROGRAM [SECTION]...

With no section it takes them all. `page` needs the site that web/build makes, and Chromium.
"""

import contextlib
import csv
import functools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
WORKLOADS = ["map", "reduce", "scan", "histogram", "splat"]
BACKENDS = ["fragment", "feedback", "scatter", "vulkan"]
BRIEFLY = "--variant tuned --rounds 1 --sample-time 0.01"

Row = dict[str, str]


class Cost(NamedTuple):
    seconds: float
    mib: float

    def __str__(self) -> str:
        is_sampled = self.seconds > 0.1
        return f"{round(self.seconds, 2):.3g} s" + f", {self.mib:,.0f} MiB" * is_sampled


def resident_bytes(pid: int) -> int:
    """Of a process and all below it."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(resident_bytes(int(child)) for child in children)


def command(arguments: str, pause_s: float = 0.01) -> Cost:
    """Runs the program, and looks at its memory after each pause."""
    start, peak = time.monotonic(), 0
    with open("log", "w") as log, \
            subprocess.Popen([program, *arguments.split()], stdout=subprocess.DEVNULL, stderr=log) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(pause_s)
    if process.returncode:
        sys.exit(f"gpgpu-bench {arguments} ended with status {process.returncode}:\n{Path('log').read_text()}")
    return Cost(time.monotonic() - start, peak / 2**20)


def run(options: str) -> list[Row]:
    """The cases that were timed. One round alone can be out by 2x on a shared machine."""
    command(f"run --rounds 5 -o out {options}", pause_s=0.1)
    with open("out/results.csv", newline="") as file:
        return [row for row in csv.DictReader(file) if row["dispatch_ms"]]


@functools.cache
def tuned(n: int) -> list[Row]:
    return run(f"--size {n} --variant tuned --sample-time 0.1")


def least(rows: list[Row], column: str, **where: object) -> float:
    return min(float(row[column]) for row in rows
               if all(row[name] == str(value) for name, value in where.items()))


def print_table(title: str, rows: Iterable[str], columns: list[str],
                cell: Callable[[str, str], object]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for row in rows:
        print(f"| {row} | {' | '.join(str(cell(row, column)) for column in columns)} |", flush=True)


def gains() -> None:
    """Tuned over textbook at 2^20. Where each cell reads every element, a smaller run is scaled."""
    rows = list(tuned(2**20))
    for options in ("--size 2^20 --workload map,reduce,scan,histogram",
                    "--size 2^20 --workload splat --backend scatter,vulkan",
                    "--size 2^12 --workload splat --backend fragment,feedback"):
        rows += run(f"{options} --variant textbook --sample-time 0.05")

    def rate(workload: str, backend: str, variant: str = "tuned") -> float:
        return least(rows, "gelem_per_s", workload=workload, backend=backend, variant=variant)

    def gain(workload: str, backend: str) -> float:
        return rate(workload, backend) / rate(workload, backend, "textbook")

    print_table("tuned, Gelem/s", WORKLOADS, [*BACKENDS, "cpu"], lambda *cell: f"{rate(*cell):.2g}")
    print_table("over textbook", WORKLOADS, BACKENDS, lambda *cell: f"{gain(*cell):,.1f}×")
    linear = [gain(workload, backend) for workload in WORKLOADS for backend in BACKENDS
              if workload not in ("histogram", "splat") or backend in ("scatter", "vulkan")]
    print(f"\nGeometric mean of {len(linear)} cells: {statistics.geometric_mean(linear):.1f}×")


def scaling() -> None:
    sizes = [2**16, 2**20, 2**24]
    print_table("tuned, ns an element at 2^16 / 2^20 / 2^24", WORKLOADS, BACKENDS,
                lambda workload, backend: " / ".join(
                    f"{1 / least(tuned(n), 'gelem_per_s', workload=workload, backend=backend):.3g}"
                    for n in sizes))


def bins() -> None:
    rows = run(f"--workload histogram --variant tuned --size 1000003 --bins 200,50000 --backend {','.join(BACKENDS)}")

    def cell(_: str, backend: str) -> str:
        few, many = (float(row["dispatch_ms"]) for row in rows if row["backend"] == backend)
        return f"{many:.3g} / {few:.3g} = {many / few:.1f}×"

    print_table("tuned, ms at n = 1,000,003", ["50,000 bins over 200"], BACKENDS, cell)


def colours() -> None:
    rows = run("--op count,channels --type rgba8 --size 1920x1080 --variant tuned")
    rows += run("--op heatmap --radius 25 --size 500000 --variant tuned")
    ops = {"luma histogram of a 1080p frame": "count", "`channels` of it": "channels",
           "`heatmap` of 500,000 points at R = 25": "heatmap"}
    print_table("tuned, ms", ops, [*BACKENDS, "cpu"],
                lambda name, backend: f"{least(rows, 'dispatch_ms', op=ops[name], backend=backend):.3g}")


def transfers() -> None:
    """The cpu backend's upload and readback are memcpy."""
    rows = tuned(2**24)

    def cell(name: str, backend: str) -> str:
        workload, phase = name.split()
        own, cpu = (least(rows, f"{phase}_ms", workload=workload, backend=each) for each in (backend, "cpu"))
        return f"{own / cpu:.2f}"

    print_table("time over `memcpy`, n = 2^24", ["map upload", "map readback", "scan upload", "scan readback"],
                BACKENDS, cell)


def passes() -> None:
    """Example kernels of several passes, and each of their parts alone with how often it runs."""
    shutil.copytree(ROOT / "examples/kernels", ".", dirs_exist_ok=True)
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
    timed = {options: run(f"{options} --variant tuned --backend {','.join(BACKENDS)} --sample-time 0.05")
             for counts in jobs.values() for options in counts}

    def cell(name: str, backend: str) -> str:
        ms = [least(timed[options], "dispatch_ms", backend=backend) for options in jobs[name]]
        return f"{ms[0]:.3g} / {sum(each * count for each, count in zip(ms, jobs[name].values())):.3g}"

    print_table("ms whole / in parts", jobs, BACKENDS, cell)


def memory() -> None:
    print_table("peak MiB at n = 2^24, in all processes", ["f32 scan"], [*BACKENDS, "cpu"], lambda _, backend: round(
        command(f"run --workload scan --type f32 --size 2^24 --backend {backend} {BRIEFLY} -o out").mib))


def write_inputs() -> dict[str, str]:
    """Writes tables and images, and gives the options that read each."""
    noise = random.Random(1)
    lines = [f"{noise.gauss(0, 40):.5f},{noise.gauss(0, 20):.5f}\n" for _ in range(100000)]
    Path("small.csv").write_text("lon,lat\n" + "".join(lines[:1000]))
    Path("large.csv").write_text("lon,lat\n" + "".join(lines) * 100)
    shutil.copy(ROOT / "examples/data/astronaut.jpg", "small.jpg")
    photo = Image.open("small.jpg").resize((6000, 4000))
    photo.save("large.jpg", quality=92)
    photo.save("large.png", compress_level=1)
    points, image = "--op nearest --extent auto --input", "--op channels --input"
    return {"CSV, 1,000 points": f"{points} small.csv", "CSV, 10 million points": f"{points} large.csv",
            "JPEG, 512×512": f"{image} small.jpg", "JPEG, 6000×4000": f"{image} large.jpg",
            "PNG, 6000×4000": f"{image} large.png"}


def files() -> None:
    inputs = write_inputs()
    commands = {"read, by `list`": "list", "a round on vulkan": f"run --backend vulkan {BRIEFLY} -o out"}
    print_table("input", inputs, list(commands), lambda name, how: command(f"{commands[how]} {inputs[name]}"))


def exports() -> None:
    targets = {"C on fragment": "--backend fragment --to c", "C on vulkan": "--backend vulkan --to c",
               "web on scatter": "--backend scatter --to web"}
    problems = {"scan of 1,000": "--workload scan --size 1000",
                "`channels` of 1080p": "--op channels --size 1920x1080"}
    print_table("`export`", problems, list(targets), lambda problem, target: command(
        f"export {problems[problem]} {targets[target]} -o {tempfile.mkdtemp(dir='.')}"))


def write_record(path: str, count: int) -> None:
    """The cases of the last run again and again at other sizes, with three samples of each phase."""
    record = json.loads(Path("out/results.json").read_text())
    real, record["cases"] = record["cases"], []
    for index in range(count):
        case, n = real[index % len(real)], 1000 + 37 * (index // len(real))
        rounds = [{name: [float(f"{ms:.4g}") for ms in value[:3]] if isinstance(value, list) else value for name, value in each.items()}
                  for each in case.get("rounds", [])]
        record["cases"].append(case | {"id": f"{case['series']}/{n}", "n": n, "rounds": rounds})
    Path(path).write_text(json.dumps(record))


def reports() -> None:
    command("run --workload map,reduce,scan --size 1000 --rounds 3 --sample-time 0.005 -o out")
    counts = {"500 cases": 500, "50,000 cases": 50000}
    for count in counts.values():
        write_record(f"{count}.json", count)
    commands = {"`report`": "report {0}.json -o report{0}", "`compare`": "compare {0}.json {0}.json",
                "`history add`": "history add history{0} {0}.json",
                "`history report`": "history report history{0} -o trends{0}"}
    print_table("command", commands, list(counts), lambda name, size: command(commands[name].format(counts[size])))


def harness() -> None:
    commands = {"`run`": "run -o out", "`check`": "check -o out", "`tune`": "tune -o tuning.json"}
    print_table("command", commands, ["takes"], lambda name, _: command(commands[name], pause_s=0.1))


def page() -> None:
    """In a Chromium that has just started, and has nothing cached."""
    sys.path += [str(ROOT / "tests/support"), str(ROOT / "tests/web")]
    from browsers import HOSTS, WEBGL, Server
    from chromium import start_chromium
    from selenium.webdriver.support.wait import WebDriverWait

    def seconds(begin: Callable[[], object], condition: str) -> str:
        start = time.monotonic()
        begin()
        WebDriverWait(browser, 100, 0.02).until(lambda _: browser.execute_script(f"return {condition}"))
        return f"{time.monotonic() - start:.1f} s"

    def load() -> str:
        return seconds(lambda: browser.get(server.address()), "!document.getElementById('benchmark').disabled")

    def typed(line: str) -> str:
        load()
        if "--input" in line:
            browser.find_element("css selector", "[type=file]").send_keys(str(Path(line.split()[-1]).resolve()))
        enter = "document.getElementById('command').value = arguments[0]; document.getElementById('run').click()"
        taken = seconds(lambda: browser.execute_script(enter, line), "window.gpgpuExit")
        if browser.execute_script("return window.gpgpuExit.status"):
            sys.exit(f"{line} failed in the page: {browser.execute_script('return window.gpgpuExit.stderr')}")
        return taken

    inputs = write_inputs()
    with Server() as server, start_chromium(HOSTS + WEBGL, {}) as browser:
        times = {"loading, until the buttons work": load()}
        times["Benchmark, until its first result"] = seconds(
            browser.find_element("id", "benchmark").click, "document.getElementById('progress').value > 0")
        for name in ("CSV, 1,000 points", "JPEG, 512×512"):
            times[f"a round on fragment: {name}"] = typed(f"run --backend fragment {BRIEFLY} {inputs[name]}")
        for name in ("CSV, 10 million points", "JPEG, 6000×4000"):
            times[f"`list`: {name}"] = typed(f"list {inputs[name]}")
        times["`export`: `channels` of 1080p on fragment"] = typed(
            "export --op channels --size 1920x1080 --backend fragment --to web -o port")
    print_table("in the page", times, ["takes"], lambda name, _: times[name])


if __name__ == "__main__":
    sections = {section.__name__: section for section in [
        gains, scaling, bins, colours, transfers, passes, memory, files, exports, reports, harness, page]}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= sections.keys():
        sys.exit(f"{__doc__}The sections are {', '.join(sections)}.")
    program = Path(sys.argv[1]).resolve()
    for name in sys.argv[2:] or sections:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            sections[name]()
