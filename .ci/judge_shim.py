#!/usr/bin/python3
"""Judges a run of `check` on a no-op shim, where a wrong result means nothing."""

import argparse
import json
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ISSUED = ("pass", "fail", "flake")
# What drivers print because the shim lacks an ioctl. Anything else is about a shader or a call:
# panfrost, for one, links a shader whose registers it could not allocate, and only says so.
SHIM_NOISE = ("*export failed", "DRM_SHIM: unhandled *", "CSD submit call returned *")


def wrong_devices(record: Json, wanted: dict[str, str]) -> Iterator[str]:
    names = {device["api"]: device["name"] for device in record["devices"]}
    for api, name in wanted.items():
        if name not in names.get(api, ""):
            yield f"{api} ran on {names.get(api, 'no device')}, not on {name}"


def expected_unsupported(path: Path, driver: str) -> list[str]:
    lines = (line.partition("#")[0].split() for line in path.read_text().splitlines())
    return [words[1] for words in lines if words and fnmatchcase(driver, words[0])]


def not_issued(record: Json, ids: list[str], unsupported: list[str]) -> Iterator[str]:
    if not ids:
        yield "no case was asked for"
    if record.get("unclean"):
        yield "a worker did not exit cleanly"
    cases = {case["id"]: case for case in record["cases"]}
    for case_id in sorted({*ids, *cases}):
        case = cases.get(case_id, {"status": "missing", "reason": "it is not in the results"})
        excused = case["status"] == "unsupported" and any(
            fnmatchcase(case_id, glob) for glob in unsupported
        )
        if case["status"] not in ISSUED and not excused:
            yield f"{case_id}: {case['status']}: {case.get('reason')}"


def complaints(record: Json) -> Iterator[str]:
    for case in record["cases"]:
        for line in sorted(set(case.get("log", "").splitlines())):
            if not any(fnmatchcase(line, glob) for glob in SHIM_NOISE):
                yield f"{case['id']}: the driver printed: {line}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver")
    parser.add_argument("folder", type=Path, help="has results.json, and the ids in cases.txt")
    parser.add_argument("--gles", required=True, help="part of the GLES device's name")
    parser.add_argument("--vulkan", default="", help="part of the Vulkan device's name")
    parser.add_argument(
        "--unsupported", type=Path, default=Path(__file__).with_name("unsupported.txt")
    )
    options = parser.parse_args()
    driver = options.driver
    record = json.loads((options.folder / "results.json").read_text())
    ids = (options.folder / "cases.txt").read_text().split()
    faults = [
        *wrong_devices(record, {"gles": options.gles, "vulkan": options.vulkan}),
        *not_issued(record, ids, expected_unsupported(options.unsupported, driver)),
        *complaints(record),
    ]
    for fault in faults:
        print(f"{driver}: {fault}")
    issued = sum(case["status"] in ISSUED for case in record["cases"])
    print(f"{driver}: compiled and issued {issued} cases in {record['seconds']:.0f} s")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
