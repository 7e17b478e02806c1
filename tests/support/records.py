"""Made-up results files, for the commands that read them."""

import csv
import json
import random
from pathlib import Path

SCAN = "scan/inclusive/vulkan/tuned/u32/1024"
MAP = "map/axpy/vulkan/tuned/f32/1024"
CPU = "map/axpy/cpu/tuned/f32/1024"
OLD_LLVM, NEW_LLVM = (f"llvmpipe (LLVM {major}.0.6, 256 bits)" for major in (15, 16))
HOSTILE = "=1+1,\"'><img src=x>|`*[a](b)\x1b[2J\n"

noise = random.Random(1)


def case(case_id, ms=1.0, rounds=8, spread=0.002, readback_ms=1.0, **fields):
    workload, op, backend, variant, element_type, n = case_id.split("/")[:6]

    def about(level):
        return [level * noise.lognormvariate(0, spread)] * 3

    return {
        "id": case_id,
        "workload": workload,
        "op": op,
        "backend": backend,
        "variant": variant,
        "type": element_type,
        "n": int(n),
        "device": 0,
        "status": "pass",
        "input_hash": "aa",
        "cache": "warm",
        "algorithm": "serial",
        "plan_hash": "11",
        "rounds": [
            {
                "context_ms": about(30)[0],
                "compile_ms": 20,
                "alloc_ms": 1,
                "upload_ms": about(2),
                "dispatch_ms": about(ms),
                "readback_ms": about(readback_ms),
            }
            for _ in range(rounds)
        ],
    } | fields


def host(system, cpu="Test CPU"):
    return {"cpu": cpu, "machine": "x86_64", "os": system, "cores": 2}


def write(name, cases, device="Test GPU", driver="Driver 1", **fields):
    Path(name).write_text(
        json.dumps(
            {
                "format": 1,
                "command": "run",
                "tool": {"version": "1.0", "commit": "abc1234"},
                "started": "2030-01-01T00:00:00Z",
                "host": {"cpu": "Test CPU"},
                "cases": cases,
                "devices": [
                    {"api": "vulkan", "name": device, "driver": driver, "limits": "native"}
                ],
            }
            | fields
        )
    )


def table(path="out/comparison.csv"):
    """The rows by case and phase."""
    with open(path, newline="") as file:
        return {(row["id"], row["phase"]): row for row in csv.DictReader(file)}
